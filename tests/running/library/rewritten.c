// Calls that LLVM folds or rewrites, one function a line.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <complex.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

size_t strlcpy(char *, const char *, size_t);
static const char word[] = "rewritten", other[] = "rewound";

int ascii(int c) { return (isascii)(c) + 2 * (toascii)(c) + 256 * (isdigit)(c); }
int first_bit(long x) { return ffs(x) + 100 * ffsll(x); }
int absolute(int x) { int (*function)(int) = abs; return function(x); }
int swapped(int x) { return (htonl)(x) + (ntohs)(x); }
double power_of_two(int n) { return exp2(n); }
float narrow_power_of_two(short n) { return exp2f(n); }
double scaled(double x) { return ldexp(x, 3) + scalbn(1.5, 4) + scalbln(1.5, -2); }
double square(double x) { return pow(x, 2); }
double parts(void) { int n; double whole; return frexp(24, &n) + modf(-2.75, &whole) * whole + n; }
double variable_parts(double x, double *whole) { return modf(x, whole); }
double exponents(void) { return ilogb(1000) + logb(0.1) + ilogbf(3) + logbf(9); }
double quotient(void) { int n; double rest = remquo(100, 3, &n); return rest + n; }
double neighbours(void) { return nextafter(1, 2) - nextafterf(1, 0) + fdim(5, 3); }
long rounded(void) { return lround(2.5) + lrint(2.5) + llroundf(-0.5f); }
long payload(void) { union { double real; long bits; } it = {nan("0x12")}; return it.bits; }
double elementary(void) { return exp(1) + log(3) + tan(4) + pow(1.1, 3.3) + sin(1) + acos(0.3) + atan2(1, 3); }
double length(double x) { return cabs(__builtin_complex(x, 0.0)); }
float narrow_length(float x) { return cabsf(__builtin_complex(x, 0.0f)); }
int order(void) { const char *a = word, *b = other; return strcmp(a, b) + 3 * strncmp(b, a, 5) + 9 * memcmp(a, b, 6); }
int one_byte(void) { const char *a = word, *b = other; return memcmp(a + 3, b + 3, 1); }
int first_byte(const char *text) { return strcmp(text, ""); }
long searched(int c) { return (char *)memrchr(word, 't', 9) - word + (memchr(word, c, 9) != 0) + wcslen(L"abc"); }
long copied(char *to) { char text[16]; long n = (char *)mempcpy(text, word, 4) - text; *to = text[2]; return n; }
long until(void) { char text[16]; return (char *)memccpy(text, word, 'i', 9) - text + text[1]; }
long padded(void) { char text[16]; return stpncpy(text, word, 12) - text + text[11]; }
long bounded(void) { char text[16]; return strlcpy(text, word, 4) + text[2] + text[3]; }
int cleared(int x) { int a[2] = {x, x}; bzero(a, 4); bcopy(a, a + 1, 2); return a[1]; }
int checked(void) { char text[16]; __builtin___stpcpy_chk(text, word, 16); return text[3]; }
long read_back(void) { const char *text = "-0x7f"; return strtol(text, 0, 0) + strtoul(text + 1, 0, 16) + atoi(text); }
int unused_block(long size) { void *block = malloc(size); int got = block != 0; free(block); return got; }
void line(const char *text) { printf("%s\n", text); }
void written(int c) { fputs("ab", stdout); fprintf(stdout, "%c", c); fwrite("x", 1, 1, stdout); fwrite("x", 0, 1, stdout); }
