//! A group of regions that one function could replace, and that function's parameters.

use std::cell::LazyCell;

use super::border::{Extent, Output};
use super::compat;
use super::cost::Price;
use super::legality::{Unfit, check_contents, check_shape, check_target};
use crate::analysis::{
    DomTree, Member, OrderedMap, OrderedSet, Role, Roles, Stretch, needs_as_it_is, unanimous,
};
use crate::ir::*;
use crate::pass::Options;

#[derive(Clone)]
pub(super) struct Region {
    pub member: Member,
    /// Each with the instruction that it stands for. They take the slots in this order.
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
    pub dropped: Vec<(Stretch, Unfit)>,
    /// `None` where costs are ignored.
    pub price: Option<Price>,
}

/// The dominator trees of the functions that have been asked about. The module must not change meanwhile.
#[derive(Default)]
pub(super) struct DomTrees(OrderedMap<Global, DomTree>);

impl Group {
    /// It may be left with fewer than two regions.
    pub fn of(module: &Module, options: &Options, members: Vec<Member>, doms: &mut DomTrees) -> Self {
        let (mut fit, mut dropped): (Vec<Member>, _) = (Vec::new(), Vec::new());
        for member in members {
            let f = module.body_of(member.stretch.function);
            let overlaps = fit.last().is_some_and(|before| member.stretch.start < before.stretch.span().end);
            let verdict = check_contents(f, &member.stretch, options)
                .and(if overlaps { Err(Unfit::Overlaps) } else { Ok(()) })
                .and_then(|()| {
                    fit.first()
                        .map_or(Ok(()), |first| check_target(f, module.body_of(first.stretch.function)))
                });
            match verdict {
                Ok(()) => fit.push(member),
                Err(unfit) => dropped.push((member.stretch, unfit)),
            }
        }
        let parameters = parameters(module, &fit);
        let mut regions = Vec::new();
        for member in fit {
            match outputs(module, &member, doms) {
                Ok(outputs) => regions.push(Region { member, outputs }),
                Err(unfit) => dropped.push((member.stretch, unfit)),
            }
        }
        let slots = compat::slots_left_by(&dropped);
        let mut group =
            Self { regions, parameters, slots, output_sets: OrderedSet::default(), dropped, price: None };
        group.make_room_for_outputs();
        group
    }

    /// The group in the module as it is now, after other groups have been outlined around it: some values have
    /// become reloads, and some blocks have merged. `None` in the rare case that it no longer holds together.
    pub fn review(&self, module: &Module) -> Option<Self> {
        let first = &self.regions[0].member;
        let mut stretches = self.regions.iter().map(|region| &region.member.stretch);
        stretches.all(|stretch| is_unbroken(&module.body_of(stretch.function), stretch)).then_some(())?;
        let (roles, doms) =
            (Roles::of(&module.body_of(first.stretch.function), &first.stretch), &mut DomTrees::default());
        let review = |Region { member: Member { stretch, .. }, .. }: &Region| {
            let member = Member {
                cast: roles.cast(&module.body_of(stretch.function), stretch).ok()?,
                stretch: stretch.clone(),
            };
            Some(Region { outputs: outputs(module, &member, doms).ok()?, member })
        };
        let regions: Vec<Region> = self.regions.iter().map(review).collect::<Option<_>>()?;
        let members: Vec<Member> = regions.iter().map(|region| region.member.clone()).collect();
        let needed = parameters(module, &members);
        let was_parameter =
            |value: Value| value.is_const() && self.parameters.iter().any(|&role| first.cast[role] == value);
        let roles = members[0].cast.iter().enumerate();
        let mut parameters: Vec<Role> = roles
            .filter(|&(role, &value)| needed.contains(&role) || was_parameter(value))
            .map(|it| it.0)
            .collect();
        compat::order_parameters(&module.body_of(first.stretch.function), &members[0], &mut parameters);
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

    /// Whether a last parameter says which outputs a caller wants.
    pub fn has_selector(&self) -> bool {
        self.output_sets.len() > 1
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len() + self.slots + usize::from(self.has_selector())
    }

    pub fn stretches(&self) -> impl Iterator<Item = &Stretch> + Clone {
        self.regions.iter().map(|region| &region.member.stretch)
    }

    /// Whether the regions have different values in `role`.
    pub fn differs_in(&self, role: Role) -> bool {
        unanimous(self.regions.iter().map(|region| region.member.cast[role])).is_none()
    }

    /// Whether some region has a constant in the role of this parameter.
    pub fn is_constant_somewhere(&self, role: Role) -> bool {
        self.regions.iter().any(|region| region.member.cast[role].is_const())
    }
}

fn parameters(module: &Module, members: &[Member]) -> Vec<Role> {
    let Some(first) = members.first() else { return Vec::new() };
    let extent = Extent::new(module, &first.stretch);
    // Without a commutative instruction, each cast is in the order of mention already.
    let may_commute = first.stretch.insts.iter().any(|&inst| extent.f[inst].opcode.is_commutative());
    let own_cast = |it: &Member| Roles::of(&module.body_of(it.stretch.function), &it.stretch).own_cast();
    let own_casts: LazyCell<Vec<_>, _> = LazyCell::new(|| members.iter().map(own_cast).collect());
    // LLVM compares constants in the order of their mention, so it also passes an equal one that is commuted.
    let is_commuted = |role: Role| {
        may_commute
            && own_casts.iter().any(|cast| cast[role] != own_casts[0][role])
            && !first.stretch.insts.iter().any(|&inst| needs_as_it_is(extent.f, inst, first.cast[role]))
    };
    let is_parameter = |&role: &Role| match first.cast[role] {
        Value::Inst(inst) => !extent.holds(inst),
        Value::Arg(_) => true,
        Value::Const(_) => {
            unanimous(members.iter().map(|member| member.cast[role])).is_none() || is_commuted(role)
        }
        Value::Block(_) | Value::Metadata(_) => false,
    };
    (0..first.cast.len()).filter(is_parameter).collect()
}

fn outputs(module: &Module, member: &Member, doms: &mut DomTrees) -> Result<Vec<(Output, Inst)>, Unfit> {
    let extent = Extent::new(module, &member.stretch);
    check_shape(&extent, doms.0.entry(extent.f.global).or_insert_with(|| DomTree::new(&extent.f)))?;
    extent.outputs(member)
}

/// Whether its instructions still follow each other, and each block after the first is there from its top.
fn is_unbroken(body: &Body, stretch: &Stretch) -> bool {
    stretch.insts.windows(2).all(|pair| {
        let mut rest = std::iter::successors(body.next_line(pair[0]), |&line| body.next_line(line));
        let next = rest.find(|&line| !body[line].opcode.is_debug_record());
        next.or_else(|| body.insts(body.block_of(pair[1])).next()) == Some(pair[1])
    })
}
