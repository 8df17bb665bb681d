; title: A switch in a loop nest
; pipeline: simple-loop-unswitch<nontrivial>
; watch: %op is invariant in both loops. The switch leaves the inner loop first and then the outer one, so
;   each case ends up with its own copy of the nest.

; do {
;   do switch (op) {
;     case 0:  dot(); break;
;     case 1:  dash(); break;
;     default: break;
;   } while (more_cols());
; } while (more_rows());

define void @fill(i32 noundef %op) {
entry:
  br label %row

row:
  br label %col

col:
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
  %c = call i1 @more_cols()
  br i1 %c, label %col, label %wrap

wrap:
  %r = call i1 @more_rows()
  br i1 %r, label %row, label %exit

exit:
  ret void
}

declare void @dot()
declare void @dash()
declare i1 @more_cols()
declare i1 @more_rows()
