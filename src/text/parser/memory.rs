//! Parses the instructions that access memory. An alignment of zero is filled in once all types are known.

use super::{Lexeme, Parse, Parser};
use crate::ir::*;

impl Parser<'_> {
    pub(super) fn alloca(&mut self, instruction: &mut Instruction) -> Parse<()> {
        let allocated = self.ty()?;
        let mut count = None;
        let mut align = 0;
        let mut address_space = 0;
        while self.more_operands() {
            if self.eat_word("align") {
                align = self.alignment()?;
            } else if let Some(space) = self.address_space()? {
                address_space = space;
            } else if count.is_none() && align == 0 {
                count = Some(self.typed_value()?);
            } else {
                return Err(self.expected("`align` or `addrspace`"));
            }
        }
        let count =
            count.unwrap_or_else(|| self.module.constants.intern(Type::I32, ConstantKind::Int(1)).into());
        instruction.operands.push(count);
        instruction.ty = self.pointer_type(address_space);
        instruction.payload = Payload::Alloca { allocated, align };
        self.globals.lacks_alignments |= align == 0;
        Ok(())
    }

    pub(super) fn memory_access(&mut self, instruction: &mut Instruction, is_atomic: bool) -> Parse<()> {
        let Instruction { opcode, operands, ty, .. } = instruction;
        let mut access = MemoryAccess::default();
        match opcode {
            Opcode::Load => {
                let (loaded, pointer) = self.pointee_and_pointer("load i32, ptr %p")?;
                *ty = loaded;
                operands.push(self.value(pointer)?);
            }
            Opcode::Store => self.typed_values(2, operands)?,
            Opcode::AtomicRmw if matches!(self.text, "elementwise" | "fmaximumnum" | "fminimumnum") => {
                return Err(
                    self.error(self.span, format!("`{}` is new in LLVM 23, and LLVM 22 lacks it", self.text))
                );
            }
            Opcode::AtomicRmw => {
                access.operation = Some(self.keyword("an operation such as `add` or `xchg`")?);
                self.typed_values(2, operands)?;
                *ty = self.value_type(operands[1]);
            }
            Opcode::CmpXchg => {
                self.typed_values(3, operands)?;
                let fields = [self.value_type(operands[1]), Type::I1].into();
                *ty = self.module.types.intern(TypeData::Struct(StructBody { fields, packed: false }));
            }
            _ => {}
        }
        if is_atomic || !matches!(opcode, Opcode::Load | Opcode::Store) {
            if self.eat_word("syncscope") {
                let scope = self.parenthesized(Self::string)?;
                access.sync_scope = Some(scope).filter(|&scope| !self.module.symbols[scope].is_empty());
            } else if self.eat_older_word("singlethread") {
                access.sync_scope = Some(self.module.symbols.intern("singlethread"));
            }
            access.ordering = Some(self.ordering()?);
        }
        if *opcode == Opcode::CmpXchg {
            if self.token != Lexeme::Word || self.starts_line() && Opcode::from_keyword(self.text).is_some() {
                let help = "before LLVM 3.5 it had one, and gave only the old value; now it gives a pair";
                let problem = self.error(self.previous_span, "a `cmpxchg` needs two orderings");
                return Err(Box::new(problem.with_help(help)));
            }
            access.failure_ordering = Some(self.ordering()?);
        }
        if *opcode != Opcode::Fence {
            if self.more_operands() {
                self.expect_word("align")?;
                access.align = self.alignment()?;
            } else if is_atomic {
                return Err(self.error(self.previous_span, "an atomic load or store must give its `align`"));
            }
            self.globals.lacks_alignments |= access.align == 0;
        }
        instruction.payload = Payload::Memory(access);
        Ok(())
    }

    fn ordering(&mut self) -> Parse<AtomicOrdering> {
        self.keyword("an ordering such as `seq_cst`")
    }

    /// Takes the alignments that the text leaves out from the data layout. A type without a size gets an
    /// alignment of 1, since the verifier refuses it.
    pub(super) fn finish_alignments(&mut self) {
        if !self.globals.lacks_alignments {
            return;
        }
        for (global, body) in &mut self.globals.listed {
            let Some(body) = body else { continue };
            for inst in body.all_lines() {
                let function = Function { module: &self.module, global: *global, body };
                let layout = |ty| self.module.layout_of(ty);
                let instruction = &body[inst];
                let accessed = |operand| layout(function.type_of(instruction.operands[operand]));
                let found = match (instruction.opcode, &instruction.payload) {
                    (_, &Payload::Alloca { allocated, align: 0 }) => {
                        layout(allocated).map(|it| it.preferred_align)
                    }
                    (opcode, Payload::Memory(MemoryAccess { align: 0, .. })) => match opcode {
                        Opcode::Fence => continue,
                        Opcode::Load => layout(instruction.ty).map(|it| it.abi_align),
                        Opcode::Store => accessed(0).map(|it| it.abi_align),
                        _ => accessed(1).map(|it| it.store_size().next_power_of_two()),
                    },
                    _ => continue,
                };
                if let Payload::Alloca { align, .. } | Payload::Memory(MemoryAccess { align, .. }) =
                    body.payload_mut(inst)
                {
                    *align = found.unwrap_or(1);
                }
            }
        }
    }
}
