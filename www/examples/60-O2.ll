; title: What does -O2 do?
; topic: Whole pipelines
; keywords: optimization levels, pass ordering, phase ordering, pass pipeline, -O2, default pipeline
; pipeline: default<O2>
; watch: No one pass does much, and each makes work for the next: a call is inlined, its product becomes a shift,
;   and the loop gives way to a formula. The plot below shows the size along the run.
; try: Choose LLVM above the C, and `-O2`, to see LLVM's own passes at the same work. Or add `i` to the sum.
; expect: -call i32 @area | -for.body:
; try-edit: s += area => s += i + area
; try-expect: +for.body:

;| static int area(int w, int h) { return w * h; }
;|
;| int total(int n, int w) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++) s += area(w, 4);
;|   return s;
;| }
