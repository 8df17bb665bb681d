//! The reasons why a region cannot be outlined.

use super::options::LINKONCE_ODR;
use crate::ir::{Block, Function, Inst};
use crate::pass::words::name;
use crate::trace::Remedy;

#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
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

impl Refusal {
    /// Returns the reason's code, and a clause that says why.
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
                    "it would separate {} from what must stand with it at the top of its block",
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
