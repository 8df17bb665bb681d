//! The branch that is being unswitched, and what both variants do with it: freeze its condition, put it before the
//! loop, and substitute the condition's known value.

use super::PASS_NAME;
use super::invariance::Invariance;
use super::options::{ESTIMATE_PROFILE, FREEZE};
use crate::analysis::{
    Connective, Loop, OrderedMap, OrderedSet, always_continues, branch_weights, is_well_defined,
};
use crate::edit::{Copies, located_by_next, mark_weights_unknown, split_block, with_metadata_of};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{agree, list, name, names};
use crate::trace::{Annotation, Explanation};

pub(super) struct InvariantBranch {
    /// The header of the loop.
    pub header: Block,
    /// The preheader that the loop had when this branch was chosen.
    pub preheader: Block,
    /// The branch or switch in the loop.
    pub inst: Inst,
    pub invariance: Invariance,
    /// The invariant values that have been frozen so far, and their freezes.
    pub frozen: OrderedMap<Value, Value>,
}

/// The two halves of the split preheader. The new branch ends `branching`, and `entering` is the loop's preheader.
#[derive(Clone, Copy)]
pub(super) struct Preheaders {
    pub branching: Block,
    pub entering: Block,
}

impl InvariantBranch {
    pub fn new(body: &Body, the_loop: Loop, inst: Inst, invariance: Invariance) -> Self {
        let preheader = the_loop.preheader(body).expect("the loop is simplified");
        Self { header: the_loop.header(), preheader, inst, invariance, frozen: OrderedMap::default() }
    }

    pub fn split_preheader(&self, cx: &mut Context) -> Preheaders {
        let branching = self.preheader;
        let jump = cx.terminator(branching);
        Preheaders {
            branching,
            entering: split_block(&mut cx.edit, jump, NewName::Suffixed(branching.into(), ".split")),
        }
    }

    /// Freezes the invariant values that might be poison. Branching on poison is undefined, and the loop might never
    /// have branched on them. `context` is as in [`is_well_defined`].
    pub fn freeze(&mut self, cx: &mut Context, context: Option<Block>) {
        let at = cx.before_terminator(self.preheader);
        let mut doubtful = OrderedSet::from_iter(self.invariance.values().iter().copied());
        doubtful.retain(|&value| {
            !self.frozen.contains_key(&value) && !is_well_defined(cx.function(), &cx.dom(), value, context)
        });
        for &value in &doubtful {
            self.frozen.insert(value, insert_freeze(cx, at, value));
        }
        if !doubtful.is_empty() {
            cx.step("unswitch.freeze", |f| {
                let freezes = doubtful.iter().map(|value| self.frozen[value]);
                let text = format!(
                    "{} might be poison. The loop might never have branched on {them}, but the new branch will, and a branch on poison is undefined. \
                     {} {} poison into some fixed value.",
                    names(f, doubtful.iter().copied()),
                    names(f, freezes.clone()),
                    agree(doubtful.len(), "turns", "turn"),
                    them = agree(doubtful.len(), "it", "them")
                );
                Explanation::new("Freeze the condition", text).focus(freezes)
            });
        }
    }

    pub fn freeze_if_asked(&mut self, cx: &mut Context, context: Option<Block>) {
        if cx.is_on(&FREEZE) {
            self.freeze(cx, context);
        }
    }

    /// Returns the freeze of `value` if it has one, or else `value`.
    pub fn safe(&self, value: Value) -> Value {
        self.frozen.get(&value).copied().unwrap_or(value)
    }

    /// Ends `block` with a two-way branch on the invariant part of the condition.
    pub fn place_branch(&self, cx: &mut Context, block: Block, [if_true, if_false]: [Block; 2]) -> Inst {
        let at = cx.before_terminator(block);
        let condition = match &self.invariance {
            Invariance::Whole(value) => self.safe(*value),
            Invariance::Leaves(connective, leaves) => self.join_leaves(cx, at, *connective, leaves),
            Invariance::Load { chain, .. } => self.repeat_chain(cx, at, chain),
        };
        let branch = Instruction::branch(condition, if_true, if_false);
        if self.invariance.one_sided().is_none() {
            return self.place(cx, block, branch.operands);
        }
        let estimated: &[_] = if self.keeps_weights(cx) { &[MetadataKind::PROF] } else { &[] };
        let branch = self.replace_jump(cx, block, with_metadata_of(branch, &cx[self.inst], estimated));
        if !cx[branch].metadata.has(MetadataKind::PROF) {
            mark_weights_unknown(&mut cx.edit, branch, PASS_NAME);
        }
        branch
    }

    /// Tells whether the new branch takes over the old one's weights. Part of a condition decides it no more often than
    /// the whole has that outcome. That bound says something only where it is at most one half.
    fn keeps_weights(&self, cx: &Context) -> bool {
        let Invariance::Leaves(connective, _) = self.invariance else { return true };
        let deciding = usize::from(!connective.deciding_value());
        let is_rare = |weights: Vec<u64>| weights[deciding] <= weights[1 - deciding];
        cx.is_on(&ESTIMATE_PROFILE) && branch_weights(cx.function(), self.inst).is_some_and(is_rare)
    }

    /// Ends `block` with a copy of the branch or switch that has these `operands`.
    pub fn place(&self, cx: &mut Context, block: Block, operands: Operands) -> Inst {
        let mut terminator = Instruction { operands, ..cx[self.inst].clone() };
        terminator.metadata.set(MetadataKind::LOOP, None);
        self.replace_jump(cx, block, terminator)
    }

    fn replace_jump(&self, cx: &mut Context, block: Block, terminator: Instruction) -> Inst {
        cx.edit.remove(cx.terminator(block));
        cx.edit.insert_clone(self.inst, At::EndOf(block), NewName::Unnamed, terminator)
    }

    fn join_leaves(&self, cx: &mut Context, at: At, connective: Connective, leaves: &[Value]) -> Value {
        let mut joined = self.safe(leaves[0]);
        for &leaf in &leaves[1..] {
            let both = Instruction::new(connective.opcode(), Type::I1, [joined, self.safe(leaf)]);
            joined = cx.edit.insert(at, NewName::Unnamed, both).into();
        }
        joined
    }

    fn repeat_chain(&self, cx: &mut Context, at: At, chain: &[Inst]) -> Value {
        let mut copies = Copies::default();
        for &inst in chain.iter().rev() {
            let instruction = copies.remap(&cx[inst]);
            copies.insert(inst, cx.edit.insert_clone(inst, at, NewName::Unnamed, instruction));
        }
        let condition = copies.value(chain[0]);
        let is_sure_to_run = cx.insts(self.header).all(|inst| always_continues(cx.function(), inst));
        let is_safe = is_sure_to_run || is_well_defined(cx.function(), &cx.dom(), condition, None);
        if is_safe { condition } else { insert_freeze(cx, at, condition) }
    }

    /// Replaces the invariant values by what they are known to be, wherever `known_in` can tell.
    pub fn substitute(&self, cx: &mut Context, known_in: impl Fn(Block) -> Option<bool>) {
        let mut changed = OrderedMap::default();
        let mut replaced = OrderedSet::default();
        for value in self.invariance.values().iter().flat_map(|&value| [value, self.safe(value)]) {
            let known: Vec<(Inst, bool)> =
                cx.users(value).filter_map(|user| Some((user, known_in(cx.block_of(user))?))).collect();
            for (user, known) in known {
                cx.edit.replace_operand(user, value, Constant::bool(known));
                changed.insert(user, known);
                replaced.insert(value);
            }
        }
        if !changed.is_empty() {
            cx.step("unswitch.substitute", |f| {
                let where_known = [true, false].into_iter().filter_map(|known| {
                let users = changed.iter().filter(|&(_, &value)| value == known);
                let blocks: OrderedSet<Block> = users.map(|(&user, _)| f.block_of(user)).collect();
                (!blocks.is_empty()).then(|| format!("{known} in {}", names(f, blocks)))
                });
                let text = format!(
                    "After the new branch, {} {} known: {}. The constant takes {} place, for later passes to fold.",
                    names(f, replaced.iter().copied()),
                    agree(replaced.len(), "is", "are"),
                    list(where_known),
                    agree(replaced.len(), "its", "their")
                );
                let notes = changed.iter().map(|(&user, known)| Annotation::InstNote(user, format!("known {known}")));
                Explanation::new("Substitute the constant", text).focus(changed.keys().copied()).annotate(notes)
            });
        }
    }

    /// Names the values that are branched on before the loop. A value that has been frozen goes by the name of its
    /// freeze.
    pub fn spell(&self, f: Function) -> String {
        match &self.invariance {
            Invariance::Load { chain, .. } => name(f, chain[0]).to_string(),
            other => names(f, other.values().iter().map(|&value| self.safe(value))),
        }
    }

    /// Names the invariant values where any one of them is enough, as in "%a" or "one of %a and %b".
    pub fn spell_alternatives(&self, f: Function) -> String {
        format!("{}{}", if self.invariance.values().len() > 1 { "one of " } else { "" }, self.spell(f))
    }
}

pub(super) fn insert_freeze(cx: &mut Context, at: At, value: Value) -> Value {
    let freeze = Instruction::new(Opcode::Freeze, cx.function().type_of(value), [value]);
    let freeze = located_by_next(cx, freeze, at);
    cx.edit.insert(at, NewName::Suffixed(value, ".fr"), freeze).into()
}
