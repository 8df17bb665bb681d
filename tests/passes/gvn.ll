; RUN: stepopt -passes=gvn %s

@a = global i32 1
@b = global i32 2

; says: gvn.number-block gvn.reuse-load gvn.reuse gvn.simplify gvn.forward-store
; has: ret i32 7
define i32 @past_a_loop(i32 %x, i1 %again) {
entry:
  %first = load i32, ptr @a
  %sum = add i32 %first, %x
  br label %loop
loop:
  store i32 7, ptr @b
  br i1 %again, label %loop, label %done
done:
  %second = load i32, ptr @a
  %sum.again = add i32 %x, %second
  %zero = sub i32 %sum, %sum.again
  %seven = load i32, ptr @b
  %result = add i32 %zero, %seven
  ret i32 %result
}

; says: gvn.use-condition
; has: ret i32 4
; has: ret i32 %x
define i32 @condition(i32 %x) {
entry:
  %is3 = icmp eq i32 %x, 3
  br i1 %is3, label %yes, label %no
yes:
  %four = add i32 %x, 1
  ret i32 %four
no:
  %same = select i1 %is3, i32 0, i32 %x
  ret i32 %same
}

; has: ret i32 0
define i32 @twin_phis(i1 %c, i32 %x) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %one = phi i32 [ 1, %entry ], [ %x, %other ]
  %two = phi i32 [ %x, %other ], [ 1, %entry ]
  %zero = xor i32 %one, %two
  ret i32 %zero
}

; The store is beside the load in one turn, and under it in the next.
; says: gvn.nothing
define i32 @moving_address(ptr %array) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %array, %entry ], [ %next, %loop ]
  %value = load i32, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  %less = sub i32 %value, 1
  store i32 %less, ptr %next
  %again = icmp sgt i32 %value, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %value
}

define i32 @main() {
  %array = alloca [8 x i32]
  store i32 3, ptr %array
  %zero = call i32 @moving_address(ptr %array)
  ret i32 %zero
}

; says: gvn.clobbered
; has: %again = load i32, ptr %p
define i32 @parted_by_a_store(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  store i32 0, ptr %q
  %again = load i32, ptr %p
  %sum = add i32 %first, %again
  ret i32 %sum
}
