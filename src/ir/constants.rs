//! Constants are interned, so two of them are equal exactly when their handles are.

use std::ops::Index;

use cranelift_entity::entity_impl;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pool::Pool;
use super::{Flags, Global, Name, Opcode, Symbol, Type};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constant(u32);
entity_impl!(Constant, "constant");

/// These match the seeds in [`Constants::default`].
impl Constant {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    pub fn as_bool(self) -> Option<bool> {
        [false, true].into_iter().find(|&value| self == Self::bool(value))
    }
}

/// Each value has one form: a zero integer is `Int(0)` and never `Zero`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    /// An integer of at most 128 bits, zero-extended.
    Int(u128),
    /// A wider integer, least significant word first.
    WideInt(Box<[u64]>),
    /// The bits of a floating-point number, in its own format.
    Float(u128),
    /// This is `null`, `none` or `zeroinitializer`, depending on the type.
    Zero,
    Undef,
    Poison,
    /// An array of `i8`.
    Bytes(Symbol),
    /// A struct, array or vector.
    Aggregate(Box<[Constant]>),
    /// A vector with one value in every lane.
    Splat(Constant),
    Global(Global),
    /// The block is given by name, since its address may be taken before its function has been parsed.
    BlockAddress {
        function: Global,
        block: Name,
    },
    DsoLocalEquivalent(Global),
    NoCfi(Global),
    PtrAuth(Box<[Constant]>),
    InlineAsm(Box<InlineAsm>),
    Expr(Box<ConstantExpr>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    pub text: Symbol,
    pub constraints: Symbol,
    pub side_effect: bool,
    pub align_stack: bool,
    pub intel_dialect: bool,
    pub unwind: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstantExpr {
    pub opcode: Opcode,
    pub flags: Flags,
    pub operands: Box<[Constant]>,
    /// The type that a `getelementptr` indexes.
    pub source_type: Option<Type>,
    pub in_range: Option<(i64, i64)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstantData {
    pub ty: Type,
    pub kind: ConstantKind,
}

#[derive(Clone, Debug)]
pub struct Constants {
    pool: Pool<Constant, ConstantData>,
    /// Most constants are small integers, and these are found here without hashing a whole [`ConstantData`].
    small_ints: FxHashMap<(Type, u32), Constant>,
    /// The blocks that some `blockaddress` names.
    addressed_blocks: FxHashSet<(Global, Name)>,
}

impl Default for Constants {
    fn default() -> Self {
        let booleans = [0, 1].map(|bit| ConstantData { ty: Type::I1, kind: ConstantKind::Int(bit) });
        Self {
            pool: Pool::seeded(booleans),
            small_ints: FxHashMap::default(),
            addressed_blocks: FxHashSet::default(),
        }
    }
}

impl Constants {
    pub fn intern(&mut self, ty: Type, kind: ConstantKind) -> Constant {
        if let ConstantKind::BlockAddress { function, block } = kind {
            self.addressed_blocks.insert((function, block));
        }
        self.pool.intern(ConstantData { ty, kind })
    }

    /// Interns an integer of at most 128 bits. `value` is zero-extended.
    pub fn intern_int(&mut self, ty: Type, value: u128) -> Constant {
        let mut in_pool = || self.pool.intern(ConstantData { ty, kind: ConstantKind::Int(value) });
        match u32::try_from(value) {
            Ok(small) => *self.small_ints.entry((ty, small)).or_insert_with(in_pool),
            Err(_) => in_pool(),
        }
    }

    pub(super) fn is_block_addressed(&self, function: Global, block: Name) -> bool {
        self.addressed_blocks.contains(&(function, block))
    }

    /// Returns `constant` and every constant nested in it. A global's initializer is not part of its address.
    pub fn parts(&self, constant: Constant) -> impl Iterator<Item = Constant> {
        let mut next = Some(constant);
        let mut pending = Vec::new();
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let part = next.take().or_else(|| pending.pop())?;
            let inner = match &self[part].kind {
                ConstantKind::Aggregate(parts) | ConstantKind::PtrAuth(parts) => parts,
                ConstantKind::Expr(expression) => &expression.operands,
                ConstantKind::Splat(lane) => std::slice::from_ref(lane),
                _ => &[],
            };
            pending.extend(inner.iter().filter(|&&inner| seen.insert(inner)));
            Some(part)
        })
    }

    /// Returns the zero-extended value of an integer of at most 128 bits.
    pub fn int(&self, constant: Constant) -> Option<u128> {
        match self[constant].kind {
            ConstantKind::Int(value) => Some(value),
            _ => None,
        }
    }
}

impl Index<Constant> for Constants {
    type Output = ConstantData;

    fn index(&self, constant: Constant) -> &ConstantData {
        &self.pool[constant]
    }
}
