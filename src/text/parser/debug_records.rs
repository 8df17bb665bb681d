//! Parses debug records, and the calls of `llvm.dbg.*` that stood for them before LLVM 19.

use super::{Lexeme, Parse, Parser};
use crate::ir::*;
use crate::text::spelling::debug_intrinsic;

impl Parser<'_> {
    pub(super) fn debug_record(&mut self, record: &mut Instruction) -> Parse<()> {
        self.parenthesized(|parser| {
            parser.record_operands(record, false)?;
            parser.comma()?;
            record.metadata.set(MetadataKind::DBG, Some(parser.node()?));
            Ok(())
        })
    }

    /// Returns the record that a call of the current token stands for.
    pub(super) fn at_debug_intrinsic(&self) -> Option<Opcode> {
        debug_intrinsic(self.text.strip_prefix('@')?.as_bytes())
    }

    /// Turns `call` into a record. Returns whether LLVM 22 can express it.
    pub(super) fn debug_intrinsic(&mut self, call: &mut Instruction, record: Opcode) -> Parse<bool> {
        let is_address = self.advance() == "@llvm.dbg.addr";
        *call = Instruction::new(record, Type::VOID, []);
        let is_kept = self.parenthesized(|parser| parser.record_operands(call, true))?;
        self.function_attributes()?;
        if is_address
            && let Payload::Debug(DebugRecord { expression: Some(expression), .. }) = &mut call.payload
        {
            *expression = self.dereferenced(*expression);
        }
        Ok(is_kept)
    }

    /// Parses the operands of a record, and returns whether LLVM 22 can express it. In a call, each operand
    /// follows the word `metadata`.
    fn record_operands(&mut self, record: &mut Instruction, is_call: bool) -> Parse<bool> {
        self.nodes.has_debug_info = true;
        let start_operand = |parser: &mut Self| if is_call { parser.expect_word("metadata") } else { Ok(()) };
        let next_node = |parser: &mut Self| {
            parser.comma()?;
            start_operand(parser)?;
            parser.metadata()
        };
        start_operand(self)?;
        if record.opcode == Opcode::DbgLabel {
            let variable = self.metadata()?;
            record.payload =
                Payload::Debug(DebugRecord { variable, expression: None, is_list: false, assignment: None });
            return Ok(true);
        }
        let is_list = self.text == "!DIArgList";
        let is_wrapped = is_call && self.at_wrapped_value();
        if is_list {
            self.advance();
            self.expect(Lexeme::OpenParen)?;
            self.each(Lexeme::CloseParen, |parser| {
                record.operands.push(parser.typed_value()?);
                Ok(())
            })?;
        } else if is_wrapped {
            self.expect(Lexeme::Bang)?;
            self.expect(Lexeme::OpenBrace)?;
            self.each(Lexeme::CloseBrace, |parser| {
                if parser.eat_word("null") { Ok(()) } else { parser.value_or_metadata().map(drop) }
            })?;
        } else {
            record.operands.push(self.metadata_operand()?);
        }
        self.comma()?;
        // The oldest `llvm.dbg.value` has an offset here.
        let mut has_offset = false;
        if is_call && self.text != "metadata" {
            let offset = self.typed_constant()?;
            has_offset = !self.module.is_zero(offset);
            self.comma()?;
        }
        start_operand(self)?;
        let variable = self.metadata()?;
        // Before LLVM 3.6 there was no expression.
        if is_call && self.token == Lexeme::CloseParen {
            return Ok(false);
        }
        let expression = Some(next_node(self)?);
        let mut assignment = None;
        if record.opcode == Opcode::DbgAssign {
            let id = next_node(self)?;
            self.comma()?;
            start_operand(self)?;
            record.operands.push(self.metadata_operand()?);
            assignment = Some((id, next_node(self)?));
        }
        record.payload = Payload::Debug(DebugRecord { variable, expression, is_list, assignment });
        Ok(!has_offset && !is_wrapped)
    }

    /// Returns whether `!{i32* %x}` is next, which is how a value became metadata before LLVM 3.6.
    fn at_wrapped_value(&self) -> bool {
        let mut ahead = self.ahead();
        self.token == Lexeme::Bang
            && ahead.next() == Some(Ok(Lexeme::OpenBrace))
            && !matches!(ahead.next(), Some(Ok(Lexeme::CloseBrace | Lexeme::Bang)))
    }

    /// Returns `expression` with `DW_OP_deref` appended.
    fn dereferenced(&mut self, expression: Metadata) -> Metadata {
        let mut data = self.module.metadata[expression].clone();
        let MetadataData::Special { fields, .. } = &mut data else { return expression };
        fields.push(Field { name: None, value: FieldValue::Word(self.module.symbols.intern("DW_OP_deref")) });
        self.module.metadata.intern(data)
    }
}
