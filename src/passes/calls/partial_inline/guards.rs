//! Finds an early return: the guards, which are the branches at the top of a function that can skip its body.
//!
//! ```text
//! entry: br %a, %more, %done       guards: entry, more
//! more:  br %b, %body, %done       the body: all that is neither a guard nor the return block
//! body:  …
//! done:  ret
//! ```

use super::attempt::Attempt;
use super::options::MAX_BLOCKS;
use super::shapes::Guards;
use super::{Inliner, explain};
use crate::analysis::{OrderedSet, branch_weights, depth_first, entry_count, only, unanimous};
use crate::edit::{ExtractionSettings, Region, split_block};
use crate::ir::*;
use crate::pass::extraction;
use crate::pass::words::{counted, name};
use crate::trace::{Decision, Remedy, Subject, Verdict};

/// Why a function does not start with an early return.
#[derive(Clone, Copy)]
enum Refusal {
    NoBranch(Block),
    TooMany(i64),
    /// Neither successor returns, nor does one lead to the other.
    NoReturn(Block),

    Reentered {
        guard: Block,
        from: Block,
    },
}

pub(super) fn find(pass: &mut Inliner, function: Global) -> Option<Guards> {
    let max_blocks = pass.cx.options.number(&MAX_BLOCKS);
    let mut guards = match follow_chain(&pass.cx.function(function), max_blocks) {
        Ok(guards) => guards,
        Err(refusal) => {
            pass.cx.decide(function, |f| refusal.decision(f));
            return None;
        }
    };
    pass.cx.step(function, "partial.find-guards", |f| explain::guards(f, &guards));
    // LLVM takes in one further guard at most, however high the limit.
    if (guards.blocks.len() as i64) + 1 < max_blocks
        && let Some(body) = guards.body_behind_next_guard(&pass.cx.function(function))
    {
        guards.blocks.push(std::mem::replace(&mut guards.body, body));
        pass.cx.step(function, "partial.grow-guards", |f| explain::one_more_guard(f, &guards));
    }
    Some(guards)
}

fn two_successors(body: &Body, block: Block) -> Option<[Block; 2]> {
    body.successors(block).take(3).collect::<Vec<_>>().try_into().ok()
}

/// Returns the successor that returns, and the other one.
fn return_and_other(body: &Body, [first, second]: [Block; 2]) -> Option<[Block; 2]> {
    [[first, second], [second, first]]
        .into_iter()
        .find(|&[it, _]| body[body.terminator(it)].opcode == Opcode::Ret)
}

/// Follows branches that are joined by "and" or "or", and so share a successor, up to one that can return.
fn follow_chain(body: &Body, max_blocks: i64) -> Result<Guards, Refusal> {
    let mut blocks = OrderedSet::default();
    let mut current = body.entry();
    if body[body.terminator(current)].as_branch().is_none() {
        return Err(Refusal::NoBranch(current));
    }
    loop {
        if blocks.len() as i64 + 1 >= max_blocks {
            return Err(Refusal::TooMany(max_blocks));
        }
        let [first, second] = two_successors(body, current).ok_or(Refusal::NoBranch(current))?;
        if let Some(&from) = blocks.last().filter(|_| blocks.contains(&current)) {
            return Err(Refusal::Reentered { guard: current, from });
        }
        blocks.insert(current);
        if let Some([return_block, rest]) = return_and_other(body, [first, second]) {
            let guards = Guards { blocks: blocks.into_iter().collect(), return_block, body: rest };
            return guards.check_closed(body).map(|()| guards);
        }
        let leads_to = |&[next, shared]: &[Block; 2]| body.successors(next).any(|target| target == shared);
        let [next, _] = [[second, first], [first, second]]
            .into_iter()
            .find(leads_to)
            .ok_or(Refusal::NoReturn(current))?;
        current = next;
    }
}

impl Guards {
    /// Checks that only guards lead to a guard. A guard itself can lead only to the next, to the body and to the
    /// return.
    fn check_closed(&self, body: &Body) -> Result<(), Refusal> {
        for &guard in &self.blocks {
            if let Some(from) = self.outside_predecessor(body, guard) {
                return Err(Refusal::Reentered { guard, from });
            }
        }
        Ok(())
    }

    fn outside_predecessor(&self, body: &Body, block: Block) -> Option<Block> {
        body.predecessors(block).find(|from| !self.blocks.contains(from))
    }

    /// If the body starts with another branch that can return, returns that branch's other successor.
    fn body_behind_next_guard(&self, body: &Body) -> Option<Block> {
        let [return_block, rest] = return_and_other(body, two_successors(body, self.body)?)?;
        let fits = return_block == self.return_block
            && self.outside_predecessor(body, self.body).is_none()
            && only(body.predecessors(rest)) == Some(self.body);
        fits.then_some(rest)
    }

    /// Gives the guards' edges a return block of their own where the body brings a phi several values, so that
    /// those merge out of line. Returns the guards as they are in the clone.
    pub fn split_return_block(&self, pass: &mut Inliner, attempt: &Attempt) -> Self {
        let in_clone = |block| attempt.copies.block(block);
        let blocks = self.blocks.iter().copied().map(in_clone).collect();
        let old = in_clone(self.return_block);
        let mut guards = Self { blocks, return_block: old, body: in_clone(self.body) };
        let edit = &mut pass.cx.module.edit(attempt.clone);
        let phis: Vec<Inst> = edit.phis(old).collect();
        if phis.is_empty() || edit.predecessors(old).filter(|from| !guards.blocks.contains(from)).count() <= 1
        {
            return guards;
        }
        guards.return_block = split_block(edit, edit.first_non_phi(old), NewName::Unnamed);
        let at = edit.start_of(guards.return_block);
        for phi in phis {
            let outer = edit.insert(at, NewName::Unnamed, Instruction::phi(edit[phi].ty, []));
            edit.replace_all_uses(phi.into(), outer.into());
            edit.add_incoming(outer, phi.into(), old);
            for (value, guard) in
                edit[phi].incoming().filter(|(_, it)| guards.blocks.contains(it)).collect::<Vec<_>>()
            {
                edit.add_incoming(outer, value, guard);
            }
            edit.retain_incoming(phi, |from| !guards.blocks.contains(&from));
            if let Some(common) = unanimous(edit[phi].incoming().map(|(value, _)| value)) {
                edit.replace(phi, common);
            }
        }
        for &guard in &guards.blocks {
            edit.replace_operand(edit.terminator(guard), old, guards.return_block);
        }
        pass.cx.step(attempt.clone, "partial.split-return", |f| {
            explain::split_return(f, old, guards.return_block)
        });
        guards
    }

    pub fn extract_the_rest(&self, pass: &mut Inliner, attempt: &mut Attempt) {
        let f = pass.cx.function(attempt.clone);
        let is_inlined = |block: &Block| self.blocks.contains(block) || *block == self.return_block;
        let rest = depth_first(&f).into_iter().filter(|block| !is_inlined(block));
        let region = Region { header: self.body, blocks: std::iter::once(self.body).chain(rest).collect() };
        let has_weights =
            |&guard: &Block| f[f.terminator(guard)].as_branch().and(branch_weights(f, f.terminator(guard)));
        let is_measured =
            entry_count(f).is_some() || self.blocks.iter().any(|guard| has_weights(guard).is_some());
        let profile = pass.cx.profile(attempt.clone);
        let settings = ExtractionSettings {
            takes_varargs: true,
            profile: Some(&profile),
            ..extraction::settings(pass.cx.options)
        };
        if let Some(part) = attempt.extract(pass, region, settings) {
            let calls = part.frequency.unwrap_or(0);
            let entry = profile.frequencies.entry();
            attempt.varargs_target = Some(part.function);
            attempt.set_body_frequency(pass, calls, entry, is_measured);
        }
    }
}

impl Refusal {
    fn decision(self, f: Function) -> Decision {
        let label = f.label();
        let (reason, block, text) = match self {
            Self::NoBranch(block) => {
                let text = format!(
                    "No early return is found in {label}: {} does not end in a conditional branch.",
                    name(f, block)
                );
                ("partial.no-test", block, text)
            }
            Self::TooMany(max_blocks) => {
                let room = counted(usize::try_from(max_blocks - 1).unwrap_or(0), "guard");
                let text =
                    format!("{label} does not reach a return within {room}, and no more may be inlined.");
                ("partial.too-many-guards", f.entry(), text)
            }
            Self::NoReturn(block) => {
                let text = format!(
                    "No early return is found in {label}: neither edge out of {} leads straight to a block that returns, \
                     or to a block that shares a target with it.",
                    name(f, block)
                );
                ("partial.no-early-return", block, text)
            }
            Self::Reentered { guard, from } => {
                let text = format!(
                    "{} branches to the guard {} too, and a guard may be entered only from the guards before it.",
                    name(f, from),
                    name(f, guard)
                );
                ("partial.guard-reentered", from, text)
            }
        };
        let needed = follow_chain(&f, i64::MAX).ok().map(|guards| guards.blocks.len() as i64 + 1);
        Decision {
            blame: Some(f.terminator(block)),
            remedy: needed.map(|value| Remedy::SetOption { option: MAX_BLOCKS.name, value }),
            ..Decision::new(Subject::Function, Verdict::LeftAlone, reason, text)
        }
    }
}
