; RUN: opt -passes=partial-inliner %s

declare void @work(i32)
declare i32 @get()

; says: partial.find-cold-edge partial.small-region partial.update-entry-count
; has: i64 700
define void @two_regions(i1 %a, i1 %b, i1 %c) !prof !20 {
entry:
  br i1 %a, label %first, label %middle, !prof !21
first:
  call void @work(i32 1)
  call void @work(i32 2)
  br label %middle
middle:
  br i1 %b, label %second, label %end, !prof !21
second:
  call void @work(i32 3)
  call void @work(i32 4)
  br label %end
end:
  br i1 %c, label %tiny, label %done, !prof !21
tiny:
  br label %done
done:
  ret void
}
; has: i64 20
; makes @two_regions.3.second

; The cold region has a live-out value, so the early return is tried in its place.
; says: partial.live-out partial.abandon partial.find-guards partial.discard-clone
define i32 @live_out(i1 %a) !prof !20 {
entry:
  br i1 %a, label %rare, label %done, !prof !21
rare:
  call void @work(i32 1)
  call void @work(i32 2)
  %value = call i32 @get()
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %value, %rare ]
  ret i32 %result
}

; says: partial.not-one-exit partial.several-entries
define void @misshapen(i1 %a, i1 %b) !prof !20 {
entry:
  br i1 %a, label %fork, label %hot, !prof !21
hot:
  br i1 %b, label %join, label %end, !prof !21
fork:
  br i1 %b, label %join, label %end
join:
  br label %end
end:
  br label %done
done:
  ret void
}

; says: partial.no-cold-edge
define void @all_warm() !prof !20 {
  ret void
}

define i32 @caller(i1 %a, i1 %b, i1 %c) !prof !{!"function_entry_count", i64 300} {
  call void @two_regions(i1 %a, i1 %b, i1 %c)
  ret i32 0
}

define i32 @other_caller(i1 %a, i1 %b) !prof !20 {
  call void @misshapen(i1 %a, i1 %b)
  call void @all_warm()
  %result = call i32 @live_out(i1 %a)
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
