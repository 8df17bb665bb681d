// Two rare regions in the middle of a function. Only a profile says that they are rare.
#include <stdio.h>

int retries, longest;

int deliver(int packet) {
  int delay = packet * 13 % 900;
  if (delay == 77) {
    retries++;
    printf("packet %d was lost\n", packet);
    printf("that makes %d\n", retries);
  }
  delay += packet & 3;
  if (delay > 900) {
    longest = delay;
    printf("packet %d was late\n", packet);
    printf("by %d\n", longest);
  }
  return delay >> 1;
}

int main(void) {
  int total = 0;
  for (int packet = 0; packet < 3000; packet++)
    total += deliver(packet);
  printf("%d\n", total);
}
