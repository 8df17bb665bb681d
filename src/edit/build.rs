//! Builds the instructions that take some work to spell out: calls, stack slots and their accesses.

use super::located_by_next;
use crate::ir::*;

/// Builds a plain direct call, in the callee's calling convention.
pub fn call(module: &mut Module, callee: Global, arguments: &[Value]) -> Instruction {
    let signature = module[callee].value_type;
    let result = module.types.signature(signature).expect("a function has a signature").result;
    let data = CallData {
        signature,
        convention: module[callee].as_function().and_then(|header| header.convention),
        tail: None,
        attributes: AttrList::default(),
        argument_count: arguments.len() as u32,
        bundles: Vec::new(),
    };
    let operands = arguments.iter().copied().chain([module.address_of(callee).into()]);
    Instruction { payload: Payload::Call(Box::new(data)), ..Instruction::new(Opcode::Call, result, operands) }
}

/// Builds a call to `llvm.<stem>`, which is declared if need be. The table must know it with these types.
pub fn call_intrinsic(edit: &mut Editor, stem: &str, result: Type, arguments: &[Value]) -> Instruction {
    let params = arguments.iter().map(|&argument| edit.function().type_of(argument)).collect();
    let signature =
        edit.module.types.intern(TypeData::Function(Signature { result, params, variadic: false }));
    let row = IntrinsicRow::named(format!("llvm.{stem}").as_bytes());
    let name =
        row.and_then(|row| row.mangled_name(edit.module, signature)).expect("the table has the intrinsic");
    let callee = edit.module.declare_intrinsic(&name, signature);
    call(edit.module, callee, arguments)
}

pub fn start_lifetime(edit: &mut Editor, at: At, slot: Value) -> Inst {
    let marker = call_intrinsic(edit, "lifetime.start", Type::VOID, &[slot]);
    edit.insert(at, NewName::Unnamed, located_by_next(edit, marker, at))
}

pub fn end_lifetime(edit: &mut Editor, at: At, slot: Value) -> Inst {
    let marker = call_intrinsic(edit, "lifetime.end", Type::VOID, &[slot]);
    edit.insert(at, NewName::Unnamed, located_by_next(edit, marker, at))
}

pub fn integer(module: &mut Module, ty: Type, value: u64) -> Value {
    module.constants.intern(ty, ConstantKind::Int(value.into())).into()
}

/// Returns the integer of type `ty`, of at most 128 bits, that has the low bits of `bits`.
pub fn wrapped_integer(module: &mut Module, ty: Type, bits: u128) -> Value {
    let width = module.types.int_bits(ty).expect("the type is an integer");
    module.constants.intern_int(ty, truncate(bits, width)).into()
}

/// Builds the address that lies `offset` bytes after `base`.
pub fn byte_offset(edit: &mut Editor, base: Value, offset: i64, flags: Flags) -> Instruction {
    let ty = edit.function().type_of(base);
    let bits = edit.module.index_width(ty).expect("the base is a pointer").min(u128::BITS);
    let index_type = edit.module.types.intern(TypeData::Int { bits });
    let index = wrapped_integer(edit.module, index_type, offset as u128);
    let payload = Payload::GetElementPtr { source: Type::I8 };
    Instruction { payload, flags, ..Instruction::new(Opcode::GetElementPtr, ty, [base, index]) }
}

/// Returns zero, `null` or `zeroinitializer`, by type.
pub fn zero(module: &mut Module, ty: Type) -> Value {
    let kind = module.zero_of(ty);
    module.constants.intern(ty, kind).into()
}

/// Returns the type of a stack slot's address.
pub fn slot_pointer(module: &mut Module) -> Type {
    module.types.intern(TypeData::Ptr { address_space: module.data_layout.alloca_address_space })
}

/// Builds a stack slot for one `allocated`.
pub fn alloca(module: &mut Module, allocated: Type) -> Instruction {
    let align = module.layout_of(allocated).map_or(1, |layout| layout.preferred_align);
    let ty = slot_pointer(module);
    let one = integer(module, Type::I32, 1);
    Instruction {
        payload: Payload::Alloca { allocated, align },
        ..Instruction::new(Opcode::Alloca, ty, [one])
    }
}

pub fn load(module: &Module, ty: Type, address: Value) -> Instruction {
    Instruction { payload: aligned_for(module, ty), ..Instruction::new(Opcode::Load, ty, [address]) }
}

pub fn store(f: Function, value: Value, address: Value) -> Instruction {
    let payload = aligned_for(f.module, f.type_of(value));
    Instruction { payload, ..Instruction::new(Opcode::Store, Type::VOID, [value, address]) }
}

pub fn switch(
    condition: Value,
    default: Block,
    cases: impl IntoIterator<Item = (Value, Block)>,
) -> Instruction {
    let cases = cases.into_iter().flat_map(|(value, target)| [value, target.into()]);
    Instruction::new(Opcode::Switch, Type::VOID, [condition, default.into()].into_iter().chain(cases))
}

pub fn ret(value: Option<Value>) -> Instruction {
    Instruction::new(Opcode::Ret, Type::VOID, value)
}

fn aligned_for(module: &Module, ty: Type) -> Payload {
    let align = module.layout_of(ty).map_or(1, |layout| layout.abi_align);
    Payload::Memory(MemoryAccess { align, ..MemoryAccess::default() })
}
