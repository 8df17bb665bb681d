; title: A loop becomes a function
; topic: Cold code
; keywords: loop extraction, code extraction, loop outlining, live-in and live-out variables
; pipeline: loop-extract
; watch: The loop reads %items, %n and %wanted, which become arguments. %i is needed afterwards, and comes
;   back through a pointer. There are two exits, so the new function's result says which was taken.
; try: Return 0 in place of %i. The new function then needs no pointer.
; expect: +call i1 @find.loop(
; try-edit: ret i32 %i => ret i32 0
; try-expect: +@find.loop( | -%i.loc

; int find(int *items, int n, int wanted) {
;   if (n > 0)
;     for (int i = 0; i < n; i++)
;       if (items[i] == wanted)
;         return i;
;   return -1;
; }

define i32 @find(ptr %items, i32 %n, i32 %wanted) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %start, label %missing

start:
  br label %loop

loop:
  %i = phi i32 [ 0, %start ], [ %next, %latch ]
  %at = getelementptr i32, ptr %items, i32 %i
  %item = load i32, ptr %at
  %hit = icmp eq i32 %item, %wanted
  br i1 %hit, label %found, label %latch

latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end

found:
  ret i32 %i

end:
  br label %missing

missing:
  ret i32 -1
}
