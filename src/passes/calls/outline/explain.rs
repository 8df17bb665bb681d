//! What the outliner says at each step.

use super::agreement::Dropped;
use super::alignment;
use super::group::Group;
use super::part::Part;
use super::shared::Shared;
use crate::analysis::{Numbering, OrderedSet, Sequence, unanimous};
use crate::edit::Region;
use crate::ir::*;
use crate::pass::words::{agree, counted, global, list, name, names};
use crate::trace::{Annotation, Explanation, without_references};

/// No more functions than this are numbered in the picture.
const MAX_NUMBERED: usize = 3;

/// Describes regions, as in "2 regions of 7 instructions in @f and @g".
pub(super) fn describe<'a>(module: &Module, sequences: impl Iterator<Item = &'a Sequence> + Clone) -> String {
    let functions: OrderedSet<Global> = sequences.clone().map(|sequence| sequence.function).collect();
    let length = sequences.clone().next().map_or(0, |sequence| sequence.insts.len());
    let places = list(functions.into_iter().map(|function| global(module, function).to_string()));
    format!("{} of {length} instructions in {places}", counted(sequences.count(), "region"))
}

pub(super) fn numbered(_: Function, numbering: &Numbering, functions: &[Global]) -> Explanation {
    let text = format!(
        "Each instruction gets a number for its operation and types, whatever its operands: the module has {}. \
         It is now a string, and a suffix array finds the runs that repeat. What has no number ends a run.",
        counted(numbering.kinds, "such kind")
    );
    let shown = functions.iter().copied().collect::<OrderedSet<_>>().into_iter().take(MAX_NUMBERED);
    shown.fold(Explanation::new("Number the instructions", text), |explanation, function| {
        let numbered = numbering.sites.iter().zip(&numbering.numbers).filter_map(|(&site, number)| {
            site.filter(|site| site.0 == function)
                .map(|(_, inst)| Annotation::InstNote(inst, format!("#{number}")))
        });
        explanation.annotate_in(function, numbered)
    })
}

fn on_regions(explanation: Explanation, group: &Group) -> Explanation {
    group.sequences().fold(explanation, |explanation, sequence| {
        explanation.beside(sequence.function, sequence.insts.iter().copied())
    })
}

pub(super) fn found(f: Function, group: &Group) -> Explanation {
    let text = format!(
        "{} have the same run of numbers: they do the same things in the same order.",
        describe(f.module, group.sequences())
    );
    on_regions(Explanation::new("Find a repeat", text), group).aligned(alignment::plain(group.sequences()))
}

/// Spells the first two different values that the regions have in `role`, as in "%x or %y".
fn counterparts(module: &Module, group: &Group, role: usize, joint: &str) -> String {
    let spell = |region: &super::group::Region| {
        name(module.body_of(region.member.sequence.function), region.member.by_role[role]).to_string()
    };
    let mut all = group.regions.iter().map(spell);
    let first = all.next().expect("a group has regions");
    match all.find(|other| without_references(other) != without_references(&first)) {
        Some(second) => format!("{first}{joint}{second}"),
        None => first,
    }
}

pub(super) fn matched(f: Function, group: &Group) -> Explanation {
    let [first, second] = [0, 1].map(|index| &group.regions[index].member);
    let other = f.module.body_of(second.sequence.function);
    let mut pairs = first
        .by_role
        .iter()
        .zip(&second.by_role)
        .filter(|(value, _)| matches!(value, Value::Inst(_) | Value::Arg(_)));
    let example = pairs
        .find(|&(&ours, &theirs)| f.name(ours) != other.name(theirs))
        .map(|(&ours, &theirs)| format!(", as {} has {}", name(f, ours), name(other, theirs)));
    let text = format!(
        "Each value of one region has exactly one counterpart in every other{}. So they are one computation on different data.",
        example.unwrap_or_default()
    );
    on_regions(Explanation::new("Match the operands", text), group).aligned(alignment::with_roles(group))
}

pub(super) fn parameters(f: Function, group: &Group) -> Explanation {
    let by_role = &group.regions[0].member.by_role;
    let (constants, inputs): (Vec<usize>, Vec<usize>) =
        group.parameters.iter().partition(|&&role| by_role[role].is_const());
    let (differing, equal): (Vec<usize>, Vec<usize>) =
        constants.into_iter().partition(|&role| group.differs_in(role));
    let mut text = match inputs.len() {
        0 => "The first region reads no value from outside.".to_owned(),
        _ => format!(
            "The first region reads {} from outside.",
            names(f, inputs.iter().map(|&role| by_role[role]))
        ),
    };
    if !differing.is_empty() {
        let differing = list(differing.iter().map(|&role| counterparts(f.module, group, role, " or ")));
        text += &format!(" Constants that differ must be passed too: {differing}.");
    }
    if !equal.is_empty() {
        let equal = names(f, equal.iter().map(|&role| by_role[role]));
        text += &format!(" As in LLVM, the calls also pass {equal}, in which these regions agree.");
    }
    text += &outputs_sentence(f, group);
    let explanation = on_regions(Explanation::new("Find inputs and outputs", text), group)
        .aligned(alignment::with_roles(group));
    group.regions.iter().fold(explanation, |explanation, region| {
        let notes = region.outputs.iter().map(|&(_, inst)| Annotation::InstNote(inst, "output".into()));
        explanation.annotate_in(region.member.sequence.function, notes)
    })
}

fn outputs_sentence(f: Function, group: &Group) -> String {
    let outputs =
        |region: &super::group::Region| Vec::from_iter(region.outputs.iter().map(|it| it.0.clone()));
    let own = &group.regions[0].outputs;
    let are_alike = unanimous(group.regions.iter().map(outputs)).is_some();
    let mut text = match own.len() {
        _ if !are_alike => {
            let pointers = counted(group.slots, "pointer");
            return format!(
                " The regions need different outputs: they share {pointers}, and a selector says which."
            );
        }
        0 => " Nothing that it computes is used afterwards.".to_owned(),
        count => format!(
            " {} will come back through {}.",
            names(f, own.iter().map(|it| it.1)),
            agree(count, "a pointer", "pointers")
        ),
    };
    let spare = group.slots - own.len() + usize::from(group.has_selector());
    if spare > 0 {
        let spare = counted(spare, "more parameter");
        text += &format!(
            " As in LLVM, the function keeps {spare} for the outputs of regions that were left out."
        );
    }
    text
}

pub(super) fn priced(_: Function, group: &Group) -> Explanation {
    let arguments = counted(group.parameter_count(), "argument");
    let text = match &group.price {
        Some(price) => format!(
            "The regions have a code size of {} together. One copy of size {}, and {} for arguments, outputs and exits, come to {}: that is {} less.",
            price.benefit(),
            price.one_copy(),
            price.cost() - price.one_copy(),
            price.cost(),
            price.gain()
        ),
        None => format!(
            "The shared function will take {arguments}. Costs are to be ignored, so the module may grow."
        ),
    };
    on_regions(Explanation::new("Compare the code sizes", text), group)
}

pub(super) fn split<'a>(_: Function, regions: impl Iterator<Item = (Global, &'a Region)>) -> Explanation {
    let text = "The extractor moves whole blocks, so the blocks are split where each region starts and ends.";
    regions.fold(Explanation::new("Isolate the regions", text), |explanation, (function, region)| {
        explanation.beside(function, region.blocks.iter().copied())
    })
}

pub(super) fn extracted(f: Function, index: usize, part: &Part) -> Explanation {
    let text = format!(
        "Region {} moves into {}, a function of its own for now. A call takes its place in {}, and the blocks that isolated it are merged again where they can be.",
        index + 1,
        global(f.module, part.function),
        f.label()
    );
    Explanation::new("Extract a region", text)
        .focus([part.call])
        .beside(part.function, part.rows.iter().copied())
}

pub(super) fn built(f: Function, shared: &Shared) -> Explanation {
    let group = shared.group;
    let roles = group.parameters.iter().filter(|&&role| group.is_constant_somewhere(role));
    let stand_ins: Vec<Value> = roles.map(|role| shared.by_role[role]).collect();
    let constants = match stand_ins.len() {
        0 => String::new(),
        count => format!(
            " {} {} where a region has a constant.",
            names(f, stand_ins.iter().copied()),
            agree(count, "stands", "stand")
        ),
    };
    let model = shared.parts[0].function;
    let text = format!(
        "{} starts as a copy of {}.{constants} Nothing calls it until it is complete.",
        f.label(),
        global(f.module, model)
    );
    Explanation::new("Build the shared function", text).focus(stand_ins).beside(model, [] as [Value; 0])
}

pub(super) fn folded_in(f: Function, shared: &Shared, index: usize) -> Explanation {
    let part = &shared.parts[index];
    let inputs = shared.inputs(f.module, index);
    let given = match inputs.len() {
        0 => String::new(),
        _ => format!(", given {}", names(f.module.body_of(part.caller), inputs)),
    };
    let text = format!(
        "{} does what {} does{given}. Its body needs no second copy.",
        f.label(),
        global(f.module, part.function)
    );
    let callee = f.module.body_of(part.function);
    let pair = |(&own, &other): (&Inst, &Inst)| Some([f.identity(own)?.id, callee.identity(other)?.id]);
    let stands_for = shared.rows.iter().zip(&part.rows).filter_map(pair).collect();
    let explanation =
        Explanation { stands_for, ..Explanation::new(format!("Merge in region {}", index + 1), text) };
    with_planned_edges(explanation, shared)
        .focus(shared.rows.iter().copied())
        .beside(part.function, part.rows.iter().copied())
}

pub(super) fn dropped(f: Function, shared: &Shared, index: usize, dropped: &[Dropped]) -> Explanation {
    let part = &shared.parts[index];
    let place = |inst: Inst| match f[inst].ty {
        Type::VOID => format!("the {}", f[inst].opcode.keyword()),
        _ => name(f, inst).to_string(),
    };
    let describe = |it: &Dropped| match *it {
        Dropped::Flags { inst, flags, .. } => {
            let words: Vec<String> = flags.iter_names().map(|(word, _)| word.to_lowercase()).collect();
            format!("{} on {}", words.join(" "), place(inst))
        }
        Dropped::Metadata { inst, kind, .. } => {
            format!("!{} on {}", String::from_utf8_lossy(f.module.metadata.kind_name(kind)), place(inst))
        }
        Dropped::Attribute(attribute) => attribute_name(f.module, attribute),
    };
    let mut text = format!(
        "Region {} does not have {} as the regions before it do. The shared code may keep only what holds for all.",
        index + 1,
        list(dropped.iter().map(describe))
    );
    if dropped.iter().any(|it| matches!(it, Dropped::Flags { .. })) {
        text += " A flag is a promise that the optimizer builds on. LLVM 22 keeps the first region's, which can miscompile.";
    }
    let rows = dropped.iter().filter_map(|it| match *it {
        Dropped::Flags { row, inst, .. } | Dropped::Metadata { row, inst, .. } => {
            Some((inst, part.rows[row]))
        }
        Dropped::Attribute(_) => None,
    });
    with_planned_edges(Explanation::new("Keep only what holds for all regions", text), shared)
        .focus(rows.clone().map(|it| it.0))
        .beside(part.function, rows.map(|it| it.1))
}

fn attribute_name(module: &Module, attribute: Attribute) -> String {
    match attribute {
        Attribute::Known(kind, _) => kind.keyword().into(),
        Attribute::String { key, .. } => format!("\"{}\"", String::from_utf8_lossy(&module.symbols[key])),
    }
}

/// Names a region's outputs as its own function had them.
fn outputs_of(module: &Module, part: &Part) -> String {
    names(module.body_of(part.function), part.outputs.iter().copied())
}

/// Draws the edges that the switch will add.
fn with_planned_edges(explanation: Explanation, shared: &Shared) -> Explanation {
    let sets = shared.exits.output_blocks.iter().enumerate().filter(|_| shared.exits.has_selector);
    explanation.annotate(sets.flat_map(|(set, blocks)| {
        let edges = shared.exits.stubs.iter().zip(blocks);
        edges.filter_map(move |(&from, &to)| Some(Annotation::PlannedEdge { from, to: to?, slot: set + 1 }))
    }))
}

fn output_blocks(shared: &Shared, set: usize) -> impl Iterator<Item = Block> + Clone {
    shared.exits.output_blocks[set].iter().flatten().copied()
}

pub(super) fn stored(f: Function, shared: &Shared, index: usize, set: usize, stores: &[Inst]) -> Explanation {
    let part = &shared.parts[index];
    let blocks = names(f, output_blocks(shared, set));
    let place = if shared.exits.has_selector {
        format!("A selector will pick the stores, so they stand apart, in {blocks}, as set {set}")
    } else {
        format!("The stores go into {blocks}, just before the return")
    };
    let text = format!("Region {} outputs {}. {place}.", index + 1, outputs_of(f.module, part));
    with_planned_edges(Explanation::new("Store the outputs", text), shared)
        .focus(stores.iter().copied())
        .beside(part.function, part.outputs.iter().copied())
}

pub(super) fn reused(f: Function, shared: &Shared, index: usize, set: usize) -> Explanation {
    let part = &shared.parts[index];
    let text = format!(
        "Region {} outputs {}. Its stores would be the same as those in {}, so it uses these.",
        index + 1,
        outputs_of(f.module, part),
        names(f, output_blocks(shared, set))
    );
    with_planned_edges(Explanation::new("Reuse an output block", text), shared)
        .focus(output_blocks(shared, set))
        .beside(part.function, part.outputs.iter().copied())
}

pub(super) fn no_outputs(_: Function, shared: &Shared, index: usize) -> Explanation {
    let text = format!(
        "Region {} stores no outputs, so its output block would be empty. It gets none, and will select -1.",
        index + 1
    );
    with_planned_edges(Explanation::new("Drop an empty output block", text), shared)
        .beside(shared.parts[index].function, [] as [Value; 0])
}

pub(super) fn switched(f: Function, shared: &Shared, selector: Arg) -> Explanation {
    let text = format!(
        "Before each return, a switch on the last parameter, {}, picks the stores that the caller wants.",
        name(f, selector)
    );
    Explanation::new("Add the switch", text)
        .focus([selector])
        .focus(shared.exits.stubs.iter().map(|&stub| f.terminator(stub)))
}

pub(super) fn redirected(f: Function, shared: &Shared) -> Explanation {
    let selector = if shared.exits.has_selector { ", and the number of its output set" } else { "" };
    let text = format!(
        "The {} calls now go to {}. Each passes its own values and constants{selector}.",
        shared.parts.len(),
        f.label()
    );
    shared.parts.iter().fold(Explanation::new("Redirect the calls", text), |explanation, part| {
        explanation.beside(part.caller, [part.call])
    })
}

pub(super) fn deleted(f: Function, parts: &[Part]) -> Explanation {
    let gone = list(parts.iter().map(|part| global(f.module, part.function).to_string()));
    Explanation::new(
        "Delete the temporary functions",
        format!("Nothing calls {gone} any more. {} alone is left.", f.label()),
    )
}
