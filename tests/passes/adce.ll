; RUN: opt -passes=adce %s

; says: adce.mark-effects adce.mark-operands adce.mark-branches adce.sweep
; lacks: udiv
; lacks: %zero
; has: br i1 %wanted
define void @dead_diamond(i32 %x, i1 %wanted, ptr %p) {
entry:
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %join, label %divide
divide:
  %quotient = udiv i32 100, %x
  br label %join
join:
  %unused = phi i32 [ 0, %entry ], [ %quotient, %divide ]
  %next = add i32 %x, 1
  br i1 %wanted, label %write, label %done
write:
  store i32 %next, ptr %p
  br label %done
done:
  ret void
}

; says: adce.all-live
define i32 @phi_needs_its_branch(i1 %c, i1 %again) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %value = phi i32 [ 1, %entry ], [ 2, %other ]
  br label %idle
idle:
  br i1 %again, label %idle, label %done
done:
  ret i32 %value
}
