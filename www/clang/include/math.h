#include <__library.h>

#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476

#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

#include <__classify.h>

typedef float float_t;
typedef double double_t;

// Each function comes in three precisions, which a suffix tells apart: sqrt, sqrtf and sqrtl.
#define __MATH(T, S) \
  T sin##S(T), cos##S(T), tan##S(T), asin##S(T), acos##S(T), atan##S(T), atan2##S(T, T); \
  T sinh##S(T), cosh##S(T), tanh##S(T), asinh##S(T), acosh##S(T), atanh##S(T); \
  T exp##S(T), exp2##S(T), expm1##S(T), log##S(T), log2##S(T), log10##S(T), log1p##S(T), logb##S(T); \
  T pow##S(T, T), sqrt##S(T), cbrt##S(T), hypot##S(T, T); \
  T erf##S(T), erfc##S(T), lgamma##S(T), tgamma##S(T); \
  T ceil##S(T), floor##S(T), trunc##S(T), round##S(T), rint##S(T), nearbyint##S(T); \
  long lround##S(T), lrint##S(T); \
  long long llround##S(T), llrint##S(T); \
  T fmod##S(T, T), remainder##S(T, T), remquo##S(T, T, int *), modf##S(T, T *); \
  T frexp##S(T, int *), ldexp##S(T, int), scalbn##S(T, int), scalbln##S(T, long); \
  int ilogb##S(T); \
  T fabs##S(T), copysign##S(T, T), nextafter##S(T, T), nan##S(const char *); \
  T fmin##S(T, T), fmax##S(T, T), fdim##S(T, T), fma##S(T, T, T);

__BEGIN_C
__MATH(double, )
__MATH(float, f)
__MATH(long double, l)
__END_C

#include <__abs.h>
