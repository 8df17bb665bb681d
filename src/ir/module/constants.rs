//! Finds the canonical form of a constant, which depends on its type.

use super::Module;
use crate::ir::{Constant, ConstantKind, Type, TypeData};

impl Module {
    /// Returns the canonical form of a struct, array or vector with these members.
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

    /// Returns zero, `null` or `zeroinitializer`, depending on the type.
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
