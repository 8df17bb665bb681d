; RUN: stepopt -passes=gvn,loop-mssa(licm),simplifycfg,jump-threading,tailcallelim %s
; What is tied to its frame, its coroutine, its threads or its place keeps code from moving.

target datalayout = "ni:1"

declare noalias ptr @malloc(i64)
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
declare void @show(i32)
declare void @walk(ptr)
declare i1 @more()
declare void @barrier() convergent
declare i32 @lanes() convergent speculatable nounwind willreturn memory(none)

; has: ret i32 %reached
define i32 @heap_across_setjmp(ptr %env) {
entry:
  %stage = call ptr @malloc(i64 4)
  store i32 1, ptr %stage
  %again = call i32 @setjmp(ptr %env)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %work, label %recover
work:
  store i32 2, ptr %stage
  call void @longjmp(ptr %env, i32 1)
  unreachable
recover:
  %reached = load i32, ptr %stage
  ret i32 %reached
}

; says: licm.suspends
; lacks: .promoted
; lacks: .lcssa = phi i32 [ %new
define ptr @counts_between_suspensions(ptr %memory) presplitcoroutine {
entry:
  %count = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 0, ptr %count
  br label %again
again:
  %old = load i32, ptr %count
  %new = add i32 %old, 1
  store i32 %new, ptr %count
  call void @show(i32 %new)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  %resumed = icmp eq i8 %how, 0
  br i1 %resumed, label %again, label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

; has: @show(i32 %after)
define void @caller_goes_on_meanwhile(ptr noalias %p) presplitcoroutine {
  store i32 1, ptr %p
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  %after = load i32, ptr %p
  call void @show(i32 %after)
  ret void
}

; says: threading.uncopyable
define void @ends_once(i1 %early, ptr %handle) presplitcoroutine {
entry:
  br i1 %early, label %end, label %work
work:
  %wanted = call i1 @more()
  br label %end
end:
  %shows = phi i1 [ true, %entry ], [ %wanted, %work ]
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  br i1 %shows, label %show, label %exit
show:
  call void @show(i32 0)
  br label %exit
exit:
  ret void
}

; lacks: select
define i32 @convergent_is_not_speculated(i1 %wanted) convergent {
entry:
  br i1 %wanted, label %ask, label %join
ask:
  %count = call i32 @lanes()
  br label %join
join:
  %result = phi i32 [ %count, %ask ], [ 0, %entry ]
  ret i32 %result
}

; has: br label %once
define void @loop_token_stays_first() convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %once
once:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %inner) ]
  br i1 false, label %once, label %exit
exit:
  ret void
}

; lacks: tail call
define void @lends_its_frame() {
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  call void @walk(ptr %frame)
  ret void
}

; says: licm.shared-memory
define void @slot_is_freed_in_the_loop(i32 %size) {
entry:
  %stack = call ptr @llvm.stacksave.p0()
  %slot = alloca i32, i32 %size
  br label %loop
loop:
  store i32 1, ptr %slot
  %again = call i1 @more()
  br i1 %again, label %loop, label %free
free:
  call void @llvm.stackrestore.p0(ptr %stack)
  %stuck = call i1 @more()
  br i1 %stuck, label %loop, label %exit
exit:
  ret void
}

; The address is poison, since it leaves the slot on its way.
; lacks: select
define i32 @out_of_bounds_and_back(i1 %wanted) {
entry:
  %slot = alloca i32
  call void @walk(ptr %slot)
  %far = getelementptr inbounds i8, ptr %slot, i64 100
  %back = getelementptr inbounds i8, ptr %far, i64 -100
  br i1 %wanted, label %read, label %join
read:
  %v = load i32, ptr %back
  br label %join
join:
  %result = phi i32 [ %v, %read ], [ 0, %entry ]
  ret i32 %result
}

; lacks: select
define i64 @collector_may_move_it(i1 %pinned, ptr addrspace(1) %object) {
entry:
  br i1 %pinned, label %ask, label %join
ask:
  %address = ptrtoint ptr addrspace(1) %object to i64
  br label %join
join:
  %result = phi i64 [ %address, %ask ], [ 0, %entry ]
  ret i64 %result
}

; lacks: ret i32 0
define i32 @assembly_with_effects_runs_twice() {
  %first = call i32 asm sideeffect "rdtsc", "={eax},~{edx}"() nounwind willreturn memory(none)
  %second = call i32 asm sideeffect "rdtsc", "={eax},~{edx}"() nounwind willreturn memory(none)
  %elapsed = sub i32 %second, %first
  ret i32 %elapsed
}

; lacks: ret i32 1
define i32 @volatile_load_may_clear(ptr %register) {
  store i32 1, ptr %register
  %cleared = load volatile i32, ptr %register
  %after = load i32, ptr %register
  ret i32 %after
}
