//! A group of regions that one function could replace, and that function's parameters.

use std::cell::LazyCell;

use super::border::{Extent, Output};
use super::compat;
use super::legality::{check_contents, check_shape, check_target};
use super::price::Price;
use super::refusal::Refusal;
use crate::analysis::{Member, ModuleAnalyses, OrderedSet, Role, Roles, Sequence, needs_as_it_is, unanimous};
use crate::ir::*;
use crate::pass::Options;

#[derive(Clone)]
pub(super) struct Region {
    pub member: Member,
    /// Each output comes with the instruction that it stands for. The outputs take the slots in this order.
    pub outputs: Vec<(Output, Inst)>,
}

/// As in LLVM, the parameters are settled once. They stay when a region that called for them is dropped.
#[derive(Clone)]
pub(super) struct Group {
    pub regions: Vec<Region>,
    /// The roles that the callers fill: values from outside, and constants that differ.
    pub parameters: Vec<Role>,
    /// How many pointers there are for outputs.
    pub slots: usize,
    /// The different lists of outputs that the regions have.
    pub output_sets: OrderedSet<Vec<Output>>,
    pub dropped: Vec<(Sequence, Refusal)>,
    /// There is no price where costs are ignored.
    pub price: Option<Price>,
}

impl Group {
    /// Forms a group of those `members` that can be outlined. It may be left with fewer than two regions.
    pub fn of(
        module: &Module,
        options: &Options,
        members: Vec<Member>,
        analyses: &mut ModuleAnalyses,
    ) -> Self {
        let mut fit: Vec<Member> = Vec::new();
        let mut dropped = Vec::new();
        for member in members {
            let f = module.body_of(member.sequence.function);
            let overlaps =
                fit.last().is_some_and(|before| member.sequence.start < before.sequence.span().end);
            let verdict = check_contents(f, &member.sequence, options)
                .and(if overlaps { Err(Refusal::Overlaps) } else { Ok(()) })
                .and_then(|()| {
                    fit.first()
                        .map_or(Ok(()), |first| check_target(f, module.body_of(first.sequence.function)))
                });
            match verdict {
                Ok(()) => fit.push(member),
                Err(refusal) => dropped.push((member.sequence, refusal)),
            }
        }
        let parameters = parameters(module, &fit);
        let mut regions = Vec::new();
        for member in fit {
            match outputs(module, &member, analyses) {
                Ok(outputs) => regions.push(Region { member, outputs }),
                Err(refusal) => dropped.push((member.sequence, refusal)),
            }
        }
        let slots = compat::slots_left_by(&dropped);
        let mut group =
            Self { regions, parameters, slots, output_sets: OrderedSet::default(), dropped, price: None };
        group.make_room_for_outputs();
        group
    }

    /// Computes the group again after other groups have been outlined around it: some values have become reloads, and
    /// some blocks have merged. Returns `None` in the rare case that its regions no longer match.
    pub fn review(&self, module: &Module, analyses: &mut ModuleAnalyses) -> Option<Self> {
        let first = &self.regions[0].member;
        let mut sequences = self.regions.iter().map(|region| &region.member.sequence);
        if !sequences.all(|sequence| is_unbroken(&module.body_of(sequence.function), sequence)) {
            return None;
        }
        let roles = Roles::of(&module.body_of(first.sequence.function), &first.sequence);
        let review = |Region { member: Member { sequence, .. }, .. }: &Region| {
            let member = Member {
                by_role: roles.match_with(&module.body_of(sequence.function), sequence).ok()?,
                sequence: sequence.clone(),
            };
            Some(Region { outputs: outputs(module, &member, analyses).ok()?, member })
        };
        let regions: Vec<Region> = self.regions.iter().map(review).collect::<Option<_>>()?;
        let members: Vec<Member> = regions.iter().map(|region| region.member.clone()).collect();
        let needed = parameters(module, &members);
        let was_parameter = |value: Value| {
            value.is_const() && self.parameters.iter().any(|&role| first.by_role[role] == value)
        };
        let roles = members[0].by_role.iter().enumerate();
        let mut parameters: Vec<Role> = roles
            .filter(|&(role, &value)| needed.contains(&role) || was_parameter(value))
            .map(|it| it.0)
            .collect();
        compat::order_parameters(&module.body_of(first.sequence.function), &members[0], &mut parameters);
        let mut group = Self { regions, parameters, ..self.clone() };
        if group.output_sets.len() == 1 {
            group.output_sets.clear();
        }
        group.make_room_for_outputs();
        Some(group)
    }

    fn make_room_for_outputs(&mut self) {
        for region in &self.regions {
            self.slots = self.slots.max(region.outputs.len());
            self.output_sets.insert(region.outputs.iter().map(|(output, _)| output.clone()).collect());
        }
    }

    /// Tells whether a last parameter says which outputs a caller wants.
    pub fn has_selector(&self) -> bool {
        self.output_sets.len() > 1
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len() + self.slots + usize::from(self.has_selector())
    }

    pub fn sequences(&self) -> impl Iterator<Item = &Sequence> + Clone {
        self.regions.iter().map(|region| &region.member.sequence)
    }

    /// Tells whether the regions have different values in `role`.
    pub fn differs_in(&self, role: Role) -> bool {
        unanimous(self.regions.iter().map(|region| region.member.by_role[role])).is_none()
    }

    /// Tells whether some region has a constant in the role of this parameter.
    pub fn is_constant_somewhere(&self, role: Role) -> bool {
        self.regions.iter().any(|region| region.member.by_role[role].is_const())
    }
}

fn parameters(module: &Module, members: &[Member]) -> Vec<Role> {
    let Some(first) = members.first() else { return Vec::new() };
    let extent = Extent::new(module, &first.sequence);
    // Without a commutative instruction, each member's values are in the order of mention already.
    let may_commute = first.sequence.insts.iter().any(|&inst| extent.f[inst].opcode.is_commutative());
    let own_values =
        |it: &Member| Roles::of(&module.body_of(it.sequence.function), &it.sequence).own_values();
    let values_of_members: LazyCell<Vec<_>, _> = LazyCell::new(|| members.iter().map(own_values).collect());
    // LLVM compares constants in the order of their mention, so it also passes an equal one that is commuted.
    let is_commuted = |role: Role| {
        may_commute
            && values_of_members.iter().any(|by_role| by_role[role] != values_of_members[0][role])
            && !first.sequence.insts.iter().any(|&inst| needs_as_it_is(extent.f, inst, first.by_role[role]))
    };
    let is_parameter = |&role: &Role| match first.by_role[role] {
        Value::Inst(inst) => !extent.holds(inst),
        Value::Arg(_) => true,
        Value::Const(_) => {
            unanimous(members.iter().map(|member| member.by_role[role])).is_none() || is_commuted(role)
        }
        Value::Block(_) | Value::Metadata(_) => false,
    };
    (0..first.by_role.len()).filter(is_parameter).collect()
}

fn outputs(
    module: &Module,
    member: &Member,
    analyses: &mut ModuleAnalyses,
) -> Result<Vec<(Output, Inst)>, Refusal> {
    let extent = Extent::new(module, &member.sequence);
    check_shape(&extent, &analyses.of(extent.f.global).dom(&extent.f))?;
    extent.outputs(member)
}

/// Tells whether the sequence's instructions still follow each other, and each block after the first is there from its
/// top.
fn is_unbroken(body: &Body, sequence: &Sequence) -> bool {
    sequence.insts.windows(2).all(|pair| {
        let mut rest = std::iter::successors(body.next_line(pair[0]), |&line| body.next_line(line));
        let next = rest.find(|&line| !body[line].opcode.is_debug_record());
        next.or_else(|| body.insts(body.block_of(pair[1])).next()) == Some(pair[1])
    })
}
