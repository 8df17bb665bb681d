//! Finds the difference between two states of a module. It compares identities, never names or text.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Wording, align};
use crate::ir::{Function, Global, GlobalData, Id, Identity, Inst, Instruction, Module, Value};

/// What a step did to something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    Kept,
    Added,
    Removed,
    Changed,
    Moved,
    Cloned,
}

/// A copy of some functions as they are at one step, which is kept while the module is wound to another.
#[derive(Default)]
pub struct Snapshot {
    functions: FxHashMap<Global, (Content<GlobalData>, Vec<Id>)>,
    blocks: FxHashMap<Id, BlockState>,
    lines: FxHashMap<Id, LineState>,
}

#[derive(PartialEq)]
enum Content<T> {
    Held(T),
    /// Two different modules share no handles, so their contents are compared as text.
    Spelt(String),
}

struct BlockState {
    identity: Identity,
    function: Global,
    lines: Vec<Id>,
}

struct LineState {
    identity: Identity,
    block: Id,
    function: Global,
    /// The instruction is kept without its operands, whose handles mean nothing in another function.
    operation: Content<Instruction>,
    operands: Vec<Operand>,
}

#[derive(PartialEq)]
enum Operand {
    Local(Identity),
    Shared(Value),
}

impl LineState {
    fn of(function: Function, inst: Inst, identity: Identity, block: Id) -> Self {
        let mut operation = function[inst].clone();
        let operand = |value| function.identity(value).map_or(Operand::Shared(value), Operand::Local);
        let operands = operation.operands.drain(..).map(operand).collect();
        Self { identity, block, function: function.global, operation: Content::Held(operation), operands }
    }

    /// Tells whether the two lines count as unchanged. A line that moves to another function reads parameters in place
    /// of its inputs and gets a new debug scope. That is no change if each parameter has its input's name.
    fn says_the_same(&self, other: &Self) -> bool {
        let (old, new) = match (&self.operation, &other.operation) {
            (Content::Held(old), Content::Held(new)) if self.function != other.function => (old, new),
            _ => return self.operation == other.operation && self.operands == other.operands,
        };
        let reads_the_same = |pair: (&Operand, &Operand)| match pair {
            (Operand::Local(a), Operand::Local(b)) => a.id == b.id || a.name == b.name,
            (a, b) => a == b,
        };

        old.opcode == new.opcode
            && old.flags == new.flags
            && self.operands.len() == other.operands.len()
            && (old.opcode.is_debug_record() || old.payload == new.payload)
            && self.operands.iter().zip(&other.operands).all(reads_the_same)
    }
}

impl Snapshot {
    /// Copies `functions`, leaving out those that are not in the module at this step.
    pub fn of(module: &Module, functions: &[Global]) -> Self {
        let mut snapshot = Self::default();
        for function in module.functions().filter(|function| functions.contains(&function.global)) {
            let mut blocks = Vec::new();
            for block in function.blocks() {
                let Some(identity) = function.identity(block) else { continue };
                let mut lines = Vec::new();
                for inst in function.lines(block) {
                    let Some(line) = function.identity(inst) else { continue };
                    snapshot.lines.insert(line.id, LineState::of(function, inst, line, identity.id));
                    lines.push(line.id);
                }
                let state = BlockState { identity, function: function.global, lines };
                snapshot.blocks.insert(identity.id, state);
                blocks.push(identity.id);
            }
            let header = Content::Held(module[function.global].clone());
            snapshot.functions.insert(function.global, (header, blocks));
        }
        snapshot
    }

    /// Copies one function as text, to be compared with the function `known_as` of another module, whose ids it has
    /// adopted.
    pub fn spelt(function: Function, known_as: Global) -> Self {
        let mut snapshot = Self::of(function.module, &[function.global]);
        let wording = Wording::new(function.module);
        for inst in function.all_lines() {
            if let Some(line) = function.identity(inst).and_then(|it| snapshot.lines.get_mut(&it.id)) {
                line.function = known_as;
                line.operation = Content::Spelt(wording.line(function, inst));
                line.operands = Vec::new();
            }
        }
        for block in snapshot.blocks.values_mut() {
            block.function = known_as;
        }
        let blocks =
            snapshot.functions.remove(&function.global).map(|(_, blocks)| blocks).unwrap_or_default();
        snapshot.functions.insert(known_as, (Content::Spelt(wording.header(function)), blocks));
        snapshot
    }

    /// Returns the function's blocks in the order of the text, or nothing if the function is absent.
    pub fn blocks(&self, function: Global) -> &[Id] {
        self.functions.get(&function).map_or(&[], |(_, blocks)| blocks)
    }

    pub fn all_blocks(&self) -> impl Iterator<Item = Id> {
        self.blocks.keys().copied()
    }

    pub fn block_of(&self, line: Id) -> Option<Id> {
        self.lines.get(&line).map(|state| state.block)
    }

    /// Returns the block's lines, or nothing if the block is absent.
    pub fn lines(&self, block: Id) -> &[Id] {
        self.blocks.get(&block).map_or(&[], |state| &state.lines)
    }
}

/// A line at one position in a block. A line that has moved has two entries: one before the step, one after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineDiff {
    pub id: Id,
    pub mark: Mark,
    pub is_before: bool,
    pub is_after: bool,
}

pub struct Diff {
    pub before: Snapshot,
    pub after: Snapshot,
}

impl Diff {
    /// Marks a function. A function has changed when its header has: its blocks have marks of their own.
    pub fn function(&self, function: Global) -> Mark {
        match (self.before.functions.get(&function), self.after.functions.get(&function)) {
            (None, _) => Mark::Added,
            (_, None) => Mark::Removed,
            (Some((old, _)), Some((new, _))) if old != new => Mark::Changed,
            _ => Mark::Kept,
        }
    }

    /// Marks a block. A block has moved when it is in another function, and changed when one of its lines has.
    pub fn block(&self, block: Id) -> Mark {
        match (self.before.blocks.get(&block), self.after.blocks.get(&block)) {
            (_, None) => Mark::Removed,
            (None, Some(new)) => added_or_cloned(new.identity),
            (Some(old), Some(new)) if old.function != new.function => Mark::Moved,
            (Some(old), Some(new)) if old.lines != new.lines => Mark::Changed,
            (_, Some(new)) if new.lines.iter().any(|&line| self.line(line) != Mark::Kept) => Mark::Changed,
            _ => Mark::Kept,
        }
    }

    /// Lists the block's lines of both states. A removed line stands where it was.
    pub fn lines(&self, block: Id) -> Vec<LineDiff> {
        let describe = |(before, after): (Option<&Id>, Option<&Id>)| {
            let id = *before.or(after)?;
            let is_before = before.is_some();
            let is_after = after.is_some();
            let mark = match self.line(id) {
                Mark::Kept | Mark::Changed if is_before != is_after => Mark::Moved,
                mark => mark,
            };
            Some(LineDiff { id, mark, is_before, is_after })
        };
        let before = self.before.lines(block);
        let after = self.after.lines(block);
        let pairs = align(before, after).into_iter();
        pairs
            .map(|(old, new)| (old.map(|at| &before[at]), new.map(|at| &after[at])))
            .filter_map(describe)
            .collect()
    }

    /// Marks a line. One that has only changed its place within its block counts as kept.
    pub fn line(&self, line: Id) -> Mark {
        match (self.before.lines.get(&line), self.after.lines.get(&line)) {
            (_, None) => Mark::Removed,
            (None, Some(new)) => added_or_cloned(new.identity),
            (Some(old), Some(new)) if old.block != new.block => Mark::Moved,
            (Some(old), Some(new)) if !old.says_the_same(new) => Mark::Changed,
            _ => Mark::Kept,
        }
    }
}

fn added_or_cloned(identity: Identity) -> Mark {
    if identity.origin.is_some() { Mark::Cloned } else { Mark::Added }
}
