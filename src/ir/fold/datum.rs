//! A value that is known, as opposed to a constant that is interned.

use std::rc::Rc;

use super::Operation;
use crate::ir::*;

/// A value is held member by member, so one with more scalars than this is left alone.
const MOST_SCALARS: u64 = 1 << 16;

/// A value without its type. Poison and undef are always those of one scalar.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    /// An integer or an address, zero-extended, or the bits of a floating-point number.
    Bits(u128),
    /// The bits in `mask`, which is never empty, may be anything. In `bits` they are zero.
    Undef {
        bits: u128,
        mask: u128,
    },
    Poison,
    /// A struct, array or vector.
    Members(Rc<[Datum]>),
}

impl Datum {
    pub fn bool(value: bool) -> Self {
        Self::Bits(value.into())
    }

    /// A scalar of `width` bits, none of which is known.
    pub fn undef(width: u32) -> Self {
        Self::Undef { bits: 0, mask: truncate(u128::MAX, width) }
    }

    /// `bits`, but for those in `mask`.
    pub fn partly(bits: u128, mask: u128) -> Self {
        if mask == 0 { Self::Bits(bits) } else { Self::Undef { bits: bits & !mask, mask } }
    }

    /// The bits of a scalar that is wholly defined.
    pub fn bits(&self) -> Option<u128> {
        match *self {
            Self::Bits(bits) => Some(bits),
            _ => None,
        }
    }

    /// A scalar's bits and which of them are undef. `None` for poison.
    pub fn bits_and_mask(&self) -> Option<(u128, u128)> {
        match *self {
            Self::Bits(bits) => Some((bits, 0)),
            Self::Undef { bits, mask } => Some((bits, mask)),
            _ => None,
        }
    }

    /// A scalar is its own only member.
    pub fn members(&self) -> &[Self] {
        match self {
            Self::Members(members) => members,
            scalar => std::slice::from_ref(scalar),
        }
    }

    /// Whether no part is undef or poison.
    pub fn is_defined(&self) -> bool {
        match self {
            Self::Members(members) => members.iter().all(Self::is_defined),
            scalar => scalar.bits().is_some(),
        }
    }

    /// A value of type `ty`, each scalar of which is made from its width.
    pub fn filled(module: &Module, ty: Type, scalar: &impl Fn(u32) -> Self) -> Option<Self> {
        if let Some(width) = module.scalar_width(ty) {
            return Some(scalar(width));
        }
        let members = module.member_types(ty).filter(|_| module.can_hold(ty))?;
        members.map(|member| Self::filled(module, member, scalar)).collect()
    }

    /// `other` is asked for what only a running program knows: addresses, and arithmetic on them.
    pub fn of_constant(
        module: &Module,
        constant: Constant,
        other: &impl Fn(Constant) -> Option<Self>,
    ) -> Option<Self> {
        let apply = |operation: Operation, _, operands: &[Self]| {
            operation.apply(&operands.iter().collect::<Vec<_>>()).ok()
        };
        Self::evaluate(module, constant, &apply, other)
    }

    /// What a compiler may take `constant` for.
    pub(super) fn of_folded_constant(module: &Module, constant: Constant) -> Option<Self> {
        let fold =
            |operation: Operation, ty, operands: &[Self]| operation.fold_expression(module, ty, operands);
        Self::evaluate(module, constant, &fold, &|_| None)
    }

    /// `compute` gives the value of an expression of some type, from its operands. The parser bounds the depth of
    /// constants, and so this recursion.
    fn evaluate(
        module: &Module,
        constant: Constant,
        compute: &impl Fn(Operation, Type, &[Self]) -> Option<Self>,
        other: &impl Fn(Constant) -> Option<Self>,
    ) -> Option<Self> {
        let ConstantData { ty, kind } = &module.constants[constant];
        let of = |member: &Constant| Self::evaluate(module, *member, compute, other);
        match kind {
            ConstantKind::Int(bits) | ConstantKind::Float(bits) => Some(Self::Bits(*bits)),
            _ if !module.can_hold(*ty) => None,
            ConstantKind::Zero => Self::filled(module, *ty, &|_| Self::Bits(0)),
            ConstantKind::Undef => Self::filled(module, *ty, &Self::undef),
            ConstantKind::Poison => Self::filled(module, *ty, &|_| Self::Poison),
            ConstantKind::Bytes(bytes) => {
                Some(module.symbols[*bytes].iter().map(|&byte| Self::Bits(byte.into())).collect())
            }
            ConstantKind::Aggregate(members) => members.iter().map(of).collect(),
            ConstantKind::Splat(lane) => {
                of(lane).and_then(|lane| Self::filled(module, *ty, &|_| lane.clone()))
            }
            ConstantKind::Expr(expression)
                if let Some(operation) = Operation::of_expression(module, expression, *ty) =>
            {
                let operands: Vec<Self> = expression.operands.iter().map(of).collect::<Option<_>>()?;
                compute(operation, *ty, &operands)
            }
            _ => other(constant),
        }
    }
}

impl FromIterator<Datum> for Datum {
    fn from_iter<Members: IntoIterator<Item = Datum>>(members: Members) -> Self {
        Self::Members(members.into_iter().collect())
    }
}

impl Module {
    /// The width of an integer, floating-point number or pointer, if [`Datum::Bits`] has room for it.
    pub fn scalar_width(&self, ty: Type) -> Option<u32> {
        match self.types[ty] {
            TypeData::Int { bits: bits @ ..=128 } => Some(bits),
            TypeData::Float(kind) => Some(kind.bits()),
            TypeData::Ptr { address_space } => {
                u32::try_from(self.data_layout.pointer_bits(address_space)).ok().filter(|&bits| bits <= 64)
            }
            _ => None,
        }
    }

    /// The type of each member of a struct, an array or a vector of fixed length.
    pub fn member_types(&self, ty: Type) -> Option<impl Iterator<Item = Type>> {
        let len = match self.types[ty] {
            TypeData::Array { len, .. } => len,
            TypeData::Vector { len, scalable: false, .. } => len.into(),
            _ => self.types.struct_body(ty)?.fields.len() as u64,
        };
        Some((0..len).filter_map(move |index| self.types.member(ty, index)))
    }

    /// Whether a [`Datum`] can be a value of type `ty`.
    pub fn can_hold(&self, ty: Type) -> bool {
        self.scalars_left(ty, MOST_SCALARS).is_some()
    }

    fn scalars_left(&self, ty: Type, budget: u64) -> Option<u64> {
        let budget = budget.checked_sub(1)?;
        if self.scalar_width(ty).is_some() {
            return Some(budget);
        }
        self.member_types(ty)?.try_fold(budget, |budget, member| self.scalars_left(member, budget))
    }
}
