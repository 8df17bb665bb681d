// The bits of each function's results, on random arguments and on round ones such as 2.5 and 0.07.
#include <math.h>
#include <stdint.h>
#include <stdio.h>

static uint64_t state = 1;

static double between(double low, double high, int is_round) {
  state = state * 6364136223846793005 + 1442695040888963407;
  double x = low + (high - low) * (state >> 11) / 0x1p53;
  double scale = state >> 20 & 1 ? 10 : 100;
  return is_round ? ceil(x * scale) / scale : x;
}

#define SAMPLE(real, integer, title, result)                                                                           \
  for (int is_round = 0; is_round < 2; is_round++) {                                                                   \
    printf("%s %s, %s:", #real, title, is_round ? "round" : "random");                                                 \
    for (int i = 0; i < SAMPLES; i++) {                                                                                \
      union { real number; integer bits; } value = {result};                                                           \
      printf(" %llx", (unsigned long long)value.bits);                                                                 \
    }                                                                                                                  \
    puts("");                                                                                                          \
  }
#define BOTH(name, ...)                                                                                                \
  SAMPLE(double, uint64_t, #name, name(__VA_ARGS__)) SAMPLE(float, uint32_t, #name, name##f(__VA_ARGS__))
#define IN(low, high) between(low, high, is_round)

int main(void) {
  BOTH(exp, IN(-50, 50))
  BOTH(log, IN(0, 100))
  BOTH(pow, IN(0, 20), IN(-10, 10))
  BOTH(sin, IN(-100, 100))
  BOTH(cos, IN(-100, 100))
  BOTH(tan, IN(-100, 100))
  SAMPLE(double, uint64_t, "exp2", exp2(IN(-50, 50)))
  SAMPLE(double, uint64_t, "log2", log2(IN(0, 100)))
  SAMPLE(double, uint64_t, "asin", asin(IN(-1, 1)))
  SAMPLE(double, uint64_t, "acos", acos(IN(-1, 1)))
  SAMPLE(double, uint64_t, "atan", atan(IN(-10, 10)))
  SAMPLE(double, uint64_t, "atan2", atan2(IN(-10, 10), IN(-10, 10)))
  SAMPLE(double, uint64_t, "exp, wide", exp(IN(-745, 710)))
  SAMPLE(double, uint64_t, "log, near 1", log(1 + IN(-1, 1) / 1e9))
  SAMPLE(double, uint64_t, "pow, wide", pow(1 + IN(-1, 1) / 100, IN(-60000, 60000)))
  SAMPLE(double, uint64_t, "pow, whole", pow(ceil(IN(-20, 20)), ceil(IN(-20, 20))))
  SAMPLE(double, uint64_t, "sin, wide", sin(IN(-1e15, 1e15)))
  SAMPLE(double, uint64_t, "sin, near a root", sin(ceil(IN(0, 1e6)) * M_PI))
}
