//! The sentences of the steps that choose a candidate and copy the loop.

use super::candidates::{Candidate, Kind};
use super::condition::{InvariantBranch, Preheaders};
use super::cost::{Price, Prices};
use super::invariance::Invariance;
use super::version::{Version, entries};
use crate::analysis::{Loop, OrderedSet};
use crate::ir::{Block, Function, Inst, Opcode, Value};
use crate::pass::words::{agree, list, loop_place, name, names};
use crate::trace::{Annotation, Decision, Explanation, Ledger, Question, Subject, Verdict};

/// Describes a candidate, as in "the branch in %for.body".
fn describe(f: Function, inst: Inst) -> String {
    let noun = match f[inst].opcode {
        Opcode::Br => "branch",
        Opcode::Switch => "switch",
        Opcode::Select => "select",
        _ => "guard",
    };
    format!("the {noun} in {}", name(f, f.block_of(inst)))
}

pub(super) fn invariants(f: Function, the_loop: Loop, candidates: &[Candidate]) -> Explanation {
    let known = |candidate: &Candidate| match &candidate.kind {
        Kind::Known(invariance) => invariance.values().to_vec(),
        Kind::Injectable(_) => Vec::new(),
    };
    let values: OrderedSet<Value> = candidates.iter().flat_map(known).collect();
    let header = loop_place(f, the_loop.header());
    let branches = candidates
        .iter()
        .filter(|candidate| !known(candidate).is_empty())
        .map(|candidate| describe(f, candidate.inst));
    let mut sentences = Vec::new();
    if !values.is_empty() {
        sentences.push(format!(
            "{} {} defined outside the loop at {header}, so {} the same on every iteration. Yet {} {} inside the loop.",
            names(f, values.iter().copied()),
            agree(values.len(), "is", "are"),
            agree(values.len(), "it is", "they are"),
            list(branches.clone()),
            agree(branches.count(), "stands", "stand")
        ));
    }
    let mut notes: Vec<Annotation> = values
        .iter()
        .filter_map(|value| Some(Annotation::InstNote(value.as_inst()?, "invariant".into())))
        .collect();
    for candidate in candidates {
        let note = match &candidate.kind {
            Kind::Known(Invariance::Whole(_)) => "invariant condition",
            Kind::Known(Invariance::Leaves(..)) => "partly invariant",
            Kind::Known(Invariance::Load { chain, stays }) => {
                let condition = name(f, chain[0]);
                sentences.push(format!("{condition} is computed in the loop at {header}, but on its {stays} path nothing writes what it depends on: once {stays}, it stays {stays}."));
                "invariant on one path"
            }
            Kind::Injectable(_) => {
                sentences.push(format!(
                    "An earlier check may make {} needless, and their bounds are invariant.",
                    describe(f, candidate.inst)
                ));
                "invariant bound"
            }
        };
        notes.push(Annotation::InstNote(candidate.inst, note.into()));
    }
    sentences.truncate(2);
    let is_candidate = |block| candidates.iter().any(|candidate| f.block_of(candidate.inst) == block);
    let choices = f.blocks().map(|block| (name(f, block).to_string(), is_candidate(block)));
    let question = format!("Which block tests something that the loop at {header} need not test each time?");
    Explanation::new("Find the invariant conditions", sentences.join(" "))
        .asking(Question::which_one(question, choices))
        .focus(candidates.iter().map(|candidate| candidate.inst))
        .focus(values)
        .annotate(notes)
}

pub(super) fn prices(
    f: Function,
    candidates: &[Candidate],
    prices: &Prices,
    best: &Candidate,
    price: &Price,
    threshold: i64,
) -> Explanation {
    let choice = match candidates.len() {
        1 => format!("Unswitching {}", describe(f, best.inst)),
        count => format!("The cheapest of {count} candidates, {},", describe(f, best.inst)),
    };
    let duplicated = prices.duplicated(price);
    let share = if duplicated == prices.loop_cost { "all".to_owned() } else { duplicated.to_string() };
    let mut text = format!(
        "The whole loop costs {}, and only code that is duplicated counts. {choice} duplicates {share} of that",
        prices.loop_cost
    );
    let factors = prices.factors(price);
    if !factors.is_empty() {
        let factors = factors.iter().map(|factor| format!("by {} since {}", factor.factor, factor.label));
        text += &format!(". This is multiplied {}", list(factors));
    }
    let verdict = if price.total < threshold { "below" } else { "not below" };
    text += &format!(". It comes to {}, which is {verdict} the threshold of {threshold}.", price.total);
    let notes = candidates
        .iter()
        .zip(&prices.each)
        .map(|(candidate, price)| Annotation::InstNote(candidate.inst, format!("cost {}", price.total)));
    Explanation::new("Compute the cost of each candidate", text)
        .focus(candidates.iter().map(|candidate| candidate.inst))
        .annotate(notes)
}

pub(super) fn chosen(f: Function, the_loop: Loop, best: &Candidate, ledger: Option<Ledger>) -> Decision {
    let header = the_loop.header();
    let text = format!(
        "The loop at {} is copied to unswitch {}: the cost is below the threshold.",
        loop_place(f, header),
        describe(f, best.inst)
    );
    Decision {
        blame: Some(best.inst),
        ledgers: Vec::from_iter(ledger),
        ..Decision::new(Subject::Loop { header }, Verdict::Transformed, "unswitch.cheap-enough", text)
    }
}

fn split_explanation(
    f: Function,
    preheaders: Preheaders,
    new_blocks: Vec<Block>,
    about_exits: String,
) -> Explanation {
    let mut text = format!(
        "{} will hold the new branch, so the loop gets a new preheader, {}.",
        name(f, preheaders.branching),
        name(f, preheaders.entering)
    );
    if new_blocks.is_empty() {
        return Explanation::new("Split the preheader", text)
            .focus([preheaders.branching, preheaders.entering]);
    }
    text += &about_exits;
    Explanation::new("Split the preheader and the exits", text)
        .focus([preheaders.branching, preheaders.entering])
        .focus(new_blocks)
}

pub(super) fn split(f: Function, preheaders: Preheaders, exits: impl Iterator<Item = Block>) -> Explanation {
    let exits: Vec<Block> = exits.collect();
    let about_exits = format!(
        " It now leaves through {}, which can be copied without the code after the loop.",
        names(f, exits.iter().copied())
    );
    split_explanation(f, preheaders, exits, about_exits)
}

pub(super) fn split_for_trivial(
    f: Function,
    preheaders: Preheaders,
    targets: impl Iterator<Item = Block>,
) -> Explanation {
    let targets: Vec<Block> = targets.collect();
    let about_exits = format!(
        " The new branch will skip to {}, past the exit that the loop still needs for itself.",
        names(f, targets.iter().copied())
    );
    split_explanation(f, preheaders, targets, about_exits)
}

/// Describes the case that a copy is for, as in "%flag is true" or "%mode is 1 or 2".
fn outcome(f: Function, branch: &InvariantBranch, version: &Version) -> String {
    if f[branch.inst].opcode != Opcode::Switch {
        return format!(
            "{} is {}",
            branch.spell_alternatives(f),
            branch.invariance.one_sided().unwrap_or(true)
        );
    }
    let cases = f[branch.inst].cases().filter(|&(_, to)| to == version.side);
    let cases = cases.map(|(case, _)| name(f, case).to_string());
    format!("{} is {}", branch.spell(f), list(cases).replace(" and ", " or "))
}

fn planned_edges(
    f: Function,
    branch: &InvariantBranch,
    preheaders: Preheaders,
    versions: &[Version],
) -> Vec<Annotation> {
    let mut seen = OrderedSet::from_iter([preheaders.entering]);
    let slots =
        entries(&f, branch, preheaders, versions).into_iter().enumerate().filter(|&(_, to)| seen.insert(to));
    slots.map(|(slot, to)| Annotation::PlannedEdge { from: preheaders.branching, to, slot }).collect()
}

/// Explains the cloning of the last of `versions`.
pub(super) fn cloned(
    f: Function,
    branch: &InvariantBranch,
    preheaders: Preheaders,
    versions: &[Version],
) -> Explanation {
    let version = versions.last().expect("a version was made");
    let text = format!(
        "Copy the loop, with its preheader and exits, for the case that {}. Nothing branches to the copy yet, so the program does what it did.",
        outcome(f, branch, version)
    );
    Explanation::new("Clone the loop", text)
        .focus(version.copies.blocks())
        .focus([branch.header])
        .annotate(planned_edges(f, branch, preheaders, versions))
}

pub(super) fn merged(
    f: Function,
    branch: &InvariantBranch,
    preheaders: Preheaders,
    versions: &[Version],
    merges: &[Inst],
) -> Explanation {
    let values: OrderedSet<Value> = merges
        .iter()
        .map(|&merge| f[merge].operands[0])
        .filter(|value| !merges.iter().any(|&merge| *value == merge.into()))
        .collect();
    let text = format!(
        "Code after the loop used {}, but now another version may have run. {} {} the value from the one that did.",
        names(f, values),
        names(f, merges.iter().copied()),
        agree(merges.len(), "takes", "take")
    );
    Explanation::new("Merge the exits' values", text)
        .focus(merges.iter().copied())
        .annotate(planned_edges(f, branch, preheaders, versions))
}

pub(super) fn placed(f: Function, branch: &InvariantBranch, placed: Inst) -> Explanation {
    let block = name(f, f.block_of(placed));
    let text = match (&branch.invariance, f[placed].opcode) {
        (Invariance::Load { stays, .. }, _) => format!(
            "{block} now computes {} once beforehand, as {}. If that is {stays}, the copy runs; otherwise the original, which keeps its branch.",
            branch.spell(f),
            name(f, f[placed].operands[0])
        ),
        (Invariance::Leaves(connective, _), _) => format!(
            "If {} is {}, that decides the whole condition, and {block} now picks the copy. Otherwise the original runs, and evaluates the rest.",
            branch.spell_alternatives(f),
            connective.deciding_value()
        ),
        (_, Opcode::Switch) => format!(
            "{block} now switches on {} once, and picks the version for that case. The original takes the default.",
            branch.spell(f)
        ),
        _ => format!(
            "{block} now branches on {} once: the copy runs if it is true, the original if it is false.",
            branch.spell(f)
        ),
    };
    Explanation::new("Branch before the loop", text).focus([placed]).focus([f.block_of(placed)])
}

/// Explains how the branch became `jump` in one version. `placed` is the branch before the loop. For the original loop,
/// `version` is `None`.
pub(super) fn folded(
    f: Function,
    branch: &InvariantBranch,
    placed: Inst,
    version: Option<&Version>,
    jump: Inst,
    dead: &OrderedSet<Block>,
) -> Explanation {
    let which = if version.is_some() { "copy" } else { "original" };
    let target = f[jump].as_jump().expect("the branch has been folded");
    let known = match (version, &branch.invariance) {
        (Some(_), Invariance::Load { stays, .. }) => format!("the header's condition stays {stays}"),
        (Some(version), _) => outcome(f, branch, version),
        (None, _) if f[placed].opcode == Opcode::Switch => format!("{} takes the default", branch.spell(f)),
        (None, _) => format!("{} is false", branch.spell(f)),
    };
    let mut text = format!(
        "In the {which} {known}, so {} always goes to {}.",
        name(f, f.block_of(jump)),
        name(f, target)
    );
    if dead.is_empty() {
        return Explanation::new(format!("Fold the {which}'s branch"), text).focus([jump]);
    }
    text += &format!(" Delete {}, which nothing reaches now.", names(f, dead.iter().copied()));
    Explanation::new(format!("Delete the {which}'s dead {}", agree(dead.len(), "block", "blocks")), text)
        .focus([jump])
        .focus(dead.iter().copied())
}
