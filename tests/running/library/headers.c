// One program, after the declarations by which macOS and Windows provide what it uses.
typedef __SIZE_TYPE__ size_t;
typedef struct file FILE;
long strtol(const char *, char **, int);
int rand(void);

#ifdef __APPLE__
extern FILE *__stdoutp, *__stderrp;
#define stdout __stdoutp
#define stderr __stderrp
int printf(const char *, ...);
int fputs(const char *, FILE *) __asm("_fputs$UNIX2003");
#define snprintf(to, size, ...) __builtin___snprintf_chk(to, size, 0, __builtin_object_size(to, 0), __VA_ARGS__)
#define WIDE "%lld"
int *__error(void);
#define errno (*__error())
_Noreturn void __assert_rtn(const char *, const char *, int, const char *);
#define assert(claim) ((claim) ? (void)0 : __assert_rtn(__func__, __FILE__, __LINE__, #claim))
extern struct {
  char names[40];
  void *functions[2];
  int invalid;
  unsigned classes[256];
} _DefaultRuneLocale;
int __maskrune(int, unsigned long), __toupper(int);
#define isalpha(c) (_DefaultRuneLocale.classes[c] & 0x100)
#define isdigit(c) __maskrune(c, 0x400)
#define toupper __toupper

#else
FILE *__acrt_iob_func(unsigned);
#define stdout __acrt_iob_func(1)
#define stderr __acrt_iob_func(2)
int fputs(const char *, FILE *);
#define WIDE "%I64d"
int *_errno(void);
#define errno (*_errno())
void _wassert(const __WCHAR_TYPE__ *, const __WCHAR_TYPE__ *, unsigned);
#define assert(claim) ((claim) ? (void)0 : _wassert(L"" #claim, L"file", __LINE__))
const unsigned short *__pctype_func(void);
int isdigit(int), toupper(int);
#define isalpha(c) (__pctype_func()[c] & 0x103)

#ifdef __MINGW32__
int __mingw_vfprintf(FILE *, const char *, char *), __mingw_vsnprintf(char *, size_t, const char *, char *);
#define PRINT __mingw_vfprintf(stdout, format, list)
#define STORE __mingw_vsnprintf(to, size, format, list)
#else
int __stdio_common_vfprintf(long long, FILE *, const char *, void *, char *);
int __stdio_common_vsprintf(long long, char *, size_t, const char *, void *, char *);
#define PRINT __stdio_common_vfprintf(0, stdout, format, 0, list)
#define STORE __stdio_common_vsprintf(2, to, size, format, 0, list)
#endif

static int printf(const char *format, ...) {
  char *list;
  __builtin_va_start(list, format);
  return PRINT;
}

static int snprintf(char *to, size_t size, const char *format, ...) {
  char *list;
  __builtin_va_start(list, format);
  return STORE;
}
#endif

int main(void) {
  char text[5];
  volatile int letter = 'a', digit = '7';
  printf("%ld %zu %d " WIDE "\n", -5L, sizeof(long), rand(), -(1LL << 40));
  printf("%d ", 12340 + snprintf(text, sizeof text, "%d", 12345));
  fputs(text, stdout);
  strtol("99999999999999999999", 0, 10);
  printf("\n%d %d%d%d%d ", errno, !!isalpha(letter), !!isalpha(digit), !!isdigit(digit), !!isdigit(letter));
  printf("%d%d%d%d %c\n", !!isalpha(' '), !!isalpha('Z'), !!isdigit('0'), !!isdigit('/'), toupper(letter));
  fputs("oops\n", stderr);
  assert(!errno);
}
