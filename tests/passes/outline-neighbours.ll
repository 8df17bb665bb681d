; RUN: stepopt -passes=iroutliner -ir-outlining-no-cost %s
; Outlining %top and %bottom makes them one block. Then the loop's test is entered from its own exit, and its twin
; in @twin is not.

; says: outline.taken outline.disturbed
define void @both(ptr %p, i8 %n) {
entry:
  switch i8 %n, label %top []
top:
  store i16 1, ptr %p
  store i32 2, ptr %p
  br label %bottom
bottom:
  store i64 3, ptr %p
  switch i8 %n, label %test []
test:
  %x = phi i8 [ %n, %bottom ]
  %again = icmp eq i8 %x, 0
  br i1 %again, label %top, label %done
done:
  ret void
}

define void @stores(ptr %p) {
top:
  store i16 1, ptr %p
  store i32 2, ptr %p
  br label %bottom
bottom:
  store i64 3, ptr %p
  ret void
}

define void @twin(i8 %n) {
entry:
  switch i8 %n, label %top []
top:
  switch i8 %n, label %bottom []
bottom:
  switch i8 %n, label %test []
test:
  %x = phi i8 [ %n, %bottom ]
  %again = icmp eq i8 %x, 0
  br i1 %again, label %top, label %done
done:
  ret void
}
