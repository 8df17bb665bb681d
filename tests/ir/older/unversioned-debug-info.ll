; Without the module flag "Debug Info Version", debug information is dropped.
define void @f(i1 %again) !dbg !2 {
entry:
  #dbg_value(i1 %again, !3, !DIExpression(), !4)
  br label %first, !dbg !4
first:
  br i1 %again, label %first, label %second, !llvm.loop !5
second:
  br i1 %again, label %second, label %exit, !llvm.loop !6
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!3 = !DILocalVariable(name: "again", scope: !2)
!4 = !DILocation(line: 1, scope: !2)
!5 = distinct !{!5, !4}
!6 = distinct !{!6, !4, !{!"llvm.loop.mustprogress"}}
