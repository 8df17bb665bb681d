; title: Unswitch a loop on a flag
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, loop versioning, loop cloning
; pipeline: simple-loop-unswitch<nontrivial>
; watch: The loop branches on %loud in every iteration, though it never changes. Watch the branch move in
;   front of the loop, and each copy of the loop keep one arm.
; try: Click the pass above and turn nontrivial off. It may then copy nothing, and says so.
; note unswitch.clone-loop: Which block of the copy will turn out to be dead?
; expect: +loop.us: | -freeze
; try-pipeline: simple-loop-unswitch
; try-expect: -loop.us:

; do {
;   if (loud) shout(); else say();
; } while (++i < n);

define void @count(i32 %n, i1 noundef %loud) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %loud, label %then, label %else

then:
  call void @shout()
  br label %latch

else:
  call void @say()
  br label %latch

latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

declare void @shout()
declare void @say()
