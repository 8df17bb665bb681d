; RUN: stepopt -passes=indvars %s

; says: indvars.find-recurrences indvars.replace-exit-value
; has: call i32 @llvm.smax.i32(i32 %n, i32 1)
; lacks: freeze
define i32 @times(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %k
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; has: udiv i32
define i32 @by_threes(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %k
  %next = add nsw i32 %i, 3
  %again = icmp sle i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; has: call i32 @llvm.smin.i32
define i32 @downwards(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %k
  %next = add i32 %i, -1
  %again = icmp sgt i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; With one iteration, the result does not depend on the step, which may be poison.
; has: freeze i32 %k
define i32 @doubtful_step(i32 noundef %n, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %k
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %s
}

; says: indvars.evaluate
; has: ret i32 45
define i32 @constant(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %i
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; says: indvars.not-affine
define i32 @triangular(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %i
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; says: indvars.needed-inside
define i32 @stored(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %k
  store i32 %sum, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; The counter may leap over the bound, and wrap around.
; says: indvars.unknown-count
define i32 @leaping(i32 noundef %n, i32 noundef %k, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %s, %k
  %next = add i32 %i, 2
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; says: indvars.no-results
define void @unused(i32 noundef %n, i32 noundef %k, ptr %p) {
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

; says: indvars.not-simplified
define i32 @entered_by_address(ptr %target, i1 %c) {
entry:
  indirectbr ptr %target, [label %loop, label %done]
loop:
  br i1 %c, label %loop, label %done
done:
  ret i32 0
}

define i32 @main() {
  %a = call i32 @times(i32 7, i32 3, ptr null)
  %b = call i32 @by_threes(i32 9, i32 5, ptr null)
  %c = call i32 @downwards(i32 -4, i32 1, ptr null)
  %ab = sub i32 %a, %b
  %status = sub i32 %ab, %c
  ret i32 %status
}
