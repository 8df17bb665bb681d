//! An instruction whose line ends too soon.
//!
//! A line's end means nothing in IR, so such an instruction reads on into the next one and fails there. It is read
//! again without the next line, so that the error is where the operand is missing.

use super::instructions::blank_instruction;
use super::{Lexeme, Parse, Parser, Span};
use crate::ir::{Instruction, Keyword, Opcode};
use crate::text::scanner::lexer_at;

impl Parser<'_> {
    /// As [`Self::instruction`], but an error never blames the next instruction for this one.
    pub(super) fn whole_instruction(&mut self, instruction: &mut Instruction) -> Parse<bool> {
        let start = self.span;
        let after_name = self.previous_span;
        let outcome = self.instruction(instruction);
        let failed_at = match &outcome {
            Err(problem) => problem.span.start,
            // The name of the next instruction has been taken for the last operand.
            Ok(_) if self.token == Lexeme::Equals => self.span.start as usize,
            Ok(_) => return outcome,
        };
        let from = if self.source[after_name.range()] == *"=" { after_name } else { start };
        let Some(next_line) = self.next_statement(from, failed_at) else { return outcome };

        self.readable = &self.source[..next_line];
        self.go_back_to(from);
        self.eat(Lexeme::Equals);
        self.instruction(&mut blank_instruction()).and(outcome)
    }

    /// The start of the first instruction, label or `}` that opens a line after `from`, and no later than `limit`.
    #[cold]
    fn next_statement(&self, from: Span, limit: usize) -> Option<usize> {
        let mut lexer = lexer_at(self.source, from.end as usize);
        let mut previous_end = from.end as usize;
        while let Some(token) = lexer.next() {
            let span = lexer.span();
            if span.start > limit {
                break;
            }
            let opens_line = self.source[previous_end..span.start].contains('\n');
            let is_statement = match token {
                Ok(Lexeme::Local) => lexer.clone().next() == Some(Ok(Lexeme::Equals)),
                Ok(Lexeme::Word) => may_go_unnamed(lexer.slice()),
                Ok(Lexeme::Label | Lexeme::CloseBrace | Lexeme::DebugRecord) => true,
                _ => false,
            };
            // The opcode may stand on the line after `%name =`.
            let is_own_opcode = token == Ok(Lexeme::Word) && self.source[..previous_end].ends_with('=');
            if opens_line && is_statement && !is_own_opcode {
                return Some(span.start);
            }
            previous_end = span.end;
        }
        None
    }
}

/// Whether an instruction without a result starts with `word`. Other opcodes may start a constant expression.
fn may_go_unnamed(word: &str) -> bool {
    match Opcode::from_keyword(word) {
        Some(opcode) => {
            opcode.is_terminator() || matches!(opcode, Opcode::Store | Opcode::Call | Opcode::Fence)
        }
        None => matches!(word, "tail" | "musttail" | "notail"),
    }
}
