; title: A chain of guards
; topic: Partial inlining
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: partial-inliner
; watch: Two branches in a row can each return early. Both are inlined, and only the loop behind them stays
;   out of line.
; try: Set max-num-inline-blocks to 2. Only the first guard is then inlined.
; expect: +call void @ring.1.start | -call void @ring(
; try-pipeline: partial-inliner<max-num-inline-blocks=2>
; try-expect: +@ring.1.any

; void ring(bool on, int n) {
;   if (!on || n == 0) return;
;   do { beep(); rest(); } while (--n);
; }

define void @alarm(i1 %b, i32 %k) {
entry:
  call void @ring(i1 %b, i32 %k)
  ret void
}

define void @ring(i1 %on, i32 %n) {
entry:
  br i1 %on, label %any, label %done

any:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %done, label %start

start:
  br label %loop

loop:
  %i = phi i32 [ %n, %start ], [ %j, %loop ]
  call void @beep()
  call void @rest()
  %j = sub i32 %i, 1
  %end = icmp eq i32 %j, 0
  br i1 %end, label %done, label %loop

done:
  ret void
}

declare void @beep()
declare void @rest()
