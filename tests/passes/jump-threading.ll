; RUN: stepopt -passes=jump-threading %s

@format = constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @print(i32 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret void
}

; says: threading.nothing
define void @once() noduplicate {
  ret void
}

; Two ways bring a constant. What the block computes is used after it, and so needs a phi.
; says: threading.foresee threading.threaded threading.thread
; has: test.thread: %code.ph = phi i32
; has: br label %failed test: %less = sub i32 %x, 1
define i32 @constants_in_a_phi(i32 %x) {
entry:
  switch i32 %x, label %test [ i32 0, label %zero
                               i32 1, label %one ]
zero:
  br label %test
one:
  br label %test
test:
  %code = phi i32 [ -5, %zero ], [ -7, %one ], [ %x, %entry ]
  %less = sub i32 %code, 1
  %bad = icmp slt i32 %less, 0
  br i1 %bad, label %failed, label %exit
failed:
  call void @print(i32 %less)
  br label %exit
exit:
  ret i32 %less
}

; says: threading.thread threading.fold
; lacks: %again
define void @the_opposite_comparison(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %then, label %test
then:
  call void @print(i32 1)
  br label %test
test:
  %again = icmp sle i32 0, %x
  br i1 %again, label %else, label %exit
else:
  call void @print(i32 2)
  br label %exit
exit:
  ret void
}

; Only the case that has its block to itself tells what %x is.
; says: threading.thread
; has: test.thread: br label %three
; has: i32 1, label %test i32 2, label %test
define i32 @a_switch_after_a_switch(i32 %x) {
entry:
  switch i32 %x, label %exit [ i32 1, label %test
                               i32 2, label %test
                               i32 3, label %alone ]
alone:
  br label %test
test:
  switch i32 %x, label %exit [ i32 1, label %one
                               i32 3, label %three ]
one:
  ret i32 10
three:
  ret i32 30
exit:
  ret i32 0
}

; says: threading.loop-header
define void @the_first_iteration() {
entry:
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %body ]
  br i1 %first, label %body, label %exit
body:
  br label %loop
exit:
  ret void
}

; says: threading.fixed-edge
define i32 @entered_by_indirectbr(ptr %target, i1 %c) {
entry:
  indirectbr ptr %target, [ label %test, label %other ]
other:
  br label %test
test:
  %ok = phi i1 [ true, %entry ], [ %c, %other ]
  br i1 %ok, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; says: threading.uncopyable
define i32 @one_of_a_kind(i1 %c) {
entry:
  br i1 %c, label %test, label %other
other:
  br label %test
test:
  call void @once()
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; says: threading.too-large
define i32 @a_large_block(i1 %c) {
entry:
  br i1 %c, label %test, label %other
other:
  br label %test
test:
  call void @print(i32 1)
  call void @print(i32 2)
  call void @print(i32 3)
  call void @print(i32 4)
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

define i32 @main() {
entry:
  br label %loop
loop:
  %x = phi i32 [ -1, %entry ], [ %next, %loop ]
  %a = call i32 @constants_in_a_phi(i32 %x)
  call void @print(i32 %a)
  call void @the_opposite_comparison(i32 %x)
  %b = call i32 @a_switch_after_a_switch(i32 %x)
  call void @print(i32 %b)
  %next = add i32 %x, 1
  %more = icmp slt i32 %next, 5
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}
