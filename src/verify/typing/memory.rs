//! Checks the instructions that access memory or compute an address.

use super::{Check, Class, TypeChecker};
use crate::ir::*;
use crate::text::operand;

impl TypeChecker<'_> {
    pub(super) fn check_memory(&self) -> Check {
        let Instruction { opcode, ty, ref payload, .. } = *self.instruction;
        if let Some(address) = self.instruction.address() {
            let is_pointer = self.types.is_pointer(self.function.type_of(address));
            require!(
                is_pointer,
                "`{}` needs a pointer, but {}",
                opcode.keyword(),
                self.describe_operand(usize::from(opcode == Opcode::Store))
            );
        }
        let accessed = match (opcode, payload) {
            (_, &Payload::Alloca { allocated, .. }) => {
                require!(
                    self.types.int_bits(self.operand_type(0)).is_some(),
                    "an `alloca` counts by an integer, but {}",
                    self.describe_operand(0)
                );
                allocated
            }
            (Opcode::Fence, _) => Type::I8,
            (Opcode::Load, _) => ty,
            (Opcode::Store, _) => self.operand_type(0),
            _ => self.operand_type(1),
        };
        self.require_size(accessed)?;
        match self.instruction.memory_access() {
            Some(access @ MemoryAccess { ordering: Some(ordering), .. }) => {
                self.check_atomic(access, *ordering, accessed)
            }
            _ => Ok(()),
        }
    }

    fn check_atomic(&self, access: &MemoryAccess, ordering: AtomicOrdering, accessed: Type) -> Check {
        use AtomicOrdering::*;
        let opcode = self.instruction.opcode;
        let forbidden: &[_] = match opcode {
            Opcode::Load => &[Release, AcqRel],
            Opcode::Store => &[Acquire, AcqRel],
            Opcode::Fence => &[Unordered, Monotonic],
            _ => &[Unordered],
        };
        require!(
            !forbidden.contains(&ordering),
            "a `{}` cannot be `{}`",
            opcode.keyword(),
            ordering.keyword()
        );
        if let Some(failure @ (Unordered | Release | AcqRel)) = access.failure_ordering {
            return Err(format!("a `cmpxchg` that fails cannot be `{}`", failure.keyword()));
        }
        let fits = match access.operation {
            None | Some(RmwOperation::Xchg) => self.class(accessed).is_some(),
            Some(operation) if operation.keyword().starts_with('f') => {
                self.class(accessed) == Some(Class::Float)
            }
            Some(_) => self.class(accessed) == Some(Class::Int),
        };
        require!(fits, "this atomic operation cannot work on `{}`", self.name(accessed));
        if opcode == Opcode::CmpXchg { self.require_type(2, accessed) } else { Ok(()) }
    }

    pub(super) fn check_address(&self) -> Check {
        let Instruction { payload: Payload::GetElementPtr { source }, operands, ty, .. } = self.instruction
        else {
            return Err("a `getelementptr` needs the type that it steps over".into());
        };
        require!(
            self.class(self.operand_type(0)) == Some(Class::Pointer),
            "`getelementptr` starts from a pointer, but {}",
            self.describe_operand(0)
        );
        require!(
            self.types.scalar(*ty) == self.types.scalar(self.operand_type(0)),
            "`getelementptr` gives the kind of pointer that it takes"
        );
        self.require_size(*source)?;
        let mut indexed = *source;
        for (index, &step) in operands.iter().enumerate() {
            let step_type = self.operand_type(index);
            require!(
                self.lanes(step_type).is_none_or(|lanes| Some(lanes) == self.lanes(*ty)),
                "the vectors here differ in length"
            );
            require!(
                index == 0 || self.class(step_type) == Some(Class::Int),
                "an index is an integer, but {}",
                self.describe_operand(index)
            );
            if index < 2 {
                continue;
            }
            let field = match self.function.constant(step) {
                _ if self.types.struct_body(indexed).is_none() => Some(0),
                _ if self.types.scalar(step_type) != Type::I32 => None,
                Some(ConstantKind::Zero) => Some(0),
                Some(&ConstantKind::Splat(lane)) => self.function.int(lane.into()),
                _ => self.function.int(step),
            };
            let Some(field) = field else {
                return Err(format!(
                    "a struct's field is picked by an `i32` constant, but {}",
                    self.describe_operand(index)
                ));
            };
            let member = self.types.member(indexed, field as u64);
            indexed = member.ok_or_else(|| {
                format!("`{}` has no member `{}`", self.name(indexed), operand(self.function, step))
            })?;
        }
        Ok(())
    }

    fn require_size(&self, ty: Type) -> Check {
        require!(
            is_sized(self.function.module, ty),
            "`{}` has no known size, so it cannot lie in memory",
            self.name(ty)
        );
        Ok(())
    }
}

/// Returns whether a value of this type can lie in memory.
fn is_sized(module: &Module, ty: Type) -> bool {
    match &module.types[ty] {
        TypeData::Int { .. } | TypeData::Float(_) | TypeData::Ptr { .. } | TypeData::Vector { .. } => true,
        TypeData::X86Amx | TypeData::Target { .. } => true,
        TypeData::Array { element, .. } => is_sized(module, *element),
        // A struct's layout is kept, so this spares a walk over its fields.
        _ if module.layout_of(ty).is_some() => true,
        _ => module
            .types
            .struct_body(ty)
            .is_some_and(|body| body.fields.iter().all(|&field| is_sized(module, field))),
    }
}
