; title: Constants across calls
; topic: Calls
; keywords: interprocedural constant propagation, IPSCCP, interprocedural analysis, meet over calls, static functions
; pipeline: mem2reg,ipsccp
; watch: `scale` is `static`, so all its calls are known, and each passes 4 for `k`. That decides its branch, although
;   nothing is inlined.
; try: Take `static` away. Another file may now call `scale` with any `k`.
; expect: +mul nsw i32 %x, 4
; try-edit: static int => int
; try-expect: -mul nsw i32 %x, 4

;| static int scale(int x, int k) {
;|   return k ? x * k : x;
;| }
;|
;| int both(int a, int b) {
;|   return scale(a, 4) + scale(b, 4);
;| }
