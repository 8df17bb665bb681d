; title: From a hint to branch weights
; topic: Cold code
; keywords: static branch prediction, branch probability, __builtin_expect, likely, unlikely
; pipeline: lower-expect
; watch: The hint says that the whole condition is usually true. That puts weights on its branch, and also on
;   the earlier one in %entry, whose false edge could only bring the phi an unexpected false.
; try: Expect 0 in place of 1, and the weights trade places.
; expect: +branch_weights | +i32 2000, i32 1} | -call i64 @llvm.expect
; try-edit: %wide, i64 1) => %wide, i64 0)
; try-expect: +i32 1, i32 2000}

; if (__builtin_expect(p && n > 0, 1))
;   work(p);

define void @maybe_work(ptr %p, i32 %n) {
entry:
  %given = icmp ne ptr %p, null
  br i1 %given, label %second, label %join

second:
  %any = icmp sgt i32 %n, 0
  br label %join

join:
  %both = phi i1 [ false, %entry ], [ %any, %second ]
  %wide = zext i1 %both to i64
  %hint = call i64 @llvm.expect.i64(i64 %wide, i64 1)
  %go = icmp ne i64 %hint, 0
  br i1 %go, label %then, label %done

then:
  call void @work(ptr %p)
  br label %done

done:
  ret void
}

declare void @work(ptr)
declare i64 @llvm.expect.i64(i64, i64)
