//! Picks the groups to outline. Groups overlap, so the one that gains most chooses first.

use std::cmp::Reverse;

use super::cost::Price;
use super::group::{DomTrees, Group};
use super::legality::Unfit;
use super::options::NO_COST;
use crate::analysis::Member;
use crate::ir::{Module, Opcode};
use crate::pass::Options;

pub(super) struct Choice {
    /// In the order in which they are outlined. No two overlap.
    pub chosen: Vec<Group>,
    pub lost: Vec<(Group, Loss)>,
}

#[derive(Clone, Copy)]
pub(super) enum Loss {
    CallAndBranch,
    TooFew,
    TooCostly,
}

/// `places` is the length of the module's string.
pub(super) fn choose(
    module: &Module,
    options: &Options,
    mut groups: Vec<Vec<Member>>,
    places: usize,
) -> Choice {
    groups.sort_by_key(|members| Reverse(members.len() * members[0].stretch.insts.len()));
    let (doms, heeds_costs) = (&mut DomTrees::default(), !options.is_on(&NO_COST));
    let (mut promising, mut lost) = (Vec::new(), Vec::new());
    for members in groups {
        let mut group = Group::of(module, options, members, doms);
        match judge(module, &mut group, heeds_costs) {
            Ok(()) => promising.push(group),
            Err(loss) => lost.push((group, loss)),
        }
    }
    promising.sort_by_key(|group| Reverse(group.price.as_ref().map(Price::gain)));

    let (mut chosen, mut is_taken) = (Vec::new(), vec![false; places]);
    for mut group in promising {
        let overlapping =
            group.regions.extract_if(.., |region| is_taken[region.member.stretch.span()].contains(&true));
        group.dropped.extend(overlapping.map(|region| (region.member.stretch, Unfit::Taken)));
        match judge(module, &mut group, heeds_costs) {
            Ok(()) => {
                group.stretches().for_each(|stretch| is_taken[stretch.span()].fill(true));
                chosen.push(group);
            }
            Err(loss) => lost.push((group, loss)),
        }
    }
    Choice { chosen, lost }
}

fn judge(module: &Module, group: &mut Group, heeds_costs: bool) -> Result<(), Loss> {
    let [first, _, ..] = &group.regions[..] else { return Err(Loss::TooFew) };
    let (f, insts) = (module.body_of(first.member.stretch.function), &first.member.stretch.insts);
    if insts.iter().map(|&inst| f[inst].opcode).eq([Opcode::Call, Opcode::Br]) {
        return Err(Loss::CallAndBranch);
    }
    group.price = heeds_costs.then(|| Price::of(module, group));
    if group.price.as_ref().is_some_and(|price| price.gain() <= 0) { Err(Loss::TooCostly) } else { Ok(()) }
}
