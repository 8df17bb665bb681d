; title: A formula in place of a loop
; topic: Loops
; keywords: induction variables, scalar evolution, chains of recurrences, closed form, exit value, trip count
; pipeline: mem2reg,loop(indvars,loop-deletion)
; watch: `s` gains `k` on each iteration, and the counter tells how many there are. So its last value has a formula,
;   and then nothing needs the loop.
; try: Add `i` in place of `k`. Now the step itself grows, so `s` is no affine recurrence, and the loop stays.
; expect: +@llvm.smax | -for.body:
; try-edit: += k => += i
; try-expect: +for.body:

;| int times(int n, int k) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++) s += k;
;|   return s;
;| }
