#include <__library.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

typedef __div_t div_t;
typedef __ldiv_t ldiv_t;
typedef __lldiv_t lldiv_t;

__BEGIN_C
void *malloc(size_t) __FRESH;
void *calloc(size_t, size_t) __FRESH;
void *aligned_alloc(size_t, size_t) __FRESH;
void *realloc(void *, size_t) __NO_THROW;
void *alloca(size_t) __NO_THROW;
void free(void *) __NO_THROW;

int atoi(const char *) __PURE;
long atol(const char *) __PURE;
long long atoll(const char *) __PURE;
double atof(const char *) __PURE;
long strtol(const char *, char **, int) __NO_THROW;
long long strtoll(const char *, char **, int) __NO_THROW;
unsigned long strtoul(const char *, char **, int) __NO_THROW;
unsigned long long strtoull(const char *, char **, int) __NO_THROW;
float strtof(const char *, char **) __NO_THROW;
double strtod(const char *, char **) __NO_THROW;
long double strtold(const char *, char **) __NO_THROW;

int abs(int) __CONST;
long labs(long) __CONST;
long long llabs(long long) __CONST;
div_t div(int, int) __CONST;
ldiv_t ldiv(long, long) __CONST;
lldiv_t lldiv(long long, long long) __CONST;
int rand(void) __NO_THROW;
void srand(unsigned) __NO_THROW;

void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));

void abort(void) __NO_THROW __NO_RETURN;
void exit(int) __NO_THROW __NO_RETURN;
void _Exit(int) __NO_THROW __NO_RETURN;
int atexit(void (*)(void)) __NO_THROW;
char *getenv(const char *) __NO_THROW;
int system(const char *);
__END_C

#include <__abs.h>
