//! A shape is a type together with its layout, which needs no module.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::ir::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    Void,
    /// This and the next two hold their width in bits.
    Int(u32),
    Float(u32),
    Pointer(u32),
    Vector(Rc<Shape>, u32),
    /// A struct or an array: each member with its offset, then the size of the whole.
    Fields(Rc<[(u64, Shape)]>, u64),
}

impl Shape {
    /// Returns `None` for a type whose values the interpreter cannot hold.
    pub fn of(module: &Module, ty: Type) -> Option<Self> {
        Some(match module.types[ty] {
            TypeData::Void => Self::Void,
            TypeData::Int { .. } => Self::Int(module.scalar_width(ty)?),
            TypeData::Float(kind) => Self::Float(kind.bits()),
            // All address spaces are one here, so their pointers must be equally wide.
            TypeData::Ptr { .. } => Self::Pointer(
                module.scalar_width(ty).filter(|&it| Some(it) == module.scalar_width(Type::PTR))?,
            ),
            _ if !module.can_hold(ty) => return None,
            TypeData::Vector { len, element, .. } => Self::Vector(Self::of(module, element)?.into(), len),
            _ => {
                let members = module.member_types(ty)?.zip(0..);
                let fields = members.map(|(member, index)| {
                    Some((member_offset(module, ty, index)?, Self::of(module, member)?))
                });
                Self::Fields(fields.collect::<Option<_>>()?, module.layout_of(ty)?.store_size())
            }
        })
    }

    /// Returns the width in bits of a scalar, or of a vector's lane.
    pub fn width(&self) -> u32 {
        match self {
            Self::Int(width) | Self::Float(width) | Self::Pointer(width) => *width,
            Self::Vector(lane, _) => lane.width(),
            Self::Void | Self::Fields(..) => 0,
        }
    }

    /// Returns the bytes that a store overwrites.
    #[inline]
    pub fn size(&self) -> u64 {
        match self {
            Self::Int(width) | Self::Float(width) | Self::Pointer(width) => width.div_ceil(8).into(),
            Self::Vector(lane, len) => (u64::from(lane.width()) * u64::from(*len)).div_ceil(8),
            Self::Fields(_, size) => *size,
            Self::Void => 0,
        }
    }

    pub fn precision(&self) -> Option<Precision> {
        match self {
            Self::Float(32) => Some(Precision::Single),
            Self::Float(64) => Some(Precision::Double),
            _ => None,
        }
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self, Self::Pointer(_))
    }

    /// Returns the members of a vector, a struct or an array. A scalar has none.
    pub fn members(&self) -> Vec<&Self> {
        match self {
            Self::Vector(lane, len) => vec![lane; *len as usize],
            Self::Fields(fields, _) => fields.iter().map(|(_, field)| field).collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_) | Self::Pointer(_))
    }

    /// Returns a value of this shape, made scalar by scalar.
    pub fn fill(&self, scalar: &mut impl FnMut(&Self) -> Datum) -> Datum {
        if self.is_scalar() {
            return scalar(self);
        }
        self.members().into_iter().map(|member| member.fill(scalar)).collect()
    }

    /// Returns the scalars of `value`, which has this shape, in order.
    pub fn scalars<'a>(&'a self, value: &'a Datum) -> Vec<(&'a Self, &'a Datum)> {
        if self.is_scalar() {
            return vec![(self, value)];
        }
        self.members()
            .into_iter()
            .zip(value.members())
            .flat_map(|(shape, member)| shape.scalars(member))
            .collect()
    }

    /// Returns each scalar with its offset. A vector whose lanes are not whole bytes counts as its bytes.
    pub fn layout(&self) -> Vec<(u64, &Self)> {
        match self {
            Self::Vector(lane, _) if !lane.width().is_multiple_of(8) => {
                (0..self.size()).map(|offset| (offset, &Self::Int(8))).collect()
            }
            Self::Vector(lane, len) => {
                (0..u64::from(*len)).map(|index| (index * lane.size(), &**lane)).collect()
            }
            Self::Fields(fields, _) => {
                let mut scalars = Vec::new();
                for (start, field) in fields.iter() {
                    scalars
                        .extend(field.layout().into_iter().map(|(offset, scalar)| (start + offset, scalar)));
                }
                scalars
            }
            Self::Void => Vec::new(),
            scalar => vec![(0, scalar)],
        }
    }

    /// Returns a small whole number as a scalar of this shape.
    pub fn number(&self, number: i64) -> Datum {
        Datum::Bits(match self.precision() {
            Some(precision) => precision.write(number as f64),
            None => truncate(number as u128, self.width()),
        })
    }
}

/// Returns where a member of a struct or an array starts.
pub fn member_offset(module: &Module, ty: Type, index: usize) -> Option<u64> {
    match module.types[ty] {
        TypeData::Array { element, .. } => module.layout_of(element)?.stride().checked_mul(index as u64),
        _ => module.field_offset(ty, index),
    }
}
