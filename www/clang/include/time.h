#include <__library.h>

#define CLOCKS_PER_SEC 1000000L

typedef long time_t;
typedef long clock_t;

#ifndef __TM_DEFINED
#define __TM_DEFINED
struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
  long tm_gmtoff;
  const char *tm_zone;
};
#endif

__BEGIN_C
clock_t clock(void) __NO_THROW;
time_t time(time_t *) __NO_THROW;
double difftime(time_t, time_t) __CONST;
time_t mktime(struct tm *) __NO_THROW;
struct tm *gmtime(const time_t *) __NO_THROW;
struct tm *localtime(const time_t *) __NO_THROW;
char *asctime(const struct tm *) __NO_THROW;
char *ctime(const time_t *) __NO_THROW;
size_t strftime(char *, size_t, const char *, const struct tm *) __NO_THROW;
__END_C
