//! Gives each global an address, and each variable its first value.

use std::rc::Rc;

use super::{Builder, Callee, Contract, Static, is_local};
use crate::interp::cells::Cell;
use crate::interp::libc::{Builtin, LibraryVariable, is_library_name};
use crate::interp::memory::{Origin, Region, State};
use crate::interp::shape::{Shape, member_offset};
use crate::ir::*;
use crate::text::type_name;

/// A declared array of unknown length, such as `[0 x i32]`, is given this many bytes.
const UNKNOWN_SIZE: u64 = 1024;
/// A longer chain of aliases is taken for a cycle.
const MAX_ALIASES: usize = 32;

/// Returns the name of `global`, with its `@`.
pub(super) fn name_of(module: &Module, global: Global) -> Rc<str> {
    format!("@{}", module.symbols.spell(module[global].name)).into()
}

impl Builder<'_> {
    /// Variables come first, so that they stay where they are when a pass adds a function.
    pub(super) fn place_globals(&mut self) {
        let module = self.module;
        for global in module.globals() {
            if let Some(variable) = module[global].as_variable() {
                self.place_variable(global, variable);
            }
        }
        for global in module.globals() {
            let Some(header) = module[global].as_function() else { continue };
            let name = name_of(module, global);
            let index = self.program.callees.len();
            let origin = Origin::Function(Rc::clone(&name), index);
            if let Ok(base) = self.program.memory.allocate(Region::Static, origin, 0, Cell::UNDEF) {
                self.addresses.insert(global, base);
            }
            self.callee_indices.insert(global, index);
            self.program.callees.push(Callee {
                global,
                name,
                builtin: Builtin::named(module.global_name(global)),
                is_library: module.function(global).is_none() && is_library_name(module.global_name(global)),
                is_used: false,
                contract: Contract::of_declaration(module, &header.attributes),
                code: None,
            });
        }
    }

    fn place_variable(&mut self, global: Global, variable: &Variable) {
        let module = self.module;
        let name = name_of(module, global);
        let memory = &mut self.program.memory;
        let of_library = LibraryVariable::named(&name).filter(|_| variable.initializer.is_none());
        let stated = module.layout_of(module[global].value_type).map_or(0, TypeLayout::stride);
        let is_made_up = stated == 0 && variable.initializer.is_none() && of_library.is_none();
        let size =
            if is_made_up { UNKNOWN_SIZE } else { stated.max(of_library.map_or(0, |it| it.size(memory))) };
        let mut place =
            |size| memory.allocate(Region::Static, Origin::Global(name.clone()), size, Cell::byte(0));
        let (base, state) = match place(size) {
            Ok(base) => (base, State::Writable),
            Err(_) if let Ok(base) = place(0) => (base, State::TooLarge(size)),
            Err(_) => return,
        };
        let object = memory.object_mut(base).expect("it has just been placed");
        object.state = state;
        object.is_made_up = is_made_up;
        self.addresses.insert(global, base);
    }

    /// Writes a variable's first value. Only the variables that some code mentions are filled in.
    pub(super) fn initialize(&mut self, global: Global) {
        let module = self.module;
        let (Some(variable), Some(&base)) = (module[global].as_variable(), self.addresses.get(&global))
        else {
            return;
        };
        let name = name_of(module, global);
        let of_library = LibraryVariable::named(&name).filter(|_| variable.initializer.is_none());
        let is_built = match (variable.initializer, of_library) {
            (Some(initializer), _) => self.write_constant(base, initializer).is_some(),
            (None, Some(it)) => it.initialize(&mut self.program.memory, base).is_ok(),
            (None, None) => true,
        };
        let object = self.program.memory.object_mut(base).expect("it has been placed");
        match object.state {
            State::TooLarge(_) => {}
            _ if !is_built => (object.state, object.cells) = (State::Unavailable, Rc::default()),
            _ if variable.is_constant => object.state = State::Constant,
            _ => {}
        }
        let is_local = is_local(module, global);
        let is_shared = !variable.is_constant && of_library.is_none() && !is_local;
        let is_hidden_state = is_local && !variable.is_constant;
        let is_declared = variable.initializer.is_none() && of_library.is_none();
        let ty = type_name(module, module[global].value_type);
        self.program
            .variables
            .insert(name, Static { base, ty, is_shared, is_declared, is_local, is_hidden_state });
    }

    /// Writes `constant` to memory. The parser bounds the depth of constants, and so this recursion.
    fn write_constant(&mut self, address: u64, constant: Constant) -> Option<()> {
        let module = self.module;
        let &ConstantData { ty, ref kind } = &module.constants[constant];
        let size = module.layout_of(ty)?.store_size();
        let memory = &mut self.program.memory;
        match kind {
            ConstantKind::Zero => _ = memory.cells(address, size).ok()?,
            ConstantKind::Undef => memory.cells_mut(address, size).ok()?.fill(Cell::UNDEF),
            ConstantKind::Poison => memory.cells_mut(address, size).ok()?.fill(Cell::POISON),
            ConstantKind::Bytes(bytes) => memory.store_bytes(address, &module.symbols[*bytes]).ok()?,
            ConstantKind::Aggregate(members) if !module.types.is_vector(ty) => {
                for (index, &member) in members.iter().enumerate() {
                    self.write_constant(address + member_offset(module, ty, index)?, member)?;
                }
            }
            _ => {
                let value = self.value_of(constant)?;
                self.program.memory.store(address, &Shape::of(module, ty)?, &value).ok()?;
            }
        }
        Some(())
    }

    pub(super) fn value_of(&self, constant: Constant) -> Option<Datum> {
        self.value_through_aliases(constant, 0)
    }

    fn value_through_aliases(&self, constant: Constant, aliases: usize) -> Option<Datum> {
        let module = self.module;
        Datum::of_constant(module, constant, &|constant| match module.constants[constant].kind {
            ConstantKind::Global(global)
            | ConstantKind::DsoLocalEquivalent(global)
            | ConstantKind::NoCfi(global) => {
                if let GlobalKind::Alias(target) = module[global].kind {
                    return self
                        .value_through_aliases(target, Some(aliases + 1).filter(|&n| n < MAX_ALIASES)?);
                }
                self.wanted.borrow_mut().insert(global);
                Some(Datum::Bits((*self.addresses.get(&global)?).into()))
            }
            ConstantKind::BlockAddress { function, block } => {
                let f = module.function(function)?;
                Some(Datum::Bits(self.block_address(f, f.blocks().find(|&other| f.name(other) == block)?)))
            }
            ConstantKind::Expr(ref expression) if !module.types.is_vector(module.constants[constant].ty) => {
                let base = self.value_through_aliases(expression.operands[0], aliases)?.bits()?;
                let indices: Vec<Value> =
                    expression.operands[1..].iter().map(|&index| index.into()).collect();
                let (fixed, others) = self.steps(expression.source_type?, &indices)?;
                let address = truncate(base.wrapping_add_signed(fixed), self.program.memory.pointer.width());
                others.is_empty().then_some(Datum::Bits(address))
            }
            _ => None,
        })
    }

    /// Returns the number that stands for a block's address. Only `indirectbr` gives it a meaning.
    pub(super) fn block_address(&self, f: Function, block: Block) -> u128 {
        u128::from(self.addresses.get(&f.global).copied().unwrap_or(0)) + 1 + u128::from(block.as_u32())
    }

    /// Returns the bytes that the constant indices of a `getelementptr` add, and each other index with its
    /// stride.
    pub(super) fn steps(&self, source: Type, indices: &[Value]) -> Option<(i128, Vec<(Value, u64)>)> {
        let module = self.module;
        let mut fixed = 0_i128;
        let mut others = Vec::new();
        let mut ty = source;
        for (position, &index) in indices.iter().enumerate() {
            let known = index.as_const().and_then(|constant| {
                let width = module.scalar_width(module.types.scalar(module.constants[constant].ty))?;
                let value = self.value_of(constant)?;
                Some(sign_extend(
                    crate::analysis::unanimous(value.members().iter().map(Datum::bits))??,
                    width,
                ))
            });
            if position > 0 && module.types.struct_body(ty).is_some() {
                fixed = fixed.wrapping_add(module.field_offset(ty, known? as usize)?.into());
                ty = module.types.member(ty, known? as u64)?;
                continue;
            }
            if position > 0 {
                ty = module.types.member(ty, 0)?;
            }
            let stride = module.layout_of(ty).filter(|layout| !layout.is_scalable)?.stride();
            match known {
                Some(count) => fixed = fixed.wrapping_add(count.wrapping_mul(stride.into())),
                None => others.push((index, stride)),
            }
        }
        Some((fixed, others))
    }

    /// Returns the functions in `@llvm.global_ctors` or `@llvm.global_dtors`, by priority.
    pub(super) fn listed_functions(&self, name: &str) -> Vec<Global> {
        let module = self.module;
        let members = |constant: Constant| match &module.constants[constant].kind {
            ConstantKind::Aggregate(members) => &members[..],
            _ => &[],
        };
        let list = module.global_named(name).and_then(|list| module[list].as_variable()?.initializer);
        let entry = |&entry: &Constant| match *members(entry) {
            [priority, function, ..] => {
                Some((module.constants.int(priority), module.as_global(function.into())?))
            }
            _ => None,
        };
        let mut entries = Vec::from_iter(list.map_or(&[][..], members).iter().filter_map(entry));
        entries.order_by_key(|&(priority, _)| priority);
        entries.into_iter().map(|(_, function)| function).collect()
    }

    /// Has the functions of such a list lowered, and gives their addresses.
    pub(super) fn want_listed(&mut self, name: &str) -> Vec<u64> {
        let functions = self.listed_functions(name);
        self.wanted.get_mut().extend(&functions);
        functions.iter().filter_map(|function| self.addresses.get(function).copied()).collect()
    }
}
