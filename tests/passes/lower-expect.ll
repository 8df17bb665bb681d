; RUN: opt -passes=lower-expect %s

declare void @work()

; says: lower-expect.weigh lower-expect.remove
; has: !{!"branch_weights", !"expected", i32 1, i32 2000}
; lacks: call i64
define void @unlikely(i64 %x) {
entry:
  %hint = call i64 @llvm.expect(i64 %x, i64 0)
  %failed = icmp ne i64 %hint, 0
  br i1 %failed, label %rare, label %done
rare:
  call void @work()
  br label %done
done:
  ret void
}

; has: select i1 %c, i32 1, i32 2, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
define i32 @a_select(i1 %c) {
  %hint = call i1 @llvm.expect(i1 %c, i1 true)
  %r = select i1 %hint, i32 1, i32 2
  ret i32 %r
}

; The other two ways share what is left.
; has: i32 214748366, i32 214748366, i32 1717986918}
define void @a_switch_with_a_probability(i32 %x) {
entry:
  %hint = call i32 @llvm.expect.with.probability(i32 %x, i32 7, double 0.8)
  switch i32 %hint, label %done [ i32 3, label %work
                                  i32 7, label %done ]
work:
  call void @work()
  br label %done
done:
  ret void
}

; has: i32 2000, i32 1}
define void @no_case_is_expected(i32 %x) {
entry:
  %hint = call i32 @llvm.expect(i32 %x, i32 0)
  switch i32 %hint, label %done [ i32 3, label %work ]
work:
  call void @work()
  br label %done
done:
  ret void
}

; __builtin_expect(!!(a && b), 1)
; says: lower-expect.weigh-earlier
; has: br i1 %a, label %second, label %join, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
define i64 @both(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %join
second:
  br label %join
join:
  %both = phi i1 [ false, %entry ], [ %b, %second ]
  %not = xor i1 %both, true
  %again = xor i1 %not, true
  %wide = zext i1 %again to i64
  %hint = call i64 @llvm.expect(i64 %wide, i64 1)
  ret i64 %hint
}

; A probability below one half speaks against the value.
; says: lower-expect.weigh-earlier
define i32 @doubted(i1 %c) {
entry:
  br i1 %c, label %one, label %two
one:
  br label %join
two:
  br label %join
join:
  %x = phi i32 [ 1, %one ], [ 2, %two ]
  %hint = call i32 @llvm.expect.with.probability(i32 %x, i32 1, double 0.25)
  ret i32 %hint
}

; says: lower-expect.unheeded
; lacks: !prof
define i32 @unheeded(i64 %x, i64 %y, i1 %c) {
entry:
  %ordered = call i64 @llvm.expect(i64 %x, i64 0)
  %below = icmp slt i64 %ordered, 5
  %a = select i1 %below, i32 1, i32 2
  %varying = call i64 @llvm.expect(i64 %x, i64 %y)
  %zero = icmp eq i64 %varying, 0
  %b = select i1 %zero, i32 %a, i32 3
  %early = call i1 @llvm.expect(i1 %c, i1 true)
  br label %later
later:
  %r = select i1 %early, i32 %b, i32 4
  ret i32 %r
}

; says: lower-expect.no-hints
define void @plain() {
  ret void
}
