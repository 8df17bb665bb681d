// Each function of <math.h> at the edges of its domain and range, with `errno`.
#define _GNU_SOURCE
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)

static volatile double edges[] = {0, -0.0, 0.5, -0.5, 1, -1, 2, -2, 2.5, 30, -3000, 3000, 0x1p1000, INFINITY, -INFINITY};

// Not every function is rounded as glibc's is, so the last digits are left out.
static void show(double result, int digits) {
  int error = errno;
  // The sign of a NaN is as on x86-64 only where a function gives it as a `double` for a domain error.
  printf(" %.*g/%d", digits, isnan(result) && !(error && digits == 12) ? NAN : result, error);
  errno = 0;
}

#define EACH(title, statement)                                                                                         \
  printf("\n%s:", title);                                                                                              \
  for (int i = 0; i < COUNT(edges); i++) {                                                                             \
    double x = edges[i];                                                                                               \
    statement;                                                                                                         \
  }
#define BOTH(name, ...) (show(name(__VA_ARGS__), 12), show(name##f(__VA_ARGS__), 4))
#define UNARY(f) EACH(#f, BOTH(f, x))
#define BINARY(f) EACH(#f, for (int j = 0; j < COUNT(edges); j++) BOTH(f, x, edges[j]))

int main(void) {
  UNARY(sqrt) UNARY(cbrt) UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1)
  UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p) UNARY(logb) UNARY(ilogb)
  UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
  UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)
  UNARY(erf) UNARY(erfc) UNARY(tgamma) UNARY(lgamma) UNARY(rint) UNARY(lrint) UNARY(llround)
  BINARY(pow) BINARY(atan2) BINARY(hypot) BINARY(fmod) BINARY(remainder) BINARY(fdim) BINARY(nextafter)
  int whole = 0;
  EACH("ldexp", for (int n = -2000; n <= 2000; n += 100) BOTH(ldexp, x, n))
  EACH("scalbln", BOTH(scalbln, x, 1L << 40))
  EACH("frexp", BOTH(frexp, x, &whole); show(isfinite(x) ? whole : 0, 9))
  EACH("remquo", for (int j = 0; j < COUNT(edges); j++) (BOTH(remquo, x, edges[j], &whole), show(whole, 9)))
  EACH("remquo", show(remquo(7.75 * x, x, &whole), 12); show(whole, 9))
  double first, second;
  float narrow;
  EACH("modf", show(modf(x, &first), 12); show(first, 12); show(modff(x, &narrow), 4); show(narrow, 4))
  EACH("sincos", sincos(x, &first, &second); show(first, 11); show(second, 11))
  EACH("intrinsics", __builtin_sincos(x, &first, &second); errno = 0; show(first + second, 12))

  // These are rounded correctly, and glibc's nearly always are.
  for (volatile double x = 1; x < 12; x++)
    printf("\n%a %a %a %a %a %a %a", exp(x), log(x), pow(x, 0.3), sin(x), cos(x), tan(x), atan(x));
}
