//! What the partial inliner says at each step.

use super::part::Part;
use super::shapes::{ColdRegion, Guards};
use crate::analysis::{Probability, Site};
use crate::edit::Extracted;
use crate::ir::*;
use crate::pass::words::{agree, counted, global, list, name, names};
use crate::trace::{Annotation, Explanation, Ledger};

const NO_FOCUS: [Value; 0] = [];

fn guard_notes(guards: &Guards) -> impl Iterator<Item = Annotation> {
    let roles = guards.blocks.iter().map(|&guard| (guard, "guard"));
    roles
        .chain([(guards.return_block, "returns"), (guards.body, "body")])
        .map(|(it, role)| Annotation::BlockNote(it, role.into()))
}

pub(super) fn guards(f: Function, guards: &Guards) -> Explanation {
    let text = format!(
        "{} {} between returning at once, in {}, and the body, which starts at {}. \
         A call that returns early skips the body, and still pays for the call.",
        names(f, guards.blocks.iter().copied()),
        agree(guards.blocks.len(), "chooses", "choose together"),
        name(f, guards.return_block),
        name(f, guards.body)
    );
    let title = agree(guards.blocks.len(), "Find the guard", "Find the guards");
    Explanation::new(title, text)
        .focus(guards.blocks.iter().copied())
        .focus([guards.return_block])
        .annotate(guard_notes(guards))
}

pub(super) fn one_more_guard(f: Function, guards: &Guards) -> Explanation {
    let guard = guards.blocks[guards.blocks.len() - 1];
    let text = format!(
        "{} can return early too, so it joins the guards. The body now starts at {}.",
        name(f, guard),
        name(f, guards.body)
    );
    Explanation::new("Add one more guard", text).focus([guard]).annotate(guard_notes(guards))
}

pub(super) fn cold_edge(f: Function, cold: &ColdRegion, limit: Probability) -> Explanation {
    let text = format!(
        "{} ran {}, and went on to {} in {} of them; up to {limit} counts as cold. The region is all that the target dominates: {}.",
        name(f, cold.from),
        counted(cold.count as usize, "time"),
        name(f, cold.blocks[0]),
        cold.probability,
        names(f, cold.blocks.iter().copied())
    );
    let notes = cold.blocks.iter().map(|&block| Annotation::BlockNote(block, "cold".into()));
    Explanation::new("Find a cold edge", text)
        .focus(cold.blocks.iter().copied())
        .focus([f.terminator(cold.from)])
        .annotate(notes)
        .showing_heat()
}

fn beside_calls(explanation: Explanation, calls: &[Site]) -> Explanation {
    calls.iter().fold(explanation, |explanation, &(caller, call)| explanation.beside(caller, [call]))
}

pub(super) fn cloned(f: Function, clone: Global, calls: &[Site]) -> Explanation {
    let takeover = match calls.len() {
        0 => "It could not hand variable arguments on to a part of itself, so nothing calls it".to_owned(),
        count => format!(
            "{} now {} to it",
            agree(count, "The one call", &format!("The {count} calls")),
            agree(count, "goes", "go")
        ),
    };
    let text = format!(
        "{} is a copy to work on, so that {} stays whole. {takeover}.",
        global(f.module, clone),
        f.label()
    );
    beside_calls(Explanation::new("Clone the function", text).beside(clone, NO_FOCUS), calls)
}

pub(super) fn split_return(f: Function, old: Block, new: Block) -> Explanation {
    let text = format!(
        "The phis of {0} mixed values from the guards with several from the body. Now the body's meet in {0}, \
         which can leave with it, and the guards go straight to {1}.",
        name(f, old),
        name(f, new)
    );
    Explanation::new("Split the return block", text).focus([old, new])
}

pub(super) fn coldcc(f: Function, part: &Extracted) -> Explanation {
    let text = format!(
        "With coldcc, {} saves the registers, so that the hot path need not.",
        global(f.module, part.function)
    );
    Explanation::new("Use the cold calling convention", text).focus([part.call])
}

pub(super) fn sizes(f: Function, parts: &[Part], ledger: &Ledger, goes_on: bool) -> Explanation {
    let calling = || parts.iter().map(|part| f.block_of(part.call));
    let outcome = match (ledger.is_within_limit(), goes_on) {
        (true, _) => format!("So {} has not grown, and may be small enough to inline", f.label()),
        (false, true) => format!("So {} has grown, but costs are to be ignored", f.label()),
        (false, false) => format!("So {} has grown, and there is no point in going on", f.label()),
    };
    let text = format!(
        "The extracted code cost {}, and {} in its place {} {}. {outcome}.",
        ledger.limit.amount,
        names(f, calling()),
        agree(parts.len(), "costs", "cost"),
        ledger.total
    );
    let mut explanation = Explanation::new("Compare sizes", text).focus(calling());
    for part in parts {
        explanation = explanation.beside(part.function, NO_FOCUS);
    }
    explanation
}

pub(super) fn entry_count(f: Function, before: u64, after: u64) -> Explanation {
    let text = format!(
        "The profile saw {} of {}. By its branch weights, the inlined ones made about {} of them, which leaves {after}.",
        counted(before as usize, "call"),
        f.label(),
        before - after
    );
    Explanation::new("Update the entry count", text).focus([f.entry()]).showing_heat()
}

pub(super) fn discarded(
    f: Function,
    clone: Global,
    parts: &[Part],
    inlined: usize,
    calls: &[Site],
) -> Explanation {
    let clone = global(f.module, clone);
    let part_names = || parts.iter().map(|part| global(f.module, part.function).to_string());
    let explanation = if inlined == 0 {
        let gone = list(std::iter::once(clone.to_string()).chain(part_names()));
        let text = format!(
            "No call was inlined. {gone} {}, and the module is as it was.",
            agree(parts.len() + 1, "is removed", "are removed")
        );
        Explanation::new("Abandon the attempt", text)
    } else {
        let rest = match calls.len() {
            0 => format!(
                "Nothing in the module calls {} any more, but this pass leaves it in place",
                f.label()
            ),
            count if f.signature().variadic => {
                format!(
                    "{} still {} to {}",
                    counted(count, "other call"),
                    agree(count, "goes", "go"),
                    f.label()
                )
            }
            count => format!(
                "{} {} back to {}",
                counted(count, "other call"),
                agree(count, "goes", "go"),
                f.label()
            ),
        };
        let stay = agree(parts.len(), "stays", "stay");
        let text = format!(
            "{clone} is no longer needed, and is removed. {} {} inlined, and {} {stay} in the module. {rest}.",
            counted(inlined, "call"),
            agree(inlined, "was", "were"),
            list(part_names())
        );
        parts.iter().fold(Explanation::new("Discard the clone", text), |explanation, part| {
            explanation.beside(part.function, NO_FOCUS)
        })
    };
    beside_calls(explanation, calls)
}
