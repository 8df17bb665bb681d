// Ordinary functions, one a line. What `opt -O2` makes of each is right, so the check must not say that it differs.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
extern int count, grid[8][8]; extern char *cursor; extern const int limit; void tick(void); void fill(int *); void show(const void *); int next(void); void emit(long);
__attribute__((pure)) int peek(const void *); __attribute__((const)) int mix(int);
struct node { struct node *next; int key; }; struct tree { struct tree *left, *right; int key; }; struct vec { int *items; size_t len, room; };
struct wide { long words[6]; }; struct flags { unsigned a : 1, b : 7; char tag; }; union bits { float f; uint32_t u; };
struct wide make_wide(int); void take_wide(struct wide); struct node *lookup(int);
void bubble(int *a, int n) { for (int i = 0; i < n; i++) for (int j = 0; j + 1 < n - i; j++) if (a[j] > a[j + 1]) { int t = a[j]; a[j] = a[j + 1]; a[j + 1] = t; } }
int search(const int *a, int n, int key) { int low = 0, high = n - 1; while (low <= high) { int mid = low + (high - low) / 2; if (a[mid] == key) return mid; if (a[mid] < key) low = mid + 1; else high = mid - 1; } return -1; }
int height(struct tree *t) { if (!t) return 0; int l = height(t->left), r = height(t->right); return 1 + (l > r ? l : r); }
struct node *push(struct node *head, int key) { struct node *n = malloc(sizeof *n); if (!n) return head; n->next = head; n->key = key; return n; }
void drop_all(struct node *n) { while (n) { struct node *rest = n->next; free(n); n = rest; } }
void append(struct vec *v, int x) { if (v->len == v->room) { v->room = v->room ? 2 * v->room : 4; v->items = realloc(v->items, v->room * sizeof(int)); } v->items[v->len++] = x; }
int span(int *first, int *last) { int s = 0; while (first != last) s += *first++; return s; }
void saxpy(float *restrict y, const float *restrict x, float a, int n) { for (int i = 0; i < n; i++) y[i] += a * x[i]; }
static void add_to(int *restrict to, const int *restrict from) { *to += *from; *to += *from; } void add_twice(int *to, int *from) { add_to(to, from); }
double dot(const double *a, const double *b, int n) { double s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i]; return s; }
void upper(char *s) { for (; *s; s++) *s = toupper((unsigned char)*s); }
int words(const char *s) { int n = 0, in = 0; for (; *s; s++) { if (isspace((unsigned char)*s)) in = 0; else if (!in) { in = 1; n++; } } return n; }
void join(char *to, const char *a) { strcpy(to, a); strcat(to, "xy"); }
void label(char *to, const char *s) { sprintf(to, "%s", s); }
int is_yes(const char *s) { return !strcmp(s, "yes") || !strncmp(s, "y", 1); }
char *ending(char *s) { return strchr(s, 0); }
int vowel(int c) { return memchr("aeiou", c, 5) != 0; }
void log_to(FILE *f, int x) { fprintf(f, "%d", x); fputs("\n", f); }
int ask(void) { int x = 0; if (scanf("%d", &x) != 1) return -1; return x * 2; }
int skip_line(void) { int c, n = 0; while ((c = getchar()) != EOF && c != '\n') n++; return n; }
long parse(const char *s) { char *end; errno = 0; long x = strtol(s, &end, 10); return *end || errno ? -1 : x; }
int has_home(void) { count = 1; return (getenv("HOME") != 0) + count; }
int checked(int x) { assert(x > 0); return 100 / x; }
int quotient(int a, int b) { printf("dividing\n"); return a / b; }
struct wide relay(int x) { struct wide w = make_wide(x); return w; }
void store_wide(struct wide *to) { struct wide w = make_wide(1); *to = w; }
void pass_twice(void) { struct wide a = make_wide(1), b = a; take_wide(b); }
int bump_wide(struct wide w) { w.words[1] = 4; show(&w); w.words[2] = 5; return w.words[1]; }
void mark(struct flags *f, int x) { f->a = x; f->b = x >> 1; }
uint32_t float_bits(float x) { union bits b = {x * -1.0f}; return b.u; }
int sign_of(double x) { return signbit(x - x) != 0; }
void negate(double *x) { *x = *x * -1.0; }
void show_nan(double x) { printf("%f\n", -(x * 2.0)); }
void waves(double *out) { out[0] = sin(0.5) * 3; out[1] = cbrt(2.0) + sinh(1.5) + log1p(0.3); }
float wave(void) { return sinf(2.0f) + tanhf(0.3f) + log10f(3.0f); }
double cube(double x) { return pow(x, 1.0) + pow(x, -1.0) + pow(10.0, x); }
long double wide_float(long double x) { return fabsl(x); }
static int seed = 7; int roll(void) { seed = (seed * 5 + 3) & 255; return seed; } void reseed(int s) { seed = s & 255; }
static char mode; void set_mode(void) { mode = 9; } int get_mode(void) { return mode; }
static int *pool; void open_pool(void) { pool = calloc(4, sizeof(int)); } int from_pool(int i) { return pool[i & 3]++; }
static int calls; int counted(void) { calls++; tick(); return calls; }
int once(void) { static bool done; if (done) return 0; done = true; tick(); return 1; }
int memo(int i) { static int table[8]; i &= 7; if (!table[i]) table[i] = mix(i); return table[i]; }
static const int primes[] = {2, 3, 5, 7, 11}; int prime(unsigned i) { return i < 5 ? primes[i] : 0; }
const char *day(int d) { static const char *names[] = {"mon", "tue", "wed"}; return d >= 0 && d < 3 ? names[d] : 0; }
int trace(void) { int s = 0; for (int i = 0; i < 8; i++) s += grid[i][i]; return s; }
int scan(void) { int n = 0; while (*cursor == ' ') { cursor++; n++; } return n; }
int capped(int x) { int a = limit; tick(); return x < limit ? x : a; }
int peeks(int *p, int *q) { int a = peek(p); int local = *q; return a + peek(p) + peek(&local); }
int hoisted(int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += peek(p) + mix(n); return s; }
int key_of(int k) { struct node *n = lookup(k); return n && n->next ? n->next->key : 0; }
int scoped(int n) { int s = 0; for (int i = 0; i < n; i++) { int x; tick(); fill(&x); s += x; } return s; }
int apply(int (*f)(int), int x) { return f(x) + f(x + 1); }
static int order(const void *a, const void *b) { return *(const int *)a - *(const int *)b; } int least(int a, int b, int c) { int v[] = {a & 63, b & 63, c & 63}; qsort(v, 3, sizeof *v, order); return v[0]; }
int popcount(uint64_t x) { int n = 0; for (; x; x &= x - 1) n++; return n; }
uint32_t swapped(uint32_t x) { return x >> 24 | (x >> 8 & 0xff00) | (x << 8 & 0xff0000) | x << 24; }
int triangle(int n) { int s = 0; for (int i = 1; i <= n; i++) s += i; return s; }
int clamp(long x) { return x > INT_MAX ? INT_MAX : x < INT_MIN ? INT_MIN : x; }
int scratch(int n) { int *p = malloc(16); p[0] = n; int r = p[0] + 1; free(p); return r; }
int vla(int n) { if (n < 1 || n > 50) return 0; int a[n]; for (int i = 0; i < n; i++) a[i] = i; fill(a); return a[n - 1]; }
int aligned(void *p) { return ((uintptr_t)p & 3) == 0; }
int classify(int c) { switch (c) { case 10: case 20: case 30: emit(1); case 400: emit(2); break; case -7: return next(); } return 0; }
void poll(volatile int *port) { *port = 1; *port = 1; emit(*port); }
int is_known(int x) { return __builtin_constant_p(x) + __builtin_constant_p(3 + 4); }
void shift_left(int *a, int n) { for (int i = 0; i + 1 < n; i++) a[i] = a[i + 1]; }
void copy_ints(int *to, const int *from, int n) { for (int i = 0; i < n; i++) to[i] = from[i]; }
void pair(struct node *n, float *f) { n->key = 1; *f = 2; n->key += 1; n->next = n; }
