//! Prints types and constants.

use super::slots::LocalNumbers;
use super::{TokenClass, Writer};
use crate::ir::*;
use crate::text::numbers::{write_float, write_wide};

/// LLVM writes out each lane of a splat that is not a number. Past this many, `splat` says the same.
const MAX_LANES_WRITTEN: u32 = 1024;

impl Writer<'_> {
    pub(super) fn ty(&mut self, ty: Type) {
        self.start(TokenClass::Type);
        match ty {
            Type::PTR => self.put("ptr"),
            Type::I1 => self.put("i1"),
            Type::I8 => self.put("i8"),
            Type::I32 => self.put("i32"),
            Type::I64 => self.put("i64"),
            Type::LABEL => self.put("label"),
            _ => self.as_one(TokenClass::Type, |writer| writer.spell_type(ty)),
        }
    }

    fn spell_type(&mut self, ty: Type) {
        match &self.module.types[ty] {
            TypeData::Void => self.put("void"),
            TypeData::Label => self.put("label"),
            TypeData::Metadata => self.put("metadata"),
            TypeData::Token => self.put("token"),
            TypeData::X86Amx => self.put("x86_amx"),
            TypeData::Float(kind) => self.put(kind.keyword()),
            TypeData::Int { bits } => {
                self.put("i");
                self.number(*bits);
            }
            TypeData::Ptr { address_space } => {
                self.put("ptr");
                self.address_space(*address_space);
            }
            &TypeData::Vector { len, element, scalable } => {
                self.sequence_type(if scalable { "<vscale x " } else { "<" }, len.into(), element, ">");
            }
            &TypeData::Array { len, element } => self.sequence_type("[", len, element, "]"),
            TypeData::Struct(body) => self.struct_body(body),
            TypeData::Named(name) => {
                self.name(
                    "%",
                    self.slots.struct_numbers.get(&ty).map_or(*name, |&number| Name::Number(number)),
                );
            }
            TypeData::Function(signature) => {
                self.ty(signature.result);
                self.put(" (");
                self.commas(signature.params.iter().copied(), Self::ty);
                self.close_parameters(signature.variadic, signature.params.len());
            }
            TypeData::Target { name, types, integers } => {
                self.put("target(");
                self.quoted(*name);
                for &ty in types {
                    self.put(", ");
                    self.ty(ty);
                }
                for &integer in integers {
                    self.put(", ");
                    self.number(integer);
                }
                self.put(")");
            }
        }
    }

    pub(super) fn close_parameters(&mut self, variadic: bool, count: usize) {
        self.punctuation(match (variadic, count) {
            (false, _) => ")",
            (true, 0) => "...)",
            (true, _) => ", ...)",
        });
    }

    fn sequence_type(&mut self, open: &str, len: u64, element: Type, close: &str) {
        self.put(open);
        self.number(len);
        self.put(" x ");
        self.ty(element);
        self.put(close);
    }

    pub(super) fn struct_body(&mut self, body: &StructBody) {
        self.braced(body.packed, &body.fields, Self::ty);
    }

    fn braced<T: Copy>(&mut self, packed: bool, members: &[T], write: fn(&mut Self, T)) {
        let padding = if members.is_empty() { "" } else { " " };
        self.punctuation(if packed { "<{" } else { "{" });
        self.put(padding);
        self.commas(members.iter().copied(), write);
        self.punctuation(padding);
        self.put(if packed { "}>" } else { "}" });
    }

    pub(super) fn global_name(&mut self, global: Global) {
        self.start(TokenClass::Global(global));
        let number = self.slots.global_numbers.get(&global);
        self.name("@", number.map_or(self.module[global].name, |&number| Name::Number(number)));
    }

    pub(super) fn typed_constant(&mut self, constant: Constant) {
        self.ty(self.module.constants[constant].ty);
        self.space();
        self.constant(constant);
    }

    pub(super) fn constant(&mut self, constant: Constant) {
        let ConstantData { ty, kind } = &self.module.constants[constant];
        let type_data = &self.module.types[*ty];
        self.start(TokenClass::Constant);
        match kind {
            ConstantKind::Int(bit) if *ty == Type::I1 => self.put(if *bit == 0 { "false" } else { "true" }),
            ConstantKind::Int(_) | ConstantKind::WideInt(_) => self.signed_integer(constant),
            ConstantKind::Float(bits) => {
                if let TypeData::Float(format) = *type_data {
                    write_float(&mut self.out, *bits, format);
                }
            }
            ConstantKind::Zero => self.put(match type_data {
                TypeData::Ptr { .. } => "null",
                TypeData::Token => "none",
                _ => "zeroinitializer",
            }),
            ConstantKind::Undef => self.put("undef"),
            ConstantKind::Poison => self.put("poison"),
            ConstantKind::Bytes(text) => {
                self.put("c");
                self.quoted(*text);
            }
            ConstantKind::Aggregate(members) => match self.module.types.struct_body(*ty) {
                Some(body) => self.braced(body.packed, members, Self::typed_constant),
                None if self.module.types.is_vector(*ty) => self.constants_between("<", members, ">"),
                None => self.constants_between("[", members, "]"),
            },
            ConstantKind::Splat(lane) => self.splat(type_data, *lane),
            ConstantKind::Global(global) => self.global_name(*global),
            ConstantKind::BlockAddress { function, block } => self.block_address(*ty, *function, *block),
            ConstantKind::DsoLocalEquivalent(global) | ConstantKind::NoCfi(global) => {
                self.keyword(if matches!(kind, ConstantKind::NoCfi(_)) {
                    "no_cfi "
                } else {
                    "dso_local_equivalent "
                });
                self.global_name(*global);
            }
            ConstantKind::PtrAuth(parts) => {
                self.keyword("ptrauth");
                self.constants_between(" (", parts, ")");
            }
            ConstantKind::InlineAsm(asm) => self.inline_asm(asm),
            ConstantKind::Expr(expression) => self.expression(*ty, expression),
        }
    }

    pub(super) fn signed_integer(&mut self, constant: Constant) {
        let data = &self.module.constants[constant];
        match (&data.kind, self.module.types.int_bits(data.ty)) {
            (&ConstantKind::Int(value), Some(bits @ ..=64)) => self.number(sign_extend(value, bits) as i64),
            (&ConstantKind::Int(value), Some(bits)) => self.number(sign_extend(value, bits.min(128))),
            (ConstantKind::WideInt(words), Some(bits)) => write_wide(&mut self.out, words, bits),
            _ => {}
        }
    }

    fn constants_between(&mut self, open: &str, constants: &[Constant], close: &str) {
        self.punctuation(open);
        self.commas(constants.iter().copied(), Self::typed_constant);
        self.punctuation(close);
    }

    fn splat(&mut self, vector: &TypeData, lane: Constant) {
        use ConstantKind::{Float, Int, WideInt};
        let is_number = matches!(self.module.constants[lane].kind, Int(_) | WideInt(_) | Float(_));
        match *vector {
            TypeData::Vector { len: len @ ..=MAX_LANES_WRITTEN, scalable: false, .. } if !is_number => {
                self.constants_between("<", &vec![lane; len as usize], ">");
            }
            _ => {
                self.keyword("splat");
                self.constants_between(" (", &[lane], ")");
            }
        }
    }

    /// A mask is never written as a splat, and a lane that picks nothing is `poison`.
    pub(super) fn shuffle_mask(&mut self, mask: Constant) {
        let constants = &self.module.constants;
        let ty = constants[mask].ty;
        let lanes = match (&constants[mask].kind, &self.module.types[ty]) {
            (ConstantKind::Aggregate(lanes), _) => lanes.to_vec(),
            (&ConstantKind::Splat(lane), &TypeData::Vector { len: len @ ..=MAX_LANES_WRITTEN, .. }) => {
                vec![lane; len as usize]
            }
            (ConstantKind::Undef, _) => Vec::new(),
            _ => return self.typed_constant(mask),
        };
        let write_lane = |writer: &mut Self, lane: Constant| match constants[lane].kind {
            ConstantKind::Undef => writer.poison(Type::I32),
            _ => writer.typed_constant(lane),
        };
        if lanes
            .iter()
            .all(|&lane| matches!(constants[lane].kind, ConstantKind::Undef | ConstantKind::Poison))
        {
            return self.poison(ty);
        }
        self.ty(ty);
        self.punctuation(" <");
        self.commas(lanes, write_lane);
        self.punctuation(">");
    }

    fn poison(&mut self, ty: Type) {
        self.ty(ty);
        self.space();
        self.start(TokenClass::Constant);
        self.put("poison");
    }

    fn block_address(&mut self, ty: Type, function: Global, block: Name) {
        let blocks = self.addressed.entry(function).or_insert_with(|| {
            let Some(Function { body, .. }) = self.module.function(function) else {
                return Default::default();
            };
            let numbers =
                if self.slots.is_consecutive { LocalNumbers::of(body) } else { LocalNumbers::default() };
            body.blocks().map(|block| (body.name(block), numbers.name(body, block.into()))).collect()
        });
        if let Some(&name) = blocks.get(&block) {
            self.keyword("blockaddress");
            self.punctuation("(");
            self.global_name(function);
            self.punctuation(", ");
            self.start(TokenClass::Constant);
            self.name("%", name);
        } else {
            // LLVM leaves this constant for the address of a block that it has removed.
            self.put("inttoptr (i32 1 to ");
            self.ty(ty);
        }
        self.punctuation(")");
    }

    fn inline_asm(&mut self, asm: &InlineAsm) {
        self.keyword("asm");
        self.word_if(asm.side_effect, "sideeffect");
        self.word_if(asm.align_stack, "alignstack");
        self.word_if(asm.intel_dialect, "inteldialect");
        self.word_if(asm.unwind, "unwind");
        self.space();
        self.commas([asm.text, asm.constraints], |writer, text| {
            writer.start(TokenClass::Constant);
            writer.quoted(text);
        });
    }

    fn expression(&mut self, ty: Type, expression: &ConstantExpr) {
        self.keyword(expression.opcode.keyword());
        self.flags(expression.flags);
        if let Some((low, high)) = expression.in_range {
            self.noise(|writer| writer.put(&format!(" inrange({low}, {high})")));
        }
        self.punctuation(" (");
        if let Some(source) = expression.source_type {
            self.ty(source);
            self.punctuation(", ");
        }
        self.commas(expression.operands.iter().copied(), Self::typed_constant);
        if expression.opcode.is_cast() {
            self.cast_target(ty);
        }
        self.punctuation(")");
    }

    pub(super) fn cast_target(&mut self, ty: Type) {
        self.word("to");
        self.space();
        self.ty(ty);
    }
}
