; RUN: opt -passes=loop-extract<single> %s

declare i1 @more()

; Of a function's outermost loops, the last is taken first.
; says: loop-extract.single
; has: call void @in_a_row.second()
; lacks: @in_a_row.first
define void @in_a_row() {
entry:
  br label %first
first:
  %a = call i1 @more()
  br i1 %a, label %first, label %between
between:
  br label %second
second:
  %b = call i1 @more()
  br i1 %b, label %second, label %done
done:
  ret void
}
