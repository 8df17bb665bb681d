; title: An early return
; topic: Partial inlining
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: partial-inliner
; watch: @log does nothing unless it is asked to be loud. Its cheap guard moves into the caller, and the
;   costly rest becomes a function of its own.
; try: Mark @log `noinline`, and read why nothing happens.
; expect: +call void @log.1.body | -call void @log(
; try-edit: i32 %x) { => i32 %x) noinline {
; try-expect: +partial.noinline

; void log(bool loud, int x) {
;   if (!loud) return;
;   open(); show(x); close();
; }

define void @work(i1 %v, i32 %n) {
entry:
  call void @log(i1 %v, i32 %n)
  ret void
}

define void @log(i1 %loud, i32 %x) {
entry:
  br i1 %loud, label %body, label %done

body:
  call void @open()
  call void @show(i32 %x)
  call void @close()
  br label %done

done:
  ret void
}

declare void @open()
declare void @show(i32)
declare void @close()
