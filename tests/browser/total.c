// total-O0.ll is what `clang -O0 -S -emit-llvm total.c` prints for this file.

int square(int x) { return x * x; }

int total(const int *a, int n, int squares) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    if (squares)
      sum += square(a[i]);
    else
      sum += a[i];
  }
  return sum;
}
