//! Gives each global an address, and each variable its first value.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Builder, Callee, Program, Static};
use crate::interp::cells::Cell;
use crate::interp::libc::{Builtin, LibraryVariable};
use crate::interp::memory::{Origin, Region, State};
use crate::interp::shape::{Shape, member_offset};
use crate::ir::*;

/// What a declared array of unknown length, such as `[0 x i32]`, is given.
const UNKNOWN_SIZE: u64 = 1024;
/// A longer chain of aliases is taken for a cycle.
const MOST_ALIASES: usize = 32;

impl Builder<'_> {
    /// Variables come first, so that they stay where they are when a pass adds a function.
    pub(super) fn place_globals(&mut self, is_main: bool) {
        let module = self.module;
        let name_of = |global: Global| Rc::from(format!("@{}", module.symbols.spell(module[global].name)));
        for global in module.globals() {
            let Some(variable) = module[global].as_variable() else { continue };
            let (name, ty): (Rc<str>, _) = (name_of(global), module[global].value_type);
            let of_library = LibraryVariable::named(&name).filter(|_| variable.initializer.is_none());
            let is_declared = variable.initializer.is_none() && of_library.is_none();
            let size = match module.layout_of(ty).map_or(0, TypeLayout::stride) {
                size if let Some(it) = of_library => size.max(it.size(&self.program.memory)),
                0 if is_declared => UNKNOWN_SIZE,
                size => size,
            };
            let memory = &mut self.program.memory;
            let mut place =
                |size| memory.allocate(Region::Static, Origin::Global(name.clone()), size, Cell::byte(0));
            let Ok(base) = place(size).or_else(|_| place(0)) else { continue };
            self.addresses.insert(global, base);
            let is_shared = !variable.is_constant
                && of_library.is_none()
                && !matches!(module[global].linkage, Linkage::Internal | Linkage::Private);
            self.program.variables.push(Static {
                global,
                name,
                base,
                number: Shape::of(module, ty)
                    .filter(|shape| matches!(shape, Shape::Int(_) | Shape::Float(32 | 64))),
                is_shared,
                is_input: is_shared && (is_declared || !is_main),
                is_declared,
                is_used: false,
            });
        }
        for global in module.globals().filter(|&global| module[global].as_function().is_some()) {
            let (name, index) = (name_of(global), self.program.callees.len());
            let origin = Origin::Function(Rc::clone(&name), index);
            if let Ok(base) = self.program.memory.allocate(Region::Static, origin, 0, Cell::UNDEF) {
                self.addresses.insert(global, base);
            }
            self.callee_indices.insert(global, index);
            let builtin = Builtin::named(module.global_name(global));
            let attributes = module[global].as_function().map_or(AttrSet::EMPTY, |it| it.attributes.function);
            let memory = module.attributes.get(attributes, Attr::Memory);
            let is_pure =
                matches!(memory, Some(AttrValue::Memory(it)) if !it.anywhere().contains(Access::WRITE));
            let is_noreturn = module.attributes.has(attributes, Attr::NoReturn);
            self.program.callees.push(Callee { global, name, builtin, is_pure, is_noreturn, code: None });
        }
    }

    pub(super) fn learn_from(&mut self, peer: &Program) {
        let used: FxHashSet<&str> =
            peer.variables.iter().filter(|it| it.is_used).map(|it| &*it.name).collect();
        let twins = self.program.variables.iter().filter(|variable| used.contains(&*variable.name));
        self.wanted.get_mut().extend(twins.map(|variable| variable.global));
        let callees: FxHashMap<&str, &Callee> = peer.callees.iter().map(|it| (&*it.name, it)).collect();
        for callee in &mut self.program.callees {
            if let Some(twin) = callees.get(&*callee.name) {
                callee.is_pure |= twin.is_pure;
                callee.is_noreturn |= twin.is_noreturn;
            }
        }
    }

    /// Only the variables that some code mentions are filled in.
    pub(super) fn initialize(&mut self, global: Global) {
        let (Some(variable), Some(&base)) = (self.module[global].as_variable(), self.addresses.get(&global))
        else {
            return;
        };
        let variables = &mut self.program.variables;
        let index = variables.partition_point(|other| other.base < base);
        variables[index].is_used = true;
        let is_built = match variable.initializer {
            Some(initializer) => self.write_constant(base, initializer).is_some(),
            None => LibraryVariable::named(&variables[index].name)
                .is_none_or(|it| it.initialize(&mut self.program.memory, base).is_ok()),
        };
        let object = self.program.memory.object_mut(base).expect("it has been placed");
        if !is_built {
            (object.state, object.cells) = (State::Unavailable, Rc::default());
        } else if variable.is_constant {
            object.state = State::Constant;
        }
    }

    /// The parser bounds the depth of constants, and so this recursion.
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
                        .value_through_aliases(target, Some(aliases + 1).filter(|&n| n < MOST_ALIASES)?);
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

    /// Only `indirectbr` gives such a number a meaning.
    pub(super) fn block_address(&self, f: Function, block: Block) -> u128 {
        u128::from(self.addresses.get(&f.global).copied().unwrap_or(0)) + 1 + u128::from(block.as_u32())
    }

    /// The bytes that the constant indices of a `getelementptr` add, and each other index with its stride.
    pub(super) fn steps(&self, source: Type, indices: &[Value]) -> Option<(i128, Vec<(Value, u64)>)> {
        let module = self.module;
        let (mut fixed, mut others, mut ty) = (0_i128, Vec::new(), source);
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

    /// The addresses in `@llvm.global_ctors` or its twin, by priority.
    pub(super) fn listed_functions(&self, name: &str) -> Vec<u64> {
        let list =
            self.module.global_named(name).and_then(|list| self.module[list].as_variable()?.initializer);
        let Some(list) = list.and_then(|list| self.value_of(list)) else { return Vec::new() };
        let field = |entry: &Datum, index: usize| Some(entry.members().get(index)?.bits()? as u64);
        let mut entries: Vec<(u64, u64)> =
            list.members().iter().filter_map(|entry| field(entry, 0).zip(field(entry, 1))).collect();
        entries.sort_by_key(|&(priority, _)| priority);
        entries.into_iter().map(|(_, address)| address).filter(|&address| address != 0).collect()
    }
}
