// Numbers to and from text, with `errno`.
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)

static void integers(void) {
  static const char *texts[] = {"", "  +", "-0", "\t\n 12ab", "0x", "0xg", "0X1F", "-0x10", "089", "+-1", "z", "- 1",
                                "2147483648", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
                                "-9223372036854775809", "18446744073709551615", "18446744073709551616",
                                "-18446744073709551615", "-18446744073709551616",
                                "999999999999999999999999999999999999999999999 1"};
  static const int radixes[] = {0, 10, 16, 2, 36, 1, 37, -1};
  for (int i = 0; i < COUNT(texts); i++) {
    for (int j = 0; j < COUNT(radixes); j++) {
      char *end = (char *)texts[i];
      errno = 0;
      long number = strtol(texts[i], &end, radixes[j]);
      printf("%ld %td %d, ", number, end - texts[i], errno);
      errno = 0;
      uintmax_t size = strtoumax(texts[i], &end, radixes[j]);
      printf("%ju %td %d; ", size, end - texts[i], errno);
    }
    printf("%d %ld\n", atoi(texts[i]), atol(texts[i]));
  }
}

static void reals(void) {
  static const char *texts[] = {
      "", ".", "-.e1", "1.", ".5", " -0", "1e", "1e+", "1e+ 2", "1e 2", "1E-2x", "1.5.2", "0e999999999999999999999",
      "1e308", "1e309", "-1e999", "1e-400", "4.9e-324", "1e-310", "2.2250738585072014e-308", "1e39", "1e-46", "1e-40",
      "1.00000005960464477539062500001", "inf", "-INFINITY", "infinit", "nan", "-NaN", "nan(", "nan()", "nan(0x12)",
      "nan(a_b)x", "nan(a b)", "0x", "0x.", "0xp1", "0x1p4", "-0X1.8P-1", "0x.8", "0x1p", "0x1p+", "0x0p99999",
      "0x1.00000000000008", "0x1.00000000000018", "0x1.000000000000080000000000001", "0x1.000001", "0x1.0000010001",
      "0x1p-1074", "0x1p-1075", "0x1.1p-1075", "0x3p-1075", "0x1p-149", "0x1p-150", "0x1p128", "0x1p1024",
      "0x1.fffffffffffff8p1023", "0x123456789abcdef012345p-3", "0x0.00000000000000000000001p92", "0x1p-99999999999999",
      "0x1p99999999999999", "0x1.", "0x000", "0x.0", "0x1.00000000000000000000000000000000000000001", "0x1P+40000"};
  for (int i = 0; i < COUNT(texts); i++) {
    char *end;
    errno = 0;
    union { double real; uint64_t bits; } wide = {strtod(texts[i], &end)};
    printf("'%s' %" PRIx64 " %td %d, ", texts[i], wide.bits, end - texts[i], errno);
    errno = 0;
    union { float real; uint32_t bits; } narrow = {strtof(texts[i], &end)};
    printf("%x %td %d\n", narrow.bits, end - texts[i], errno);
  }
  char digits[700];
  memset(digits, '0', sizeof digits);
  strcpy(digits + 690, "1e+2");
  printf("%g\n", atof(digits));
}

static void formats(void) {
  static const char *formats[] = {"%a", "%A", "%.0a", "%#.0a", "%.1a", "%.12a", "%.20a", "%+20a", "%020a", "%-20a|",
                                  "%#.3g", "% 08.2f", "%#.0e", "%08F"};
  static const double reals[] = {0, -1, 0.1, 1.5, 2.5, 1.03125, 1.09375, 255.99999, 1e-310, DBL_MAX, -INFINITY, NAN};
  for (int i = 0; i < COUNT(formats); i++)
    for (int j = 0; j < COUNT(reals); j++)
      printf(formats[i], reals[j]), putchar(j + 1 < COUNT(reals) ? ' ' : '\n');
  printf("%.1200f\n%.1200e\n%#.1200g\n%.1200g\n", DBL_TRUE_MIN, 0.1, 0.1, 1e-5);
  printf("%d\n", snprintf(NULL, 0, "%.70000f", 1.0));

  const char *volatile nothing = NULL;
  int count = 0;
  errno = EDOM;
  printf("[%s] [%8s] [%.5s] [%.6s] %n%m %#b\n", nothing, nothing, nothing, nothing, &count, 5);
  printf("%d %s\n", count, strerror(ERANGE));
  printf("[%08p] [%+.4p] [%-8p] [%.2p]\n", (void *)255, (void *)255, (void *)255, NULL);
  errno = EINVAL;
  perror("formats");
}

int main(void) {
  integers();
  reals();
  formats();
}
