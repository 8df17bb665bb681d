; RUN: opt -passes=hotcoldsplit %s

declare void @complain() cold
declare void @log(i32, i32, i32)
declare void @leave() noreturn
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)

; says: hotcoldsplit.cold-block hotcoldsplit.grow hotcoldsplit.split hotcoldsplit.mark-part
; has: call void @a_cold_call.cold.1(i32 %x) { noinline }
; lacks: @log
define void @a_cold_call(i1 %c, i32 %x) section "mine" {
entry:
  br i1 %c, label %before, label %done
before:
  call void @log(i32 %x, i32 1, i32 2)
  br label %cold
cold:
  call void @complain()
  br label %after
after:
  call void @log(i32 3, i32 4, i32 5)
  br label %done
done:
  ret void
}

; 1 in 100 is cold, and 1 in 99 is not.
; has: call void @by_weights.cold.1()
; has: @log(i32 4, i32 5, i32 6)
define void @by_weights(i1 %c, i1 %d) {
entry:
  br i1 %c, label %rare, label %next, !prof !0
rare:
  call void @log(i32 1, i32 2, i32 3)
  br label %next
next:
  br i1 %d, label %not_so_rare, label %done, !prof !1
not_so_rare:
  call void @log(i32 4, i32 5, i32 6)
  br label %done
done:
  ret void
}

; Neither way to the cold block dominates the other, so there are three pieces.
; says: hotcoldsplit.too-small
; has: @in_pieces.cold.2
define void @in_pieces(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %one
                               i32 2, label %two ]
one:
  call void @log(i32 1, i32 1, i32 1)
  br label %cold
two:
  call void @log(i32 2, i32 2, i32 2)
  br label %cold
cold:
  call void @complain()
  br label %done
done:
  ret void
}

; The second cold block grows backwards into the region of the first.
; says: hotcoldsplit.overlap
define void @overlapping(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %first
                               i32 2, label %second ]
first:
  call void @complain()
  call void @log(i32 1, i32 1, i32 1)
  br label %second
second:
  call void @log(i32 2, i32 2, i32 2)
  unreachable
done:
  ret void
}

; says: hotcoldsplit.too-many-parameters
define void @needy(i1 %c, i32 %a, i32 %b, i32 %d, i32 %e, i32 %f) {
entry:
  br i1 %c, label %cold, label %done
cold:
  call void @log(i32 %a, i32 %b, i32 %d) cold
  call void @log(i32 %e, i32 %f, i32 0)
  br label %done
done:
  ret void
}

; The pad stays, and what follows it goes.
; says: hotcoldsplit.anchored hotcoldsplit.split
; has: landingpad
; lacks: i32 7
define void @a_handler() personality ptr @personality {
entry:
  invoke void @log(i32 0, i32 0, i32 0) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %report
report:
  call void @log(i32 7, i32 8, i32 9)
  br label %done
done:
  ret void
}

; says: hotcoldsplit.all-cold hotcoldsplit.mark-whole
; has: { cold minsize }
define void @always_complains() {
entry:
  br label %cold
cold:
  call void @complain()
  ret void
}

; says: hotcoldsplit.all-cold
; has: { cold minsize }
define coldcc void @by_convention() {
  ret void
}

; says: hotcoldsplit.nothing-cold
define void @a_usual_way_out(i1 %c) {
entry:
  br i1 %c, label %out, label %done
out:
  call void @log(i32 1, i32 2, i32 3)
  call void @leave()
  unreachable
done:
  ret void
}

; says: hotcoldsplit.inlining-is-fixed
define void @in_one_piece() noinline {
  unreachable
}

; says: hotcoldsplit.noreturn
define void @a_trampoline() noreturn {
  unreachable
}

; says: hotcoldsplit.sanitized
define void @watched() sanitize_address {
  unreachable
}

; says: hotcoldsplit.funclets
define void @on_windows() personality ptr @__CxxFrameHandler3 {
  unreachable
}

!0 = !{!"branch_weights", i32 1, i32 99}
!1 = !{!"branch_weights", i32 1, i32 98}
