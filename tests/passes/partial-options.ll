; RUN: opt -passes=partial-inliner -pi-force-live-exit-outline -pi-mark-coldcc -max-partial-inlining=1 -aggregate-extracted-args %s

declare i32 @get(i32)

define i32 @live_out(i1 %a, i32 %n) !prof !20 {
entry:
  br i1 %a, label %rare, label %done, !prof !21
rare:
  %first = call i32 @get(i32 %n)
  %value = call i32 @get(i32 %first)
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %value, %rare ]
  ret i32 %result
}
; says: partial.mark-coldcc
; makes @live_out.1

; has: call coldcc void @live_out.1.rare(ptr %structArg.i)
define i32 @first(i1 %a, i32 %n) !prof !20 {
  %result = call i32 @live_out(i1 %a, i32 %n)
  ret i32 %result
}

; says: partial.limit-reached
define i32 @second(i1 %a, i32 %n) !prof !20 {
  %result = call i32 @live_out(i1 %a, i32 %n)
  ret i32 %result
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !1}
!1 = !{!2, !3, !4, !5, !6, !7, !8, !9}
!2 = !{!"ProfileFormat", !"InstrProf"}
!3 = !{!"TotalCount", i64 900000}
!4 = !{!"MaxCount", i64 500000}
!5 = !{!"MaxInternalCount", i64 500000}
!6 = !{!"MaxFunctionCount", i64 500000}
!7 = !{!"NumCounts", i64 9}
!8 = !{!"NumFunctions", i64 4}
!9 = !{!"DetailedSummary", !{!10, !11}}
!10 = !{i32 990000, i64 400000, i32 2}
!11 = !{i32 999999, i64 1, i32 9}
!20 = !{!"function_entry_count", i64 1000}
!21 = !{!"branch_weights", i32 1, i32 49}
