; title: Half a condition, and a freeze
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, undefined behavior
; pipeline: simple-loop-unswitch<nontrivial>
; watch: Only %on is invariant, but when it is false it decides the whole condition. It might be poison, so it
;   is frozen before anything branches on it.
; try: Mark %on `noundef`, and the freeze is not needed.
; expect: +freeze
; try-edit: i1 %on) => i1 noundef %on)
; try-expect: -freeze | +loop.us:

; do {
;   if (i > 9 && on) warn(i);
; } while (++i < n);

define void @check(i32 %n, i1 %on) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %big = icmp sgt i32 %i, 9
  %both = select i1 %big, i1 %on, i1 false
  br i1 %both, label %then, label %latch

then:
  call void @warn(i32 %i)
  br label %latch

latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

declare void @warn(i32)
