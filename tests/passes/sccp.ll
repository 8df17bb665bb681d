; RUN: stepopt -passes=sccp %s

@address = global ptr blockaddress(@addressed, %never)

; says: sccp.start sccp.follow-edge sccp.revisit-users sccp.fixed-point sccp.replace sccp.remove-dead
; has: ret i32 1
; has: %next = add i32 %i, 1
; lacks: change
define i32 @optimistic(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %x = phi i32 [ 1, %entry ], [ %y, %latch ]
  switch i32 %x, label %change [ i32 1, label %latch ]
change:
  br label %latch
latch:
  %y = phi i32 [ %x, %loop ], [ 2, %change ]
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %y
}

; has: ret i32 7
define i32 @absorbing(i32 %n, i1 %c) {
  %zero = mul i32 %n, 0
  %seven = add i32 %zero, 7
  %either = select i1 %c, i32 %seven, i32 7
  ret i32 %either
}

; Freezing must pick one value, and dividing by zero has none.
; says: sccp.nothing
define i32 @undefined() {
  %frozen = freeze i32 undef
  %quotient = udiv i32 1, 0
  %sum = add i32 %frozen, %quotient
  ret i32 %sum
}

; has: never: unreachable
define i32 @addressed() {
entry:
  br i1 true, label %done, label %never
never:
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ 1, %never ]
  ret i32 %result
}

define i32 @main() {
  %one = call i32 @optimistic(i32 5)
  %zero = sub i32 %one, 1
  ret i32 %zero
}
