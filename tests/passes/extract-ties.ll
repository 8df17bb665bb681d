; RUN: stepopt -passes=loop-extract %s
; What ties a loop to its function, and which attributes hold of the new one. LLVM 22 gets these wrong.

$owner = comdat any
@table = internal global i32 0, comdat($owner)
declare i1 @more() nofree
declare i1 @together() convergent
declare i1 @once() noduplicate
declare void @free(ptr)
declare ptr @malloc(i64) nofree
declare i32 @setjmp(ptr) returns_twice
declare void @count(ptr captures(none)) memory(argmem: readwrite) nounwind willreturn

; says: extract.impossible
define linkonce_odr void @owner(i1 %c) comdat {
entry:
  br i1 %c, label %before, label %done
before:
  br label %loop
loop:
  store i32 1, ptr @table
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  br label %done
done:
  ret void
}

; says: extract.impossible
define void @suspends(i1 %c) presplitcoroutine {
entry:
  br i1 %c, label %before, label %done
before:
  br label %loop
loop:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  %again = icmp eq i8 %how, 0
  br i1 %again, label %loop, label %exit
exit:
  br label %done
done:
  ret void
}

; says: extract.impossible
define void @asks_for_its_frame(i1 %c, ptr %p) {
entry:
  br i1 %c, label %before, label %done
before:
  br label %loop
loop:
  %frame = call ptr @llvm.eh.dwarf.cfa(i32 0)
  store ptr %frame, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  br label %done
done:
  ret void
}

; The loop frees what was allocated before it is called, and it does not return from an interrupt.
; has: { convergent noduplicate nounwind }
; makes @attributes.loop(
define void @attributes(i1 %c) convergent nofree nounwind "interrupt"="machine" "dontcall-error" {
entry:
  %memory = call ptr @malloc(i64 4)
  br i1 %c, label %before, label %done
before:
  br label %loop
loop:
  call i1 @once()
  %again = call i1 @together()
  call void @free(ptr %memory)
  br i1 %again, label %loop, label %exit
exit:
  br label %done
done:
  ret void
}

; has: { nofree }
; makes @frees_nothing.loop(
define void @frees_nothing(i1 %c) nofree {
entry:
  br i1 %c, label %before, label %done
before:
  br label %loop
loop:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  br label %done
done:
  ret void
}

; A longjmp out of the loop leads back into it, and the slot must still hold its count.
; has: %slot = alloca i32
; has: call void @jumps_back.loop(ptr %slot)
define void @jumps_back(ptr %buffer) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %turn = call i32 @setjmp(ptr %buffer) memory(none) nounwind willreturn
  br label %before
before:
  br label %loop
loop:
  call void @count(ptr %slot)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}
