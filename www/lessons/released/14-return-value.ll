; title: A result from either side
; topic: Partial inlining
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: partial-inliner
; watch: The phi in %done merges the guard's result with two of the body's. It is split first, so that the
;   body has one result, which comes back through a pointer.
; try: Swap the two weights. The body then runs in most calls, and the split no longer pays.
; expect: +@step.1.body(i32 %n, ptr | -call i32 @step(
; try-edit: i32 9, i32 1 => i32 1, i32 9
; try-expect: +call i32 @step(

; int step(int n) {
;   if (likely(n < 2)) return 1;
;   show(n);
;   return n & 1 ? up(n) : n >> 1;
; }

define i32 @walk(i32 %k) {
entry:
  %s = call i32 @step(i32 %k)
  ret i32 %s
}

define i32 @step(i32 %n) {
entry:
  %low = icmp slt i32 %n, 2
  br i1 %low, label %done, label %body, !prof !0

body:
  call void @show(i32 %n)
  %odd = trunc i32 %n to i1
  br i1 %odd, label %up, label %down

up:
  %u = call i32 @up(i32 %n)
  br label %done

down:
  %d = lshr i32 %n, 1
  br label %done

done:
  %r = phi i32 [ 1, %entry ], [ %u, %up ], [ %d, %down ]
  ret i32 %r
}

declare void @show(i32)
declare i32 @up(i32)

!0 = !{!"branch_weights", i32 9, i32 1}
