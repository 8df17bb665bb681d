; RUN: stepopt -passes=simplifycfg<hoist-common-insts;sink-common-insts> %s

declare void @work(i32)

; The second test may be poison where the first has failed.
; says: simplifycfg.merge-conditions
; has: select i1 %first, i1 %second, i1 false
define void @both(i32 %x, i32 %y) {
entry:
  %first = icmp sgt i32 %x, 0
  br i1 %first, label %test, label %done
test:
  %second = icmp sgt i32 %y, 0
  br i1 %second, label %then, label %done
then:
  call void @work(i32 0)
  br label %done
done:
  ret void
}

; lacks: or.cond
define void @may_trap(i32 %x, i32 %y) {
entry:
  %first = icmp ne i32 %x, 0
  br i1 %first, label %test, label %done
test:
  %quotient = udiv i32 %y, %x
  %second = icmp ugt i32 %quotient, 1
  br i1 %second, label %then, label %done
then:
  call void @work(i32 0)
  br label %done
done:
  ret void
}

; says: simplifycfg.hoist-common simplifycfg.sink-common
; has: select i1 %c, i32 2, i32 3
; lacks: br
define void @alike(i1 %c, ptr %p) {
entry:
  br i1 %c, label %a, label %b
a:
  call void @work(i32 1)
  store i32 2, ptr %p
  br label %join
b:
  call void @work(i32 1)
  store i32 3, ptr %p
  br label %join
join:
  ret void
}

; says: simplifycfg.avoid-unreachable
; lacks: never
; lacks: switch
define void @dead_end(i32 %x) {
entry:
  switch i32 %x, label %never [ i32 0, label %a
                                i32 1, label %b ]
a:
  call void @work(i32 1)
  ret void
b:
  ret void
never:
  unreachable
}
