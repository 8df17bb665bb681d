// The library functions that the interpreter has, at their edges.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Keeps clang from answering a call itself.
static const char *opaque(const char *text) {
  const char *volatile hidden = text;
  return hidden;
}

static int sign(int order) { return (order > 0) - (order < 0); }

static void formats(void) {
  static const char *integers[] = {"%d", "%5d", "%-5d|", "%05d", "%+d", "% d", "%.3d", "%8.3d", "%.0d", "%u", "%x",
                                   "%#X", "%#o", "%#.0o", "%#010x", "%hhd", "%hu", "%3i%%"};
  static const int numbers[] = {0, 7, -42, 300, -2147483647 - 1};
  for (size_t format = 0; format < sizeof integers / sizeof *integers; format++)
    for (int i = 0; i < 5; i++)
      printf(integers[format], numbers[i]), putchar(i < 4 ? ' ' : '\n');
  static const char *floats[] = {"%f", "%.0f", "%#.0f", "%10.2f", "%-10.2f|", "%+010.3f", "%e", "%.2E", "%g",
                                 "%.3g", "%#g", "%G", "%.0g", "%.17g", "%lf"};
  static const double reals[] = {0, -0.0, 0.5, 2.5, 1e-5, 0.0001, 99999.95, 999999.4, 123456789, -1e100, INFINITY};
  for (size_t format = 0; format < sizeof floats / sizeof *floats; format++)
    for (int i = 0; i < 11; i++)
      printf(floats[format], reals[i]), putchar(i < 10 ? ' ' : '\n');
  printf("%ld %llu %zu %lx %p\n", -1L << 40, -1ULL, sizeof(long), 1UL << 63, NULL);
  printf("[%s] [%8s] [%-8s] [%.2s] [%*d] [%*d] [%.*f] [%3c]\n", "abc", "abc", "abc", "abc", 4, 1, -4, 1, 2, 3.14159, 'x');
  char buffer[8];
  printf("%d ", snprintf(buffer, sizeof buffer, opaque("%s-%d"), "long text", 5));
  fputs(buffer, stdout);
  sprintf(buffer, opaque("%c%c"), 'o', 'k');
  fwrite(buffer, 1, 2, stdout);
  fprintf(stdout, " %d\n", snprintf(NULL, 0, opaque("%d"), 12345));
}

static void strings(void) {
  char text[40];
  strcpy(text, opaque("alpha,"));
  strcat(text, opaque("beta;;"));
  strncat(text, opaque("gamma delta"), 5);
  printf("%s %zu %s %s %s\n", text, strlen(text), strchr(text, ';'), strrchr(text, ';'), strstr(text, opaque("ta;")));
  printf("%zu %zu %s %d\n", strspn(text, opaque("hpla")), strcspn(text, opaque(";")), strpbrk(text, opaque("mg")), !strchr(text, 'z'));
  printf("%d %d %d %d\n", sign(strcmp(text, opaque("alphb"))), strncmp(text, opaque("alphb"), 4),
         sign(memcmp(text, opaque("alo"), 3)), (int)((char *)memchr(text, 'b', 40) - text));
  for (char *token = strtok(text, ",;"); token; token = strtok(NULL, ",;"))
    puts(token);
  strncpy(text, opaque("xy"), 6);
  memmove(text + 1, text, 4);
  char *copy = strdup(text), *end;
  printf("%s %d %d ", copy, text[5], atoi(opaque(" -12abc")));
  printf("%ld ", strtol(opaque("0x1fz"), &end, 0));
  printf("%s %ld %lu %g ", end, strtol(opaque("99999999999999999999"), NULL, 10), strtoul(opaque("777"), NULL, 8), atof(opaque("2.5e2x")));
  for (const char *c = opaque("aZ5 _\n"); *c; c++)
    printf("%d%d%d%d%d%d ", !!isalpha(*c), !!isdigit(*c), !!(isspace)(*c), !!ispunct(*c), toupper(*c), (tolower)(*c));
  free(copy);
}

static int by_tens(const void *a, const void *b) { return *(const int *)a / 10 - *(const int *)b / 10; }

static void heap(void) {
  int *numbers = calloc(4, sizeof *numbers);
  numbers = realloc(numbers, 20 * sizeof *numbers);
  for (int i = 4; i < 20; i++) {
    if (i == 12)
      srand(7);
    numbers[i] = rand() % 100;
  }
  qsort(numbers, 20, sizeof *numbers, by_tens);
  for (int i = 0; i < 20; i++)
    printf("%d ", numbers[i]);
  free(numbers);
  free(NULL);
}

static void maths(void) {
  for (volatile double x = 0.25; x < 4; x += 1.25)
    printf("\n%.10g %.10g %.10g %.10g %.10g %.10g %g %g %g %g %.5g %ld", sqrt(x), sin(x), exp(x), log(x), pow(x, 2.5),
           atan2(x, 2), floor(-x), round(x), fmod(7, x), fmax(x, 1), cosf(x), lround(x));
}

int main(int argc, char **argv) {
  errno = 0;
  assert(argc == 1 && !argv[1] && !errno);
  formats();
  strings();
  heap();
  maths();
  puts("");
  exit(3);
}
