; RUN: opt -passes=break-crit-edges %s

declare void @work()
declare i32 @personality(...)

; says: break-crit-edges.split
; has: [ 1, %entry.join_crit_edge ], [ 1, %entry.join_crit_edge1 ], [ 2, %other ]
define i32 @two_edges_to_one_join(i32 %n) {
entry:
  switch i32 %n, label %other [ i32 0, label %join i32 1, label %join ]
other:
  br label %join
join:
  %v = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  ret i32 %v
}

; says: break-crit-edges.indirect break-crit-edges.exception-pad
define void @unsplittable(ptr %target) personality ptr @personality {
entry:
  indirectbr ptr %target, [ label %first, label %second ]
first:
  invoke void @work() to label %second unwind label %pad
second:
  invoke void @work() to label %exit unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  ret void
exit:
  ret void
}

; says: break-crit-edges.none
define void @straight() {
  ret void
}
