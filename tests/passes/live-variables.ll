; RUN: stepopt -passes=live-variables,reaching-definitions,available-expressions,very-busy-expressions,constant-propagation,dominators %s

; says: dataflow.set-up dataflow.gen-kill dataflow.visit dataflow.fixed-point dataflow.orders
; has: store i32 %next, ptr %i
define void @unchanged(i32 %n) {
entry:
  %i = alloca i32
  store i32 0, ptr %i
  br label %loop
loop:
  %old = load i32, ptr %i
  %next = add i32 %old, 1
  store i32 %next, ptr %i
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
