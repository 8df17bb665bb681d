; RUN: opt -passes=iroutliner %s
; Each pair of functions works on a type of its own, so that it matches no other.

@target = global ptr blockaddress(@addressed, %named)
declare void @take(i23)
declare i24 @jump_back(i24) returns_twice

; says: outline.smaller
define void @long(i10 %x, ptr %p, i1 %c) {
  %v1 = load volatile i10, ptr %p, align 1
  %v2 = load volatile i10, ptr %p, align 1
  store volatile i10 3, ptr %p
  %v4 = load volatile i10, ptr %p, align 2
  %v5 = load volatile i10, ptr %p, align 2
  store volatile i10 6, ptr %p
  %v7 = load volatile i10, ptr %p, align 4
  %v8 = load volatile i10, ptr %p, align 4
  store volatile i10 9, ptr %p
  %v10 = load volatile i10, ptr %p, align 8
  %v11 = load volatile i10, ptr %p, align 8
  store volatile i10 12, ptr %p
  ret void
}

define void @long_too(i10 %x, ptr %p, i1 %c) {
  %v1 = load volatile i10, ptr %p, align 1
  %v2 = load volatile i10, ptr %p, align 1
  store volatile i10 3, ptr %p
  %v4 = load volatile i10, ptr %p, align 2
  %v5 = load volatile i10, ptr %p, align 2
  store volatile i10 6, ptr %p
  %v7 = load volatile i10, ptr %p, align 4
  %v8 = load volatile i10, ptr %p, align 4
  store volatile i10 9, ptr %p
  %v10 = load volatile i10, ptr %p, align 8
  %v11 = load volatile i10, ptr %p, align 8
  store volatile i10 12, ptr %p
  ret void
}

; says: outline.no-smaller
define void @short(i11 %x, ptr %p, i1 %c) {
  %y = add i11 %x, 1
  store i11 %y, ptr %p
  ret void
}

define void @short_too(i11 %x, ptr %p, i1 %c) {
  %y = add i11 %x, 1
  store i11 %y, ptr %p
  ret void
}

; says: outline.optnone
define void @unoptimized(i12 %x, ptr %p, i1 %c) noinline optnone {
  %y = add i12 %x, 1
  store i12 %y, ptr %p
  ret void
}

define void @unoptimized_too(i12 %x, ptr %p, i1 %c) {
  %y = add i12 %x, 1
  store i12 %y, ptr %p
  ret void
}

; says: outline.nooutline
define void @unwilling(i13 %x, ptr %p, i1 %c) "nooutline" {
  %y = add i13 %x, 1
  store i13 %y, ptr %p
  ret void
}

define void @unwilling_too(i13 %x, ptr %p, i1 %c) {
  %y = add i13 %x, 1
  store i13 %y, ptr %p
  ret void
}

; says: outline.linkonce-odr
define linkonce_odr void @shared(i14 %x, ptr %p, i1 %c) {
  %y = add i14 %x, 1
  store i14 %y, ptr %p
  ret void
}

define void @shared_too(i14 %x, ptr %p, i1 %c) {
  %y = add i14 %x, 1
  store i14 %y, ptr %p
  ret void
}

; says: outline.address-taken
define void @addressed(i15 %x, ptr %p, i1 %c) {
  switch i15 %x, label %named []
named:
  %y = add i15 %x, 1
  store i15 %y, ptr %p
  ret void
}

define void @addressed_too(i15 %x, ptr %p, i1 %c) {
  switch i15 %x, label %named []
named:
  %y = add i15 %x, 1
  store i15 %y, ptr %p
  ret void
}

; says: outline.freeze
define void @frozen(i17 %x, ptr %p, i1 %c) {
  %y = freeze i17 %x
  store i17 %y, ptr %p
  ret void
}

define void @frozen_too(i17 %x, ptr %p, i1 %c) {
  %y = freeze i17 %x
  store i17 %y, ptr %p
  ret void
}

; says: outline.unextractable
define void @jumping(i24 %x, ptr %p, i1 %c) {
  %y = call i24 @jump_back(i24 %x)
  store i24 %y, ptr %p
  ret void
}

define void @jumping_too(i24 %x, ptr %p, i1 %c) {
  %y = call i24 @jump_back(i24 %x)
  store i24 %y, ptr %p
  ret void
}

; says: outline.call-and-branch
define void @only_a_call(i23 %x, ptr %p, i1 %c) {
  call void @take(i23 %x)
  br label %next
next:
  ret void
}

define void @only_a_call_too(i23 %x, ptr %p, i1 %c) {
  call void @take(i23 %x)
  br label %next
next:
  ret void
}

; The region would hold the phi, but not the branches that feed it.
; says: outline.leading-phi
define void @merging(i18 %x, ptr %p, i1 %c) {
entry:
  switch i18 %x, label %join [ i18 0, label %other ]
other:
  switch i18 %x, label %join []
join:
  %y = phi i18 [ 1, %entry ], [ 2, %other ]
  store i18 %y, ptr %p
  ret void
}

define void @merging_too(i18 %x, ptr %p, i1 %c) {
entry:
  switch i18 %x, label %join [ i18 0, label %other ]
other:
  switch i18 %x, label %join []
join:
  %y = phi i18 [ 1, %entry ], [ 2, %other ]
  store i18 %y, ptr %p
  ret void
}

; says: outline.second-entry
define void @entered(i19 %x, ptr %p, i1 %c) {
entry:
  switch i19 %x, label %first [ i19 0, label %second ]
first:
  store i19 1, ptr %p
  br label %second
second:
  %y = load i19, ptr %p
  ret void
}

define void @entered_too(i19 %x, ptr %p, i1 %c) {
entry:
  switch i19 %x, label %first [ i19 0, label %second ]
first:
  store i19 1, ptr %p
  br label %second
second:
  %y = load i19, ptr %p
  ret void
}

; says: outline.private-slot
define void @private(i20 %x, ptr %p, i1 %c) {
  %slot = alloca i20
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i20 %x, ptr %slot
  %y = load i20, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}

define void @private_too(i20 %x, ptr %p, i1 %c) {
  %slot = alloca i20
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i20 %x, ptr %slot
  %y = load i20, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}

; says: outline.foreign-phi-value
define void @feeding(i21 %x, ptr %p, i1 %c) {
entry:
  %t = trunc i21 %x to i1
  br i1 %t, label %join, label %join
barrier:
  unreachable
join:
  %y = phi i21 [ 5, %entry ], [ 5, %entry ]
  ret void
}

define void @feeding_too(i21 %x, ptr %p, i1 %c) {
entry:
  %t = trunc i21 %x to i1
  br i1 %t, label %join, label %join
barrier:
  unreachable
join:
  %y = phi i21 [ 5, %entry ], [ 5, %entry ]
  ret void
}

; says: outline.some-phis
define void @second_phi(i22 %x, ptr %p) {
entry:
  switch i22 %x, label %next []
next:
  %other = phi ptr [ %p, %entry ]
  %y = phi i22 [ %x, %entry ]
  store i22 %y, ptr %p
  ret void
}

define void @only_phi(i22 %x, ptr %p) {
entry:
  switch i22 %x, label %next []
next:
  %y = phi i22 [ %x, %entry ]
  store i22 %y, ptr %p
  ret void
}

; says: outline.overlap
define void @overlapping(ptr %p) {
  store i25 0, ptr %p
  store i25 0, ptr %p
  store i25 0, ptr %p
  ret void
}

define void @plain_target(i26 %x, ptr %p) {
  %y = add i26 %x, 1
  store i26 %y, ptr %p
  ret void
}

; says: outline.other-target
define void @wider_target(i26 %x, ptr %p) "target-features"="+avx2" {
  %y = add i26 %x, 1
  store i26 %y, ptr %p
  ret void
}
