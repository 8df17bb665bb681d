//! Types are interned, so two of them are equal exactly when their handles are.

use std::ops::Index;

use cranelift_entity::entity_impl;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::keywords::keywords;
use super::pool::Pool;
use super::{Name, Symbol};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u32);
entity_impl!(Type, "type");

/// These match the seeds in [`Types::default`].
impl Type {
    pub const VOID: Self = Self(0);
    pub const LABEL: Self = Self(1);
    pub const METADATA: Self = Self(2);
    pub const TOKEN: Self = Self(3);
    pub const PTR: Self = Self(4);
    pub const I1: Self = Self(5);
    pub const I8: Self = Self(6);
    pub const I32: Self = Self(7);
    pub const I64: Self = Self(8);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeData {
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    Int {
        bits: u32,
    },
    Float(FloatKind),
    Ptr {
        address_space: u32,
    },
    Vector {
        len: u32,
        element: Type,
        scalable: bool,
    },
    Array {
        len: u64,
        element: Type,
    },
    Struct(StructBody),
    /// A named struct, written `%name`. Its fields are in [`Types::named_structs`], since they may be given
    /// after a use.
    Named(Name),
    Function(Signature),
    Target {
        name: Symbol,
        types: Box<[Type]>,
        integers: Box<[u32]>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructBody {
    pub fields: Box<[Type]>,
    pub packed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: Type,
    pub params: Box<[Type]>,
    pub variadic: bool,
}

keywords! {
    pub enum FloatKind {
        Half = "half",
        BFloat = "bfloat",
        Float = "float",
        Double = "double",
        X86Fp80 = "x86_fp80",
        Fp128 = "fp128",
        PpcFp128 = "ppc_fp128",
    }
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Types {
    pool: Pool<Type, TypeData>,
    /// The body of each [`TypeData::Named`], in order of definition. `None` is `opaque`.
    pub named_structs: IndexMap<Type, Option<StructBody>, FxBuildHasher>,
}

impl Default for Types {
    fn default() -> Self {
        use TypeData::{Int, Label, Metadata, Ptr, Token, Void};
        let simple = [Void, Label, Metadata, Token, Ptr { address_space: 0 }];
        let seeds = simple.into_iter().chain([1, 8, 32, 64].map(|bits| Int { bits }));
        Self { pool: Pool::seeded(seeds), named_structs: IndexMap::default() }
    }
}

impl Types {
    pub fn intern(&mut self, data: TypeData) -> Type {
        self.pool.intern(data)
    }

    pub(super) fn count(&self) -> usize {
        self.pool.count()
    }

    pub fn int_bits(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeData::Int { bits } => Some(bits),
            _ => None,
        }
    }

    pub fn address_space(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeData::Ptr { address_space } => Some(address_space),
            _ => None,
        }
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        self.address_space(ty).is_some()
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self[ty], TypeData::Vector { .. })
    }

    /// Returns a vector's element type, or else `ty` itself.
    pub fn scalar(&self, ty: Type) -> Type {
        match self[ty] {
            TypeData::Vector { element, .. } => element,
            _ => ty,
        }
    }

    pub fn struct_body(&self, ty: Type) -> Option<&StructBody> {
        match &self[ty] {
            TypeData::Struct(body) => Some(body),
            TypeData::Named(_) => self.named_structs.get(&ty)?.as_ref(),
            _ => None,
        }
    }

    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        match &self[ty] {
            TypeData::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// Returns the type at `index` in a struct, array or vector. Only a struct's bounds are checked.
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match self[ty] {
            TypeData::Array { element, .. } | TypeData::Vector { element, .. } => Some(element),
            _ => self.struct_body(ty)?.fields.get(usize::try_from(index).ok()?).copied(),
        }
    }
}

impl Index<Type> for Types {
    type Output = TypeData;

    fn index(&self, ty: Type) -> &TypeData {
        &self.pool[ty]
    }
}
