; title: A store that nothing reads
; topic: Dead code and constants
; keywords: dead store elimination, DSE, alias analysis, overwritten store, liveness of memory
; pipeline: mem2reg,dse
; watch: Both paths overwrite `*out` before anything can read it, so the first store is dead. The other two
;   outlive the function, and stay.
; try: Store `*in` in place of `-1`. `in` may point where `out` does, so the first store may now be read.
; expect: -store i32 0
; try-edit: = -1 => = *in
; try-expect: +store i32 0

;| void sign(int *out, int *in, int x) {
;|   *out = 0;
;|   if (x < 0) *out = -1;
;|   else *out = 1;
;| }
