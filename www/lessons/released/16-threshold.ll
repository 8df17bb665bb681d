; title: Each call has its own price
; topic: Partial inlining
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO), cost model,
;   inlining heuristic
; pipeline: partial-inliner<inline-threshold=10>
; watch: The guard takes some arithmetic, and the threshold is low. With a constant argument the arithmetic
;   folds away, so only @fixed gets the guard.
; try: Slide the threshold up until @any gets the guard too.
; expect: -call void @leap(i32 2023) | +call void @leap(i32 %year)
; try-pipeline: partial-inliner<inline-threshold=100>
; try-expect: -call void @leap(

; void leap(int y) {
;   if (y % 4 == 0 && y % 100 != 0
;       || y % 400 == 0) {
;     show(y); cheer();
;   }
; }

define void @fixed() {
entry:
  call void @leap(i32 2023)
  ret void
}

define void @any(i32 %year) {
entry:
  call void @leap(i32 %year)
  ret void
}

define void @leap(i32 %y) {
entry:
  %a = srem i32 %y, 4
  %b = srem i32 %y, 100
  %c = srem i32 %y, 400
  %by4 = icmp eq i32 %a, 0
  %not100 = icmp ne i32 %b, 0
  %by400 = icmp eq i32 %c, 0
  %most = and i1 %by4, %not100
  %is = or i1 %most, %by400
  br i1 %is, label %body, label %done

body:
  call void @show(i32 %y)
  call void @cheer()
  br label %done

done:
  ret void
}

declare void @show(i32)
declare void @cheer()
