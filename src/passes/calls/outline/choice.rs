//! Picks the groups to outline. Groups overlap, so the one that gains most chooses first.

use std::cmp::Reverse;

use super::group::Group;
use super::options::NO_COST;
use super::price::Price;
use super::refusal::Refusal;
use crate::analysis::{Member, ModuleAnalyses};
use crate::ir::{Module, Opcode, Sort};
use crate::pass::Options;

pub(super) struct Choice {
    /// The groups are in the order in which they are outlined. No two overlap.
    pub chosen: Vec<Group>,
    pub lost: Vec<(Group, Loss)>,
}

#[derive(Clone, Copy)]
pub(super) enum Loss {
    CallAndBranch,
    TooFew,
    TooCostly,
}

/// Chooses among `groups`. `string_length` is the length of the module's string of numbers.
pub(super) fn choose(
    module: &Module,
    options: &Options,
    analyses: &mut ModuleAnalyses,
    mut groups: Vec<Vec<Member>>,
    string_length: usize,
) -> Choice {
    groups.order_by_key(|members| Reverse(members.len() * members[0].sequence.insts.len()));
    let uses_costs = !options.is_on(&NO_COST);
    let mut promising = Vec::new();
    let mut lost = Vec::new();
    for members in groups {
        let mut group = Group::of(module, options, members, analyses);
        match judge(module, &mut group, uses_costs) {
            Ok(()) => promising.push(group),
            Err(loss) => lost.push((group, loss)),
        }
    }
    promising.order_by_key(|group| Reverse(group.price.as_ref().map(Price::gain)));

    let mut chosen = Vec::new();
    let mut is_taken = vec![false; string_length];
    for mut group in promising {
        let overlapping =
            group.regions.extract_if(.., |region| is_taken[region.member.sequence.span()].contains(&true));
        group.dropped.extend(overlapping.map(|region| (region.member.sequence, Refusal::Taken)));
        match judge(module, &mut group, uses_costs) {
            Ok(()) => {
                for sequence in group.sequences() {
                    is_taken[sequence.span()].fill(true);
                }
                chosen.push(group);
            }
            Err(loss) => lost.push((group, loss)),
        }
    }
    Choice { chosen, lost }
}

fn judge(module: &Module, group: &mut Group, uses_costs: bool) -> Result<(), Loss> {
    let [first, _, ..] = &group.regions[..] else { return Err(Loss::TooFew) };
    let f = module.body_of(first.member.sequence.function);
    let insts = &first.member.sequence.insts;
    if insts.iter().map(|&inst| f[inst].opcode).eq([Opcode::Call, Opcode::Br]) {
        return Err(Loss::CallAndBranch);
    }
    group.price = uses_costs.then(|| Price::of(module, group));
    if group.price.as_ref().is_some_and(|price| price.gain() <= 0) { Err(Loss::TooCostly) } else { Ok(()) }
}
