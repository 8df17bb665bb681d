; title: Different outputs, and a switch
; topic: Outlining
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: iroutliner
; watch: Both functions compute a sum and a product, but each goes on with another of the two. The shared
;   function ends in a switch, and an extra argument says which one to store.
; try: Let @product return %s too, and the switch goes.
; expect: +switch i32
; try-edit: ret i32 %p => ret i32 %s
; try-expect: +@outlined_ir_func_0 | -switch i32

; int s = a + b, p = a * b;
; pair(a, b); pair(s, a); pair(s, b);
; pair(p, a); pair(p, b); pair(s, p);
; pair(p, s); pair(b, a);
; return s;  // or, in product, p

define i32 @sum(i32 %a, i32 %b) {
entry:
  call void @pair(i32 %a, i32 %b)
  %s = add i32 %a, %b
  %p = mul i32 %a, %b
  call void @pair(i32 %s, i32 %a)
  call void @pair(i32 %s, i32 %b)
  call void @pair(i32 %p, i32 %a)
  call void @pair(i32 %p, i32 %b)
  call void @pair(i32 %s, i32 %p)
  call void @pair(i32 %p, i32 %s)
  call void @pair(i32 %b, i32 %a)
  ret i32 %s
}

define i32 @product(i32 %x, i32 %y) {
entry:
  call void @pair(i32 %x, i32 %y)
  %s = add i32 %x, %y
  %p = mul i32 %x, %y
  call void @pair(i32 %s, i32 %x)
  call void @pair(i32 %s, i32 %y)
  call void @pair(i32 %p, i32 %x)
  call void @pair(i32 %p, i32 %y)
  call void @pair(i32 %s, i32 %p)
  call void @pair(i32 %p, i32 %s)
  call void @pair(i32 %y, i32 %x)
  ret i32 %p
}

declare void @pair(i32, i32)
