// What clang makes of C beyond plain arithmetic and loops.
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

struct point { int x, y, z; };
struct large { long numbers[5]; char name[6]; };
struct flags { unsigned ready : 1; int level : 5; unsigned rest : 20; };
union word { float real; unsigned bits; unsigned char bytes[4]; };
typedef int lanes __attribute__((vector_size(16)));

static struct node { const char *name; struct node *next; } last = {"last", 0}, first = {"first", &last};
static int started;
static _Thread_local int per_thread = 4;

__attribute__((constructor)) static void start(void) { started = 11; }

static void say(const char *format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}

static double mixed(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  double sum = va_arg(again, int);
  while (count--)
    sum += va_arg(list, int), sum += va_arg(list, double);
  sum += va_arg(list, struct point).z;
  sum += va_arg(list, struct large).numbers[4];
  va_end(list);
  va_end(again);
  return sum;
}

__attribute__((noinline)) static struct large doubled(struct large value) {
  for (int i = 0; i < 5; i++)
    value.numbers[i] *= 2;
  return value;
}

__attribute__((noinline)) static const char *weekday(int day) {
  switch (day) {
  case 0: return "mon";
  case 1: return "tue";
  case 2: return "wed";
  case 3: return "thu";
  default: return "later";
  }
}

static int depth(int n) { return n ? 1 + depth(n - 1) % 100000 : 0; }

static int threaded(const char *code) {
  static void *labels[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *labels[*code++ - '0'];
add: value += 3; goto *labels[*code++ - '0'];
twice: value *= 2; goto *labels[*code++ - '0'];
stop: return value;
}

__attribute__((noinline)) static long vectorized(int n) {
  long total = 0;
  for (int round = 0; round < 3; round++) {
    short numbers[n + round];
    for (int i = 0; i < n; i++)
      numbers[i] = i * i - 40 * round;
    short most = 0;
    for (int i = 0; i < n; i++)
      total += numbers[i] > 9 ? numbers[i] : 1, most = numbers[i] > most ? numbers[i] : most;
    total += most;
  }
  return total;
}

int main(void) {
  volatile int seven = 7;
  struct large large = {{1, 2, 3, 4, seven}, "large"}, twice = doubled(large);
  say("%d %s %.1f %ld %ld %s\n", started + per_thread, first.next->name, 1.5, large.numbers[4], twice.numbers[4], twice.name);
  say("%g\n", mixed(9, 1, .5, 2, .5, 3, .5, 4, .5, 5, .5, 6, .5, 7, .5, 8, .5, 9, .5, (struct point){1, 2, 3}, large));
  struct flags flags;
  flags.level = -seven, flags.ready = 1;
  union word word = {.real = seven};
  printf("%d %d %x %d\n", flags.level, flags.ready, word.bits, word.bytes[3]);
  unsigned __int128 wide = (unsigned __int128)0xfedcba9876543210 * seven << 40;
  int product;
  printf("%lx %lu %d %d %d\n", (long)(wide >> 64), (long)(wide % 1000003), __builtin_mul_overflow(seven, 1 << 30, &product),
         __builtin_clz(seven), __builtin_popcount(seven));
  lanes a = {1, 2, 3, seven}, b = __builtin_shufflevector(a, a * a, 7, 0, 5, 2) + (a > 2);
  printf("%d %d %d %d\n", b[0], b[1], b[2], b[seven - 4]);
  atomic_int counter = 5;
  int expected = 12;
  atomic_fetch_add(&counter, seven);
  printf("%d ", atomic_compare_exchange_strong(&counter, &expected, 1));
  int (*functions[])(int) = {depth, putchar};
  printf("%d %d %s %d %ld\n", counter, functions[seven & 0](20000), weekday(seven - 5), threaded("112120"), vectorized(seven * 9));
  return seven;
}
