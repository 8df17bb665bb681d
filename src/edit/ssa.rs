//! Puts one variable with several definitions into SSA form.

use crate::analysis::{DomTree, OrderedMap, ReachingDefinitions, Source};
use crate::ir::*;

/// The phis of one variable, and the value that each of its sources stands for.
pub struct SsaVariable {
    /// The variable's value at the end of each block that defines it.
    pub definitions: OrderedMap<Block, Value>,
    /// Its value before any definition.
    pub initial: Value,
    pub phis: OrderedMap<Block, Inst>,
}

impl SsaVariable {
    pub fn new(initial: Value) -> Self {
        Self { definitions: OrderedMap::default(), initial, phis: OrderedMap::default() }
    }

    /// Adds a phi without entries. Phis may feed each other, so all are placed before any is filled.
    pub fn place_phi(&mut self, edit: &mut Editor, block: Block, name: NewName) {
        let phi = Instruction::phi(edit.function().type_of(self.initial), []);
        self.phis.insert(block, edit.insert(edit.start_of(block), name, phi));
    }

    pub fn value_of(&self, source: Source) -> Value {
        match source {
            Source::DefinitionIn(block) => self.definitions[&block],
            Source::PhiIn(block) => self.phis[&block].into(),
            Source::Nowhere => self.initial,
        }
    }

    pub fn fill_phis(&self, edit: &mut Editor, dom: &DomTree, reaching: &ReachingDefinitions) {
        for (&block, &phi) in &self.phis {
            let mut predecessors: Vec<Block> = edit.predecessors(block).collect();
            predecessors.order_by_key(|&from| dom.place(from));
            for from in predecessors {
                let value = if dom.is_reachable(from) {
                    self.value_of(reaching.at_end(from))
                } else {
                    edit.poison(edit[phi].ty)
                };
                edit.add_incoming(phi, value, from);
            }
        }
    }
}
