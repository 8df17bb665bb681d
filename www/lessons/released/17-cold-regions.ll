; title: Cold regions, from a profile
; topic: Partial inlining
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO), profile-guided
;   optimization (PGO), feedback-directed optimization, profiling
; pipeline: partial-inliner
; watch: There is no early return, but the profile shows that %low and %high almost never run. Each becomes a
;   function, and the hot path that is left is small enough to inline.
; try: Give the edge to %low the weight 400. It is then too warm to move.
; expect: +@check.1.low | +@check.1.high
; try-edit: i32 20, i32 980 => i32 400, i32 600
; try-expect: -@check.1.low

; void check(int t) {
;   if (t < 0) { warn(t); heat(); }
;   if (t > 90) { warn(t); cool(); }
;   note(t);
; }

define void @poll(i32 %v) !prof !16 {
entry:
  call void @check(i32 %v)
  ret void
}

define void @check(i32 %t) !prof !0 {
entry:
  %ice = icmp slt i32 %t, 0
  br i1 %ice, label %low, label %mid, !prof !1

low:
  call void @warn(i32 %t)
  call void @heat()
  br label %mid

mid:
  %hot = icmp sgt i32 %t, 90
  br i1 %hot, label %high, label %done, !prof !2

high:
  call void @warn(i32 %t)
  call void @cool()
  br label %done

done:
  call void @note(i32 %t)
  ret void
}

declare void @warn(i32)
declare void @heat()
declare void @cool()
declare void @note(i32)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 20, i32 980}
!2 = !{!"branch_weights", i32 5, i32 995}
!16 = !{!"function_entry_count", i64 10}

; The summary says that the counts were measured.
!llvm.module.flags = !{!3}
!3 = !{i32 1, !"ProfileSummary", !4}
!4 = !{!5, !6, !7, !8, !9, !10, !11, !12}
!5 = !{!"ProfileFormat", !"InstrProf"}
!6 = !{!"TotalCount", i64 2025}
!7 = !{!"MaxCount", i64 1000}
!8 = !{!"MaxInternalCount", i64 20}
!9 = !{!"MaxFunctionCount", i64 1000}
!10 = !{!"NumCounts", i64 4}
!11 = !{!"NumFunctions", i64 2}
!12 = !{!"DetailedSummary", !13}
!13 = !{!14, !15}
!14 = !{i32 990000, i64 20, i32 3}
!15 = !{i32 999999, i64 5, i32 4}
