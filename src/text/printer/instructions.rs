//! Prints instructions and debug records.

use super::{TokenClass, Writer};
use crate::ir::*;
use crate::text::spelling::flag_words;

/// This comes before the second line of an `invoke` or a `landingpad`.
const CONTINUATION: &str = "\n          ";

impl Writer<'_> {
    pub(super) fn value(&mut self, function: Function, value: Value) {
        self.start(match value {
            Value::Const(constant) => return self.constant(constant),
            Value::Metadata(node) => return self.metadata(node),
            Value::Block(block) => TokenClass::Label(block),
            Value::Inst(_) | Value::Arg(_) => TokenClass::Value(value),
        });
        self.name("%", self.numbers.name(function.body, value));
    }

    fn typed_value(&mut self, function: Function, value: Value) {
        self.ty(function.type_of(value));
        self.space();
        self.value(function, value);
    }

    fn typed_values(&mut self, function: Function, values: &[Value]) {
        self.commas(values, |writer, &value| writer.typed_value(function, value));
    }

    /// Writes a space, then the values with their types.
    fn operands(&mut self, function: Function, values: &[Value]) {
        self.space();
        self.typed_values(function, values);
    }

    fn bracketed(&mut self, function: Function, values: &[Value]) {
        self.punctuation(" [");
        self.typed_values(function, values);
        self.punctuation("]");
    }

    fn spaced_type(&mut self, ty: Type) {
        self.space();
        self.ty(ty);
    }

    pub(super) fn flags(&mut self, flags: Flags) {
        for word in flag_words(flags) {
            self.word(word);
        }
    }

    pub(super) fn instruction(&mut self, function: Function, inst: Inst) {
        let instruction = &function.body[inst];
        let Instruction { opcode, ty, ref operands, ref payload, flags, .. } = *instruction;
        if ty != Type::VOID {
            self.value(function, inst.into());
            self.punctuation(" = ");
        }
        if let Some(tail) = instruction.as_call().and_then(|call| call.tail) {
            self.keyword(tail.keyword());
            self.space();
        }
        self.keyword(opcode.keyword());
        self.word_if(
            matches!(opcode, Opcode::Load | Opcode::Store) && instruction.ordering().is_some(),
            "atomic",
        );
        self.flags(flags);
        match payload {
            Payload::None if opcode.is_terminator() => self.terminator(function, instruction),
            Payload::None => self.plain_instruction(function, instruction),
            Payload::ICmp(predicate) => self.comparison(function, predicate.keyword(), operands),
            Payload::FCmp(predicate) => self.comparison(function, predicate.keyword(), operands),
            Payload::Alloca { allocated, align } => self.alloca(function, instruction, *allocated, *align),
            Payload::Memory(access) => self.memory_access(function, instruction, access),
            Payload::Call(call) => self.call(function, instruction, call),
            Payload::Debug(record) => return self.debug_record(function, instruction, record),
            Payload::GetElementPtr { source } => {
                self.spaced_type(*source);
                self.punctuation(",");
                self.operands(function, operands);
            }
            Payload::Indices(path) => {
                self.operands(function, operands);
                for &index in path {
                    self.punctuation(", ");
                    self.start(TokenClass::Constant);
                    self.number(index);
                }
            }
        }
        self.attachments(&instruction.metadata, ", ");
    }

    fn plain_instruction(&mut self, function: Function, instruction: &Instruction) {
        let Instruction { opcode, ty, ref operands, flags, .. } = *instruction;
        match opcode {
            _ if opcode.is_binary() => self.pair(function, operands),
            Opcode::Phi => {
                self.spaced_type(ty);
                self.space();
                self.commas(operands.chunks(2), |writer, entry| {
                    writer.punctuation("[ ");
                    writer.commas(entry, |writer, &value| writer.value(function, value));
                    writer.punctuation(" ]");
                });
            }
            Opcode::LandingPad => {
                self.spaced_type(ty);
                if flags.contains(Flags::CLEANUP) {
                    self.continue_with("cleanup");
                }
                for &clause in operands {
                    let is_filter =
                        matches!(self.module.types[function.type_of(clause)], TypeData::Array { .. });
                    self.continue_with(if is_filter { "filter" } else { "catch" });
                    self.operands(function, &[clause]);
                }
            }
            Opcode::ShuffleVector if let [left, right, Value::Const(mask)] = operands[..] => {
                self.operands(function, &[left, right]);
                self.punctuation(", ");
                self.shuffle_mask(mask);
            }
            Opcode::CatchPad | Opcode::CleanupPad => {
                self.pad_operand(function, "within", operands[0]);
                self.bracketed(function, &operands[1..]);
            }
            _ => {
                self.operands(function, operands);
                if opcode.is_cast() {
                    self.cast_target(ty);
                } else if opcode == Opcode::VaArg {
                    self.punctuation(",");
                    self.spaced_type(ty);
                }
            }
        }
    }

    fn continue_with(&mut self, word: &str) {
        self.punctuation(CONTINUATION);
        self.keyword(word);
    }

    fn comparison(&mut self, function: Function, predicate: &str, operands: &[Value]) {
        self.word(predicate);
        self.pair(function, operands);
    }

    /// Writes two values after the type that they share.
    fn pair(&mut self, function: Function, operands: &[Value]) {
        self.operands(function, &operands[..1]);
        self.punctuation(", ");
        self.value(function, operands[1]);
    }

    fn terminator(&mut self, function: Function, instruction: &Instruction) {
        let operands = &instruction.operands[..];
        match instruction.opcode {
            Opcode::Unreachable => {}
            Opcode::Ret if operands.is_empty() => self.spaced_type(Type::VOID),
            Opcode::Switch => {
                self.operands(function, &operands[..2]);
                self.punctuation(" [");
                for case in operands[2..].chunks(2) {
                    self.punctuation("\n    ");
                    self.typed_values(function, case);
                }
                self.punctuation("\n  ]");
            }
            Opcode::IndirectBr => {
                self.operands(function, &operands[..1]);
                self.punctuation(",");
                self.bracketed(function, &operands[1..]);
            }
            Opcode::CatchSwitch => {
                let handlers = if instruction.flags.contains(Flags::UNWINDS_TO_CALLER) { 1 } else { 2 };
                self.pad_operand(function, "within", operands[0]);
                self.bracketed(function, &operands[handlers..]);
                self.unwind_target(function, &operands[1..handlers]);
            }
            Opcode::CatchRet => {
                self.pad_operand(function, "from", operands[0]);
                self.word("to");
                self.operands(function, &operands[1..]);
            }
            Opcode::CleanupRet => {
                self.pad_operand(function, "from", operands[0]);
                self.unwind_target(function, &operands[1..]);
            }
            _ => self.operands(function, operands),
        }
    }

    fn pad_operand(&mut self, function: Function, word: &str, pad: Value) {
        self.word(word);
        self.space();
        self.value(function, pad);
    }

    fn unwind_target(&mut self, function: Function, target: &[Value]) {
        self.word("unwind");
        if target.is_empty() { self.word("to caller") } else { self.operands(function, target) }
    }

    fn alloca(&mut self, function: Function, instruction: &Instruction, allocated: Type, align: u64) {
        self.spaced_type(allocated);
        let count = instruction.operands[0];
        if function.int(count) != Some(1) || function.type_of(count) != Type::I32 {
            self.punctuation(",");
            self.operands(function, &[count]);
        }
        self.alignment(align);
        if let Some(space @ 1..) = self.module.types.address_space(instruction.ty) {
            self.punctuation(",");
            self.address_space(space);
        }
    }

    fn memory_access(&mut self, function: Function, instruction: &Instruction, access: &MemoryAccess) {
        self.optional_word(access.operation);
        if instruction.opcode == Opcode::Load {
            self.spaced_type(instruction.ty);
            self.punctuation(",");
        }
        if instruction.opcode != Opcode::Fence {
            self.operands(function, &instruction.operands);
        }
        if let Some(scope) = access.sync_scope {
            self.word("syncscope(");
            self.quoted(scope);
            self.put(")");
        }
        self.optional_word(access.ordering);
        self.optional_word(access.failure_ordering);
        self.alignment(access.align);
    }

    fn alignment(&mut self, align: u64) {
        if align != 0 {
            self.noise(|writer| {
                writer.put(", align ");
                writer.number(align);
            });
        }
    }

    fn call(&mut self, function: Function, instruction: &Instruction, call: &CallData) {
        let types = &self.module.types;
        let (Some(signature), Some((&callee, operands))) =
            (types.signature(call.signature), instruction.operands.split_last())
        else {
            return;
        };
        self.convention(call.convention);
        self.value_attributes(call.attributes.result);
        if instruction.opcode != Opcode::CallBr {
            self.code_address_space(types.address_space(function.type_of(callee)).unwrap_or(0));
        }
        self.spaced_type(if signature.variadic { call.signature } else { signature.result });
        self.space();
        self.value(function, callee);
        self.punctuation("(");
        let (arguments, mut rest) = operands.split_at(call.argument_count as usize);
        self.commas(arguments.iter().enumerate(), |writer, (index, &argument)| {
            if signature.params.get(index) == Some(&Type::METADATA) && argument.as_metadata().is_none() {
                writer.ty(Type::METADATA);
                writer.space();
            }
            writer.ty(function.type_of(argument));
            writer.value_attributes(call.attributes.param(index));
            writer.space();
            writer.value(function, argument);
        });
        let forwards_varargs = call.tail == Some(TailKind::MustTail)
            && types.signature(self.module[function.global].value_type).is_some_and(|caller| caller.variadic);
        self.close_parameters(forwards_varargs, arguments.len());
        self.group_number(call.attributes.function);
        if !call.bundles.is_empty() {
            self.punctuation(" [ ");
            self.commas(&call.bundles, |writer, &(tag, count)| {
                writer.start(TokenClass::Constant);
                writer.quoted(tag);
                writer.punctuation("(");
                writer.typed_values(function, rest.split_off(..count as usize).unwrap_or_default());
                writer.punctuation(")");
            });
            self.punctuation(" ]");
        }
        if let Some((&normal, others)) = rest.split_first() {
            self.continue_with("to");
            self.operands(function, &[normal]);
            match instruction.opcode {
                Opcode::Invoke => self.unwind_target(function, others),
                _ => self.bracketed(function, others),
            }
        }
    }

    fn debug_record(&mut self, function: Function, instruction: &Instruction, record: &DebugRecord) {
        let value = |writer: &mut Self, &value: &Value| match value {
            Value::Metadata(node) => writer.metadata(node),
            _ => writer.typed_value(function, value),
        };
        let operands = &instruction.operands;
        let (location, address) =
            operands.split_at(operands.len() - usize::from(record.assignment.is_some()));
        self.punctuation("(");
        if record.is_list {
            self.start(TokenClass::Metadata);
            self.put("!DIArgList");
            self.punctuation("(");
        }
        self.commas(location, value);
        self.punctuation(match instruction.opcode {
            Opcode::DbgLabel => "",
            _ if record.is_list => "), ",
            _ => ", ",
        });
        let (id, address_expression) = record.assignment.unzip();
        let nodes = |nodes: [Option<Metadata>; 3]| nodes.into_iter().flatten().map(Value::Metadata);
        let before = nodes([Some(record.variable), record.expression, id]);
        let after = nodes([address_expression, instruction.metadata.get(MetadataKind::DBG), None]);
        self.commas(before.chain(address.iter().copied()).chain(after), |writer, item| value(writer, &item));
        self.punctuation(")");
    }
}
