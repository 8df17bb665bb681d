; RUN: opt -passes=simple-loop-unswitch<nontrivial> -unswitch-threshold=12 %s

declare void @work(i32)
declare i1 @more()
declare token @llvm.call.preallocated.setup(i32)
declare void @llvm.call.preallocated.teardown(token)
declare i32 @__CxxFrameHandler3(...)

; says: driver.optnone
; lacks: .us
define void @optnone(i1 noundef %flag) noinline optnone {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.optsize
; lacks: .us
define void @optsize(i1 noundef %flag) optsize {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.no-candidate
; lacks: .us
define void @varying() {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  %again = call i1 @more()
  br i1 %again, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.not-hoisted
; lacks: .us
define void @computed_inside(i32 %bits) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  %low = and i32 %bits, 1
  %odd = icmp ne i32 %low, 0
  br i1 %odd, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.in-memory
; lacks: .us
define void @kept_in_a_slot(i1 noundef %flag) {
entry:
  %slot = alloca i1
  store i1 %flag, ptr %slot
  br label %loop
loop:
  call void @work(i32 0)
  %again = load i1, ptr %slot
  br i1 %again, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.uncopyable
; lacks: .us
define void @noduplicate(i1 noundef %flag) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  call void @work(i32 2) noduplicate
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.convergent
; lacks: .us
define void @convergent(i1 noundef %flag) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  call void @work(i32 2) convergent
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.token
; lacks: .us
define void @token(i1 noundef %flag) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  %token = call token @llvm.call.preallocated.setup(i32 0)
  br label %rest
rest:
  call void @llvm.call.preallocated.teardown(token %token)
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.irreducible
; lacks: .us
define void @irreducible(i1 noundef %flag) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  %way = call i1 @more()
  br i1 %way, label %left, label %right
left:
  br label %right
right:
  br i1 %way, label %left, label %rest
rest:
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.funclet-exit
; lacks: .us
define void @funclet_exit(i1 noundef %flag) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  invoke void @work(i32 2) to label %rest unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
rest:
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.too-costly
; lacks: .us
define void @costs_exactly_the_threshold(i1 noundef %flag, i32 %n) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  %a = sdiv i32 %n, 3
  %b = sdiv i32 %a, 5
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.not-simplified
define void @entered_by_indirectbr(i1 %flag, ptr %target) {
entry:
  indirectbr ptr %target, [ label %loop, label %exit ]
loop:
  br i1 %flag, label %loop, label %exit
exit:
  ret void
}

; says: driver.no-loops
define void @straight() {
  ret void
}

; says: unswitch.uncopyable
; unlike LLVM: it gives the coroutine a second final suspension.
define void @final_suspension(i1 noundef %flag) presplitcoroutine {
entry:
  br label %loop
loop:
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 0)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; says: unswitch.not-hoisted
define void @flag_in_memory(ptr noalias %flag, ptr %p) {
entry:
  br label %loop
loop:
  store i32 0, ptr %p
  br label %body
body:
  %is_set = load i1, ptr %flag
  br i1 %is_set, label %exit, label %loop
exit:
  ret void
}

; says: unswitch.clobbered
define void @flag_may_be_written(ptr %flag, ptr %p) {
entry:
  br label %loop
loop:
  store i32 0, ptr %p
  br label %body
body:
  %is_set = load i1, ptr %flag
  br i1 %is_set, label %exit, label %loop
exit:
  ret void
}
