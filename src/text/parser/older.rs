//! Parses syntax that LLVM has removed, but that course material still uses. Most of it is from before LLVM
//! 3.7, when an instruction took its types from a typed pointer: `load i32* %p`.

use super::{Lexeme, Parse, Parser, Span};
use crate::ir::{Constant, Global, Linkage, Type, Value};

const NOTE: &str = "Syntax of an older LLVM was brought up to date.";

#[derive(Default)]
pub(super) struct Older {
    /// Where the last typed pointer ends in the text, and what it points to.
    pub pointer: Option<(u32, Type)>,
    /// In `call i32 (i8*, ...)* @f(…)`, the type was the callee's before LLVM 3.7, and is the result's since.
    pub calls_name_the_callees_type: bool,
    /// The calls that make sense in both readings.
    ambiguous_calls: Vec<AmbiguousCall>,
}

struct AmbiguousCall {
    callee: Option<Global>,
    /// The callee's type in the old reading.
    signature: Type,
    span: Span,
}

impl Parser<'_> {
    pub(super) fn note_older_syntax(&mut self) {
        self.note(NOTE);
    }

    /// Consumes a word that means nothing today.
    pub(super) fn eat_older_word(&mut self, word: &str) -> bool {
        let is_next = self.eat_word(word);
        if is_next {
            self.note_older_syntax();
        }
        is_next
    }

    /// Returns what the type that was just read points to, if it was written as a typed pointer.
    pub(super) fn pointee(&self) -> Option<Type> {
        self.older.pointer.filter(|&(end, _)| end == self.previous_span.end).map(|(_, pointee)| pointee)
    }

    /// Records that the type that was just read points to `pointee`.
    pub(super) fn set_pointee(&mut self, pointee: Option<Type>) {
        self.older.pointer = pointee.map(|pointee| (self.previous_span.end, pointee));
    }

    /// Reads `i32, ptr` or the older `i32*`, and returns the type that is pointed to and the pointer's.
    pub(super) fn pointee_and_pointer(&mut self, example: &str) -> Parse<(Type, Type)> {
        let first = self.ty()?;
        if self.eat(Lexeme::Comma) {
            return Ok((first, self.ty()?));
        }
        let Some(pointee) = self.pointee() else {
            let help = format!("the type that is pointed to comes first, as in `{example}`");
            return Err(Box::new(self.expected("`,`").with_help(help)));
        };
        self.note_older_syntax();
        Ok((pointee, first))
    }

    /// Returns the type for a bare `sret`, `byval` or `inalloca`, whose parameter points to `pointee`.
    pub(super) fn implied_attribute_type(&mut self, pointee: Option<Type>) -> Parse<Type> {
        self.note_older_syntax();
        pointee.ok_or_else(|| {
            let word = self.excerpt(self.previous_span);
            let problem =
                self.error(self.previous_span, format!("`{word}` needs the type that is pointed to"));
            Box::new(problem.with_help(format!("write it as in `{word}(%struct.point)`")))
        })
    }

    pub(super) fn linkage(&mut self) -> Option<Linkage> {
        let is_private = self.eat_older_word("linker_private") || self.eat_older_word("linker_private_weak");
        if is_private { Some(Linkage::Private) } else { self.eat_keyword() }
    }

    /// Parses the personality of a `landingpad`. Each `landingpad` once named the personality, which is the
    /// function's now.
    pub(super) fn personality_of_pad(&mut self) -> Parse<()> {
        let start = self.span;
        if self.eat_older_word("personality") {
            let personality: Constant = self.typed_constant()?;
            if *self.locals.personality.get_or_insert(personality) != personality {
                return Err(
                    self.error(self.since(start), "a function has one personality, and this is another")
                );
            }
        }
        Ok(())
    }

    /// Returns the callee's type, if the call at `span` names it in the old way. Its written type points to
    /// `pointee`.
    pub(super) fn older_callee_type(
        &mut self,
        pointee: Type,
        callee: Value,
        arguments: &[Type],
        span: Span,
    ) -> Option<Type> {
        let signature = self.module.types.signature(pointee)?;
        let extra = arguments.strip_prefix(&signature.params[..])?;
        if !extra.is_empty() && !signature.variadic {
            return None;
        }
        let callee = self.module.as_global(callee);
        self.older.ambiguous_calls.push(AmbiguousCall { callee, signature: pointee, span });
        if !self.older.calls_name_the_callees_type {
            return None;
        }
        self.note_older_syntax();
        Some(pointee)
    }

    /// Returns whether the text should be parsed again with the old meaning of calls, after it has been
    /// parsed with today's.
    pub(super) fn may_have_older_calls(&self, has_failed: bool) -> bool {
        let is_older = has_failed || self.notes.contains(&NOTE);
        let fits_callee = |call: &AmbiguousCall| {
            call.callee.is_some_and(|callee| self.module[callee].value_type == call.signature)
        };
        self.older.ambiguous_calls.iter().any(|call| is_older || fits_callee(call))
    }

    /// Checks that a text which is read with the old meaning of calls has no call with today's.
    pub(super) fn finish_older_calls(&self) -> Parse<()> {
        let contradicts_callee = |call: &&AmbiguousCall| {
            let declared = call.callee.map(|callee| self.module[callee].value_type);
            declared.is_some_and(|ty| ty != call.signature && self.module.types.signature(ty).is_some())
        };
        match self.older.ambiguous_calls.iter().find(contradicts_callee) {
            Some(call) if self.older.calls_name_the_callees_type => {
                let message = format!(
                    "in the syntax before LLVM 3.7, which this text has, this calls a `{}`, but the callee has another type",
                    self.spell_type(call.signature)
                );
                let help = "for a call that returns a pointer to a function, write the type as `ptr`";
                Err(Box::new(self.error(call.span, message).with_help(help)))
            }
            _ => Ok(()),
        }
    }
}
