; title: Why nothing happens at -O0
; topic: SSA form
; keywords: optimization levels, unoptimized code
; pipeline: strip-optnone
; watch: clang -O0 marks every function optnone, and passes skip such functions.
; try: Add mem2reg with + Pass. It now has work to do.
; expect: -noinline optnone | +alloca
; try-pipeline: strip-optnone,mem2reg
; try-expect: -alloca

; int twice(int n) { return n + n; }

define i32 @twice(i32 %n) noinline optnone {
entry:
  %n.addr = alloca i32
  store i32 %n, ptr %n.addr
  %value = load i32, ptr %n.addr
  %sum = add i32 %value, %value
  ret i32 %sum
}
