// What the headers in this folder share. They declare the C library as glibc has it on x86-64.
//
// All that may be said only once stands here. The other headers need no guard, so <cstdio> and its like can
// include them a second time, inside `namespace std`.

#pragma once

#include <stdarg.h>
#include <stddef.h>

#ifdef __cplusplus
#define __BEGIN_C extern "C" {
#define __END_C }
#define __NO_THROW noexcept
#else
#define __BEGIN_C
#define __END_C
#define __NO_THROW __attribute__((__nothrow__))
#endif

#define __NO_RETURN __attribute__((__noreturn__))
// The result depends on the arguments alone.
#define __CONST __NO_THROW __attribute__((__const__))
// The function may read memory, and writes none.
#define __PURE __NO_THROW __attribute__((__pure__))
// Nothing else points to what the function returns.
#define __FRESH __NO_THROW __attribute__((__malloc__))

struct _IO_FILE;
typedef struct { int quot, rem; } __div_t;
typedef struct { long quot, rem; } __ldiv_t;
typedef struct { long long quot, rem; } __lldiv_t;
