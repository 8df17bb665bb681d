//! The solver has two worklists: edges that have become executable, and values that were lowered in the lattice.

use std::collections::VecDeque;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

use crate::analysis::{OrderedSet, fold_like_llvm};
use crate::edit::constant_of;
use crate::ir::*;

/// A value only moves down, from `Unknown` (⊤) to `Varies` (⊥), so it changes at most twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    /// No executable path has been seen to compute the value.
    #[default]
    Unknown,
    Constant(Constant),
    Varies,
}

impl Lattice {
    pub fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => known,
            _ if self == other => self,
            _ => Self::Varies,
        }
    }
}

/// An edge from `None` comes from the function's caller.
pub type Edge = (Option<Block>, Block);

pub struct Solver {
    values: SecondaryMap<Inst, Lattice>,
    /// What is known from other functions, about arguments and the results of calls.
    given: FxHashMap<Value, Lattice>,
    running: EntitySet<Block>,
    /// The edges from index `edges_done` on are the first worklist.
    edges: OrderedSet<Edge>,
    edges_done: usize,
    /// This is the second worklist.
    pub lowered: VecDeque<Inst>,
    /// This set has the members of `lowered`, so that no value is queued twice.
    waiting: EntitySet<Inst>,
}

/// The result of processing one item of a worklist.
#[derive(Default)]
pub struct Progress {
    pub edge: Option<Edge>,
    pub is_first_visit: bool,
    pub value: Option<Inst>,
    pub visited: Vec<Inst>,
    pub changed: Vec<Inst>,
    pub new_edges: Vec<Edge>,
}

impl Progress {
    pub fn has_changes(&self) -> bool {
        self.edge.is_some() || !self.changed.is_empty() || !self.new_edges.is_empty()
    }
}

impl Solver {
    pub fn new(body: &Body) -> Self {
        let edges = [(None, body.entry())].into_iter().collect();
        Self {
            values: SecondaryMap::new(),
            given: FxHashMap::default(),
            running: EntitySet::new(),
            edges,
            edges_done: 0,
            lowered: VecDeque::new(),
            waiting: EntitySet::new(),
        }
    }

    /// Returns the lattice value of `value`. Undef and poison could be taken for any constant, but for simplicity they
    /// vary.
    pub fn value(&self, f: Function, value: Value) -> Lattice {
        match value {
            Value::Inst(inst) => self.values[inst],
            Value::Arg(_) if let Some(&given) = self.given.get(&value) => given,
            Value::Const(constant) if f.datum(value).is_none_or(|datum| datum.is_defined()) => {
                Lattice::Constant(constant)
            }
            _ => Lattice::Varies,
        }
    }

    pub fn runs(&self, block: Block) -> bool {
        self.running.contains(block)
    }

    pub fn is_executable(&self, from: Block, to: Block) -> bool {
        self.edges.get_index_of(&(Some(from), to)).is_some_and(|index| index < self.edges_done)
    }

    pub fn pending_edges(&self) -> impl Iterator<Item = Edge> {
        self.edges[self.edges_done..].iter().copied()
    }

    /// Processes one item, or returns `None` once both worklists are empty. The editor only interns constants.
    pub fn advance(&mut self, edit: &mut Editor) -> Option<Progress> {
        let mut progress = Progress { edge: self.pending_edges().next(), ..Progress::default() };
        let affected: Vec<Inst> = if let Some((_, block)) = progress.edge {
            self.edges_done += 1;
            progress.is_first_visit = self.running.insert(block);
            edit.insts(block)
                .take_while(|&inst| progress.is_first_visit || edit[inst].opcode == Opcode::Phi)
                .collect()
        } else {
            let value = self.lowered.pop_front()?;
            progress.value = Some(value);
            self.waiting.remove(value);
            edit.users(value).filter(|&user| self.runs(edit.block_of(user))).collect()
        };
        Some(self.visit_all(edit, affected, progress))
    }

    /// Takes `value`, which is an argument or a call, to be `lattice` from now on. That may only be lower than before.
    pub fn give(&mut self, edit: &mut Editor, value: Value, lattice: Lattice) -> Progress {
        self.given.insert(value, lattice);
        let mut affected: Vec<Inst> =
            value.as_inst().map_or_else(|| edit.users(value).collect(), |call| vec![call]);
        affected.retain(|&inst| self.runs(edit.block_of(inst)));
        self.visit_all(edit, affected, Progress::default())
    }

    fn visit_all(&mut self, edit: &mut Editor, visited: Vec<Inst>, mut progress: Progress) -> Progress {
        for &inst in &visited {
            self.visit(edit, inst, &mut progress);
        }
        Progress { visited, ..progress }
    }

    fn visit(&mut self, edit: &mut Editor, inst: Inst, progress: &mut Progress) {
        if edit[inst].opcode.is_terminator() {
            let from = Some(edit.block_of(inst));
            for to in self.targets(edit.function(), &edit[inst]) {
                if self.edges.insert((from, to)) {
                    progress.new_edges.push((from, to));
                }
            }
        }
        if edit[inst].ty == Type::VOID || self.values[inst] == Lattice::Varies {
            return;
        }
        let value = self.evaluate(edit, inst).meet(self.values[inst]);
        if value != self.values[inst] {
            self.values[inst] = value;
            progress.changed.push(inst);
            if self.waiting.insert(inst) {
                self.lowered.push_back(inst);
            }
        }
    }

    fn targets(&self, f: Function, terminator: &Instruction) -> Vec<Block> {
        let is_conditional = terminator.opcode == Opcode::Switch || terminator.as_branch().is_some();
        let condition = if is_conditional { self.value(f, terminator.operands[0]) } else { Lattice::Varies };
        match condition {
            Lattice::Unknown => Vec::new(),
            Lattice::Constant(condition) if let Some(target) = f.target_for(terminator, condition.into()) => {
                vec![target]
            }
            _ => terminator.blocks().collect(),
        }
    }

    fn evaluate(&self, edit: &mut Editor, inst: Inst) -> Lattice {
        if let Some(&given) = self.given.get(&inst.into()) {
            return given;
        }
        let f = edit.function();
        let instruction = &edit[inst];
        let of = |value| self.value(f, value);
        match (instruction.opcode, &instruction.operands[..]) {
            (Opcode::Phi, _) => {
                let taken =
                    instruction.incoming().filter(|&(_, from)| self.is_executable(from, f.block_of(inst)));
                return taken.map(|(value, _)| of(value)).fold(Lattice::Unknown, Lattice::meet);
            }
            (Opcode::Select, &[condition, yes, no]) => {
                return match of(condition) {
                    Lattice::Unknown => Lattice::Unknown,
                    Lattice::Constant(Constant::TRUE) => of(yes),
                    Lattice::Constant(Constant::FALSE) => of(no),
                    _ => of(yes).meet(of(no)),
                };
            }
            _ if instruction.inputs().iter().any(|&input| of(input) == Lattice::Unknown) => {
                return Lattice::Unknown;
            }
            _ => {}
        }
        if let Some(absorbing) =
            instruction.operands.iter().map(|&it| of(it)).find(|&it| absorbs(f, instruction, it))
        {
            return absorbing;
        }
        let known = |value| match of(value) {
            Lattice::Constant(constant) => f.datum(constant.into()),
            _ => None,
        };
        let result = fold_like_llvm(f, inst, known).filter(Datum::is_defined);
        let ty = instruction.ty;
        result
            .and_then(|datum| constant_of(edit.module, ty, &datum))
            .map_or(Lattice::Varies, Lattice::Constant)
    }
}

/// Tells whether `operand` is the result of `instruction` whatever the other operand is, as zero is of a product.
fn absorbs(f: Function, instruction: &Instruction, operand: Lattice) -> bool {
    let Lattice::Constant(constant) = operand else { return false };
    let all_ones =
        || Datum::filled(f.module, instruction.ty, &|width| Datum::Bits(truncate(u128::MAX, width)));
    match instruction.opcode {
        Opcode::And | Opcode::Mul => f.module.is_zero(constant),
        Opcode::Or => all_ones().is_some_and(|ones| f.datum(constant.into()) == Some(ones)),
        _ => false,
    }
}
