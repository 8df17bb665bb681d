; title: One loop for each case
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, loop versioning, loop cloning
; pipeline: simple-loop-unswitch<nontrivial>
; watch: All three edges out of the switch on %op stay in the loop. Each case gets a copy of the loop, and the
;   original keeps the default.
; try: Send case 1 to %dot as well. The two cases then share one copy.
; expect: +dot.us: | +dash.us
; try-edit: i32 1, label %dash => i32 1, label %dot
; try-expect: -dash.us

; do switch (op) {
;   case 0: dot(); break;
;   case 1: dash(); break;
; } while (more());

define void @send(i32 noundef %op) {
entry:
  br label %loop

loop:
  switch i32 %op, label %next [
    i32 0, label %dot
    i32 1, label %dash
  ]

dot:
  call void @dot()
  br label %next

dash:
  call void @dash()
  br label %next

next:
  %c = call i1 @more()
  br i1 %c, label %loop, label %end

end:
  ret void
}

declare void @dot()
declare void @dash()
declare i1 @more()
