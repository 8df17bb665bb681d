; RUN: opt -passes=loop-extract %s

declare void @work(i32)
declare i1 @more()

; says: loop-extract.choose loop-extract.extracted
; has: call void @sum.loop(i32 %n, ptr %next.loc)
define i32 @sum(i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %before, label %none
before:
  br label %loop
loop:
  %i = phi i32 [ 0, %before ], [ %next, %loop ]
  %next = add i32 %i, 3
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
none:
  ret i32 0
}

; has: call void @in_a_row.first()
; has: call void @in_a_row.second()
define void @in_a_row() {
entry:
  br label %first
first:
  %a = call i1 @more()
  br i1 %a, label %first, label %between
between:
  br label %second
second:
  %b = call i1 @more()
  br i1 %b, label %second, label %done
done:
  ret void
}

; says: loop-extract.wrapper loop-extract.extracted
; has: call void @only_a_nest.inner()
define void @only_a_nest() {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %a = call i1 @more()
  br i1 %a, label %inner, label %latch
latch:
  %b = call i1 @more()
  br i1 %b, label %outer, label %done
done:
  ret void
}

; says: loop-extract.not-simplified
define void @no_preheader(i1 %c) {
entry:
  br i1 %c, label %loop, label %done
loop:
  %a = call i1 @more()
  br i1 %a, label %loop, label %done
done:
  ret void
}

; says: extract.impossible
define void @grows_the_stack() {
entry:
  br label %before
before:
  br label %loop
loop:
  %slot = alloca i32
  %a = call i1 @more()
  br i1 %a, label %loop, label %done
done:
  ret void
}

; says: loop-extract.no-loops
define void @straight() {
  ret void
}

; says: driver.optnone
define void @untouched() noinline optnone {
entry:
  br label %before
before:
  br label %loop
loop:
  br label %loop
}
