// Each function tempts a pass to leave a variable with a wrong value. The test replaces each call of `look` by code
// that prints what the debug records then say of the variables `a`, `b` and `c`.

void look(void);
int unknown[4] = {0, 1, 2, 3};
int total;

void assigned_in_a_triangle(int n) {
  int a = 1, b = n;
  if (n > 1) {
    a = 2;
    b = n + 1;
  }
  total += b;
  look();
}

void assigned_in_a_case(int n) {
  int a = 1;
  switch (n) {
  case 1: a = 2; break;
  case 2: total++; break;
  case 3: a = 3; break;
  }
  look();
}

void assigned_under_a_dead_branch(int n) {
  int a = 1;
  if (n > 1)
    a = 2;
  else if (n)
    a = 3;
  look();
}

void assigned_before_an_invariant_exit(int stop) {
  int a = 1;
  for (int b = 0; b < 3 | stop < 0;) {
    look();
    b++;
  }
  do {
    a = 2;
    if (stop) break;
    look();
  } while (++total % 3);
  look();
}

void assigned_between_two_exits(int n, int limit) {
  int a = 1, b = 0;
  while (b < n) {
    a = 2;
    if (!(b != limit)) break;
    b++;
  }
  look();
}

void copied_after_a_loop(int n, int flag) {
  int a, b = 0;
  do {
    a = b * 3;
    if (flag) total += a;
    look();
  } while (++b < n);
  int c = a;
  look();
}

void needed_only_after_a_loop(int n) {
  int a, b = 0;
  do {
    a = b * 5;
    int c = n * 7;
    total += c;
  } while (++b < 4);
  look();
  total += a;
}

void with_an_invariant_latch(int again) {
  int a = 0;
  do {
    if (++a > 2) break;
    look();
  } while (again);
}

void with_a_switch_for_a_latch(int n) {
  int a = 0;
  while (1) {
    look();
    switch (a++) {
    case 0:
    case 1: continue;
    default: if (a > n) return;
    }
  }
}

void threaded(int n) {
  int a = 0, b = 5;
  if (n > 1) {
    a = 1;
    look();
  }
  b = n + a;
  if (a) look();
  look();
}

static int sign(int n) {
  int d = n * 2;
  if (d < 3) return -1;
  total++;
  return 1;
}

void ignores_a_result(int n) {
  int a = sign(n);
  look();
}

int factorial(int n) {
  if (n < 2) return 1;
  int a = n * factorial(n - 1);
  return a;
}

static int even(int n) { return n % 2 == 0; }
static int twice(int n) { return n + n; }
static int table[2];

// Once these variables are SSA values, only debug records name `even` and `table`, and one call is left of `twice`.
int names_globals(int n) {
  int *place = &table[1];
  int (*f)(int) = even;
  f = twice;
  return f(n);
}

int main(void) {
  for (int i = 0; i < 4; i++) {
    int n = unknown[i];
    assigned_in_a_triangle(n);
    assigned_in_a_case(n);
    assigned_under_a_dead_branch(n);
    assigned_before_an_invariant_exit(n);
    assigned_between_two_exits(n, 1);
    copied_after_a_loop(n + 1, n & 1);
    needed_only_after_a_loop(n);
    with_an_invariant_latch(n);
    with_a_switch_for_a_latch(n);
    threaded(n);
    ignores_a_result(n);
    total += factorial(n) + names_globals(n);
  }
}
