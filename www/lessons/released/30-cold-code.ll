; title: Cold code moves out
; topic: Cold code
; keywords: hot/cold splitting, function splitting, procedure splitting, code extraction, code layout, code
;   placement
; pipeline: hotcoldsplit
; watch: @complain is marked cold, so %report is. The region grows to the blocks that always run with it, and
;   moves out because it is larger than its call. %clamp is cold by its weights, but too small to be worth it.
; try: Delete `cold` from the declaration of @complain, and nothing moves.
; expect: +@scale.cold.1 | -@scale.cold.2
; try-edit: @complain() cold => @complain()
; try-expect: -@scale.cold.1

; int scale(int x, int limit) {
;   if (x < 0) {
;     note(1, x, limit);
;     complain();
;     note(2, x, 0);
;   }
;   if (unlikely(x > limit))
;     x = limit - 1;
;   return x * 3;
; }

define i32 @scale(i32 %x, i32 %limit) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %before, label %check

before:
  call void @note(i32 1, i32 %x, i32 %limit)
  br label %report

report:
  call void @complain()
  br label %after

after:
  call void @note(i32 2, i32 %x, i32 0)
  br label %check

check:
  %large = icmp sgt i32 %x, %limit
  br i1 %large, label %clamp, label %done, !prof !0

clamp:
  %most = sub i32 %limit, 1
  br label %done

done:
  %kept = phi i32 [ %x, %check ], [ %most, %clamp ]
  %scaled = mul i32 %kept, 3
  ret i32 %scaled
}

declare void @note(i32, i32, i32)
declare void @complain() cold

!0 = !{!"branch_weights", i32 1, i32 2000}
