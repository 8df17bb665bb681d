; title: Five rules tidy a graph
; topic: Control flow
; keywords: control-flow graph (CFG) simplification, unreachable code elimination, branch folding, basic block
;   merging, straightening, if-conversion, jump optimization
; pipeline: simplifycfg
; watch: The constant branch becomes a jump, which makes %trace unreachable. The small diamond becomes a
;   select, and what is left is one straight line.
; try: Turn speculate-blocks off in the settings of the pass, and the branch stays.
; expect: +select i1 | -br i1
; try-pipeline: simplifycfg<no-speculate-blocks>
; try-expect: -select i1

; if (DEBUG) trace(x);
; return x < 0 ? -x : x;

define i32 @magnitude(i32 %x) {
entry:
  br i1 false, label %trace, label %test

trace:
  call void @trace(i32 %x)
  br label %test

test:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %keep

flip:
  %minus = sub i32 0, %x
  br label %done

keep:
  br label %done

done:
  %result = phi i32 [ %minus, %flip ], [ %x, %keep ]
  ret i32 %result
}

declare void @trace(i32)
