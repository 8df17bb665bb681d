; Typed pointers, missing alignments, gaps in the numbering, and constants that have a simpler form.
target triple = "x86_64-unknown-linux-gnu"

%int = type i32
%node = type { %int, %node* }
%unused = type { i8 }
%7 = type { i16 }
$unused = comdat any

@4 = dso_preemptable default global %7 { i16 0 }
@local = internal dso_local global [2 x i8] [i8 72, i8 105]
@empty = global [0 x i32] []
@same = global <2 x i16> <i16 u0xFFFF, i16 65535>
@signed = global i32 s0x7F
@first = global i8* getelementptr ([2 x i8], [2 x i8]* @local, i32 0, i32 0)
@cast = global i32* bitcast ([2 x i8]* @local to i32*)
@folded = global { i8, i64, float, i64 } { i8 trunc (i32 add (i32 255, i32 2) to i8), i64 ptrtoint (i8* null to i64), float bitcast (i32 1065353216 to float), i64 xor (i64 ptrtoint (%7* @4 to i64), i64 0) }
@decimal = global { half, bfloat, double, double } { half -1.5, bfloat 2., double +1.0e-1, double 123456789.0 }
@far = global i8 addrspace(1)* null

declare void @reads(i8* nocapture readonly %named) argmemonly readonly
declare ccc void @pure(void (i32)*) #1 #2 align 8
declare cc8 void @keeps() #9

/* Unnamed results are numbered
   as they come. */
define i64 @numbers(%node*, i32 %5) {
  %slot = alloca { i8, i128 }
  load i64, i64* %slot, !tbaa !0
  %20 = cmpxchg i64* %slot, i64 0, i64 %7 seq_cst seq_cst
  store x86_fp80 0xK00000000000000000000, x86_fp80* %slot, !tbaa !2
  %mask = shufflevector <2 x i8> undef, <2 x i8> undef, <2 x i32> <i32 undef, i32 1>
  %flags = fadd afn arcp contract nsz ninf nnan reassoc float 1.0, 2.0
  %lanes = add nsw nuw <vscale x 2 x i8> zeroinitializer, shufflevector (<vscale x 2 x i8> insertelement (<vscale x 2 x i8> poison, i8 3, i64 0), <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer)
  call void (i8*) @reads(i8* %slot) readnone
  br label %30, !first !3, !second !4, !loop !7
30:
  ret i64 %7
  ret i64 %7
  uselistorder i64 %7, { 2, 0, 1 }
}

attributes #1 = { nounwind inaccessiblememonly uwtable(async) }
attributes #2 = { "b" "a"="1" cold }

!llvm.module.flags = !{!8}
!0 = !{!"long", !1}
!1 = !{!"root"}
!2 = !{!"constant", !1, i64 1}
!3 = !{!5}
!4 = !{!6}
!5 = !{i32 1}
!6 = !{i32 1}
!7 = !{!7}
!8 = !{i32 1, !"PIC Level", i32 2}

^0 = module: (path: "old.o", hash: (0, 0, 0, 0, 0))
^1 = blockcount: 0
