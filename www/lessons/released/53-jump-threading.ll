; title: A branch that one edge has already decided
; topic: Control flow
; keywords: jump threading, conditional branch elimination, correlated branches, tail duplication,
;   control-flow optimization
; pipeline: jump-threading
; watch: The edge from %empty brings -1, which is sure to lead to %failed. That edge gets its own copy of
;   %check, with the call but without the branch.
; try: Let %empty bring 1 in place of -1. That edge is then sure to skip %failed.
; expect: +call void @note(i32 -1)
; try-edit: [ -1, %empty ] => [ 1, %empty ]
; try-expect: +call void @note(i32 1)

; int code = size == 0 ? -1 : parse(size);
; note(code);
; if (code < 0) complain();

declare i32 @parse(i32)
declare void @note(i32)
declare void @complain()

define void @load(i32 %size) {
entry:
  %none = icmp eq i32 %size, 0
  br i1 %none, label %empty, label %read

empty:
  br label %check

read:
  %parsed = call i32 @parse(i32 %size)
  br label %check

check:
  %code = phi i32 [ -1, %empty ], [ %parsed, %read ]
  call void @note(i32 %code)
  %bad = icmp slt i32 %code, 0
  br i1 %bad, label %failed, label %exit

failed:
  call void @complain()
  br label %exit

exit:
  ret void
}
