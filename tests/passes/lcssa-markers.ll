; RUN: stepopt -passes=lcssa %s

declare i1 @take(ptr)

; says: lcssa.drop-markers lcssa.close-value
; lacks: llvm.lifetime
define void @marker_after_the_loop() {
entry:
  br label %loop
loop:
  %cell = alloca i32
  call void @llvm.lifetime.start.p0(ptr %cell)
  %more = call i1 @take(ptr %cell)
  br i1 %more, label %loop, label %done
done:
  %last = call i1 @take(ptr %cell)
  call void @llvm.lifetime.end.p0(ptr %cell)
  ret void
}
