//! Constants.

use std::ops::Index;

use cranelift_entity::entity_impl;
use rustc_hash::FxHashSet;

use super::pool::Pool;
use super::{Flags, Global, Module, Name, Opcode, Symbol, Type, TypeData};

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
    /// `null`, `none` or `zeroinitializer`, by type.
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
    /// By name, since the address may be taken before the function has been read.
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
    /// The blocks that some `blockaddress` names.
    addressed_blocks: FxHashSet<(Global, Name)>,
}

impl Default for Constants {
    fn default() -> Self {
        let booleans = [0, 1].map(|bit| ConstantData { ty: Type::I1, kind: ConstantKind::Int(bit) });
        Self { pool: Pool::seeded(booleans), addressed_blocks: FxHashSet::default() }
    }
}

impl Constants {
    pub fn intern(&mut self, ty: Type, kind: ConstantKind) -> Constant {
        if let ConstantKind::BlockAddress { function, block } = kind {
            self.addressed_blocks.insert((function, block));
        }
        self.pool.intern(ConstantData { ty, kind })
    }

    pub(super) fn names_block(&self, function: Global, block: Name) -> bool {
        self.addressed_blocks.contains(&(function, block))
    }

    /// `constant` and all that it is made of. A global's initializer is no part of its address.
    pub fn parts(&self, constant: Constant) -> impl Iterator<Item = Constant> {
        let (mut next, mut pending, mut seen) = (Some(constant), Vec::new(), FxHashSet::default());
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

    /// The zero-extended value of an integer of at most 128 bits.
    pub fn int(&self, constant: Constant) -> Option<u128> {
        match self[constant].kind {
            ConstantKind::Int(value) => Some(value),
            _ => None,
        }
    }
}

impl Module {
    /// The one form of a struct, array or vector with these members.
    pub fn aggregate_of(&mut self, ty: Type, members: Vec<Constant>) -> ConstantKind {
        let constants = &self.constants;
        let all = |kind: ConstantKind| members.iter().all(|&member| constants[member].kind == kind);
        let bytes =
            || members.iter().map(|&member| Some(constants.int(member)? as u8)).collect::<Option<Vec<u8>>>();
        match self.types[ty] {
            TypeData::Array { len: 0, .. } => ConstantKind::Poison,
            _ if members.iter().all(|&member| self.is_zero(member)) => ConstantKind::Zero,
            _ if all(ConstantKind::Poison) => ConstantKind::Poison,
            _ if all(ConstantKind::Undef) => ConstantKind::Undef,
            TypeData::Vector { .. } if members.iter().all(|&lane| lane == members[0]) => {
                ConstantKind::Splat(members[0])
            }
            TypeData::Array { element: Type::I8, .. } if let Some(bytes) = bytes() => {
                ConstantKind::Bytes(self.symbols.intern(bytes))
            }
            _ => ConstantKind::Aggregate(members.into()),
        }
    }

    /// Zero, `null` or `zeroinitializer`, by type.
    pub fn zero_of(&self, ty: Type) -> ConstantKind {
        match self.types[ty] {
            TypeData::Int { bits: ..=128 } => ConstantKind::Int(0),
            TypeData::Int { bits } => ConstantKind::WideInt(vec![0; bits.div_ceil(64) as usize].into()),
            TypeData::Float(_) => ConstantKind::Float(0),
            _ => ConstantKind::Zero,
        }
    }

    pub fn is_zero(&self, constant: Constant) -> bool {
        self.constants[constant].kind == self.zero_of(self.constants[constant].ty)
    }
}

impl Index<Constant> for Constants {
    type Output = ConstantData;

    fn index(&self, constant: Constant) -> &ConstantData {
        &self.pool[constant]
    }
}

/// The low `bits` (1 to 128) of `value`.
pub fn truncate(value: u128, bits: u32) -> u128 {
    value & (u128::MAX >> (128 - bits))
}

/// The low `bits` (1 to 128) of `value`, read as two's complement.
pub fn sign_extend(value: u128, bits: u32) -> i128 {
    ((value << (128 - bits)) as i128) >> (128 - bits)
}
