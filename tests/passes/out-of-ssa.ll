; RUN: stepopt -passes=out-of-ssa %s

declare i32 @may_throw(i32)
declare i32 @personality(...)

; says: out-of-ssa.split-edge
; lacks: phi
define i32 @critical(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ 1, %entry ], [ 2, %then ]
  ret i32 %x
}

; says: out-of-ssa.unsplittable
; lacks: phi
define i32 @landing_pad() personality ptr @personality {
entry:
  %x = invoke i32 @may_throw(i32 1) to label %again unwind label %caught
again:
  %y = invoke i32 @may_throw(i32 %x) to label %done unwind label %caught
caught:
  %where = phi i32 [ 0, %entry ], [ %x, %again ]
  %pad = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  %r = phi i32 [ %y, %again ], [ %where, %caught ]
  ret i32 %r
}

; says: out-of-ssa.no-place
; has: phi
define i32 @funclet(i1 %c) personality ptr @personality {
entry:
  %x = invoke i32 @may_throw(i32 1) to label %done unwind label %clean
clean:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  %r = phi i32 [ %x, %entry ]
  ret i32 %r
}

; says: out-of-ssa.no-phi
define void @straight() {
  ret void
}
