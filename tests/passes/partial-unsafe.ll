; RUN: stepopt -passes=partial-inliner -skip-partial-inlining-cost-analysis %s
; Ignoring costs does not make these safe. LLVM 22 inlines them all the same.

target triple = "x86_64-pc-linux-gnu"

declare void @work()

; says: partial.interposable
define weak dso_local void @weak(i1 %c) {
entry:
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %done
done:
  ret void
}

; With the module's flag, the loader may replace whatever is not dso_local.
; says: partial.interposable
define void @preemptible(i1 %c) {
entry:
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %done
done:
  ret void
}

; says: partial.coroutine
define dso_local void @coroutine(i1 %c) presplitcoroutine {
entry:
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %done
done:
  ret void
}

define dso_local void @flushes(float %x) "denormal-fp-math"="preserve-sign" {
entry:
  %c = fcmp oeq float %x, 0.0
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %done
done:
  ret void
}

define dso_local void @needs_avx(i1 %c) "target-features"="+avx2" {
entry:
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %done
done:
  ret void
}

define dso_local void @reads_null(ptr %p) null_pointer_is_valid {
entry:
  %c = load i1, ptr %p
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %done
done:
  ret void
}

; says: partial.never-inlined
; has: call void @weak(i1 %c) call void @preemptible(i1 %c) call void @coroutine(i1 %c)
; has: call void @flushes(float %x) call void @needs_avx(i1 %c)
; has: null_pointer_is_valid
define dso_local void @caller(i1 %c, float %x) "no-nans-fp-math"="true" {
  call void @weak(i1 %c)
  call void @preemptible(i1 %c)
  call void @coroutine(i1 %c)
  call void @flushes(float %x)
  call void @needs_avx(i1 %c)
  call void @reads_null(ptr null)
  ret void
}

define dso_local void @heeds_nans(float %x) {
entry:
  %c = fcmp uno float %x, 0.0
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %done
done:
  ret void
}

; has: fcmp uno
; lacks: no-nans-fp-math
define dso_local void @ignores_nans(float %x) "no-nans-fp-math"="true" {
  call void @heeds_nans(float %x)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
