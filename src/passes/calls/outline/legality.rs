//! Why a stretch cannot be outlined.

use super::border::Extent;
use super::options::LINKONCE_ODR;
use crate::analysis::{DomTree, OrderedSet, Stretch, closure, returns_twice};
use crate::edit::{call_obstacle, could_move_into, inst_obstacle};
use crate::ir::*;
use crate::pass::Options;
use crate::pass::words::name;
use crate::trace::Remedy;

#[derive(Clone, Copy, Debug)]
pub(super) enum Unfit {
    OptNone,
    NoOutline,
    LinkOnceOdr,
    AddressTaken(Block),
    Overlaps,
    Freeze(Inst),
    /// Its function and the first region's differ in this setting.
    OtherTarget(&'static str),
    SomePhis(Inst),
    LeadingPhi(Inst),
    SecondEntry {
        from: Block,
        to: Block,
    },
    Unextractable(Inst, &'static str),
    SlotWouldMove(Inst),
    /// A phi behind the region would have to move in, and has a value that the other regions lack.
    ForeignPhiValue {
        phi: Inst,
        outputs_before: usize,
    },
    /// A group that gains more has some of its instructions.
    Taken,
}

/// What can be told without looking at the stretch's surroundings.
pub(super) fn check_contents(f: Function, stretch: &Stretch, options: &Options) -> Result<(), Unfit> {
    let mut blocks = stretch.insts.iter().map(|&inst| f.block_of(inst));
    let is_odr = f.module[f.global].linkage == Linkage::LinkOnceOdr && !options.is_on(&LINKONCE_ODR);
    let unfit_inst = |&inst: &Inst| match f[inst].opcode {
        Opcode::Freeze => Some(Unfit::Freeze(inst)),
        Opcode::Call if returns_twice(f, inst) => {
            Some(Unfit::Unextractable(inst, "it holds a call that returns twice"))
        }
        Opcode::Call if f.call_has(inst, Attr::NoMerge) => {
            Some(Unfit::Unextractable(inst, "it holds a nomerge call, which may not be merged with another"))
        }
        _ => None,
    };
    let unfit = (blocks.find(|&block| f.has_address_taken(block)).map(Unfit::AddressTaken))
        .or(f.has_attr(Attr::OptNone).then_some(Unfit::OptNone))
        .or(f.string_attr("nooutline").map(|_| Unfit::NoOutline))
        .or(is_odr.then_some(Unfit::LinkOnceOdr))
        .or_else(|| stretch.insts.iter().find_map(unfit_inst));
    unfit.map_or(Ok(()), Err)
}

/// Code for one processor, or for one treatment of floating point, may not stand in for another's.
pub(super) fn check_target(f: Function, model: Function) -> Result<(), Unfit> {
    const SETTINGS: [&str; 10] = [
        "target-cpu",
        "target-features",
        "target-abi",
        "use-soft-float",
        "denormal-fp-math",
        "denormal-fp-math-f32",
        "aarch64_pstate_sm_enabled",
        "aarch64_pstate_sm_compatible",
        "aarch64_pstate_sm_body",
        "amdgpu-ieee",
    ];
    if let Some(key) = SETTINGS.into_iter().find(|key| f.string_attr(key) != model.string_attr(key)) {
        Err(Unfit::OtherTarget(key))
    } else if f.has_attr(Attr::StrictFp) != model.has_attr(Attr::StrictFp) {
        Err(Unfit::OtherTarget("strictfp"))
    } else if f.header().gc != model.header().gc {
        Err(Unfit::OtherTarget("gc"))
    } else if f.module[f.global].address_space != f.module[model.global].address_space {
        Err(Unfit::OtherTarget("addrspace"))
    } else {
        Ok(())
    }
}

/// Whether the stretch can be cut out as a region with one entry.
pub(super) fn check_shape(extent: &Extent, dom: &DomTree) -> Result<(), Unfit> {
    let (f, stretch) = (extent.f, extent.stretch);
    let (first, last) = (stretch.first(), stretch.last());
    let ways_in = |block| f.body.predecessors(block).filter(|&from| !extent.leaves_by(from));
    if extent.starts_with_phi() && f.phis(extent.blocks[0]).next() != Some(first) {
        return Err(Unfit::SomePhis(first));
    }
    if extent.starts_with_phi() && ways_in(extent.blocks[0]).count() != 1 {
        return Err(Unfit::LeadingPhi(first));
    }
    let must_stay_at_top = |next: Inst| f[next].opcode == Opcode::Phi || f[next].opcode.is_exception_pad();
    if f[last].opcode == Opcode::Phi && f.next_line(last).is_some_and(must_stay_at_top) {
        return Err(Unfit::SomePhis(last));
    }
    if let Some((from, to)) = extent.blocks.iter().skip(1).find_map(|&to| Some((ways_in(to).next()?, to))) {
        return Err(Unfit::SecondEntry { from, to });
    }
    if let Some(user) = endangered_by_dead_exits(extent, dom) {
        return Err(Unfit::Unextractable(
            user,
            "it holds code that cannot run, and a call would open a new way to what follows that",
        ));
    }
    if let Some(why) = call_obstacle(f, extent.blocks[0]) {
        return Err(Unfit::Unextractable(first, why));
    }
    let holds = |inst| extent.holds(inst);
    for &inst in &stretch.insts {
        if let Some(why) = inst_obstacle(f, inst, &holds, false) {
            return Err(Unfit::Unextractable(inst, why));
        }
        let mut outside = f[inst].operands.iter().filter_map(|operand| operand.as_inst());
        if let Some(slot) = outside.find(|&slot| could_move_into(f, slot, &holds)) {
            return Err(Unfit::SlotWouldMove(slot));
        }
    }
    match stretch
        .insts
        .iter()
        .find(|&&inst| !dom.is_reachable(extent.blocks[0]) && !comes_before_its_uses(extent, inst))
    {
        Some(&inst) => {
            Err(Unfit::Unextractable(inst, "it can never run, and may use a value before computing it"))
        }
        None => Ok(()),
    }
}

/// The call seems able to take every exit, also one that only dead blocks of the region lead to. That is harmless
/// if the code behind such an exit uses only values that it has on any path. Returns a use of another.
fn endangered_by_dead_exits(extent: &Extent, dom: &DomTree) -> Option<Inst> {
    let f = extent.f;
    let dead = extent
        .blocks
        .iter()
        .copied()
        .filter(|&block| dom.is_reachable(extent.blocks[0]) && !dom.is_reachable(block));
    closure(dead, |block| f.body.successors(block)).into_iter().find_map(|block| {
        let is_always_there = |value: Value, at: Block| {
            value
                .as_inst()
                .is_none_or(|inst| extent.holds(inst) || [f.entry(), at].contains(&f.block_of(inst)))
        };
        let mut still_to_come: OrderedSet<Inst> = f.insts(block).collect();
        f.body.insts(block).find(|&user| {
            let comes_later = |it: &Value| it.as_inst().is_some_and(|inst| still_to_come.contains(&inst));
            let is_safe = match f[user].opcode {
                Opcode::Phi => f[user].incoming().all(|(value, from)| is_always_there(value, from)),
                _ => f[user].operands.iter().all(|it| is_always_there(*it, block) && !comes_later(it)),
            };
            still_to_come.swap_remove(&user);
            !is_safe
        })
    })
}

/// Dead code need not define before it uses, but the body of a new function must. This errs on the safe side.
fn comes_before_its_uses(extent: &Extent, inst: Inst) -> bool {
    let (f, home) = (extent.f, extent.f.block_of(inst));
    let is_available_in = |block| block == home || home == extent.blocks[0];
    f.users(inst).all(|user| match f[user].opcode {
        Opcode::Phi => f[user].incoming().all(|(value, from)| {
            value != inst.into()
                || if extent.leaves_by(from) { is_available_in(from) } else { !extent.holds(user) }
        }),
        _ => !extent.holds(user) || extent.row(inst) < extent.row(user) && is_available_in(f.block_of(user)),
    })
}

impl Unfit {
    /// Its code, and a clause that says why.
    pub fn explain(self, f: Function) -> (&'static str, String) {
        let label = f.label();
        match self {
            Self::OptNone => ("outline.optnone", format!("{label} is marked optnone")),
            Self::NoOutline => ("outline.nooutline", format!("{label} is marked \"nooutline\"")),
            Self::LinkOnceOdr => (
                "outline.linkonce-odr",
                format!("{label} is linkonce_odr, so the linker may keep another copy of it"),
            ),
            Self::AddressTaken(block) => {
                ("outline.address-taken", format!("a blockaddress names {}", name(f, block)))
            }
            Self::Overlaps => ("outline.overlap", "it overlaps the region before it".into()),
            Self::Freeze(inst) => {
                ("outline.freeze", format!("{} is a freeze, which LLVM never outlines", name(f, inst)))
            }
            Self::OtherTarget(setting) => (
                "outline.other-target",
                format!("{label} and the function of the first region differ in {setting}"),
            ),
            Self::SomePhis(phi) => (
                "outline.some-phis",
                format!(
                    "it would part {} from what must stand with it at the top of its block",
                    name(f, phi)
                ),
            ),
            Self::LeadingPhi(phi) => (
                "outline.leading-phi",
                format!("it starts with {}, which must know the edge that led in", name(f, phi)),
            ),
            Self::SecondEntry { from, to } => (
                "outline.second-entry",
                format!("{} branches into the middle of it, to {}", name(f, from), name(f, to)),
            ),
            Self::Unextractable(_, why) => ("outline.unextractable", why.into()),
            Self::SlotWouldMove(slot) => (
                "outline.private-slot",
                format!("only it uses {}, which the extractor would move along", name(f, slot)),
            ),
            Self::ForeignPhiValue { phi, .. } => (
                "outline.foreign-phi-value",
                format!("it feeds {} a value that none of its instructions mentions", name(f, phi)),
            ),
            Self::Taken => ("outline.taken", "it overlaps a region of a group that comes first".into()),
        }
    }

    pub fn blame(self, f: Function) -> Option<Inst> {
        match self {
            Self::Freeze(inst)
            | Self::SomePhis(inst)
            | Self::LeadingPhi(inst)
            | Self::Unextractable(inst, _) => Some(inst),
            Self::SlotWouldMove(inst) | Self::ForeignPhiValue { phi: inst, .. } => Some(inst),
            Self::SecondEntry { from, .. } => f.has_block(from).then(|| f.terminator(from)),
            _ => None,
        }
    }

    pub fn remedy(self) -> Option<Remedy> {
        match self {
            Self::OptNone => Some(crate::pass::REMOVE_OPTNONE),
            Self::LinkOnceOdr => Some(Remedy::SetOption { option: LINKONCE_ODR.name, value: 1 }),
            _ => None,
        }
    }
}
