// What <math.h> can tell about a number of any precision. C has macros for it, and C++ has functions.

#pragma once

#define __FPCLASSIFY(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)

#ifdef __cplusplus
template <class T> int fpclassify(T __x) { return __FPCLASSIFY(__x); }
template <class T> bool isfinite(T __x) { return __builtin_isfinite(__x); }
template <class T> bool isinf(T __x) { return __builtin_isinf_sign(__x); }
template <class T> bool isnan(T __x) { return __builtin_isnan(__x); }
template <class T> bool isnormal(T __x) { return __builtin_isnormal(__x); }
template <class T> bool signbit(T __x) { return __builtin_signbit(__x); }
namespace std { using ::fpclassify, ::isfinite, ::isinf, ::isnan, ::isnormal, ::signbit; }
#else
#define fpclassify(x) __FPCLASSIFY(x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#endif

#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)
