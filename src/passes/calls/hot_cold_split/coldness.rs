//! Finds the evidence that a block seldom runs.

use rustc_hash::FxHashMap;

use super::{ODDS, STATIC_ANALYSIS};
use crate::analysis::{BlockFrequencies, BranchProbabilities, Probability, ProfileSummary, branch_weights};
use crate::ir::*;
use crate::pass::Options;
use crate::pass::words::{counted, name};
use crate::trace::{Decision, Explanation, Subject, Verdict};

#[derive(Clone, Copy)]
pub(super) enum Evidence {
    Count { runs: u64, limit: u64 },
    Weights { branch: Inst, probability: Probability },
    Exception(Inst),
    ColdCall(Inst),
    Unreachable(Inst),
}

pub(super) struct ColdBlocks {
    /// With a profile, weights count only through the counts that follow from them.
    profile: Option<(ProfileSummary, BlockFrequencies)>,
    cold_edge: Probability,
    uses_static_evidence: bool,
    behind_cold_edge: FxHashMap<Block, Evidence>,
}

impl ColdBlocks {
    pub fn new(f: Function, options: &Options, summary: Option<ProfileSummary>) -> Self {
        Self {
            profile: summary.map(|summary| (summary, BlockFrequencies::new(f, &BranchProbabilities::new(f)))),
            cold_edge: Probability::new(1, (options.number(&ODDS) as u32).into()),
            uses_static_evidence: options.is_on(&STATIC_ANALYSIS),
            behind_cold_edge: FxHashMap::default(),
        }
    }

    /// Returns the evidence that `block` is cold. Blocks must be asked about in reverse postorder, since a branch's
    /// weights are evidence about its targets.
    pub fn evidence_for(&mut self, f: Function, block: Block) -> Option<Evidence> {
        let measured = if let Some((summary, frequencies)) = &self.profile {
            let runs = frequencies.count(f, block).filter(|&runs| summary.is_cold_count(runs));
            runs.map(|runs| Evidence::Count { runs, limit: summary.greatest_cold_count })
        } else {
            self.note_cold_edges(f, f.terminator(block));
            self.behind_cold_edge.get(&block).copied()
        };
        measured.or_else(|| static_evidence(f, block).filter(|_| self.uses_static_evidence))
    }

    fn note_cold_edges(&mut self, f: Function, branch: Inst) {
        let Some((_, targets)) = f[branch].as_branch() else { return };
        let Some(&[yes, no]) = branch_weights(f, branch).as_deref() else { return };
        let sum = yes.saturating_add(no);
        for (target, probability) in targets.into_iter().zip([yes, no].map(|it| Probability::new(it, sum))) {
            if sum > 0 && probability <= self.cold_edge {
                self.behind_cold_edge.insert(target, Evidence::Weights { branch, probability });
            }
        }
    }

    pub fn nothing_found(&self, f: Function) -> Decision {
        let measured = match &self.profile {
            Some((summary, _)) => {
                format!("the profile shows none that ran at most {}", times(summary.greatest_cold_count))
            }
            None => format!("no conditional branch has weights that give an edge {} or less", self.cold_edge),
        };
        let static_evidence = match self.uses_static_evidence {
            true => {
                ", and none handles an exception, calls a `cold` function other than for a sanitizer, \
                 or runs into `unreachable` other than after a `noreturn` call"
            }
            false => "",
        };
        let text =
            format!("No reachable block of {} is known to be cold: {measured}{static_evidence}.", f.label());
        let has_hints = f.all_lines().into_iter().any(|inst| f.intrinsic(inst) == Some(Intrinsic::Expect));
        Decision {
            remedy: has_hints.then_some(crate::trace::Remedy::RunFirst { pass: "lower-expect" }),
            ..Decision::new(Subject::Function, Verdict::LeftAlone, "hotcoldsplit.nothing-cold", text)
        }
    }
}

fn times(count: u64) -> String {
    counted(count.try_into().unwrap_or(usize::MAX), "time")
}

fn static_evidence(f: Function, block: Block) -> Option<Evidence> {
    let first = f.first_non_phi(block);
    let last = f.terminator(block);
    if f[first].opcode.is_exception_pad() {
        return Some(Evidence::Exception(first));
    }
    if f[last].opcode == Opcode::Resume {
        return Some(Evidence::Exception(last));
    }
    // A sanitizer's traps are cold, but too small and too many to be worth moving.
    let is_cold_call =
        |&inst: &Inst| f.call_has(inst, Attr::Cold) && !f[inst].metadata.has(MetadataKind::NOSANITIZE);
    if let Some(call) = f.insts(block).find(is_cold_call) {
        return Some(Evidence::ColdCall(call));
    }
    // A call that never returns, such as `longjmp`, may well be the usual exit.
    let follows_exit =
        f.insts(block).take_while(|&it| it != last).last().is_some_and(|it| f.call_has(it, Attr::NoReturn));
    (f[last].opcode == Opcode::Unreachable && !follows_exit).then_some(Evidence::Unreachable(last))
}

impl Evidence {
    pub fn explanation(self, f: Function, block: Block) -> Explanation {
        let (why, evidence) = match self {
            Self::Count { runs, limit } => (
                format!(
                    "by an estimate from the profile it ran {}, and up to {limit} counts as cold",
                    times(runs)
                ),
                None,
            ),
            Self::Weights { branch, probability } => {
                let from = name(f, f.block_of(branch));
                (
                    format!("branch weights give the edge from {from} a probability of {probability}"),
                    Some(branch),
                )
            }
            Self::Exception(inst) => ("it handles an exception".into(), Some(inst)),
            Self::ColdCall(inst) => ("it makes a call that is marked cold".into(), Some(inst)),
            Self::Unreachable(inst) => ("it runs into unreachable".into(), Some(inst)),
        };
        let text = format!("{} counts as cold: {why}.", name(f, block));
        Explanation::new("Find a cold block", text).focus([block]).focus(evidence).showing_heat()
    }
}
