//! Finds how one slot is used, and where it needs phis.

use cranelift_entity::SecondaryMap;

use super::slots::slot_type;
use crate::analysis::{DomTree, Frontiers, OrderedMap, ReachingDefinitions, is_not_poison};
use crate::ir::{Block, ConstantKind, Editor, Inst, Name, NewName, Opcode, Sort, Value};

pub(super) struct Plan<'a> {
    pub slot: Inst,
    /// The loads and stores of each block, in order. A block comes after its dominators.
    pub accesses: OrderedMap<Block, Vec<Inst>>,
    pub stores: Vec<Inst>,
    /// What the slot holds before any store.
    pub initial: Value,
    pub reaching: ReachingDefinitions<'a>,
    /// The blocks that get a phi, in the order of the text, and the name that it will have.
    pub phis: OrderedMap<Block, Name>,
}

impl<'a> Plan<'a> {
    pub fn new(
        edit: &mut Editor,
        dom: &'a DomTree,
        frontiers: &Frontiers,
        line_numbers: &SecondaryMap<Inst, usize>,
        slot: Inst,
    ) -> Self {
        let f = edit.function();
        let mut sorted: Vec<Inst> = f.users(slot).filter(|&user| f[user].address().is_some()).collect();
        sorted.order_by_key(|&access| (dom.place(f.block_of(access)), line_numbers[access]));
        let mut accesses: OrderedMap<Block, Vec<Inst>> = OrderedMap::default();
        for &access in &sorted {
            accesses.entry(f.block_of(access)).or_default().push(access);
        }
        let stores: Vec<Inst> =
            sorted.into_iter().filter(|&access| f[access].opcode == Opcode::Store).collect();
        let reaching =
            ReachingDefinitions::new(dom, frontiers, stores.iter().map(|&store| f.block_of(store)));
        let reading_first = accesses.iter().filter(|(_, in_block)| f[in_block[0]].opcode == Opcode::Load);
        let reads = reading_first.map(|(&block, _)| reaching.at_start(block));
        let mut joins: Vec<Block> = reaching.live_joins(&f, reads).into_iter().collect();
        joins.order_by_key(|&join| line_numbers[f.terminator(join)]);
        let mut phis = OrderedMap::default();
        for (version, join) in joins.into_iter().enumerate() {
            phis.insert(join, edit.reserve_name(NewName::Suffixed(slot.into(), &format!(".{version}"))));
        }
        let initial = initial_value(edit, dom, slot, &stores);
        Self { slot, accesses, stores, initial, reaching, phis }
    }

    pub fn joins(&self) -> impl Iterator<Item = Block> {
        self.phis.keys().copied()
    }
}

/// Returns what the slot holds before any store. Reading a slot before any store gives undef. That may be any value, so
/// where the only store writes a constant or argument that is not poison, it may as well be that.
fn initial_value(edit: &mut Editor, dom: &DomTree, slot: Inst, stores: &[Inst]) -> Value {
    if let [store] = *stores
        && let stored @ (Value::Const(_) | Value::Arg(_)) = edit[store].operands[0]
        && is_not_poison(edit.function(), dom, stored, None)
    {
        return stored;
    }
    let ty = slot_type(edit.function(), slot);
    edit.module.constants.intern(ty, ConstantKind::Undef).into()
}
