#include <__library.h>
#include <stdint.h>
// It defines PRId64, SCNu8 and their like. scripts/clang/headers.ts writes it.
#include <__formats.h>

__BEGIN_C
intmax_t imaxabs(intmax_t) __CONST;
intmax_t strtoimax(const char *, char **, int) __NO_THROW;
uintmax_t strtoumax(const char *, char **, int) __NO_THROW;
__END_C
