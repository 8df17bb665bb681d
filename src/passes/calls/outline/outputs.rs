//! How the shared function hands back each caller's outputs: stores before each return, and where the regions
//! want different ones, an output block for each set and a switch that picks among them.

use super::border::{ExitPhi, Output};
use super::explain;
use super::group::Group;
use super::isolate::Part;
use super::shared::Shared;
use crate::analysis::{DomTree, OrderedMap, OrderedSet, only};
use crate::edit::*;
use crate::ir::*;
use crate::pass::ModuleContext;

/// For each exit, the outputs to store there.
type Stores = Vec<Vec<Store>>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Store {
    slot: usize,
    output: Output,
    /// How many equal outputs the region has before this one. Each gets a phi of its own.
    twins: usize,
}

pub(super) struct Exits {
    pub has_selector: bool,
    /// The different sets that are not empty. A set's place is its number for the selector.
    sets: OrderedSet<Stores>,
    set_of_part: Vec<Option<usize>>,
    pub stubs: Vec<Block>,
    /// Of each set that has been written so far: its block for each exit that has stores.
    pub output_blocks: Vec<Vec<Option<Block>>>,
    phis: OrderedMap<(ExitPhi, usize), Inst>,
}

impl Exits {
    pub fn plan(module: &Module, group: &Group, parts: &[Part]) -> Self {
        let mut sets = OrderedSet::default();
        let number = |(region, part): (&super::group::Region, &Part)| {
            let stores = stores_of(&module.body_of(part.function), part, &region.outputs);
            stores.iter().any(|at_exit| !at_exit.is_empty()).then(|| sets.insert_full(stores).0)
        };
        let set_of_part: Vec<Option<usize>> = group.regions.iter().zip(parts).map(number).collect();
        let has_selector = group.has_selector() || set_of_part.iter().any(|&set| set != set_of_part[0]);
        Self {
            has_selector,
            sets,
            set_of_part,
            stubs: Vec::new(),
            output_blocks: Vec::new(),
            phis: OrderedMap::default(),
        }
    }

    pub fn add(&mut self, stub: Block) {
        self.stubs.push(stub);
    }

    /// `None` for a part without outputs.
    pub fn set_of(&self, part: usize) -> Option<usize> {
        self.set_of_part[part]
    }
}

/// An output is stored at the exits that cannot be reached without computing it. No use lies behind the others.
fn stores_of(body: &Body, part: &Part, outputs: &[(Output, Inst)]) -> Stores {
    let dom = DomTree::new(body);
    let store = |slot: usize| {
        let output = &outputs[slot].0;
        Store {
            slot,
            output: output.clone(),
            twins: outputs[..slot].iter().filter(|(it, _)| it == output).count(),
        }
    };
    let at_exit = |&stub: &Block| {
        let is_computed =
            |&slot: &usize| dom.is_reachable(stub) && dom.dominates(body.block_of(part.outputs[slot]), stub);
        (0..outputs.len()).filter(is_computed).map(store).collect()
    };
    part.stubs.iter().map(at_exit).collect()
}

impl Shared<'_> {
    pub fn store_outputs(&mut self, cx: &mut ModuleContext, index: usize) {
        match self.exits.set_of(index) {
            None if self.exits.has_selector => {
                cx.step(self.function, "outline.no-outputs", |f| explain::no_outputs(f, self, index))
            }
            None => {}
            Some(set) if set < self.exits.output_blocks.len() => {
                cx.step(self.function, "outline.reuse-output-block", |f| {
                    explain::reused(f, self, index, set)
                });
            }
            Some(set) => {
                let stores = self.write_set(&mut cx.module.edit(self.function), set);
                cx.step(self.function, "outline.store-outputs", |f| {
                    explain::stored(f, self, index, set, &stores)
                });
            }
        }
    }

    /// With a selector, the blocks are unreachable until the switch is added.
    fn write_set(&mut self, edit: &mut Editor, set: usize) -> Vec<Inst> {
        let (mut blocks, mut written) = (Vec::new(), Vec::new());
        let slots: Vec<Arg> = edit.args().skip(self.group.parameters.len()).collect();
        for (exit, stores) in self.exits.sets[set].clone().into_iter().enumerate() {
            let mut block = self.exits.stubs[exit];
            if self.exits.has_selector && !stores.is_empty() {
                block = edit.insert_block(BlockAt::End, NewName::Text(&format!("output_block_{set}_{exit}")));
                edit.insert(
                    At::EndOf(block),
                    NewName::Unnamed,
                    Instruction::new(Opcode::Unreachable, Type::VOID, []),
                );
            }
            blocks.push((!stores.is_empty()).then_some(block));
            for Store { slot, output, twins } in stores {
                let value = match output {
                    Output::Row(row) => self.rows[row],
                    Output::Phi(phi) => self.exit_phi(edit, phi, twins),
                };
                let store = store(edit.function(), value.into(), slots[slot].into());
                written.push(edit.insert(edit.before_terminator(block), NewName::Unnamed, store));
            }
        }
        self.exits.output_blocks.push(blocks);
        written
    }

    fn exit_phi(&mut self, edit: &mut Editor, wanted: ExitPhi, twins: usize) -> Inst {
        let key = (wanted, twins);
        if let Some(&phi) = self.exits.phis.get(&key) {
            return phi;
        }
        let ExitPhi { exit, entries } = &key.0;
        let (stub, entries): (_, Vec<(Value, Block)>) = (
            self.exits.stubs[*exit],
            entries.iter().map(|&(role, row)| (self.cast[&role], edit.block_of(self.rows[row]))).collect(),
        );
        let branching: OrderedSet<Block> = entries.iter().map(|&(_, from)| from).collect();
        // The edges meet in a block before the stub, which an earlier region may have called for.
        let others = edit.predecessors(stub).filter(|from| !branching.contains(from));
        let meeting = only(others).unwrap_or_else(|| {
            let funnel = Funnel { block_suffix: ".phi_block", phi_suffix: "", keeps_every_phi: true };
            split_predecessors(edit, stub, &branching, funnel)
        });
        let phi = Instruction::phi(edit.function().type_of(entries[0].0), entries);
        let phi = edit.insert(edit.start_of(meeting), NewName::Unnamed, phi);
        self.exits.phis.insert(key, phi);
        phi
    }

    pub fn add_switch(&self, cx: &mut ModuleContext) {
        let edit = &mut cx.module.edit(self.function);
        let Some(selector) = edit.args().last().filter(|_| self.exits.has_selector) else { return };
        for (exit, &stub) in self.exits.stubs.iter().enumerate() {
            let last =
                split_block(edit, edit.terminator(stub), NewName::Text(&format!("final_block_{exit}")));
            edit.move_block(last, BlockAt::End);
            let mut cases = Vec::new();
            for (set, block) in
                (0..).zip(&self.exits.output_blocks).filter_map(|(set, blocks)| Some((set, blocks[exit]?)))
            {
                edit.update(edit.terminator(block), |end| *end = Instruction::jump(last));
                cases.push((integer(edit.module, Type::I32, set), block));
            }
            edit.update(edit.terminator(stub), |jump| *jump = switch(selector.into(), last, cases));
        }
        cx.step(self.function, "outline.add-switch", |f| explain::switched(f, self, selector));
    }
}
