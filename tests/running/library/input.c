// Reads standard input in the way that its first byte picks, and prints every result.

#include <stdio.h>
#include <string.h>

static void show_rest(void) {
  printf(" end=%d rest=", feof(stdin) != 0);
  for (int c; (c = getchar()) != EOF;) printf("%02x", c);
  printf(" end=%d\n", feof(stdin) != 0);
}

// Each format stores at most three values, of at most 31 bytes each.
static const char *const formats[] = {
    "%d%d%d", "%i%i%i", "%u %o %x", "%ld%lu%lli", "%hhd%hd%zu", "%2d%3i%1x", "%*d%d%n", "%d,%d ;%n",
    "%d%%%d", "%c%c %c", "%3c%n", "%30s%2s%n", "%30[0-9a-f]%30[^\n]%n", "%30[]x-]%*[^0-9]%d", "%f%lf%g", "%3lf%le%n",
    " %n%*s%n", "x%d",
};
enum { FORMATS = sizeof formats / sizeof *formats };

static void scan(const char *format, const char *text) {
  union { long words[4]; } into[3];
  memset(into, 0, sizeof into);
  int count = text ? sscanf(text, format, into, into + 1, into + 2) : scanf(format, into, into + 1, into + 2);
  printf("%.*s gives %d:", (int)strcspn(format, "\n"), format, count);
  for (int i = 0; i < 3; i++) printf(" %lx", into[i].words[0]);
}

int main(void) {
  char text[200] = "";
  int way = getchar();
  if (way == 'S') {
    // All formats read one text.
    printf("%zu\n", fread(text, 1, sizeof text - 1, stdin));
    for (int i = 0; i < FORMATS; i++) {
      scan(formats[i], text);
      puts("");
    }
  } else if (way == 'L') {
    while (fgets(text, 6, stdin)) printf("[%s]%d", text, feof(stdin) != 0);
  } else if (way == 'U') {
    int first = getc(stdin), number = 0;
    printf("%d %d ", first, ungetc(first, stdin));
    printf("%d ", ungetc('7', stdin));
    int count = fscanf(stdin, "%d", &number);
    printf("%d %d", count, number);
  } else if (way == 'R') {
    printf("%zu %s", fread(text, 3, 2, stdin), text);
  } else {
    scan(formats[way == EOF ? 0 : way - 'a'], NULL);
  }
  show_rest();
}
