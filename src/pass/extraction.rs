//! Extracts a region in steps, which every pass that does so explains alike.

use super::context::ModuleContext;
use super::options::{Options, PassOption};
use super::words::{agree, counted, name, names, spelt};
use crate::edit::{self, Extracted, ExtractionSettings, Obstacle, Prepared, Region, Reshaping};
use crate::ir::{Function, Global, Value};
use crate::trace::{Annotation, Decision, Explanation, Subject, Verdict};

pub const AGGREGATE_ARGUMENTS: PassOption = PassOption::switch(
    "aggregate-extracted-args",
    false,
    "Pass an extracted function its inputs and outputs in one struct.",
);

/// Returns the settings that the options ask for. A pass may add its own.
pub fn settings<'a>(options: &Options) -> ExtractionSettings<'a> {
    ExtractionSettings { aggregates_arguments: options.is_on(&AGGREGATE_ARGUMENTS), ..Default::default() }
}

/// Extracts `region`, which must have no obstacle.
pub fn extract(
    cx: &mut ModuleContext,
    function: Global,
    region: Region,
    settings: ExtractionSettings,
) -> Extracted {
    let prepared = prepare(cx, function, region, settings);
    let is_packed = prepared.is_packed(cx.function(function), settings);
    cx.step(function, "extract.border", |f| border(f, &prepared, is_packed));
    let extracted = edit::extract(cx.module, function, &prepared, settings);
    cx.step(function, "extract.move", |f| moved(f, &prepared, &extracted));
    extracted
}

pub fn prepare(
    cx: &mut ModuleContext,
    function: Global,
    region: Region,
    settings: ExtractionSettings,
) -> Prepared {
    edit::prepare(&mut cx.module.edit(function), region, settings, |f, change| {
        let kind = match change {
            Reshaping::SplitReturn { .. } => "extract.split-return",
            Reshaping::SplitEntry { .. } => "extract.split-entry",
            Reshaping::SplitExit { .. } => "extract.split-exit",
            Reshaping::DropAssumptions { .. } => "extract.drop-assumptions",
        };
        cx.recorder.step(f, kind, |f| reshaped(f, change));
    })
}

/// Explains an obstacle. `what` names the region, as in "The loop at %for.cond".
pub fn refusal(f: Function, subject: Subject, what: &str, Obstacle { blame, why }: Obstacle) -> Decision {
    let text = format!("{what} cannot be extracted, because {why}: `{}`.", spelt(f, blame));
    Decision { blame: Some(blame), ..Decision::new(subject, Verdict::LeftAlone, "extract.impossible", text) }
}

fn reshaped(f: Function, change: Reshaping) -> Explanation {
    match change {
        Reshaping::SplitReturn { rest } => {
            let text = format!(
                "A ret in the new function would not return from {}. It stays behind, in {}.",
                f.label(),
                name(f, rest)
            );
            Explanation::new("Leave the return behind", text).focus([rest])
        }
        Reshaping::SplitEntry { old, new } => {
            let why = if old == f.entry() {
                format!("{} must keep its entry block", f.label())
            } else {
                format!(
                    "The phis of {} need to know which edge was taken, and a call cannot tell them",
                    name(f, old)
                )
            };
            let text = format!(
                "{why}. So {} stays behind, and the region starts at {}.",
                name(f, old),
                name(f, new)
            );
            Explanation::new("Split the region's entry", text).focus([old, new])
        }
        Reshaping::SplitExit { exit, new } => {
            let why = if f.phis(new).next().is_some() {
                "and the call will be only one edge. Their values meet first"
            } else {
                "and a stack slot's lifetime must end before that. It will end"
            };
            let text = format!(
                "The region leaves for {}, {why} inside the region, in {}.",
                name(f, exit),
                name(f, new)
            );
            Explanation::new("Split an exit", text).focus([new, exit])
        }
        Reshaping::DropAssumptions { count } => {
            let text = format!(
                "The region holds {} to llvm.assume. Such hints are removed, so that no value is passed for their sake.",
                counted(count, "call")
            );
            Explanation::new("Drop the assumptions", text)
        }
    }
}

fn border(
    f: Function,
    Prepared { region, exits, inputs, outputs, slots, .. }: &Prepared,
    is_packed: bool,
) -> Explanation {
    let mut text = match inputs.len() {
        0 => "The region needs no value to be passed in.".to_owned(),
        count => format!(
            "The region reads {} from outside, which {}.",
            names(f, inputs.iter().copied()),
            if is_packed {
                "will be passed in a struct"
            } else {
                agree(count, "becomes an argument", "become arguments")
            }
        ),
    };
    text += &match outputs.len() {
        0 => " Nothing that it computes is used after it.".to_owned(),
        count => format!(
            " {} {} used after it, and will come back through {}.",
            names(f, outputs.iter().copied()),
            agree(count, "is", "are"),
            if is_packed { "a struct" } else { agree(count, "a pointer", "pointers") }
        ),
    };
    if exits.len() > 1 {
        text += &format!(" It has {} exits, so the result will say which was taken.", exits.len());
    }
    if !slots.is_empty() {
        text += &format!(
            " Only it uses {}, which can move along.",
            names(f, slots.iter().map(|slot| slot.alloca))
        );
    }
    let note = |value: Value, text: &str| Some(Annotation::InstNote(value.as_inst()?, text.into()));
    let notes = (inputs.iter().filter_map(|&input| note(input, "input")))
        .chain(outputs.iter().filter_map(|&output| note(output.into(), "output")))
        .chain(slots.iter().filter_map(|slot| note(slot.alloca.into(), "moves in")));
    Explanation::new("Find inputs and outputs", text)
        .focus(region.blocks.iter().copied())
        .focus(inputs.iter().copied())
        .annotate(notes)
}

fn moved(f: Function, Prepared { region, exits, .. }: &Prepared, extracted: &Extracted) -> Explanation {
    let new = f.module.body_of(extracted.function);
    let blocks = || region.blocks.iter().map(|&block| extracted.moved.block(block));
    let then = match exits[..] {
        [] => "which never returns".to_owned(),
        [exit] => format!("and goes on to {}", name(f, exit)),
        _ => format!("and its result picks among {}", names(f, exits.iter().copied())),
    };
    let text = format!(
        "{} {} into the new function {}. In {} place {} calls it, {then}.",
        names(new, blocks()),
        agree(region.blocks.len(), "moves", "move"),
        new.label(),
        agree(region.blocks.len(), "its", "their"),
        name(f, f.block_of(extracted.call)),
    );
    Explanation::new("Extract the region", text).focus([extracted.call]).beside(new.global, blocks())
}
