; title: A while loop becomes a do loop
; topic: Loops
; keywords: loop rotation, loop inversion, loop-invariant code motion, loop optimization
; pipeline: loop-rotate,licm
; watch: The test is copied in front of the loop, and the original ends up at the bottom. Now the body is sure
;   to run, so licm may hoist the division, which could trap.
; try: Remove loop-rotate. The division may then never run, so it stays in the loop.
; expect: +licm.hoist
; try-pipeline: licm
; try-expect: -licm.hoist

; for (i = 0; i < n; i++)
;   put(i + a / b);

declare void @put(i32)

define void @shifted(i32 %a, i32 %b, i32 %n) {
entry:
  br label %test

test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit

body:
  %shift = sdiv i32 %a, %b
  %value = add i32 %i, %shift
  call void @put(i32 %value)
  %next = add i32 %i, 1
  br label %test

exit:
  ret void
}
