// C++ with no more of its library than C has.

#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
using namespace std;

struct Shape {
  virtual ~Shape() {}
  virtual double area() const = 0;
};

class Square : public Shape {
  double side;

public:
  explicit Square(double side) : side(side) {}
  double area() const override { return side * side; }
};

template <class T> T twice(const T &x) { return x + x; }

int main() {
  Shape *shape = new Square(1.5);
  auto scaled = [&](std::int64_t by) { return twice(shape->area()) * by; };
  std::size_t length = std::strlen("four");
  assert(length == 4);
  std::printf("%g %g %g %d\n", scaled(3), std::abs(-2.5), abs(-0.5), std::isnan(sqrt(2.0)));
  delete shape;
  fputs("done\n", stdout);
}
