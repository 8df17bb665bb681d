; title: A branch that leaves the loop
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, trivial unswitching
; pipeline: simple-loop-unswitch
; watch: If %stop is true, the loop ends before it has done anything. So the branch can move in front of the
;   loop and nothing is copied: LLVM calls this trivial unswitching.
; try: Call @work before the branch. The loop has then done something by the time it leaves, so the branch is
;   no longer trivial.
; expect: +br i1 %stop | -loop.us:
; try-edit: br i1 %stop, => call void @work(i32 0) br i1 %stop,
; try-expect: -entry.split

; do {
;   if (stop) break;
;   work(i);
; } while (++i < n);

define void @run(i32 %n, i1 %stop) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  br i1 %stop, label %exit, label %body

body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

declare void @work(i32)
