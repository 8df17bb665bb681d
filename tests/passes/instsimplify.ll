; RUN: opt -passes=instsimplify %s

@table = constant { i16, [3 x i16], ptr } { i16 1, [3 x i16] [i16 2, i16 3, i16 4], ptr @counter }
@text = constant [4 x i8] c"abcd"
@replaceable = weak constant i32 1
@counter = global [4 x i32] zeroinitializer
@maybe = extern_weak global i32

declare void @use(...)

; says: instsimplify.replace instsimplify.remove
; has: { ret i32 0
define i32 @one_rule_feeds_the_next(i32 %x) {
  %unused = mul i32 %x, 3
  %same = add i32 %x, 0
  %none = sub i32 %same, %x
  ret i32 %none
}

; The phi is seen before its entry is simplified.
; has: ret i32 %x
define i32 @around_a_loop(i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  %kept = phi i32 [ %x, %entry ], [ %again, %loop ]
  %again = mul i32 %kept, 1
  br i1 %c, label %loop, label %done
done:
  ret i32 %again
}

; has: @use(i8 -128, i32 poison, <2 x i8> <i8 2, i8 3>, i32 2, double 1.500000e+00)
define void @constants() {
  %wraps = add nsw i8 127, 1
  %by_zero = udiv i32 1, 0
  %lanes = add <2 x i8> <i8 1, i8 2>, splat (i8 1)
  %count = call i32 @llvm.ctpop(i32 5)
  %half = fdiv double 3.0, 2.0
  call void (...) @use(i8 %wraps, i32 %by_zero, <2 x i8> %lanes, i32 %count, double %half)
  ret void
}

; has: @use(i16 3, i32 196610, ptr @counter, i16 25442, i32 %weak, i16 %volatile, ptr getelementptr inbounds nuw (i8, ptr @counter, i64 8))
define void @constant_memory() {
  %at = getelementptr inbounds { i16, [3 x i16], ptr }, ptr @table, i32 0, i32 1, i32 1
  %member = load i16, ptr %at
  %two = load i32, ptr getelementptr (i8, ptr @table, i64 2)
  %address = load ptr, ptr getelementptr (i8, ptr @table, i64 8)
  %bytes = load i16, ptr getelementptr (i8, ptr @text, i64 1)
  %weak = load i32, ptr @replaceable
  %volatile = load volatile i16, ptr @table
  %element = getelementptr inbounds [4 x i32], ptr @counter, i64 0, i64 2
  call void (...) @use(i16 %member, i32 %two, ptr %address, i16 %bytes, i32 %weak, i16 %volatile, ptr %element)
  ret void
}

; has: @use(i1 false, i1 false, i1 true, i1 %absent, i1 %past, ptr %p)
define void @pointers(ptr %p) {
  %slot = alloca i32
  %null = icmp eq ptr %slot, null
  %global = icmp eq ptr %slot, @counter
  %next = getelementptr inbounds i32, ptr %p, i64 1
  %moved = icmp ne ptr %next, %p
  %absent = icmp eq ptr %p, @maybe
  %end = getelementptr i32, ptr %p, i64 4
  %past = icmp eq ptr %end, @text
  %same = getelementptr i32, ptr %p, i64 0
  call void (...) @use(i1 %null, i1 %global, i1 %moved, i1 %absent, i1 %past, ptr %same)
  ret void
}

; has: @use(i1 true, i1 %wider, i32 1)
define void @after_a_branch(i32 %x) {
entry:
  %small = icmp ult i32 %x, 10
  br i1 %small, label %then, label %done
then:
  %smaller = icmp slt i32 %x, 20
  %wider = icmp ult i32 %x, 5
  %pick = select i1 %small, i32 1, i32 2
  call void (...) @use(i1 %smaller, i1 %wider, i32 %pick)
  br label %done
done:
  ret void
}

; has: @use(i8 %b, i8 %b, i8 %b, i8 %b, i8 %n, float %f, float %f, float %f, i1 true)
define void @taken_back(i8 %b, i8 noundef %n, float %f) {
  %wide = zext i8 %b to i32
  %narrow = trunc i32 %wide to i8
  %first = insertvalue { i8, i8 } poison, i8 %b, 0
  %second = insertvalue { i8, i8 } %first, i8 7, 1
  %member = extractvalue { i8, i8 } %second, 0
  %vector = insertelement <2 x i8> poison, i8 %b, i32 1
  %lane = extractelement <2 x i8> %vector, i32 1
  %most = call i8 @llvm.smax(i8 %b, i8 %b)
  %frozen = freeze i8 %n
  %negated = fneg float %f
  %twice = fneg float %negated
  %once = fmul float %f, 1.0
  %plus = fadd float %f, -0.0
  %itself = fcmp ueq float %f, %f
  call void (...) @use(i8 %narrow, i8 %member, i8 %lane, i8 %most, i8 %frozen, float %twice, float %once, float %plus, i1 %itself)
  ret void
}

; Each of these looks like a law, and is none.
; says: instsimplify.nothing
define void @false_friends(i8 %x, i1 %c, float %f) {
  %zero = fadd float %f, 0.0
  %equal = fcmp oeq float %f, %f
  %up = shl i8 %x, 1
  %down = lshr i8 %up, 1
  %product = mul i8 %x, 3
  %quotient = udiv i8 %product, 3
  %frozen = freeze i8 %x
  %maybe_poison = select i1 %c, i8 %x, i8 undef
  call void (...) @use(float %zero, i1 %equal, i8 %down, i8 %quotient, i8 %frozen, i8 %maybe_poison)
  ret void
}
