// The rarer functions on memory and strings, and the values that C leaves to the library.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// These keep clang from answering a call itself.
static void *opaque(const void *pointer) {
  void *volatile hidden = (void *)pointer;
  return hidden;
}

static long number(long value) {
  volatile long hidden = value;
  return hidden;
}

static void strings(void) {
  char text[24] = "0123456789", *rest;
  printf("%td ", (char *)mempcpy(text, opaque("ab"), number(2)) - text);
  printf("%td ", (char *)memccpy(text + 2, opaque("cd,e"), ',', 4) - text);
  printf("%d %s ", !memccpy(text, opaque("xy"), ',', 2), text);
  printf("%td %d ", (char *)memrchr(opaque(text), 'c', 9) - text, !memrchr(opaque(text), '9', 9));
  bcopy(text, text + 1, number(4));
  bzero(text + 8, number(1));
  printf("%s ", text);
  printf("%td %d ", stpncpy(text, opaque("a b"), 6) - text, text[5]);
  printf("%zu %s ", strxfrm(text, opaque(";a;;bc;"), sizeof text), text);
  for (char *token = strtok_r(text, ";", &rest); token; token = strtok_r(NULL, ";", &rest))
    printf("<%s>", token);
  printf(" %zu %td\n", wcslen(opaque(L"wide")), strchr(text, number(0)) - text);
  printf("%d %d %d %d\n", strcmp(opaque("a"), opaque("d")), strncmp(opaque("\xff"), opaque(""), 5),
         memcmp(opaque("az"), opaque("ab"), number(2)), strcasecmp(opaque("A"), opaque("c")));
  char *far = calloc(200, 1);
  memset(far, '.', 199);
  memcpy(far + 62, "needle", 6);
  printf("%td %d %d\n", strstr(far, opaque("needle")) - far, !strstr(far, opaque("needles")), strstr(far, opaque("")) == far);
  __builtin___strcpy_chk(text, opaque("checked"), sizeof text);
  __builtin___strncat_chk(text, opaque(" twice"), 3, sizeof text);
  __builtin___mempcpy_chk(text, opaque("C"), number(1), sizeof text);
  puts(text);
}

static void characters(void) {
  int (*tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint,
                         ispunct, isspace, isupper, isxdigit, toupper, tolower, isascii, toascii};
  for (int code = -128; code < 256; code++) {
    for (int i = 0; i < 16; i++)
      printf("%x ", ((int (*)(int))opaque(tests[i]))(code));
    printf("%x %x %x\n", isalpha(code), isblank(code), toupper(code));
  }
}

static void integers(void) {
  div_t narrow = div(number(-7), 2);
  lldiv_t wide = lldiv(number(1L << 40), -7);
  printf("%d %d %lld %lld %d %d %x %x\n", narrow.quot, narrow.rem, wide.quot, wide.rem, ffs(number(0)),
         ffsll(number(1L << 40)), (htonl)(number(0x1020304)), (ntohs)(number(0x102)));
}

static void streams(void) {
  printf("%zu %zu ", fwrite(opaque("abc"), number(0), 3, stdout), fwrite(opaque("abcd"), 2, number(2), stdout));
  printf("%d ", putchar_unlocked(number(0x141)));
  printf("%d ", fputs_unlocked(opaque("text"), stdout));
  printf("%d\n", puts(opaque("line")));
}

static void failure(void *block) {
  printf("%d/%d ", !opaque(block), *(int *)opaque(&errno));
  errno = 0;
}

static void heap(void) {
  char *kept = strdup("kept");
  failure(malloc(number(-1)));
  failure(malloc(number(1L << 60)));
  failure(calloc(number(1L << 33), 1L << 33));
  failure(realloc(opaque(kept), number(-1)));
  failure(reallocarray(opaque(kept), number(1L << 33), 1L << 33));
  puts(kept);
  failure(realloc(opaque(kept), number(0)));
  failure(realloc(opaque(NULL), number(0)));
  void *block = NULL;
  printf("%d ", posix_memalign(&block, number(24), 8));
  printf("%d ", posix_memalign(&block, number(64), number(-1)));
  printf("%d ", posix_memalign(&block, number(64), 8));
  printf("%d %d\n", (int)((uintptr_t)opaque(block) % 64), (int)((uintptr_t)opaque(memalign(256, 1)) % 256));
  free(block);
}

static int noisy(const void *left, const void *right) {
  printf("%d:%d ", *(const int *)left, *(const int *)right);
  return *(const int *)left - *(const int *)right;
}

static void sorting(void) {
  int numbers[] = {5, 3, 9, 1, 7, 3, 8, 0, 2, 6, 4};
  qsort(numbers, 11, sizeof *numbers, noisy);
  for (int key = -1; key < 11; key += 3)
    printf("\n%d", !bsearch(&key, numbers, 11, sizeof *numbers, noisy));
}

int main(void) {
  strings();
  characters();
  integers();
  streams();
  heap();
  sorting();
}
