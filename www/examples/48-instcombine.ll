; title: Peephole rules
; topic: Redundancy
; keywords: peephole optimization, algebraic simplification, strength reduction, rewrite rules, known bits, worklist
; pipeline: mem2reg,instcombine
; watch: Each step applies one rule, and shows what its variables stand for. One rule's result is the next one's
;   pattern: the constants combine, the product becomes a shift, and then its low bits are known to be 0.
; try: Multiply by 7 in place of 8. Now nothing is known of the low bits, so the remainder stays.
; expect: +shl i32 | -urem | -mul
; try-edit: * 8 => * 7
; try-expect: +and i32

;| unsigned scale(unsigned x) {
;|   unsigned y = (x + 1 + 2) * 8;
;|   return y + y % 4;
;| }
