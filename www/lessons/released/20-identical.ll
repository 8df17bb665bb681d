; title: The same code twice
; topic: Outlining
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: iroutliner
; watch: Both functions show a number in the same way, under other names. The region becomes one shared
;   function, and each copy becomes a call.
; try: Make %power a `sub`. Only the code before it is then shared.
; expect: +call void @outlined_ir_func_0
; try-edit: %power = mul => %power = sub
; try-expect: +@outlined_ir_func_0 | +%square = mul i32 %x

; // In both functions:
; open(); show(x); show(x + x);
; show(x * x); close();

define void @hello(i32 %x) {
entry:
  call void @open()
  call void @show(i32 %x)
  %twice = add i32 %x, %x
  call void @show(i32 %twice)
  %square = mul i32 %x, %x
  call void @show(i32 %square)
  call void @close()
  ret void
}

define i32 @again(i32 %n) {
entry:
  call void @open()
  call void @show(i32 %n)
  %sum = add i32 %n, %n
  call void @show(i32 %sum)
  %power = mul i32 %n, %n
  call void @show(i32 %power)
  call void @close()
  ret i32 %n
}

declare void @open()
declare void @show(i32)
declare void @close()
