; title: Constants that differ
; topic: Outlining
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: iroutliner
; watch: The two regions differ in one constant, which becomes a parameter. The 2 that both have stays in the
;   body. The operands of the last `add` are swapped, and that is no obstacle.
; try: Write 24 for both 60s. The constant then stays in the body.
; expect: +i32 24) | +i32 60) | +@outlined_ir_func_0
; try-edit: udiv i32 %t, 60 => udiv i32 %t, 24
; try-edit: urem i32 %t, 60 => urem i32 %t, 24
; try-expect: +@outlined_ir_func_0 | -i32 24)

; // With 24 in days, 60 in hours:
; unsigned d = t / 24, h = t % 24;
; show(d); show(h); show(h >> 2);
; show(d + h); show(t);

define void @days(i32 %t) {
entry:
  %d = udiv i32 %t, 24
  call void @show(i32 %d)
  %h = urem i32 %t, 24
  call void @show(i32 %h)
  %part = lshr i32 %h, 2
  call void @show(i32 %part)
  %all = add i32 %d, %h
  call void @show(i32 %all)
  call void @show(i32 %t)
  ret void
}

define void @hours(i32 %t) {
entry:
  %h = udiv i32 %t, 60
  call void @show(i32 %h)
  %m = urem i32 %t, 60
  call void @show(i32 %m)
  %part = lshr i32 %m, 2
  call void @show(i32 %part)
  %all = add i32 %m, %h
  call void @show(i32 %all)
  call void @show(i32 %t)
  ret void
}

declare void @show(i32)
