#include <__library.h>

__BEGIN_C
void *memcpy(void *, const void *, size_t) __NO_THROW;
void *memmove(void *, const void *, size_t) __NO_THROW;
void *memset(void *, int, size_t) __NO_THROW;
int memcmp(const void *, const void *, size_t) __PURE;
void *memchr(const void *, int, size_t) __PURE;

size_t strlen(const char *) __PURE;
size_t strnlen(const char *, size_t) __PURE;
char *strcpy(char *, const char *) __NO_THROW;
char *strncpy(char *, const char *, size_t) __NO_THROW;
char *stpcpy(char *, const char *) __NO_THROW;
char *strcat(char *, const char *) __NO_THROW;
char *strncat(char *, const char *, size_t) __NO_THROW;
char *strdup(const char *) __FRESH;
char *strndup(const char *, size_t) __FRESH;
size_t strxfrm(char *, const char *, size_t) __NO_THROW;

int strcmp(const char *, const char *) __PURE;
int strncmp(const char *, const char *, size_t) __PURE;
int strcasecmp(const char *, const char *) __PURE;
int strncasecmp(const char *, const char *, size_t) __PURE;
int strcoll(const char *, const char *) __PURE;

char *strchr(const char *, int) __PURE;
char *strrchr(const char *, int) __PURE;
char *strstr(const char *, const char *) __PURE;
char *strpbrk(const char *, const char *) __PURE;
size_t strspn(const char *, const char *) __PURE;
size_t strcspn(const char *, const char *) __PURE;
char *strtok(char *, const char *) __NO_THROW;
char *strtok_r(char *, const char *, char **) __NO_THROW;
char *strerror(int) __NO_THROW;
__END_C
