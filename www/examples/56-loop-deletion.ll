; title: A loop that does nothing
; topic: Loops
; keywords: loop deletion, dead loop, empty loop, delay loop, termination, forward progress, mustprogress
; pipeline: mem2reg,loop(loop-deletion)
; watch: The loop writes no memory, nothing uses its sum, and it is sure to end. So nobody can tell that it is gone.
; try: Make `s` `volatile`. Each access is now an effect, which is how a delay loop survives.
; expect: -for.body:
; try-edit: int s => volatile int s
; try-expect: +for.body:

;| int wait(int n) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++) s += i;
;|   return n;
;| }
