; RUN: stepopt -passes=simplifycfg %s

declare void @work(i32)

; says: simplifycfg.fold-branch simplifycfg.remove-unreachable simplifycfg.merge-blocks simplifycfg.make-select
; has: select i1 %negative, i32 %minus, i32 %x
; lacks: br
define i32 @all_the_way(i32 %x) {
entry:
  br i1 false, label %never, label %test
never:
  call void @work(i32 0)
  br label %test
test:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %done
flip:
  %minus = sub i32 0, %x
  br label %done
done:
  %result = phi i32 [ %minus, %flip ], [ %x, %test ]
  ret i32 %result
}

; says: simplifycfg.remove-empty
; has: [ 2, %right ], [ 1, %left ]
; lacks: middle
define i32 @phi_in_between(i2 %which) {
entry:
  switch i2 %which, label %done [ i2 1, label %left i2 2, label %right ]
left:
  call void @work(i32 1)
  br label %middle
right:
  call void @work(i32 2)
  br label %middle
middle:
  %inner = phi i32 [ 2, %right ], [ 1, %left ]
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %inner, %middle ]
  ret i32 %result
}

; has: br i1 %cond
define void @idle_cases(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %done i32 2, label %two ]
two:
  call void @work(i32 2)
  br label %done
done:
  ret void
}

; The division may trap, and the empty block tells the phi which case it was.
; says: simplifycfg.nothing
define i32 @needed(i32 %x) {
entry:
  switch i32 %x, label %test [ i32 1, label %empty i32 2, label %done ]
empty:
  br label %done
test:
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %done, label %divide
divide:
  %quotient = udiv i32 100, %x
  br label %done
done:
  %result = phi i32 [ 1, %empty ], [ 2, %entry ], [ 0, %test ], [ %quotient, %divide ]
  ret i32 %result
}
