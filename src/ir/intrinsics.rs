//! The intrinsic table.

/// The intrinsics that some pass treats specially. Their effects, like all others', are attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    Assume,
    Expect,
    FakeUse,
    Guard,
    Deoptimize,
    WidenableCondition,
    InvariantStart,
    InvariantEnd,
    LifetimeStart,
    LifetimeEnd,
    NoAliasScopeDecl,
    SideEffect,
    PseudoProbe,
    MemCpy,
    MemMove,
    MemSet,
    /// Any other function whose name starts with `llvm.`.
    Other,
}
