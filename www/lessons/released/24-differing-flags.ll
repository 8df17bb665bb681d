; title: Flags that differ
; topic: Outlining
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: iroutliner
; watch: @signed promises with `nsw` that nothing overflows, and @wrapping does not. The shared body must drop
;   the promise. LLVM 22 keeps it, and so can break @wrapping.
; try: Give the `add` of @wrapping `nsw` too, and the shared body keeps it.
; expect: +@outlined_ir_func_0 | -nsw
; try-edit: add i32 %u => add nsw i32 %u
; try-expect: +@outlined_ir_func_0 | +add nsw

; // With int x, and with unsigned x:
; show(x); show(x + 1);
; show((x + 1) * x);
; show((x + 1) * x - x);

define void @signed(i32 %x) {
entry:
  call void @show(i32 %x)
  %next = add nsw i32 %x, 1
  call void @show(i32 %next)
  %big = mul nsw i32 %next, %x
  call void @show(i32 %big)
  %gap = sub i32 %big, %x
  call void @show(i32 %gap)
  ret void
}

define void @wrapping(i32 %u) {
entry:
  call void @show(i32 %u)
  %next = add i32 %u, 1
  call void @show(i32 %next)
  %big = mul i32 %next, %u
  call void @show(i32 %big)
  %gap = sub i32 %big, %u
  call void @show(i32 %gap)
  ret void
}

declare void @show(i32)
