; title: A struct in registers
; topic: SSA form
; keywords: scalar replacement of aggregates, SROA, slices, struct, memcpy, register promotion
; pipeline: sroa
; watch: `mem2reg` would leave `p` and `q` in memory, since each is used in parts. `sroa` finds the bytes that each
;   access touches, and cuts there. Then each member is a variable of its own, and even the copy goes.
; try: Return `((int *)&q)[a]`. An index that is no constant may touch any byte, so `q` stays in memory.
; expect: -alloca | -@llvm.memcpy.p0.p0.i64(ptr align
; try-edit: q.x + q.y => ((int *)&q)[a]
; try-expect: +%q = alloca

;| struct point { int x, y; };
;|
;| int sum(int a, int b) {
;|   struct point p = {a, b};
;|   struct point q = p;
;|   return q.x + q.y;
;| }
