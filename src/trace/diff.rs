//! The difference between two states of a module. It comes from identity, never from names or text.

use rustc_hash::FxHashMap;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Wording;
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

/// Some functions as they are at one step, kept while the module is wound to another.
#[derive(Default)]
pub struct Snapshot {
    functions: FxHashMap<Global, (Content<GlobalData>, Vec<Id>)>,
    blocks: FxHashMap<Id, BlockState>,
    lines: FxHashMap<Id, LineState>,
}

#[derive(PartialEq)]
enum Content<T> {
    Held(T),
    /// For two modules, whose handles have nothing to do with each other.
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
    /// Without its operands, whose handles mean nothing in another function.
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

    /// A line that moves to another function gets parameters for its inputs, and a new debug scope. Where
    /// a parameter keeps its input's name, none of that is news.
    fn says_the_same(&self, other: &Self) -> bool {
        let (Content::Held(old), Content::Held(new), true) =
            (&self.operation, &other.operation, self.function != other.function)
        else {
            return self.operation == other.operation && self.operands == other.operands;
        };
        let reads_the_same = |pair: (&Operand, &Operand)| match pair {
            (Operand::Local(a), Operand::Local(b)) => a.id == b.id || a.name == b.name,
            (a, b) => a == b,
        };

        (old.opcode, old.flags, self.operands.len()) == (new.opcode, new.flags, other.operands.len())
            && (old.opcode.is_debug_record() || old.payload == new.payload)
            && self.operands.iter().zip(&other.operands).all(reads_the_same)
    }
}

impl Snapshot {
    /// Those of `functions` that are not in the module at this step are left out.
    pub fn of(module: &Module, functions: &[Global]) -> Self {
        let mut snapshot = Self::default();
        for function in module.functions().filter(|function| functions.contains(&function.global)) {
            let mut blocks = Vec::new();
            for (block, identity) in function.blocks().filter_map(|it| Some((it, function.identity(it)?))) {
                let mut lines = Vec::new();
                for (inst, line) in function.lines(block).filter_map(|it| Some((it, function.identity(it)?)))
                {
                    snapshot.lines.insert(line.id, LineState::of(function, inst, line, identity.id));
                    lines.push(line.id);
                }
                snapshot
                    .blocks
                    .insert(identity.id, BlockState { identity, function: function.global, lines });
                blocks.push(identity.id);
            }
            snapshot
                .functions
                .insert(function.global, (Content::Held(module[function.global].clone()), blocks));
        }
        snapshot
    }

    /// One function, to be compared with the function `known_as` of another module, whose ids it has adopted.
    pub fn spelt(function: Function, known_as: Global) -> Self {
        let mut snapshot = Self::of(function.module, &[function.global]);
        let wording = Wording::new(function.module);
        for inst in function.all_lines() {
            if let Some(line) = function.identity(inst).and_then(|it| snapshot.lines.get_mut(&it.id)) {
                (line.function, line.operation, line.operands) =
                    (known_as, Content::Spelt(wording.line(function, inst)), Vec::new());
            }
        }
        snapshot.blocks.values_mut().for_each(|block| block.function = known_as);
        let blocks =
            snapshot.functions.remove(&function.global).map(|(_, blocks)| blocks).unwrap_or_default();
        snapshot.functions.insert(known_as, (Content::Spelt(wording.header(function)), blocks));
        snapshot
    }

    /// In the order of the text; none if the function is not there.
    pub fn blocks(&self, function: Global) -> &[Id] {
        self.functions.get(&function).map_or(&[], |(_, blocks)| blocks)
    }

    pub fn block_of(&self, line: Id) -> Option<Id> {
        self.lines.get(&line).map(|state| state.block)
    }

    /// None if the block is not there.
    pub fn lines(&self, block: Id) -> &[Id] {
        self.blocks.get(&block).map_or(&[], |state| &state.lines)
    }
}

/// A line at one place in a block. A line that has moved has two: one before the step, one after it.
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
    /// A function has changed when its header has: its blocks have marks of their own.
    pub fn function(&self, function: Global) -> Mark {
        match (self.before.functions.get(&function), self.after.functions.get(&function)) {
            (None, _) => Mark::Added,
            (_, None) => Mark::Removed,
            (Some((old, _)), Some((new, _))) if old != new => Mark::Changed,
            _ => Mark::Kept,
        }
    }

    /// A block has moved when it is in another function, and changed when one of its lines has.
    pub fn block(&self, block: Id) -> Mark {
        match (self.before.blocks.get(&block), self.after.blocks.get(&block)) {
            (_, None) => Mark::Removed,
            (None, Some(new)) => newcomer(new.identity),
            (Some(old), Some(new)) if old.function != new.function => Mark::Moved,
            (Some(old), Some(new)) if old.lines != new.lines => Mark::Changed,
            (_, Some(new)) if new.lines.iter().any(|&line| self.line(line) != Mark::Kept) => Mark::Changed,
            _ => Mark::Kept,
        }
    }

    /// The block's lines of both states, each that has gone in its old place.
    pub fn lines(&self, block: Id) -> Vec<LineDiff> {
        let describe = |(before, after): (Option<&Id>, Option<&Id>)| {
            let id = *before.or(after)?;
            let (is_before, is_after) = (before.is_some(), after.is_some());
            let mark = match self.line(id) {
                Mark::Kept | Mark::Changed if is_before != is_after => Mark::Moved,
                mark => mark,
            };
            Some(LineDiff { id, mark, is_before, is_after })
        };
        let (before, after) = (self.before.lines(block), self.after.lines(block));
        let pairs = align(before, after).into_iter();
        pairs
            .map(|(old, new)| (old.map(|at| &before[at]), new.map(|at| &after[at])))
            .filter_map(describe)
            .collect()
    }

    fn line(&self, line: Id) -> Mark {
        match (self.before.lines.get(&line), self.after.lines.get(&line)) {
            (_, None) => Mark::Removed,
            (None, Some(new)) => newcomer(new.identity),
            (Some(old), Some(new)) if old.block != new.block => Mark::Moved,
            (Some(old), Some(new)) if !old.says_the_same(new) => Mark::Changed,
            _ => Mark::Kept,
        }
    }
}

fn newcomer(identity: Identity) -> Mark {
    if identity.origin.is_some() { Mark::Cloned } else { Mark::Added }
}

/// Merges two lists along a longest common subsequence. Each entry has its index in one list or in both.
pub fn align<T: Eq + std::hash::Hash>(before: &[T], after: &[T]) -> Vec<(Option<usize>, Option<usize>)> {
    // The algorithm is large, so the page downloads it for one type only.
    let mut seen = crate::analysis::OrderedSet::default();
    let numbers: Vec<usize> = before.iter().chain(after).map(|item| seen.insert_full(item).0).collect();
    let (before, after) = numbers.split_at(before.len());
    align_numbers(before, after)
}

fn align_numbers(before: &[usize], after: &[usize]) -> Vec<(Option<usize>, Option<usize>)> {
    let mut pairs = Vec::with_capacity(before.len().max(after.len()));
    for (tag, old, new) in
        capture_diff_slices(Algorithm::Myers, before, after).iter().map(|it| it.as_tag_tuple())
    {
        if tag == DiffTag::Equal {
            pairs.extend(old.map(Some).zip(new.map(Some)));
        } else {
            pairs.extend(old.map(|at| (Some(at), None)).chain(new.map(|at| (None, Some(at)))));
        }
    }
    pairs
}
