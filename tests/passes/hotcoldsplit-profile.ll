; RUN: opt -passes=hotcoldsplit -enable-cold-section -hotcoldsplit-cold-section-name=chilly %s

declare void @log(i32, i32, i32)

; With a profile, counts decide: one in a thousand is not cold if that is still often.
; says: hotcoldsplit.split
; has: call void @counted.cold.1()
; has: @log(i32 1, i32 2, i32 3)
define void @counted(i1 %c, i1 %d) !prof !{!"function_entry_count", i64 100000} {
entry:
  br i1 %c, label %often, label %next, !prof !{!"branch_weights", i32 100, i32 99900}
often:
  call void @log(i32 1, i32 2, i32 3)
  br label %next
next:
  br i1 %d, label %seldom, label %done, !prof !{!"branch_weights", i32 10, i32 99990}
seldom:
  call void @log(i32 4, i32 5, i32 6)
  br label %done
done:
  ret void
}

; says: hotcoldsplit.all-cold
define void @seldom_called() !prof !{!"function_entry_count", i64 3} {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !1}
!1 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 300000}, !{!"MaxCount", i64 100000}, !{!"MaxInternalCount", i64 100000}, !{!"MaxFunctionCount", i64 100000}, !{!"NumCounts", i64 6}, !{!"NumFunctions", i64 2}, !2}
!2 = !{!"DetailedSummary", !{!{i32 990000, i64 100000, i32 3}, !{i32 999999, i64 10, i32 5}}}
