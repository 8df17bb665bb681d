; RUN: opt -passes=loop-mssa(simple-loop-unswitch<nontrivial>) %s

; The header tests a load. %busy may write anything; what %latch writes decides each case.

@counter = global i32 0
@other = global i32 0

declare void @work(i32)
declare void @fill(ptr captures(none))
declare void @may_exit() nounwind memory(none)

; has: llvm.loop.unswitch.partial.disable
define void @other_global() {
entry:
  br label %loop
loop:
  %n = load i32, ptr @counter
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store i32 1, ptr @other
  br label %loop
}

; has: llvm.loop.unswitch.partial.disable
define void @next_field(ptr %p) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  %field = getelementptr { i32, i32 }, ptr %p, i64 0, i32 1
  store i32 1, ptr %field
  br label %loop
}

; says: unswitch.clobbered
; lacks: .us
define void @overlapping_bytes(ptr %p) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  %byte = getelementptr i8, ptr %p, i64 3
  store i32 1, ptr %byte
  br label %loop
}

; says: unswitch.clobbered
; lacks: .us
define void @any_two_pointers(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store i32 1, ptr %q
  br label %loop
}

; has: llvm.loop.unswitch.partial.disable
define void @restrict_pointer(ptr %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store i32 1, ptr %q
  br label %loop
}

; has: llvm.loop.unswitch.partial.disable
define void @int_and_float(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p, !tbaa !4
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store float 1.0, ptr %q, !tbaa !5
  br label %loop
}

; says: unswitch.clobbered
; lacks: .us
define void @int_and_char(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p, !tbaa !4
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store i8 1, ptr %q, !tbaa !6
  br label %loop
}

; says: unswitch.clobbered
; lacks: .us
define void @int_and_an_int_field(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p, !tbaa !4
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store i32 1, ptr %q, !tbaa !9
  br label %loop
}

; has: llvm.loop.unswitch.partial.disable
define void @two_fields_of_a_struct(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p, !tbaa !8
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store i32 1, ptr %q, !tbaa !9
  br label %loop
}

; has: llvm.loop.unswitch.partial.disable
define void @slot_that_never_escapes() {
entry:
  %p = alloca i32
  call void @fill(ptr %p)
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @fill(ptr %p)
  br label %latch
latch:
  call void @work(i32 0)
  br label %loop
}

; says: unswitch.clobbered
; lacks: .us
define void @slot_that_escapes(ptr %q) {
entry:
  %p = alloca i32
  store ptr %p, ptr %q
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @fill(ptr %p)
  br label %latch
latch:
  call void @work(i32 0)
  br label %loop
}

; unlike LLVM: it loads through %p before the call, which may have been there to prevent that
; says: unswitch.load-might-not-run
; lacks: .us
define void @after_a_call_that_may_not_return(ptr %p) {
entry:
  br label %loop
loop:
  call void @may_exit()
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  br label %loop
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = !{!"pair", !2, i64 0, !2, i64 4}
!8 = !{!7, !2, i64 0}
!9 = !{!7, !2, i64 4}
