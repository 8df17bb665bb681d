//! Parses `call`, `invoke` and `callbr`.

use smallvec::SmallVec;

use super::{Lexeme, Parse, Parser};
use crate::ir::*;

impl Parser<'_> {
    /// Parses a call, and returns whether it is kept. A call of an old debug intrinsic becomes a debug
    /// record, or is dropped.
    pub(super) fn call(&mut self, instruction: &mut Instruction, tail: Option<TailKind>) -> Parse<bool> {
        let convention = self.convention()?;
        let mut attributes = AttrList { result: self.value_attributes()?, ..AttrList::default() };
        let address_space = self.address_space()?.unwrap_or(self.module.data_layout.program_address_space);
        let mut written_type = self.any_type()?;
        let pointee = self.pointee();
        if instruction.opcode == Opcode::Call
            && let Some(record) = self.at_debug_intrinsic()
        {
            return self.debug_intrinsic(instruction, record);
        }
        let callee_span = self.span;
        let callee_type = self.pointer_type(address_space);
        let callee = self.value(callee_type)?;

        self.expect(Lexeme::OpenParen)?;
        let operands = &mut instruction.operands;
        let mut types = SmallVec::<[Type; 8]>::new();
        let forwards_varargs = self.parameters(|parser| {
            let ty = parser.ty()?;
            types.push(ty);
            attributes.params.push(parser.value_attributes()?);
            operands.push(match ty {
                Type::METADATA => parser.metadata_operand()?,
                _ => parser.value(ty)?,
            });
            Ok(())
        })?;
        if forwards_varargs && tail != Some(TailKind::MustTail) {
            return Err(self.error(self.since(callee_span), "only a `musttail` call can pass on `...`"));
        }
        if let Some(pointee) = pointee {
            written_type =
                self.older_callee_type(pointee, callee, &types, callee_span).unwrap_or(written_type);
        }
        let signature = match self.module.types.signature(written_type) {
            Some(signature) => {
                // A value that stands for metadata has lost that type by the time the verifier sees it.
                let takes_metadata = |index| signature.params.get(index) == Some(&Type::METADATA);
                if types
                    .iter()
                    .enumerate()
                    .any(|(index, &ty)| (ty == Type::METADATA) != takes_metadata(index))
                {
                    let message = format!("the arguments do not fit `{}`", self.spell_type(written_type));
                    return Err(self.error(self.since(callee_span), message));
                }
                instruction.ty = signature.result;
                written_type
            }
            None => {
                self.check_result_type(written_type)?;
                instruction.ty = written_type;
                let signature = Signature { result: written_type, params: types[..].into(), variadic: false };
                self.module.types.intern(TypeData::Function(signature))
            }
        };
        (attributes.function, self.locals.call_groups) = self.function_attributes()?;
        let bundles = if self.eat(Lexeme::OpenBracket) { self.bundles(operands)? } else { Vec::new() };
        self.call_targets(instruction.opcode, operands)?;
        operands.push(callee);
        let argument_count = types.len() as u32;
        let call = CallData { signature, convention, tail, attributes, argument_count, bundles };
        instruction.payload = Payload::Call(Box::new(call));
        Ok(true)
    }

    fn bundles(&mut self, operands: &mut Operands) -> Parse<Vec<(Symbol, u32)>> {
        self.list(Lexeme::CloseBracket, |parser| {
            let tag = parser.string()?;
            let before = operands.len();
            parser.expect(Lexeme::OpenParen)?;
            parser.each(Lexeme::CloseParen, |parser| {
                operands.push(parser.value_or_metadata()?);
                Ok(())
            })?;
            Ok((tag, (operands.len() - before) as u32))
        })
    }

    /// Parses an operand of a bundle or a pad.
    pub(super) fn value_or_metadata(&mut self) -> Parse<Value> {
        if self.eat_word("metadata") { self.metadata().map(Value::Metadata) } else { self.typed_value() }
    }

    fn call_targets(&mut self, opcode: Opcode, operands: &mut Operands) -> Parse<()> {
        if opcode == Opcode::Call {
            return Ok(());
        }
        self.expect_word("to")?;
        operands.push(self.label()?);
        if opcode == Opcode::CallBr {
            return self.labels(operands);
        }
        self.expect_word("unwind")?;
        operands.push(self.label()?);
        Ok(())
    }
}
