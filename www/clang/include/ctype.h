#include <__library.h>

__BEGIN_C
int isalnum(int) __PURE;
int isalpha(int) __PURE;
int isascii(int) __PURE;
int isblank(int) __PURE;
int iscntrl(int) __PURE;
int isdigit(int) __PURE;
int isgraph(int) __PURE;
int islower(int) __PURE;
int isprint(int) __PURE;
int ispunct(int) __PURE;
int isspace(int) __PURE;
int isupper(int) __PURE;
int isxdigit(int) __PURE;
int tolower(int) __PURE;
int toupper(int) __PURE;
__END_C
