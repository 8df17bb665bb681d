; title: A switch in a loop nest
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, nested loops
; pipeline: simple-loop-unswitch<nontrivial>
; watch: %op is invariant in both loops. The switch leaves the inner loop first and then the outer one, so the
;   whole nest is copied. Cases that go to the same block share a copy.
; try: Turn nontrivial off in the settings of the pass. No edge out of the switch leaves a loop, so nothing
;   happens.
; expect: +row.us: | +col.us
; try-pipeline: simple-loop-unswitch
; try-expect: -col.us

; do {
;   do switch (op) {
;     case 1: case 2: dot();
;   } while (cols());
; } while (rows());

define void @fill(i32 noundef %op) {
entry:
  br label %row

row:
  br label %col

col:
  switch i32 %op, label %next [
    i32 1, label %dot
    i32 2, label %dot
  ]

dot:
  call void @dot()
  br label %next

next:
  %c = call i1 @cols()
  br i1 %c, label %col, label %wrap

wrap:
  %r = call i1 @rows()
  br i1 %r, label %row, label %end

end:
  ret void
}

declare void @dot()
declare i1 @cols()
declare i1 @rows()
