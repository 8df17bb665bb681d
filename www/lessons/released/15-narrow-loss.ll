; title: A call that narrowly loses
; topic: Partial inlining
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO), cost model
; pipeline: partial-inliner
; watch: The body needs three values from its guard, and passing them costs a little more than the saved call.
;   The attempt is undone.
; try: Slide outline-region-freq-percent down, or let the body use %x in place of %h, and the verdict flips.
; expect: +partial.abandon | +call void @box(
; try-edit: i32 %y, i32 %h) => i32 %y, i32 %x)
; try-expect: -call void @box(

; void box(int x) {
;   int y = x + 1, h = x * 3;
;   if (h == 0) return;
;   move(x, y); fill(y, h);
; }

define void @draw(i32 %k) {
entry:
  call void @box(i32 %k)
  ret void
}

define void @box(i32 %x) {
entry:
  %y = add i32 %x, 1
  %h = mul i32 %x, 3
  %flat = icmp eq i32 %h, 0
  br i1 %flat, label %done, label %body

body:
  call void @move(i32 %x, i32 %y)
  call void @fill(i32 %y, i32 %h)
  br label %done

done:
  ret void
}

declare void @move(i32, i32)
declare void @fill(i32, i32)
