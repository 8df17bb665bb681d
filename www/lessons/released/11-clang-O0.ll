; title: Straight from clang -O0
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, pass pipeline, phase ordering,
;   static single assignment (SSA)
; pipeline: strip-optnone,mem2reg,loop-mssa(licm,simple-loop-unswitch<nontrivial>)
; watch: Plain clang marks every function `optnone` and keeps every variable in memory. It takes three passes
;   before unswitching can see that the condition in the loop is invariant.
; try: Remove licm. The comparison then stays in the loop, and unswitching does not see that it is invariant.
; expect: +unswitch.clone-loop | -alloca
; try-pipeline: strip-optnone,mem2reg,loop-mssa(simple-loop-unswitch<nontrivial>)
; try-expect: -unswitch.clone-loop

; void shout(int), say(int);
;
; void count(int n, int loud) {
;   for (int i = 0; i < n; i++) {
;     if (loud) shout(i);
;     else say(i);
;   }
; }

source_filename = "count.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @count(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  store i32 0, ptr %5, align 4
  br label %6

6:                                                ; preds = %18, %2
  %7 = load i32, ptr %5, align 4
  %8 = load i32, ptr %3, align 4
  %9 = icmp slt i32 %7, %8
  br i1 %9, label %10, label %21

10:                                               ; preds = %6
  %11 = load i32, ptr %4, align 4
  %12 = icmp ne i32 %11, 0
  br i1 %12, label %13, label %15

13:                                               ; preds = %10
  %14 = load i32, ptr %5, align 4
  call void @shout(i32 noundef %14)
  br label %17

15:                                               ; preds = %10
  %16 = load i32, ptr %5, align 4
  call void @say(i32 noundef %16)
  br label %17

17:                                               ; preds = %15, %13
  br label %18

18:                                               ; preds = %17
  %19 = load i32, ptr %5, align 4
  %20 = add nsw i32 %19, 1
  store i32 %20, ptr %5, align 4
  br label %6, !llvm.loop !6

21:                                               ; preds = %6
  ret void
}

declare void @shout(i32 noundef) #1

declare void @say(i32 noundef) #1

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
