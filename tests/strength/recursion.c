// Recurs in the tail, in the middle, mutually and over a tree.
#include <stdio.h>
#include <stdlib.h>

typedef struct Tree { int key; struct Tree *left, *right; } Tree;

int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
long factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

long power(long base, unsigned exponent) {
  if (exponent == 0) return 1;
  long half = power(base, exponent / 2);
  return exponent % 2 ? half * half * base : half * half;
}

static int moves;
static void hanoi(int n, char from, char to, char spare) {
  if (n == 0) return;
  hanoi(n - 1, from, spare, to);
  moves++;
  hanoi(n - 1, spare, to, from);
}

Tree *insert(Tree *tree, int key) {
  if (!tree) {
    tree = calloc(1, sizeof *tree);
    tree->key = key;
  } else if (key < tree->key) tree->left = insert(tree->left, key);
  else if (key > tree->key) tree->right = insert(tree->right, key);
  return tree;
}

int height(const Tree *tree) {
  if (tree == NULL) return 0;
  int left = height(tree->left), right = height(tree->right);
  return 1 + (left > right ? left : right);
}

int main(void) {
  Tree *tree = NULL;
  for (int i = 0; i < 20; i++) tree = insert(tree, i * 7 % 20);
  hanoi(6, 'a', 'b', 'c');
  printf("%d %ld %d %ld %d %d\n", gcd(84, 36), factorial(10), fibonacci(12), power(3, 9), moves, height(tree));
}
