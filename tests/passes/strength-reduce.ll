; RUN: stepopt -passes=strength-reduce %s

declare void @use(i32)

; says: strength.basic strength.derived strength.add-recurrence strength.replace
; says: strength.replace-test strength.remove-counter
; has: icmp slt i32 %j.sr, 111
; lacks: mul
; lacks: %i =
define void @known_bounds(i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %m = mul nsw i32 %i, 12
  %j = add nsw i32 %m, 3
  call void @use(i32 %j)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; has: icmp sgt i32 %j.sr, -35
define void @falling(i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %m = shl i32 %i, 2
  %j = sub i32 5, %m
  call void @use(i32 %j)
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; says: strength.may-overflow
; has: icmp slt i32 %i, 10
; lacks: mul
define void @overflowing(i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = mul i32 %i, 300000000
  call void @use(i32 %j)
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; says: strength.may-overflow
; has: freeze i32 %k
; lacks: mul
define void @invariant_factor(i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = mul i32 %k, %i
  call void @use(i32 %j)
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; says: strength.no-product
; has: mul i32 %i, %i
define void @square(i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = mul i32 %i, %i
  call void @use(i32 %j)
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; says: strength.no-basic-variable
define void @doubling(i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = mul i32 %i, 2
  %more = icmp slt i32 %i, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; says: strength.not-simplified
define void @entered_indirectly(ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %done]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}
