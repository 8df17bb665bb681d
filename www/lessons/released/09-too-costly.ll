; title: A loop too costly to copy
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, cost model, code growth
; pipeline: simple-loop-unswitch<nontrivial>
; watch: %loud is invariant, yet the loop stays as it is. The ledger shows what a copy would cost, and each
;   division weighs four.
; try: Delete the call of @show, or slide the threshold up, and the verdict flips.
; expect: +unswitch.too-costly | -loop.us:
; try-edit: call void @show(i32 %d, i32 %h, i32 %m, i32 %s) =>
; try-expect: +loop.us:

; do {
;   if (loud) beep();
;   show(t / 86400, t / 3600 % 24,
;        t / 60 % 60, t % 60);
;   digits(t / 100,
;          t / 10 % 10, t % 10);
; } while (--t > 0);

define void @timer(i32 %start, i1 noundef %loud) {
entry:
  br label %loop

loop:
  %t = phi i32 [ %start, %entry ], [ %next, %body ]
  br i1 %loud, label %then, label %body

then:
  call void @beep()
  br label %body

body:
  %d = sdiv i32 %t, 86400
  %hours = sdiv i32 %t, 3600
  %h = srem i32 %hours, 24
  %mins = sdiv i32 %t, 60
  %m = srem i32 %mins, 60
  %s = srem i32 %t, 60
  call void @show(i32 %d, i32 %h, i32 %m, i32 %s)
  %hundreds = sdiv i32 %t, 100
  %tens = sdiv i32 %t, 10
  %b = srem i32 %tens, 10
  %c = srem i32 %t, 10
  call void @digits(i32 %hundreds, i32 %b, i32 %c)
  %next = sub i32 %t, 1
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

declare void @beep()
declare void @show(i32, i32, i32, i32)
declare void @digits(i32, i32, i32)
