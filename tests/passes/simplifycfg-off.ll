; RUN: stepopt -passes=simplifycfg<no-fold-branches;no-remove-unreachable;no-merge-blocks;no-remove-empty;no-speculate-blocks> %s

; says: simplifycfg.nothing
define i32 @untidy() {
entry:
  br label %test
test:
  br i1 true, label %empty, label %done
empty:
  br label %done
never:
  unreachable
done:
  %result = phi i32 [ 0, %empty ], [ 1, %test ]
  ret i32 %result
}
