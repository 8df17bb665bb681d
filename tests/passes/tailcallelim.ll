; RUN: stepopt -passes=tailcallelim %s

@format = constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @print(i32 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret void
}

; The arguments trade places, and the result goes through two phis.
; says: tailcall.eliminated tailcall.return tailcall.header tailcall.jump
; lacks: call
; lacks: accumulator
define i32 @gcd(i32 %a, i32 %b) {
entry:
  %done = icmp eq i32 %b, 0
  br i1 %done, label %return, label %recurse
recurse:
  %rest = urem i32 %a, %b
  %inner = call i32 @gcd(i32 %b, i32 %rest)
  br label %join
join:
  %joined = phi i32 [ %inner, %recurse ]
  br label %return
return:
  %result = phi i32 [ %a, %entry ], [ %joined, %join ]
  ret i32 %result
}

; Only the second call is last.
; says: tailcall.work-remains tailcall.accumulator
; has: %sum = add i32 %first, %accumulator.tr
; lacks: %second
define i32 @fibonacci(i32 %n) {
entry:
  %small = icmp slt i32 %n, 2
  br i1 %small, label %base, label %recurse
base:
  ret i32 %n
recurse:
  %n1 = sub i32 %n, 1
  %first = call i32 @fibonacci(i32 %n1)
  %n2 = sub i32 %n, 2
  %second = call i32 @fibonacci(i32 %n2)
  %sum = add nsw i32 %first, %second
  ret i32 %sum
}

; One call multiplies, one adds, and one returns its result as it is. %base never changes.
; says: tailcall.no-accumulator
; has: %a = call
; lacks: %c = call
; lacks: %b = call
; lacks: %base.tr
define i32 @three_calls(i32 %n, i32 %base) {
entry:
  %less = sub i32 %n, 1
  %kind = and i32 %n, 7
  switch i32 %kind, label %multiply [ i32 0, label %stop
                                      i32 2, label %plain
                                      i32 4, label %add ]
stop:
  ret i32 %base
add:
  %c = call i32 @three_calls(i32 %less, i32 %base)
  %sum = add i32 %c, %n
  ret i32 %sum
plain:
  %b = call i32 @three_calls(i32 %less, i32 %base)
  ret i32 %b
multiply:
  %a = call i32 @three_calls(i32 %less, i32 %base)
  %factor = add i32 %n, 1
  %product = mul i32 %a, %factor
  ret i32 %product
}

; has: entry: %slot = alloca i32, align 4 br label %tailrecurse
define void @a_slot_of_its_own(i32 %n) {
entry:
  %slot = alloca i32
  store i32 %n, ptr %slot
  %shown = load i32, ptr %slot
  call void @print(i32 %shown)
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %recurse
recurse:
  %less = sub i32 %n, 1
  call void @a_slot_of_its_own(i32 %less)
  br label %exit
exit:
  ret void
}

; says: tailcall.slot-in-use
define void @lends_a_slot(ptr captures(none) %outer) {
  %slot = alloca i32
  call void @lends_a_slot(ptr %slot)
  ret void
}

; says: tailcall.special
define void @by_value(ptr byval(i32) %copy) {
  call void @by_value(ptr byval(i32) %copy)
  ret void
}

; says: tailcall.work-remains
define i32 @subtracts(i32 %n) {
  %inner = call i32 @subtracts(i32 %n)
  %result = sub i32 %n, %inner
  ret i32 %result
}

; says: tailcall.other-result
define i32 @ignores_the_result(i32 %n) {
  %inner = call i32 @ignores_the_result(i32 0)
  ret i32 %n
}

; says: tailcall.no-recursion
define i32 @main() {
  %a = call i32 @gcd(i32 84, i32 120)
  call void @print(i32 %a)
  %b = call i32 @fibonacci(i32 11)
  call void @print(i32 %b)
  %c = call i32 @three_calls(i32 7, i32 3)
  call void @print(i32 %c)
  call void @a_slot_of_its_own(i32 2)
  ret i32 0
}

; says: tailcall.mark
; has: call void @print(i32 1) tail call void @print(i32 2)
define void @ends_in_a_call() {
  call void @print(i32 1)
  call void @print(i32 2)
  ret void
}

; lacks: tail
define void @lends_its_frame() {
  %slot = alloca i32
  call void @lends_a_slot(ptr %slot)
  ret void
}
