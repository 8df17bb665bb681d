// Sorts and searches arrays of integers.
#include <stdbool.h>
#include <stdio.h>

static void swap(int *a, int *b) {
  int held = *a;
  *a = *b;
  *b = held;
}

void bubble(int *a, int n) {
  bool swapped = true;
  for (int i = 0; i < n - 1 && swapped; i++) {
    swapped = false;
    for (int j = 0; j < n - 1 - i; j++)
      if (a[j] > a[j + 1]) {
        swap(&a[j], &a[j + 1]);
        swapped = true;
      }
  }
}

void insertion(int *a, int n) {
  for (int i = 1; i < n; i++) {
    int key = a[i], j = i - 1;
    while (j >= 0 && a[j] > key) {
      a[j + 1] = a[j];
      j--;
    }
    a[j + 1] = key;
  }
}

static int partition(int *a, int low, int high) {
  int pivot = a[high], i = low;
  for (int j = low; j < high; j++)
    if (a[j] < pivot) swap(&a[i++], &a[j]);
  swap(&a[i], &a[high]);
  return i;
}

void quick(int *a, int low, int high) {
  if (low >= high) return;
  int middle = partition(a, low, high);
  quick(a, low, middle - 1);
  quick(a, middle + 1, high);
}

int search(const int *a, int n, int key) {
  int low = 0, high = n - 1;
  while (low <= high) {
    int middle = low + (high - low) / 2;
    if (a[middle] == key) return middle;
    if (a[middle] < key) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

int main(void) {
  int a[12], b[12], c[12];
  for (int i = 0; i < 12; i++) a[i] = b[i] = c[i] = (i * 17 + 5) % 23;
  bubble(a, 12);
  insertion(b, 12);
  quick(c, 0, 11);
  for (int i = 0; i < 12; i++) printf("%d %d %d\n", a[i], b[i], search(c, 12, a[i]));
}
