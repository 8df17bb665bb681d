; title: A near miss
; topic: Outlining
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: iroutliner
; watch: The two functions have the same operations, but one `sub` takes another operand, so their values do
;   not correspond.
; try: In @right, let the `sub` take %x in place of %y, and the two are outlined.
; expect: -@outlined_ir_func_0
; try-edit: sub i32 %s, %y => sub i32 %s, %x
; try-expect: +@outlined_ir_func_0

; int s = a + b;
; int p = (s - a) * b;  // or (s - b)
; pair(a, b); show(s);
; pair(p, a); show(p ^ s);

define void @left(i32 %a, i32 %b) {
entry:
  call void @pair(i32 %a, i32 %b)
  %s = add i32 %a, %b
  call void @show(i32 %s)
  %d = sub i32 %s, %a
  %p = mul i32 %d, %b
  call void @pair(i32 %p, i32 %a)
  %q = xor i32 %p, %s
  call void @show(i32 %q)
  ret void
}

define void @right(i32 %x, i32 %y) {
entry:
  call void @pair(i32 %x, i32 %y)
  %s = add i32 %x, %y
  call void @show(i32 %s)
  %d = sub i32 %s, %y
  %p = mul i32 %d, %y
  call void @pair(i32 %p, i32 %x)
  %q = xor i32 %p, %s
  call void @show(i32 %q)
  ret void
}

declare void @show(i32)
declare void @pair(i32, i32)
