// Without these overloads, C++ would cut the argument of `abs` down to an int.

#pragma once

#ifdef __cplusplus
inline long abs(long __x) { return __builtin_labs(__x); }
inline long long abs(long long __x) { return __builtin_llabs(__x); }
inline float abs(float __x) { return __builtin_fabsf(__x); }
inline double abs(double __x) { return __builtin_fabs(__x); }
inline long double abs(long double __x) { return __builtin_fabsl(__x); }
namespace std { using ::abs; }
#endif
