// Passes small structs by value, and links larger ones.
#include <stdio.h>
#include <stdlib.h>

typedef struct { int x, y; } Point;
typedef struct { Point low, high; } Box;
typedef struct { double re, im; } Complex;
typedef struct Node { int key; struct Node *next; } Node;

static Point point(int x, int y) { Point p = {x, y}; return p; }
static Point plus(Point a, Point b) { return point(a.x + b.x, a.y + b.y); }
static int least(int a, int b) { return a < b ? a : b; }
static int greatest(int a, int b) { return a > b ? a : b; }
static Complex times(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

Box bounds(const Point *points, int n) {
  Box box = {points[0], points[0]};
  for (int i = 1; i < n; i++) {
    box.low = point(least(box.low.x, points[i].x), least(box.low.y, points[i].y));
    box.high = point(greatest(box.high.x, points[i].x), greatest(box.high.y, points[i].y));
  }
  return box;
}

int escape(Complex c) {
  Complex z = {0, 0};
  int n = 0;
  while (n < 50 && z.re * z.re + z.im * z.im < 4) {
    z = times(z, z);
    z.re += c.re;
    z.im += c.im;
    n++;
  }
  return n;
}

Node *push(Node *list, int key) {
  Node *node = malloc(sizeof *node);
  node->key = key;
  node->next = list;
  return node;
}

Node *reversed(Node *list) {
  Node *done = NULL;
  while (list) {
    Node *next = list->next;
    list->next = done;
    done = list;
    list = next;
  }
  return done;
}

int main(void) {
  Point points[4] = {{1, 7}, {-3, 2}, {5, 5}, {0, -1}};
  Box box = bounds(points, 4);
  Point sum = plus(box.low, box.high);
  printf("%d %d %d\n", sum.x, sum.y, escape((Complex){0.4, 0.3}));
  Node *list = NULL;
  for (int i = 0; i < 5; i++) list = push(list, i * i);
  for (Node *node = reversed(list); node; node = node->next) printf("%d\n", node->key);
}
