//! Gives each piece a slot, and lets each access go to the pieces that it covers.

use std::ops::Range;

use super::debug_info::{declare_piece, piece_suffix};
use super::pieces::Piece;
use super::slices::{Kind, Slice, Slices, is_number, members_of, size_of};
use crate::edit::{
    alloca, byte_offset, constant_of, integer, load, located_at, store, wrapped_integer, zero,
};
use crate::ir::*;

/// Replaces the slot, and returns the new ones.
pub(super) fn split(edit: &mut Editor, slices: &Slices, pieces: &[Piece]) -> Vec<Inst> {
    let mut slots = Vec::new();
    for piece in pieces {
        let suffix = piece_suffix(edit.function(), slices, piece);
        let instruction = Instruction { ty: edit[slices.slot].ty, ..alloca(edit.module, piece.ty) };
        let slot =
            edit.insert(At::Before(slices.slot), NewName::After(slices.slot.into(), &suffix), instruction);
        declare_piece(edit, slices.slot, slot, &piece.bytes);
        slots.push(slot);
    }
    for slice in &slices.accesses {
        Rewriter { edit, pieces, slots: &slots, access: slice.access }.rewrite(slice);
    }
    let records =
        edit.mentions(slices.slot).iter().copied().filter(|&it| edit.opcode(it) == Opcode::DbgDeclare);
    for line in Vec::from_iter(records.chain(slices.helpers.iter().rev().copied()).chain([slices.slot])) {
        edit.remove(line);
    }
    slots
}

/// Inserts, in front of one access, the instructions that replace it.
struct Rewriter<'a, 'b> {
    edit: &'a mut Editor<'b>,
    pieces: &'a [Piece],
    slots: &'a [Inst],
    access: Inst,
}

impl<'a> Rewriter<'a, '_> {
    fn rewrite(&mut self, slice: &Slice) {
        match slice.kind {
            Kind::Load => {
                let value = self.read(self.edit[self.access].ty, slice.bytes.start);
                self.edit.replace_all_uses(self.access.into(), value);
            }
            Kind::Store => self.write(self.edit[self.access].operands[0], slice.bytes.start),
            Kind::Fill | Kind::CopyIn | Kind::CopyOut => {
                for (piece, slot) in self.within(slice.bytes.clone()) {
                    match slice.kind {
                        Kind::Fill => self.fill(piece, slot),
                        kind => self.copy(piece, slot, kind, piece.bytes.start - slice.bytes.start),
                    }
                }
            }
        }
        self.edit.remove(self.access);
    }

    fn within(&self, bytes: Range<u64>) -> impl Iterator<Item = (&'a Piece, Inst)> + use<'a> {
        let first = self.pieces.partition_point(|piece| piece.bytes.start < bytes.start);
        let rest = self.pieces[first..].iter().zip(self.slots[first..].iter().copied());
        rest.take_while(move |(piece, _)| piece.bytes.end <= bytes.end)
    }

    /// The parser bounds the depth of types, and so the recursion here and in [`Self::write`].
    fn read(&mut self, ty: Type, start: u64) -> Value {
        if let Some(members) = members_of(self.edit.module, ty) {
            let mut whole = self.edit.poison(ty);
            for (index, (offset, member)) in (0..).zip(members) {
                let member = self.read(member, start + offset);
                whole =
                    self.at_member(ty, index, [Opcode::InsertValue, Opcode::InsertElement], &[whole, member]);
            }
            return whole;
        }
        let bytes = start..start + size_of(self.edit.module, ty);
        let mut whole = None;
        for (piece, slot) in self.within(bytes.clone()) {
            if piece.bytes == bytes {
                return self.load_piece(piece, slot, ty);
            }
            let [narrow, wide] = [&piece.bytes, &bytes].map(|it| self.integer_type(it));
            let part = self.load_piece(piece, slot, narrow);
            let part = self.emit(Instruction::new(Opcode::ZExt, wide, [part]));
            let part = self.shifted(Opcode::Shl, part, &piece.bytes, &bytes);
            whole =
                Some(whole.map_or(part, |rest| self.emit(Instruction::new(Opcode::Or, wide, [part, rest]))));
        }
        self.converted(whole.expect("each scalar has a piece"), ty)
    }

    fn write(&mut self, value: Value, start: u64) {
        let ty = self.edit.function().type_of(value);
        if let Some(members) = members_of(self.edit.module, ty) {
            for (index, (offset, member)) in (0..).zip(members) {
                let member =
                    self.at_member(member, index, [Opcode::ExtractValue, Opcode::ExtractElement], &[value]);
                self.write(member, start + offset);
            }
            return;
        }
        let bytes = start..start + size_of(self.edit.module, ty);
        for (piece, slot) in self.within(bytes.clone()) {
            let mut part = value;
            if piece.bytes != bytes {
                let [narrow, wide] = [&piece.bytes, &bytes].map(|it| self.integer_type(it));
                part = self.converted(part, wide);
                part = self.shifted(Opcode::LShr, part, &piece.bytes, &bytes);
                part = self.emit(Instruction::new(Opcode::Trunc, narrow, [part]));
            }
            let part = self.converted(part, piece.ty);
            self.access_piece(store(self.edit.function(), part, slot.into()), slot);
        }
    }

    fn fill(&mut self, piece: &Piece, slot: Inst) {
        let byte = self.edit[self.access].operands[1];
        let value = if is_number(self.edit.module, piece.ty) {
            let ty = self.integer_type(&piece.bytes);
            let ones = wrapped_integer(self.edit.module, ty, u128::MAX / 0xff);
            let wide =
                if ty == Type::I8 { byte } else { self.emit(Instruction::new(Opcode::ZExt, ty, [byte])) };
            self.emit(Instruction::new(Opcode::Mul, ty, [wide, ones]))
        } else if piece.ty == Type::PTR && self.edit.function().int(byte) == Some(0) {
            zero(self.edit.module, piece.ty)
        } else {
            return self.repeat_call([slot.into(), byte], piece);
        };
        self.write(value, piece.bytes.start);
    }

    /// Copies one piece from or to the place `offset` bytes into the other side.
    fn copy(&mut self, piece: &Piece, slot: Inst, kind: Kind, offset: u64) {
        let side = usize::from(kind == Kind::CopyIn);
        let mut other = self.edit[self.access].operands[side];
        if offset > 0 {
            let address = byte_offset(self.edit, other, offset as i64, Flags::INBOUNDS | Flags::NUSW);
            other = self.emit(address);
        }
        let [to, from] = if kind == Kind::CopyIn { [slot.into(), other] } else { [other, slot.into()] };
        if !is_number(self.edit.module, piece.ty) && !self.edit.module.types.is_pointer(piece.ty) {
            return self.repeat_call([to, from], piece);
        }
        let f = self.edit.function();
        let promised = f
            .call_attr_lists(self.access)
            .find_map(|it| f.module.attributes.int(it.param(side), Attr::Align));
        let align = 1 << (promised.unwrap_or(1) | offset).trailing_zeros();
        let value = self.emit(aligned_at_most(load(self.edit.module, piece.ty, from), align));
        self.emit(aligned_at_most(store(self.edit.function(), value, to), align));
    }

    /// Makes the access's call again for one piece, which then stays in memory.
    fn repeat_call(&mut self, [first, second]: [Value; 2], piece: &Piece) {
        let mut call = Instruction { metadata: Attachments::default(), ..self.edit[self.access].clone() };
        let length_type = self.edit.function().type_of(call.operands[2]);
        let length = integer(self.edit.module, length_type, piece.bytes.end - piece.bytes.start);
        call.operands[..3].copy_from_slice(&[first, second, length]);
        if let Payload::Call(data) = &mut call.payload {
            data.attributes = AttrList::default();
        }
        self.emit(call);
    }

    /// A piece is loaded as its own type where that can be converted, so that it can be promoted.
    fn load_piece(&mut self, piece: &Piece, slot: Inst, ty: Type) -> Value {
        let own = if self.can_convert(piece.ty, ty) { piece.ty } else { ty };
        let value = self.access_piece(load(self.edit.module, own, slot.into()), slot);
        self.converted(value, ty)
    }

    fn access_piece(&mut self, access: Instruction, slot: Inst) -> Value {
        let Payload::Alloca { align, .. } = self.edit[slot].payload else {
            unreachable!("a piece has a slot")
        };
        self.emit(aligned_at_most(access, align))
    }

    fn can_convert(&self, from: Type, to: Type) -> bool {
        from != to && is_number(self.edit.module, from) && is_number(self.edit.module, to)
    }

    fn converted(&mut self, value: Value, ty: Type) -> Value {
        let is_needed = self.can_convert(self.edit.function().type_of(value), ty);
        if is_needed { self.emit(Instruction::new(Opcode::BitCast, ty, [value])) } else { value }
    }

    fn integer_type(&mut self, bytes: &Range<u64>) -> Type {
        self.edit.module.types.intern(TypeData::Int { bits: 8 * (bytes.end - bytes.start) as u32 })
    }

    /// Shifts an integer by the place that `part` has in `whole`.
    fn shifted(&mut self, opcode: Opcode, value: Value, part: &Range<u64>, whole: &Range<u64>) -> Value {
        let is_big_endian = self.edit.module.data_layout.is_big_endian;
        let distance = if is_big_endian { whole.end - part.end } else { part.start - whole.start };
        let ty = self.edit.function().type_of(value);
        let amount = integer(self.edit.module, ty, 8 * distance);
        if distance == 0 { value } else { self.emit(Instruction::new(opcode, ty, [value, amount])) }
    }

    /// Inserts or extracts member number `index` of the first operand, with the opcode for an aggregate or for a vector.
    fn at_member(
        &mut self,
        ty: Type,
        index: u32,
        [plain, lanewise]: [Opcode; 2],
        operands: &[Value],
    ) -> Value {
        let operands_and = |last: Option<Value>| operands.iter().copied().chain(last);
        let instruction = if self.edit.module.types.is_vector(self.edit.function().type_of(operands[0])) {
            Instruction::new(
                lanewise,
                ty,
                operands_and(Some(integer(self.edit.module, Type::I32, index.into()))),
            )
        } else {
            Instruction {
                payload: Payload::Indices([index].into()),
                ..Instruction::new(plain, ty, operands_and(None))
            }
        };
        self.emit(instruction)
    }

    /// Inserts an instruction, unless it folds to a constant.
    fn emit(&mut self, instruction: Instruction) -> Value {
        let ty = instruction.ty;
        let located = located_at(instruction, &self.edit[self.access]);
        let inst = self.edit.insert(At::Before(self.access), NewName::Unnamed, located);
        let f = self.edit.function();
        let datum = fold(f, inst, |operand| f.datum(operand)).filter(Datum::is_defined);
        let Some(constant) = datum.and_then(|datum| constant_of(self.edit.module, ty, &datum)) else {
            return inst.into();
        };
        self.edit.remove(inst);
        constant.into()
    }
}

fn aligned_at_most(mut access: Instruction, align: u64) -> Instruction {
    if let Payload::Memory(memory) = &mut access.payload {
        memory.align = memory.align.min(align);
    }
    access
}
