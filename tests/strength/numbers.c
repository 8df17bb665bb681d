// Counts primes, fills tables and takes numbers apart.
#include <stdio.h>

#define LIMIT 200
static char composite[LIMIT];
static int table[12][12];

static int primes(void) {
  int count = 0;
  for (int i = 2; i < LIMIT; i++) {
    if (composite[i]) continue;
    count++;
    for (int j = 2 * i; j < LIMIT; j += i) composite[j] = 1;
  }
  return count;
}

static int choose(int n, int k) {
  for (int i = 0; i <= n; i++)
    for (int j = 0; j <= i; j++) table[i][j] = j == 0 || j == i ? 1 : table[i - 1][j - 1] + table[i - 1][j];
  return table[n][k];
}

int digit_sum(int n) {
  int sum = 0;
  if (n < 0) n = -n;
  do sum += n % 10;
  while ((n /= 10) != 0);
  return sum;
}

double mean(const int *a, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += a[i];
  return n > 0 ? sum / n : 0;
}

void histogram(const int *a, int n, int *bins) {
  for (int i = 0; i < 4; i++) bins[i] = 0;
  for (int i = 0; i < n; i++) {
    int bin = a[i] / 25;
    if (bin < 0) bin = 0;
    if (bin > 3) bin = 3;
    bins[bin]++;
  }
}

int main(void) {
  int marks[] = {12, 99, 47, 63, 100, 5}, bins[4];
  histogram(marks, 6, bins);
  printf("%d %d %d\n", primes(), choose(10, 4), digit_sum(-9875));
  printf("%.2f %d %d\n", mean(marks, 6), bins[0], bins[3]);
}
