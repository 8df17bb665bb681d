; RUN: stepopt -passes=regalloc<registers=2> %s

declare i32 @may_throw(i32)
declare i32 @personality(...)

; says: regalloc.coalesce
; lacks: %r1
define i32 @count_down(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %body ]
  switch i32 %i, label %body [ i32 0, label %done ]
body:
  %next = lshr i32 %i, 1
  br label %loop
done:
  ret i32 %i
}

; A register is as large as the largest of its values.
; has: %r0 = alloca i64, align 8
define i8 @widths(i64 %x) {
  %y = trunc i64 %x to i8
  ret i8 %y
}

; has: %maybe = alloca
define i32 @unassigned(i1 %c) {
entry:
  %maybe = alloca i32
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %maybe
  br label %join
join:
  %x = load i32, ptr %maybe
  %zero = and i32 %x, 0
  ret i32 %zero
}

; says: regalloc.split-edge
define i32 @result_in_a_loop() personality ptr @personality {
entry:
  %x = invoke i32 @may_throw(i32 1) to label %loop unwind label %caught
loop:
  %y = call i32 @may_throw(i32 %x)
  switch i32 %y, label %loop [ i32 0, label %done ]
caught:
  %pad = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %pad
done:
  ret i32 %x
}

; says: regalloc.too-few-registers
; lacks: %r0
define i32 @three_operands(i1 %c, i32 %a, i32 %b) {
  %x = select i1 %c, i32 %a, i32 %b
  ret i32 %x
}

; says: regalloc.unusual-control
define i32 @funclet(i1 %c) personality ptr @personality {
entry:
  %x = invoke i32 @may_throw(i32 1) to label %done unwind label %clean
clean:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  %r = phi i32 [ %x, %entry ]
  ret i32 %r
}

; says: regalloc.nothing
define void @empty() {
  ret void
}

; says: regalloc.colour
; lacks: %spill
define i32 @long(i32 %v0) {
  %v1 = add i32 %v0, %v0
  %v2 = add i32 %v1, %v0
  %v3 = add i32 %v2, %v0
  %v4 = add i32 %v3, %v0
  %v5 = add i32 %v4, %v0
  %v6 = add i32 %v5, %v0
  %v7 = add i32 %v6, %v0
  %v8 = add i32 %v7, %v0
  %v9 = add i32 %v8, %v0
  %v10 = add i32 %v9, %v0
  %v11 = add i32 %v10, %v0
  %v12 = add i32 %v11, %v0
  %v13 = add i32 %v12, %v0
  %v14 = add i32 %v13, %v0
  %v15 = add i32 %v14, %v0
  %v16 = add i32 %v15, %v0
  %v17 = add i32 %v16, %v0
  %v18 = add i32 %v17, %v0
  %v19 = add i32 %v18, %v0
  %v20 = add i32 %v19, %v0
  %v21 = add i32 %v20, %v0
  %v22 = add i32 %v21, %v0
  %v23 = add i32 %v22, %v0
  %v24 = add i32 %v23, %v0
  %v25 = add i32 %v24, %v0
  %v26 = add i32 %v25, %v0
  %v27 = add i32 %v26, %v0
  %v28 = add i32 %v27, %v0
  %v29 = add i32 %v28, %v0
  %v30 = add i32 %v29, %v0
  %v31 = add i32 %v30, %v0
  ret i32 %v31
}
