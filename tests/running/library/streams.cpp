// What libstdc++ writes to the standard streams.
#include <climits>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <new>
#include <string>

using namespace std;

struct alignas(64) Point {
  int x, y;
};

ostream &operator<<(ostream &out, const Point &point) { return out << '(' << point.x << ", " << point.y << ')'; }
ostream &tab(ostream &out) { return out << '\t'; }

string greeting = "a global string, which is destroyed at the exit";

void row() {
  auto width = cout.width();
  auto item = [&](auto value) { cout << setw(width) << value << '|'; };
  item(0), item(-42), item(255u), item(short(-3)), item((unsigned short)7), item(LONG_MIN), item(ULLONG_MAX);
  item(true), item(false), item('c'), item((unsigned char)65), item("text"), item(string("string")), item((void *)0);
  item((void *)0xabc), item(0.0), item(-2.5), item(1.0f / 3), item(1e20), item(1234567.0), item(-HUGE_VAL);
  cout << endl;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  row();
  for (auto manipulator : {boolalpha, showpos, hex, showbase, uppercase, left, internal, oct, showpoint, fixed,
                           scientific, hexfloat, defaultfloat, right, dec, noshowpos}) {
    cout << manipulator << setfill('*') << setw(12);
    row();
  }
  for (int precision : {0, 1, 17, -1}) {
    cout << setprecision(precision) << noshowpoint;
    row();
  }
  cout.fill('.');
  cout.width(4);
  cout.put('p').write("write", 3) << 'w' << cout.fill() << ends << flush << tab << greeting << '\n';

  Point *point = new Point{1, 2};
  int *numbers = new (nothrow) int[3]{7, 8, 9};
  cerr << *point << numbers[2] << nullptr << endl;
  clog << "log" << 1.5 << endl;
  delete point;
  delete[] numbers;

  const char *volatile nothing = nullptr;
  cout << nothing << "lost";
  bool was_good = cout.good();
  cout.clear();
  cout << was_good << endl;
}
