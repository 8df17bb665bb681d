//! The words that say what an instruction does: opcodes, predicates and orderings.

use super::keywords::{Keyword, keywords};
use super::sign_extend;

keywords! {
    /// What an instruction does. Its operands stand in the order of the text, except where a note gives
    /// another.
    pub enum Opcode {
        Ret = "ret",
        /// The operands are `[target]` or `[condition, if true, if false]`.
        Br = "br",
        /// The operands are `[condition, default, value, target, value, target, …]`.
        Switch = "switch",
        IndirectBr = "indirectbr",
        /// The operands are `[arguments…, bundle operands…, normal, unwind, callee]`.
        Invoke = "invoke",
        /// The operands are `[arguments…, bundle operands…, default, indirect targets…, callee]`.
        CallBr = "callbr",
        Resume = "resume",
        /// The operands are `[parent, unwind target unless it is the caller, handlers…]`.
        CatchSwitch = "catchswitch",
        CatchRet = "catchret",
        CleanupRet = "cleanupret",
        Unreachable = "unreachable",

        Add = "add",
        Sub = "sub",
        Mul = "mul",
        UDiv = "udiv",
        SDiv = "sdiv",
        URem = "urem",
        SRem = "srem",
        Shl = "shl",
        LShr = "lshr",
        AShr = "ashr",
        And = "and",
        Or = "or",
        Xor = "xor",
        FAdd = "fadd",
        FSub = "fsub",
        FMul = "fmul",
        FDiv = "fdiv",
        FRem = "frem",

        Trunc = "trunc",
        ZExt = "zext",
        SExt = "sext",
        FpTrunc = "fptrunc",
        FpExt = "fpext",
        FpToUi = "fptoui",
        FpToSi = "fptosi",
        UiToFp = "uitofp",
        SiToFp = "sitofp",
        PtrToInt = "ptrtoint",
        PtrToAddr = "ptrtoaddr",
        IntToPtr = "inttoptr",
        BitCast = "bitcast",
        AddrSpaceCast = "addrspacecast",

        /// The operand is `[count]`, which is `i32 1` where the text gives none.
        Alloca = "alloca",
        Load = "load",
        Store = "store",
        Fence = "fence",
        CmpXchg = "cmpxchg",
        AtomicRmw = "atomicrmw",
        GetElementPtr = "getelementptr",

        FNeg = "fneg",
        ICmp = "icmp",
        FCmp = "fcmp",
        /// The operands are `[value, block, value, block, …]`.
        Phi = "phi",
        Select = "select",
        Freeze = "freeze",
        /// The operands are `[arguments…, bundle operands…, callee]`.
        Call = "call",
        VaArg = "va_arg",
        ExtractElement = "extractelement",
        InsertElement = "insertelement",
        ShuffleVector = "shufflevector",
        ExtractValue = "extractvalue",
        InsertValue = "insertvalue",
        /// The operands are the clauses. A filter has an array type, a catch has not.
        LandingPad = "landingpad",
        CatchPad = "catchpad",
        CleanupPad = "cleanuppad",

        /// Debug records are stored among the instructions, so that they are cloned, remapped and
        /// journalled like them, but `insts` and `users` leave them out. The operands are the
        /// location's values, then an assignment's address. The `!DILocation` is the `!dbg` attachment.
        DbgValue = "#dbg_value",
        DbgDeclare = "#dbg_declare",
        DbgDeclareValue = "#dbg_declare_value",
        DbgAssign = "#dbg_assign",
        DbgLabel = "#dbg_label",
    }
}

impl Opcode {
    pub fn is_terminator(self) -> bool {
        self <= Self::Unreachable
    }

    pub fn is_binary(self) -> bool {
        (Self::Add..=Self::FRem).contains(&self)
    }

    /// Gives C's operator for a binary operation. An unsigned one has a `u` after it.
    pub fn symbol(self) -> Option<&'static str> {
        Some(match self {
            Self::Add | Self::FAdd => "+",
            Self::Sub | Self::FSub => "-",
            Self::Mul | Self::FMul => "*",
            Self::SDiv | Self::FDiv => "/",
            Self::UDiv => "/u",
            Self::SRem | Self::FRem => "%",
            Self::URem => "%u",
            Self::Shl => "<<",
            Self::AShr => ">>",
            Self::LShr => ">>u",
            Self::And => "&",
            Self::Or => "|",
            Self::Xor => "^",
            _ => return None,
        })
    }

    /// Floating point is left out: which NaN comes out may depend on the order.
    pub fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor)
    }

    pub fn is_cast(self) -> bool {
        (Self::Trunc..=Self::AddrSpaceCast).contains(&self)
    }

    pub fn is_call(self) -> bool {
        matches!(self, Self::Call | Self::Invoke | Self::CallBr)
    }

    /// Returns whether this starts a block that only unwinding can enter.
    pub fn is_exception_pad(self) -> bool {
        matches!(self, Self::LandingPad | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch)
    }

    pub fn is_debug_record(self) -> bool {
        self >= Self::DbgValue
    }
}

keywords! {
    pub enum IntPredicate {
        Eq = "eq", Ne = "ne",
        Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }
}

impl IntPredicate {
    pub fn is_signed(self) -> bool {
        self >= Self::Sgt
    }

    /// Compares two zero-extended integers of `bits` bits.
    pub fn holds(self, left: u128, right: u128, bits: u32) -> bool {
        let order = if self.is_signed() {
            sign_extend(left, bits).cmp(&sign_extend(right, bits))
        } else {
            left.cmp(&right)
        };
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Ugt | Self::Sgt => order.is_gt(),
            Self::Uge | Self::Sge => order.is_ge(),
            Self::Ult | Self::Slt => order.is_lt(),
            Self::Ule | Self::Sle => order.is_le(),
        }
    }

    /// Returns the predicate that gives the same answer with the operands exchanged.
    pub fn swapped(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
        }
    }

    /// Returns the predicate that gives the opposite answer.
    pub fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
        }
    }
}

keywords! {
    pub enum FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one",
        Ord = "ord", Uno = "uno",
        Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
}

impl FloatPredicate {
    /// Returns the predicate that gives the opposite answer: the list above mirrors each into its negation.
    pub fn negated(self) -> Self {
        Self::ALL[Self::ALL.len() - 1 - self as usize]
    }
}

keywords! {
    pub enum AtomicOrdering {
        Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire", Release = "release",
        AcqRel = "acq_rel", SeqCst = "seq_cst",
    }
}

keywords! {
    pub enum RmwOperation {
        Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
        Max = "max", Min = "min", UMax = "umax", UMin = "umin", FAdd = "fadd", FSub = "fsub",
        FMax = "fmax", FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum",
        UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
    }
}

keywords! {
    pub enum TailKind { Tail = "tail", MustTail = "musttail", NoTail = "notail", }
}
