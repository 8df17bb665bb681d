//! The intrinsics that passes tell apart. `intrinsic_table.rs` knows the signatures and attributes of all.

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
    VaStart,
    VaEnd,
    VaCopy,
    StackSave,
    StackRestore,
    EhTypeIdFor,
    /// Any other function whose name starts with `llvm.`.
    Other,
}

impl Intrinsic {
    pub(super) fn of(stem: &str) -> Self {
        match stem {
            "assume" => Self::Assume,
            "expect" | "expect.with.probability" => Self::Expect,
            "fake.use" => Self::FakeUse,
            "experimental.guard" => Self::Guard,
            "experimental.deoptimize" => Self::Deoptimize,
            "experimental.widenable.condition" => Self::WidenableCondition,
            "invariant.start" => Self::InvariantStart,
            "invariant.end" => Self::InvariantEnd,
            "lifetime.start" => Self::LifetimeStart,
            "lifetime.end" => Self::LifetimeEnd,
            "experimental.noalias.scope.decl" => Self::NoAliasScopeDecl,
            "sideeffect" => Self::SideEffect,
            "pseudoprobe" => Self::PseudoProbe,
            "memcpy" | "memcpy.inline" => Self::MemCpy,
            "memmove" => Self::MemMove,
            "memset" | "memset.inline" => Self::MemSet,
            "va_start" => Self::VaStart,
            "va_end" => Self::VaEnd,
            "va_copy" => Self::VaCopy,
            "stacksave" => Self::StackSave,
            "stackrestore" => Self::StackRestore,
            "eh.typeid.for" => Self::EhTypeIdFor,
            _ => Self::Other,
        }
    }
}
