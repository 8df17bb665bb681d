; title: Three ways to be left alone
; topic: Partial inlining
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: partial-inliner
; watch: LLVM passes over these functions without a word. Read each reason.
; try: Delete `noinline` and the store, and two of the three are split.
; expect: +partial.noinline | +partial.address-taken | -partial.split
; try-edit: noinline { => {
; try-edit: store ptr @taken, ptr @hook =>
; try-expect: -call void @marked( | -call void @taken(

; // marked and taken:
; if (on) { tick(); tock(); }
; // both:
; if (on) { tick(); tock(); }
; else tock();

@hook = global ptr null

define void @work(i1 %b) {
entry:
  call void @marked(i1 %b)
  store ptr @taken, ptr @hook
  call void @taken(i1 %b)
  call void @both(i1 %b)
  ret void
}

define void @marked(i1 %on) noinline {
entry:
  br i1 %on, label %body, label %done
body:
  call void @tick()
  call void @tock()
  br label %done
done:
  ret void
}

define void @taken(i1 %on) {
entry:
  br i1 %on, label %body, label %done
body:
  call void @tick()
  call void @tock()
  br label %done
done:
  ret void
}

define void @both(i1 %on) {
entry:
  br i1 %on, label %body, label %other
body:
  call void @tick()
  call void @tock()
  br label %done
other:
  call void @tock()
  br label %done
done:
  ret void
}

declare void @tick()
declare void @tock()
