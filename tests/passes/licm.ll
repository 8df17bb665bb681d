; RUN: opt -passes=loop-mssa(licm) %s

@counter = global i32 0

declare void @work(i32)
declare i1 @more()
declare i32 @pure(i32) nounwind willreturn memory(none)

; says: licm.hoist
; has: %c = call i32 @pure(i32 %b) br label %loop
define void @a_chain(i32 %n, i32 %d) {
entry:
  br label %loop
loop:
  %a = add nsw i32 %n, 1
  %b = sdiv i32 %a, %d
  %c = call i32 @pure(i32 %b)
  call void @work(i32 %c)
  br label %loop
}

; The division may be by zero, and %p may be null, on a path that never runs.
; says: licm.might-not-run
; lacks: !noundef
define void @conditional(i32 %n, i32 %d, ptr noalias readonly %p, ptr noalias align 4 dereferenceable(4) %safe) {
entry:
  br label %loop
loop:
  %go = call i1 @more()
  br i1 %go, label %then, label %latch
then:
  %quotient = udiv i32 %n, %d
  %unsafe = load i32, ptr %p
  %harmless = load i32, ptr %safe, !noundef !{}
  call void @work(i32 %quotient)
  call void @work(i32 %unsafe)
  call void @work(i32 %harmless)
  br label %latch
latch:
  br label %loop
}

; says: licm.clobbered licm.nothing-to-hoist
define void @a_call_may_write() {
entry:
  br label %loop
loop:
  %v = load i32, ptr @counter
  call void @work(i32 %v)
  br label %loop
}

; says: licm.no-preheader
define void @entered_by_indirectbr(ptr %target, i32 %n) {
entry:
  indirectbr ptr %target, [ label %loop, label %exit ]
loop:
  %a = add i32 %n, 1
  call void @work(i32 %a)
  br label %loop
exit:
  ret void
}
