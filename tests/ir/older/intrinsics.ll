; Intrinsics under older names and signatures, and some without a declaration.
declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture)
declare void @llvm.memcpy.p0i8.p0i8.i32(i8*, i8*, i32, i32, i1)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)
declare void @llvm.memmove.p0i8.p1i8.i64(i8*, i8 addrspace(1)*, i64, i1)
declare void @llvm.va_start(i8*)
declare i8* @llvm.stacksave()
declare i32 @llvm.cttz.i32(i32)
declare i64 @llvm.objectsize.i64(i8*, i1)
declare void @llvm.var.annotation(ptr, ptr, ptr, i32)
declare void @llvm.coro.end(ptr, i1)
declare i32 @llvm.experimental.vector.reduce.add.i32.v2i32(<2 x i32>)
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.scatter.v2i32.v2p0(<2 x i32>, <2 x ptr>, i32, <2 x i1>)
declare void @llvm.assume(i1) cold
declare i32 @llvm.eh.typeid.for(i8*)

define void @calls(i8* %p, i8 addrspace(1)* %far, <2 x i1> %mask, <2 x ptr> %places, ...) {
  %slot = alloca [4 x i32]
  %bytes = bitcast [4 x i32]* %slot to i8*
  tail call void @llvm.lifetime.start.p0i8(i64 16, i8* nonnull %bytes) nounwind, !note !0
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %p)
  tail call void @llvm.memcpy.p0i8.p0i8.i32(i8* nonnull %bytes, i8* %p, i32 16, i32 4, i1 false) nounwind, !note !0
  call void @llvm.memset.p0i8.i64(i8* %p, i8 0, i64 8, i32 0, i1 true)
  tail call void @llvm.memmove.p0i8.p1i8.i64(i8* align 2 %p, i8 addrspace(1)* %far, i64 2, i1 false) nounwind, !note !0
  call void @llvm.va_start(i8* %p)
  %stack = call i8* @llvm.stacksave()
  %zeros = tail call i32 @llvm.cttz.i32(i32 8) nounwind, !note !0
  %size = call i64 @llvm.objectsize.i64(i8* %p, i1 true)
  call void @llvm.var.annotation(ptr %p, ptr null, ptr null, i32 1)
  call void @llvm.coro.end(ptr %p, i1 false)
  %loaded = tail call <2 x i32> @llvm.masked.load.v2i32.p0(ptr nonnull %p, i32 8, <2 x i1> %mask, <2 x i32> poison), !note !0
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %loaded, <2 x ptr> %places, i32 4, <2 x i1> %mask)
  %sum = call i32 @llvm.experimental.vector.reduce.add.i32.v2i32(<2 x i32> %loaded)
  %wide = call i64 @llvm.umax(i64 %size, i64 1)
  %narrow = call i32 @llvm.umax(i32 %sum, i32 1)
  %order = call i2 @llvm.scmp.i2.i32(i32 %sum, i32 %zeros)
  %both = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 1, i8 2)
  call void @llvm.lifetime.end.p0(i64 16, ptr %slot)
  ret void
}

!0 = !{}
