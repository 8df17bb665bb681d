// Works on matrices of a fixed size, and on flat ones of any size.
#include <stdio.h>

#define N 6

static void identity(int m[N][N]) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) m[i][j] = i == j;
}

void multiply(int c[N][N], int a[N][N], int b[N][N]) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      c[i][j] = 0;
      for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];
    }
}

void transpose(int n, double *m) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) {
      double held = m[i * n + j];
      m[i * n + j] = m[j * n + i];
      m[j * n + i] = held;
    }
}

void shortest_paths(int d[N][N]) {
  for (int k = 0; k < N; k++)
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        if (d[i][k] + d[k][j] < d[i][j]) d[i][j] = d[i][k] + d[k][j];
}

static int trace(int m[N][N]) {
  int sum = 0;
  for (int i = 0; i < N; i++) sum += m[i][i];
  return sum;
}

int main(void) {
  int a[N][N], b[N][N], c[N][N];
  double flat[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  identity(a);
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) b[i][j] = (i * 5 + j * 3) % 7 + 1;
  multiply(c, a, b);
  shortest_paths(c);
  transpose(3, flat);
  printf("%d %g\n", trace(c), flat[1]);
}
