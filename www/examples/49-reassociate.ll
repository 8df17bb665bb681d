; title: Regroup a sum
; topic: Redundancy
; keywords: reassociation, ranks, associativity, commutativity, expression trees, Briggs and Cooper
; pipeline: mem2reg,reassociate,gvn
; watch: The two sums are equal, but no part of one is a part of the other. Once both are grouped by the ranks of
;   their operands they look alike, and `gvn` computes only one.
; try: Make the numbers `float`. Rounding depends on the order, so nothing is regrouped.
; expect: +mul i32 %add2, %add2
; try-edit: int number; => float number;
; try-expect: +fmul float %add2, %add4

;| typedef int number;
;|
;| number square(number a, number b) {
;|   number first = a + 1 + b + 2;
;|   number second = b + 3 + a;
;|   return first * second;
;| }
