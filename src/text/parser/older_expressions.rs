//! Parses the constant expressions that LLVM has removed, such as `mul (i64 ptrtoint (…), i64 4)` for an
//! array's size. In an instruction's operand, each becomes an instruction of its own just before.

use super::{Lexeme, Parse, Parser};
use crate::ir::{Instruction, Keyword, Opcode, Payload, Type, Value};

fn is_operation(opcode: Opcode) -> bool {
    opcode.is_binary() || opcode.is_cast() || matches!(opcode, Opcode::ICmp | Opcode::FCmp | Opcode::Select)
}

fn is_removed_from_llvm(opcode: Opcode) -> bool {
    use Opcode::*;
    is_operation(opcode)
        && !matches!(
            opcode,
            Add | Sub | Xor | Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast
        )
}

impl Parser<'_> {
    /// Returns the opcode of the expression that is next, if it or one inside it has been removed from LLVM.
    pub(super) fn at_older_expression(&self) -> Option<Opcode> {
        let opcode = Opcode::from_keyword(self.text).filter(|&opcode| is_operation(opcode))?;
        let mut is_older = is_removed_from_llvm(opcode);
        let mut depth = 0;
        let mut ahead = self.ahead();
        loop {
            match ahead.next()?.ok()? {
                Lexeme::OpenParen => depth += 1,
                Lexeme::CloseParen if depth == 1 => return is_older.then_some(opcode),
                Lexeme::Word => {
                    is_older |= Opcode::from_keyword(ahead.slice()).is_some_and(is_removed_from_llvm)
                }
                // Only flags and a predicate stand before the parenthesis.
                _ if depth == 0 => return None,
                Lexeme::CloseParen => depth -= 1,
                _ => {}
            }
        }
    }

    pub(super) fn older_expression(&mut self, opcode: Opcode, ty: Type) -> Parse<Value> {
        let start = self.span;
        self.note_older_syntax();
        self.advance();
        let mut instruction = Instruction::new(opcode, ty, []);
        instruction.flags = self.flags(opcode);
        match opcode {
            Opcode::ICmp => instruction.payload = Payload::ICmp(self.keyword("a comparison such as `eq`")?),
            Opcode::FCmp => instruction.payload = Payload::FCmp(self.keyword("a comparison such as `oeq`")?),
            _ => {}
        }
        let count = match opcode {
            Opcode::Select => 3,
            _ if opcode.is_cast() => 1,
            _ => 2,
        };
        self.expect(Lexeme::OpenParen)?;
        for index in 0..count {
            if index > 0 {
                self.comma()?;
            }
            let ty = self.ty()?;
            // An expression never held a local value, and `constant` reports that error.
            let operand =
                if self.token == Lexeme::Local { self.constant(ty)?.into() } else { self.value(ty)? };
            instruction.operands.push(operand);
        }
        let result = if opcode.is_cast() {
            self.cast_target()?
        } else {
            self.result_type(opcode, &instruction.operands)
        };
        self.expect(Lexeme::CloseParen)?;
        if result != ty {
            return Err(self.not_of_type(self.since(start), ty));
        }
        Ok(self.hoist(instruction, start).into())
    }
}
