; title: From memory to SSA
; topic: SSA form
; keywords: static single assignment form (SSA) construction, phi function placement, φ, dominance frontier,
;   dominator tree, variable renaming, register promotion, Cytron algorithm
; pipeline: mem2reg
; watch: %i and %sum live in memory. mem2reg finds the blocks where two stores meet, places a phi there, and
;   replaces each load with the value that reaches it.
; try: Make the load of %now volatile. %i must then stay in memory.
; expect: +phi i32 | -alloca | -load i32
; try-edit: %now = load => %now = load volatile
; try-expect: +%i = alloca | -%sum = alloca

; int sum = 0;
; for (int i = 0; i < n; i++)
;   sum += i;
; return sum;

define i32 @triangle(i32 %n) {
entry:
  %sum = alloca i32
  %i = alloca i32
  store i32 0, ptr %sum
  store i32 0, ptr %i
  br label %test

test:
  %now = load i32, ptr %i
  %more = icmp slt i32 %now, %n
  br i1 %more, label %body, label %exit

body:
  %old = load i32, ptr %sum
  %new = add i32 %old, %now
  store i32 %new, ptr %sum
  %next = add i32 %now, 1
  store i32 %next, ptr %i
  br label %test

exit:
  %result = load i32, ptr %sum
  ret i32 %result
}
