; RUN: opt -passes=partial-inliner -inline-threshold=60 %s

declare void @work(i32)
declare i32 @llvm.vector.reduce.add.nxv4i32(<vscale x 4 x i32>)

define void @cheap_guard(i32 %n) {
entry:
  %rare = icmp eq i32 %n, 0
  br i1 %rare, label %body, label %done
body:
  call void @work(i32 %n)
  call void @work(i32 %n)
  br label %done
done:
  ret void
}

; says: partial.pays
define void @pays(i32 %n) {
  call void @cheap_guard(i32 %n)
  ret void
}

; says: partial.always-inlined
define void @left_to_the_inliner(i32 %n) {
  call void @cheap_guard(i32 %n) alwaysinline
  ret void
}

; says: partial.never-inlined
define void @forbidden(i32 %n) {
  call void @cheap_guard(i32 %n) noinline
  ret void
}

define void @costly_guard(i32 %n) {
entry:
  call void @work(i32 1)
  call void @work(i32 2)
  %rare = icmp eq i32 %n, 0
  br i1 %rare, label %body, label %done
body:
  call void @work(i32 %n)
  call void @work(i32 %n)
  br label %done
done:
  ret void
}

; says: partial.too-costly partial.judge-call
define void @too_costly(i32 %n) {
  call void @costly_guard(i32 %n)
  ret void
}

define i32 @usual_body(i32 %n) {
entry:
  %usual = icmp sgt i32 %n, 7
  br i1 %usual, label %body, label %done, !prof !{!"branch_weights", i32 99, i32 1}
body:
  call void @work(i32 %n)
  call void @work(i32 %n)
  %next = add i32 %n, 1
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %next, %body ]
  ret i32 %result
}

; says: partial.too-slow
define i32 @too_slow(i32 %n) {
  %result = call i32 @usual_body(i32 %n)
  ret i32 %result
}

; The generic target has no exact cost for this intrinsic. The attempt leaves nothing behind.
; says: partial.no-smaller partial.abandon
define i32 @tiny_body(i1 %c, <vscale x 4 x i32> %v) {
entry:
  br i1 %c, label %body, label %done
body:
  %sum = call i32 @llvm.vector.reduce.add.nxv4i32(<vscale x 4 x i32> %v)
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %sum, %body ]
  ret i32 %result
}

define i32 @calls_tiny(i1 %c, <vscale x 4 x i32> %v) {
  %result = call i32 @tiny_body(i1 %c, <vscale x 4 x i32> %v)
  ret i32 %result
}
