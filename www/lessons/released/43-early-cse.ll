; title: Computed before
; topic: Redundancy
; keywords: common subexpression elimination (CSE), available expressions, local and dominator-based value
;   numbering, redundancy elimination, redundant loads, dominator tree, dominance
; pipeline: early-cse
; watch: %then may reuse what %entry has computed and loaded, since %entry dominates it. %join may not reuse
;   the product from %then, and after a join it must load again.
; try: Make the load of %second volatile, and it stays.
; expect: -%sum.again | -%second | +%third
; try-edit: %second = load => %second = load volatile
; try-expect: +%second

; int sum = x + y, r = *p;
; if (r < sum) r = (y + x) * *p;
; return r + sum * *p;

define i32 @again(i32 %x, i32 %y, ptr %p) {
entry:
  %sum = add i32 %x, %y
  %first = load i32, ptr %p
  %less = icmp slt i32 %first, %sum
  br i1 %less, label %then, label %join

then:
  %sum.again = add i32 %y, %x
  %second = load i32, ptr %p
  %product = mul i32 %sum.again, %second
  br label %join

join:
  %r = phi i32 [ %first, %entry ], [ %product, %then ]
  %third = load i32, ptr %p
  %product.again = mul i32 %sum, %third
  %result = add i32 %r, %product.again
  ret i32 %result
}
