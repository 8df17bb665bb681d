; title: One number for equal values
; topic: Redundancy
; keywords: global value numbering, global common subexpression elimination (CSE), available expressions,
;   redundancy elimination, redundant loads, congruence, alias analysis
; pipeline: gvn
; watch: The store to @count cannot touch @size, so the second load of @size gets the number of the first,
;   across a join. Then the two sums have equal operands, and their difference is 0.
; try: Store to @size in place of @count. The second load may then see another value.
; expect: +ret i32 0
; try-edit: %before, ptr @count => %before, ptr @size
; try-expect: -ret i32 0

; int before = size + x;
; if (c) count = before;
; return (x + size) - before;

@size = global i32 4
@count = global i32 0

define i32 @growth(i32 %x, i1 %c) {
entry:
  %old = load i32, ptr @size
  %before = add i32 %old, %x
  br i1 %c, label %note, label %join

note:
  store i32 %before, ptr @count
  br label %join

join:
  %new = load i32, ptr @size
  %after = add i32 %x, %new
  %growth = sub i32 %after, %before
  ret i32 %growth
}
