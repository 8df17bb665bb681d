; title: A load that is invariant on one path
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, alias analysis, MemorySSA
; pipeline: loop-mssa(simple-loop-unswitch<nontrivial>)
; watch: The loop changes the value at %fuel, but only while it is not zero. If it is zero at the start it
;   stays zero, so that case gets a loop of its own without the branch.
; try: Make the load volatile. It may then give another value each time, and the loop stays.
; expect: +loop.us:
; try-edit: load i32 => load volatile i32
; try-expect: -loop.us:

; do {
;   if (*fuel != 0) burn(fuel);
; } while (++i < n);

define void @fly(i32 %n, ptr %fuel) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %left = load i32, ptr %fuel
  %some = icmp ne i32 %left, 0
  br i1 %some, label %then, label %latch

then:
  call void @burn(ptr %fuel)
  br label %latch

latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

declare void @burn(ptr)
