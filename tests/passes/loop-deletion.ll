; RUN: stepopt -passes=loop-deletion %s

; says: deletion.dead deletion.delete
; lacks: loop:
define void @counted(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; lacks: loop:
define void @promised(i32 noundef %n, i32 noundef %k, ptr %p) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = mul i32 %i, %k
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; says: deletion.may-not-end
define void @may_not_end(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; says: deletion.effect
define void @stores(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; says: deletion.result-used
define i32 @used(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %i
}

; says: deletion.exits
define void @never_leaves() mustprogress {
entry:
  br label %loop
loop:
  br label %loop
}

; says: deletion.not-simplified
define i32 @entered_by_address(ptr %target, i1 %c) {
entry:
  indirectbr ptr %target, [label %loop, label %done]
loop:
  br i1 %c, label %loop, label %done
done:
  ret i32 0
}
