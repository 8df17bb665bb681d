// Runs a stack machine, with a switch, flags in bits and a union.
#include <stdio.h>
#include <string.h>

enum { PUSH, ADD, SUB, MUL, DUP, JUMP_IF, HALT };
typedef struct { int items[16]; int top; } Stack;

static void push(Stack *stack, int value) {
  if (stack->top < 16) stack->items[stack->top++] = value;
}
static int pop(Stack *stack) { return stack->top > 0 ? stack->items[--stack->top] : 0; }

int run(const unsigned char *code) {
  Stack stack;
  memset(&stack, 0, sizeof stack);
  for (int pc = 0;;) {
    int a, b;
    switch (code[pc++]) {
    case PUSH: push(&stack, code[pc++]); break;
    case ADD: b = pop(&stack); a = pop(&stack); push(&stack, a + b); break;
    case SUB: b = pop(&stack); a = pop(&stack); push(&stack, a - b); break;
    case DUP: a = pop(&stack); push(&stack, a); push(&stack, a); break;
    case JUMP_IF: pc = pop(&stack) ? code[pc] : pc + 1; break;
    default: return pop(&stack);
    }
  }
}

int ones(unsigned x) {
  int n = 0;
  for (; x; x >>= 1) n += x & 1;
  return n;
}

int exponent(float x) {
  union { float f; unsigned u; } bits = {x};
  return (int)(bits.u >> 23 & 255) - 127;
}

int is_leap(int year) { return (year % 4 == 0 && year % 100 != 0) || year % 400 == 0; }

int days(int month, int year) {
  if (month == 4 || month == 6 || month == 9 || month == 11) return 30;
  if (month == 2) return is_leap(year) ? 29 : 28;
  return 31;
}

int triangle(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += 3;
  return sum;
}

int main(void) {
  static const unsigned char code[] = {PUSH, 3, PUSH, 1, SUB, DUP, JUMP_IF, 2, PUSH, 9, ADD, HALT};
  printf("%d %d %d\n", run(code), ones(0xf0f1), exponent(10.5f));
  printf("%d %d\n", days(2, 2000), triangle(14));
}
