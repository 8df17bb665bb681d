// Prints what the headers say about x86-64, and uses a little of each.

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stdout, format, arguments);
  va_end(arguments);
}

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
  say("%zu %zu %zu %zu\n", sizeof(long), sizeof(size_t), sizeof(va_list), sizeof(struct tm));
  say("%zu %ld %" PRId64 " %" PRIuPTR "\n", SIZE_MAX, LONG_MAX, INT64_MIN, UINTPTR_MAX);
  say("%" PRIdFAST16 " %d %d %g\n", INT_FAST16_MAX, RAND_MAX, rand(), DBL_EPSILON);

  volatile double zero = 0;
  bool is_nan = isnan(zero / zero);
  say("%d %d %d %.6f\n", is_nan, isinf(-1 / zero), isfinite(M_PI), sqrt(2 + zero) + floorf(1.5f));
  say("%d %d %c\n", !!isdigit('7'), !!isalpha('7'), toupper('q'));

  errno = 0;
  long huge = strtol("99999999999999999999", NULL, 10);
  say("%ld %d\n", huge, errno == ERANGE);

  int *numbers = calloc(3, sizeof *numbers);
  assert(numbers != NULL && argc >= 0);
  numbers[0] = div(17, 5).rem;
  qsort(numbers, 3, sizeof *numbers, ascending);
  char text[16];
  snprintf(text, sizeof text, "%d%d%d", numbers[0], numbers[1], numbers[2]);
  say("%s %zu\n", text, strlen(text));
  free(numbers);
  fflush(stderr);
  return EXIT_SUCCESS;
}
