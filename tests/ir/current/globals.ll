source_filename = "globals.c"
target datalayout = "e-p1:32:32-i64:64-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

module asm "first"
module asm "second"

%0 = type { i8 }
%hidden = type opaque
%pair = type { i32, %"odd name" }
%"odd name" = type <{ i8, [2 x %0] }>

$shared = comdat any

$own = comdat nodeduplicate

@0 = private unnamed_addr constant [6 x i8] c"a\22\\\FF\0A\00", align 1
@own = linkonce_odr dso_local global i32 -7, section "s", partition "p", code_model "large", comdat, align 8, !note !0 #0
@weak = extern_weak hidden global %hidden
@imported = external dllimport global i8
@tls = internal thread_local(initialexec) local_unnamed_addr addrspace(1) externally_initialized global i1 true
@tls2 = common thread_local global i64 0, no_sanitize_address, sanitize_address_dyninit
@"\01raw name" = weak_odr protected global %pair { i32 1, %"odd name" <{ i8 2, [2 x %0] [%0 undef, %0 { i8 3 }] }> }, comdat($shared)
@wide = global { i65, i128, i200, i200 } { i65 -1, i128 -170141183460469231731687303715884105728, i200 -100000000000000000000000000000000000000001, i200 803469022129495137770981046170581301261101496891396417650687 }
@floats = global { half, bfloat, float, float, float, double, double, double } { half 0xH7E01, bfloat 0xR3F80, float -0.000000e+00, float 0x7FF4000020000000, float 0x36A0000000000000, double 0x10000000000000, double 1.234560e+300, double 0x7FF0000000000000 }
@long = global { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM40000000000000003C00000000000000 }
@vectors = global { <2 x i8>, <4 x float>, <2 x ptr>, <2 x i1> } { <2 x i8> <i8 1, i8 poison>, <4 x float> splat (float 2.500000e+00), <2 x ptr> <ptr @own, ptr @own>, <2 x i1> zeroinitializer }
@inner = global ptr getelementptr inbounds nuw inrange(-4, 8) (%pair, ptr @"\01raw name", i64 0, i32 1)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr dso_local_equivalent @f to i64), i64 ptrtoint (ptr @distance to i64)) to i32)
@casts = appending global [3 x ptr] [ptr addrspacecast (ptr addrspace(1) @tls to ptr), ptr inttoptr (i64 4096 to ptr), ptr no_cfi @f]
@address = global i64 ptrtoaddr (ptr @own to i64)
@signed = global [2 x ptr] [ptr ptrauth (ptr @f, i32 1), ptr ptrauth (ptr @f, i32 2, i64 0, ptr @signed)]

@alias = weak hidden unnamed_addr alias i32, ptr @own, partition "p"
@offset = alias i8, getelementptr (i8, ptr @own, i64 1)

@picked = ifunc void (), ptr @resolver

; Function Attrs: noinline nounwind optnone alignstack(16) uwtable
define internal fastcc noundef ptr @resolver() unnamed_addr #1 section "t" comdat($shared) align 16 gc "shadow-stack" prefix i32 1 prologue i8 -112 !note !0 {
  ret ptr @f
}

declare !note !0 extern_weak cc11 void @f()

declare riscv_vls_cc(256) void @1(target("spirv.Image", void, 1, 2), <vscale x 2 x i64>, ...) addrspace(2)

declare zeroext range(i8 -3, 5) i8 @params(ptr dead_on_unwind noalias writable byref(%pair) align 8, ptr byval(i64), ptr captures(address_is_null, ret: address, provenance) dereferenceable_or_null(16) initializes((0, 4), (8, 12)), float nofpclass(nan pinf nzero), i32 inreg signext "key"="value", ptr captures(ret: address) alignstack(8))

; Function Attrs: allockind("alloc,zeroed") allocsize(0,1) memory(read, argmem: none, errnomem: write) uwtable(sync) vscale_range(1,16)
declare noalias ptr @allocate(i64 allocalign, i64) #2

attributes #0 = { "bss-section"="b" }
attributes #1 = { noinline nounwind optnone alignstack=16 uwtable "flag" "target-cpu"="x86-64" }
attributes #2 = { allockind("alloc,zeroed") allocsize(0,1) memory(read, argmem: none, errnomem: write) uwtable(sync) vscale_range(1,16) }

!named = !{!0, !1}
!\31odd\20name = !{}

!0 = !{!"text\00", i32 1, null, ptr @own, !1, %pair zeroinitializer}
!1 = distinct !{!1, !2}
!2 = !{}
