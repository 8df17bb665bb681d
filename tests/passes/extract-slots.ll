; RUN: opt -passes=loop-extract %s
; Stack slots whose contents LLVM's extractor loses.

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define void @count(ptr captures(none) %slot, i32 %turn) noinline {
  %old = load i32, ptr %slot
  %first = icmp eq i32 %turn, 0
  %more = add i32 %old, 5
  %new = select i1 %first, i32 1, i32 %more
  store i32 %new, ptr %slot
  call i32 (ptr, ...) @printf(ptr @format, i32 %new)
  ret void
}

; says: extract.split-exit
define void @carried_between_turns(i1 %wanted) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  br i1 %wanted, label %before, label %done
before:
  br label %loop
loop:
  %turn = phi i32 [ 0, %before ], [ %next, %loop ]
  call void @count(ptr %slot, i32 %turn)
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %after
after:
  br label %done
done:
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}
; unlike LLVM: it ends the slot's lifetime in the latch, on every turn
; has: after.split: call void @llvm.lifetime.end
; makes @carried_between_turns.loop

; unlike LLVM: it starts the lifetime before the call, which wipes out what the first turn reads
; lacks: lifetime
define void @alive_on_entry(i1 %wanted) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 70, ptr %slot
  br i1 %wanted, label %before, label %done
before:
  br label %loop
loop:
  %turn = phi i32 [ 1, %before ], [ %next, %loop ]
  call void @count(ptr %slot, i32 %turn)
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 %turn, ptr %slot
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %after
after:
  br label %done
done:
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}

define i32 @main() {
  call void @carried_between_turns(i1 true)
  call void @alive_on_entry(i1 true)
  ret i32 0
}
