; title: A region with two exits
; topic: Outlining
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: iroutliner
; watch: The repeated region ends in a branch. The shared function returns which exit it took, and each caller
;   branches on that.
; try: Turn no-ir-sim-branch-matching on. The region then ends before the branch.
; expect: +call i1 @outlined_ir_func_0
; try-pipeline: iroutliner<no-ir-sim-branch-matching>
; try-expect: -call i1 @outlined_ir_func_0(i32 %a, i32 %b)

; int d = b - a;
; pair(a, b); pair(d, a);
; pair(d, b); pair(b, a);
; if (d < 0) return 0;  // or -1
; return b;             // or a

define i32 @width(i32 %a, i32 %b) {
entry:
  call void @pair(i32 %a, i32 %b)
  %d = sub i32 %b, %a
  call void @pair(i32 %d, i32 %a)
  call void @pair(i32 %d, i32 %b)
  call void @pair(i32 %b, i32 %a)
  %bad = icmp slt i32 %d, 0
  br i1 %bad, label %no, label %yes
no:
  ret i32 0
yes:
  ret i32 %b
}

define i32 @height(i32 %x, i32 %y) {
entry:
  call void @pair(i32 %x, i32 %y)
  %d = sub i32 %y, %x
  call void @pair(i32 %d, i32 %x)
  call void @pair(i32 %d, i32 %y)
  call void @pair(i32 %y, i32 %x)
  %bad = icmp slt i32 %d, 0
  br i1 %bad, label %no, label %yes
no:
  ret i32 -1
yes:
  ret i32 %x
}

declare void @pair(i32, i32)
