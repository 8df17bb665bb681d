; RUN: opt -passes=iroutliner -ir-outlining-no-cost %s
; The parameters that LLVM 22 gives a shared function, where its reasons are accidents.

declare void @release(ptr)

; The phi rules this region out, and leaves an output pointer behind.
; says: outline.foreign-phi-value
define i32 @feeds_a_phi(ptr %p) {
entry:
  %is_set = icmp ne ptr %p, null
  br i1 %is_set, label %free, label %done
free:
  call void @release(ptr %p)
  br label %done
done:
  %result = phi i32 [ 7, %entry ], [ 8, %free ]
  ret i32 %result
}

; has: call void @outlined_ir_func_0(ptr %p, ptr null)
define void @frees(ptr %p) {
entry:
  %is_set = icmp ne ptr %p, null
  br i1 %is_set, label %free, label %done
free:
  call void @release(ptr %p)
  br label %done
done:
  ret void
}

define void @frees_too(ptr %p) {
entry:
  %is_set = icmp ne ptr %p, null
  br i1 %is_set, label %free, label %done
free:
  call void @release(ptr %p)
  br label %done
done:
  ret void
}

; The comparison is read as `%b < %a`, but the parameters are in the order of the text.
; has: call void @outlined_ir_func_1(i16 %a, i16 %b, ptr %p)
define void @greater(i16 %a, i16 %b, ptr %p) {
  %is_greater = icmp sgt i16 %a, %b
  store i1 %is_greater, ptr %p
  ret void
}

define void @greater_too(i16 %a, i16 %b, ptr %p) {
  %is_greater = icmp sgt i16 %a, %b
  store i1 %is_greater, ptr %p
  ret void
}
