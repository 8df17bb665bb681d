//! A [`Datum`] is a value to compute with. Unlike a constant, it is not interned in a module.

use std::rc::Rc;

use crate::ir::{Module, Type, TypeData, truncate};

/// A value is held member by member, so one with more scalars than this is left alone.
const MAX_SCALARS: u64 = 1 << 16;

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

    /// Returns a scalar of `width` bits, none of which is known.
    pub fn undef(width: u32) -> Self {
        Self::Undef { bits: 0, mask: truncate(u128::MAX, width) }
    }

    /// Creates a scalar whose bits in `mask` are undef, and whose other bits are those of `bits`.
    pub fn partly(bits: u128, mask: u128) -> Self {
        if mask == 0 { Self::Bits(bits) } else { Self::Undef { bits: bits & !mask, mask } }
    }

    /// Returns the bits of a scalar that is wholly defined.
    pub fn bits(&self) -> Option<u128> {
        match *self {
            Self::Bits(bits) => Some(bits),
            _ => None,
        }
    }

    /// Returns a scalar's bits and the mask of those that are undef, or `None` for poison.
    pub fn bits_and_mask(&self) -> Option<(u128, u128)> {
        match *self {
            Self::Bits(bits) => Some((bits, 0)),
            Self::Undef { bits, mask } => Some((bits, mask)),
            _ => None,
        }
    }

    /// Returns the members of an aggregate. A scalar is its own only member.
    pub fn members(&self) -> &[Self] {
        match self {
            Self::Members(members) => members,
            scalar => std::slice::from_ref(scalar),
        }
    }

    /// Returns whether no part is undef or poison.
    pub fn is_defined(&self) -> bool {
        match self {
            Self::Members(members) => members.iter().all(Self::is_defined),
            scalar => scalar.bits().is_some(),
        }
    }

    /// Returns a value of type `ty`, each scalar of which is made from its width.
    pub fn filled(module: &Module, ty: Type, scalar: &impl Fn(u32) -> Self) -> Option<Self> {
        if let Some(width) = module.scalar_width(ty) {
            return Some(scalar(width));
        }
        let members = module.member_types(ty).filter(|_| module.can_hold(ty))?;
        members.map(|member| Self::filled(module, member, scalar)).collect()
    }
}

impl FromIterator<Datum> for Datum {
    fn from_iter<Members: IntoIterator<Item = Datum>>(members: Members) -> Self {
        Self::Members(members.into_iter().collect())
    }
}

impl Module {
    /// Returns the width of an integer, floating-point number or pointer, if [`Datum::Bits`] has room for it.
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

    /// Returns the type of each member of a struct, an array or a vector of fixed length.
    pub fn member_types(&self, ty: Type) -> Option<impl Iterator<Item = Type>> {
        let len = match self.types[ty] {
            TypeData::Array { len, .. } => len,
            TypeData::Vector { len, scalable: false, .. } => len.into(),
            _ => self.types.struct_body(ty)?.fields.len() as u64,
        };
        Some((0..len).filter_map(move |index| self.types.member(ty, index)))
    }

    /// Returns whether a [`Datum`] can be a value of type `ty`.
    pub fn can_hold(&self, ty: Type) -> bool {
        self.scalars_left(ty, MAX_SCALARS).is_some()
    }

    fn scalars_left(&self, ty: Type, budget: u64) -> Option<u64> {
        let budget = budget.checked_sub(1)?;
        if self.scalar_width(ty).is_some() {
            return Some(budget);
        }
        self.member_types(ty)?.try_fold(budget, |budget, member| self.scalars_left(member, budget))
    }
}

/// What an operation did wrong, in words that follow its name: "divides by zero".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndefinedBehavior(pub &'static str);

pub type Computed = Result<Datum, UndefinedBehavior>;
