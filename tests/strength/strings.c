// Walks over strings by index and by pointer.
#include <stdio.h>

static int length(const char *text) {
  int n = 0;
  while (text[n]) n++;
  return n;
}

static int is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static char lower(char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }

void reverse(char *text) {
  for (int i = 0, j = length(text) - 1; i < j; i++, j--) {
    char held = text[i];
    text[i] = text[j];
    text[j] = held;
  }
}

int words(const char *text) {
  int count = 0, inside = 0;
  for (; *text; text++) {
    if (!is_letter(*text)) inside = 0;
    else if (!inside) {
      inside = 1;
      count++;
    }
  }
  return count;
}

int compare(const char *a, const char *b) {
  while (*a && lower(*a) == lower(*b)) a++, b++;
  return lower(*a) - lower(*b);
}

int number(const char *text) {
  int sign = 1, value = 0;
  if (*text == '-') sign = -1, text++;
  while (*text >= '0' && *text <= '9') value = value * 10 + (*text++ - '0');
  return sign * value;
}

unsigned hash(const char *text) {
  unsigned h = 5381;
  for (int i = 0; text[i] != 0; i++) h = h * 33 + (unsigned char)text[i];
  return h % 1024;
}

int main(void) {
  char line[] = "To be, or not to be";
  reverse(line);
  printf("%s %d %d\n", line, words(line), compare("Apple", "apricot"));
  printf("%d %u\n", number("-1234x"), hash(line));
  return 0;
}
