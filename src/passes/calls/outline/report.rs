//! The outliner's decisions. Each tail of a repeat is a group of its own, so most decisions are footnotes:
//! they stand under the chosen group that they overlap, or else under the longest that lost.

use std::cmp::Reverse;

use super::choice::Loss;
use super::group::Group;
use super::options::NO_COST;
use super::refusal::Refusal;
use super::{alignment, explain};
use crate::analysis::{Details, Mismatch, NearMiss, Numbering, Sequence};
use crate::ir::{Function, Module, Sort};
use crate::pass::ModuleContext;
use crate::pass::words::{counted, spelt};
use crate::trace::{Decision, Remedy, Subject, Verdict};

/// A repeat that was not outlined.
enum Failure {
    Lost(Group, Loss),
    NearMiss(NearMiss),
}

pub(super) struct Report<'a> {
    numbering: &'a Numbering,
    /// For each chosen group, the failures that overlap it, each with the overlapping sequence.
    footnotes: Vec<Vec<(Failure, Sequence)>>,
}

impl<'a> Report<'a> {
    /// Shows the numbering, and reports the failures that overlap no chosen group.
    pub fn begin(
        cx: &mut ModuleContext,
        numbering: &'a Numbering,
        chosen: &[Group],
        lost: Vec<(Group, Loss)>,
        near_misses: Vec<NearMiss>,
        is_cut_short: bool,
    ) -> Self {
        let mut report = Self { numbering, footnotes: chosen.iter().map(|_| Vec::new()).collect() };
        let Some(&first_function) = cx.functions().first().filter(|_| cx.recorder.is_on()) else {
            return report;
        };
        let lost = lost.into_iter().map(|(group, loss)| Failure::Lost(group, loss));
        let mut failures: Vec<Failure> = lost.chain(near_misses.into_iter().map(Failure::NearMiss)).collect();
        failures.order_by_key(|failure| Reverse(failure.sequences()[0].insts.len()));
        let shown = chosen
            .first()
            .map(|group| group.sequences().collect())
            .or(failures.first().map(Failure::sequences));
        let shown: Vec<_> =
            shown.map_or(vec![first_function], |it| it.iter().map(|sequence| sequence.function).collect());
        cx.step(shown[0], "outline.number", |f| explain::numbered(f, numbering, &shown));
        if is_cut_short {
            cx.decide(shown[0], cut_short);
        } else if chosen.is_empty() && failures.is_empty() {
            cx.decide(shown[0], no_repeats);
        }

        let mut winners = vec![None; numbering.numbers.len()];
        let mut headlines = vec![None; numbering.numbers.len()];
        for (rank, group) in chosen.iter().enumerate() {
            for sequence in group.sequences() {
                winners[sequence.span()].fill(Some(rank));
            }
        }
        for failure in failures {
            let sequences = failure.sequences();
            let owners = |table: &[Option<usize>]| {
                sequences
                    .iter()
                    .flat_map(|&it| table[it.span()].iter().flatten().map(move |&owner| (owner, it)))
                    .min_by_key(|it| it.0)
            };
            if let Some((rank, sequence)) = owners(&winners) {
                let sequence = sequence.clone();
                report.footnotes[rank].push((failure, sequence));
                continue;
            }
            let under = owners(&headlines).map(|(headline, _)| headline);
            let told =
                cx.decide(sequences[0].function, |f| failure.decision(f, sequences[0], under, numbering));
            if under.is_none() {
                for sequence in sequences.iter() {
                    headlines[sequence.span()].fill(told);
                }
            }
        }
        report
    }

    /// Records the steps that lead up to outlining a group, and the decision. `group` is `planned` as it is by now.
    pub fn present(&mut self, cx: &mut ModuleContext, rank: usize, planned: &Group, group: Option<&Group>) {
        let first = &planned.regions[0].member.sequence;
        if let Some(group) = group {
            cx.step(first.function, "outline.find-group", |f| explain::found(f, group));
            cx.step(first.function, "outline.match-operands", |f| explain::matched(f, group));
            cx.step(first.function, "outline.find-parameters", |f| explain::parameters(f, group));
            cx.step(first.function, "outline.price", |f| explain::priced(f, group));
        }
        let told = cx.decide(first.function, |f| {
            group.map_or_else(|| disturbed(f, planned), |group| success(f, group))
        });
        for (sequence, refusal) in &planned.dropped {
            cx.decide(sequence.function, |f| Decision { under: told, ..left_out(f, sequence, *refusal) });
        }
        for (failure, sequence) in std::mem::take(&mut self.footnotes[rank]) {
            cx.decide(sequence.function, |f| failure.decision(f, &sequence, told, self.numbering));
        }
    }
}

fn decision_on(sequence: &Sequence, verdict: Verdict, reason: &'static str, text: String) -> Decision {
    Decision::new(Subject::Instruction(sequence.first()), verdict, reason, text)
}

fn success(f: Function, group: &Group) -> Decision {
    let (reason, why) = match &group.price {
        Some(price) => (
            "outline.smaller",
            format!("that removes code of size {} and adds {}", price.benefit(), price.cost()),
        ),
        None => ("outline.costs-ignored", "costs are to be ignored".into()),
    };
    let text = format!("{} become one function: {why}.", explain::describe(f.module, group.sequences()));
    Decision {
        ledgers: Vec::from_iter(group.price.as_ref().map(|price| price.ledger(f.module, group))),
        alignment: Some(alignment::with_roles(group)),
        ..decision_on(&group.regions[0].member.sequence, Verdict::Transformed, reason, text)
    }
}

fn disturbed(f: Function, group: &Group) -> Decision {
    let text = format!(
        "{} were to be outlined, but outlining their neighbours has changed how they are entered or left.",
        explain::describe(f.module, group.sequences())
    );
    decision_on(&group.regions[0].member.sequence, Verdict::LeftAlone, "outline.disturbed", text)
}

fn left_out(f: Function, sequence: &Sequence, refusal: Refusal) -> Decision {
    let (reason, why) = refusal.explain(f);
    let text = format!("A matching region in {} is left out: {why}.", f.label());
    Decision {
        blame: refusal.blame(f),
        remedy: refusal.remedy(),
        ..decision_on(sequence, Verdict::LeftAlone, reason, text)
    }
}

fn why_no_match(module: &Module, NearMiss { sequences, row, mismatch }: &NearMiss) -> &'static str {
    let variadic_signature =
        |it: &Sequence| Details::of(module.body_of(it.function), it.insts[*row])?.variadic_signature;
    match mismatch {
        Mismatch::Operands => {
            "one uses a value or a block that its region also has elsewhere, and the other does not use its counterpart"
        }
        Mismatch::Details if variadic_signature(&sequences[0]) != variadic_signature(&sequences[1]) => {
            "their signatures differ in `...`, and variable arguments are not passed as fixed ones are"
        }
        Mismatch::Details => "they differ in a constant or a callee that no parameter could stand for",
    }
}

fn no_repeats(_: Function) -> Decision {
    let text = "No run of two or more numbered instructions occurs twice in the module.";
    Decision::new(Subject::Function, Verdict::LeftAlone, "outline.no-repeats", text)
}

fn cut_short(_: Function) -> Decision {
    let text = "The module repeats itself so much that the search stopped early. The shortest repeats were not tried.";
    Decision::new(Subject::Function, Verdict::LeftAlone, "outline.search-limit", text)
}

impl Failure {
    /// Lists the sequences. Where regions were dropped, the one that was dropped first comes first.
    fn sequences(&self) -> Vec<&Sequence> {
        match self {
            Self::Lost(group, Loss::TooFew) => {
                group.dropped.iter().map(|(sequence, _)| sequence).chain(group.sequences()).collect()
            }
            Self::Lost(group, _) => group.sequences().collect(),
            Self::NearMiss(miss) => miss.sequences.iter().collect(),
        }
    }

    /// Explains the failure. `subject` is one of its sequences, and lies in `f`. A footnote has no picture.
    fn decision(
        &self,
        f: Function,
        subject: &Sequence,
        under: Option<usize>,
        numbering: &Numbering,
    ) -> Decision {
        let mut sequences = self.sequences();
        sequences.order_by_key(|sequence| sequence.start);
        let module = f.module;
        let what = explain::describe(f.module, sequences.iter().copied());
        let refuse = |reason, text| decision_on(subject, Verdict::LeftAlone, reason, text);
        let decision = match self {
            Self::NearMiss(miss @ NearMiss { sequences, row, .. }) => {
                let [ours, theirs] =
                    sequences.each_ref().map(|it| spelt(module.body_of(it.function), it.insts[*row]));
                let why = why_no_match(module, miss);
                let text = format!(
                    "{what} have the same operations, but `{ours}` and `{theirs}` break the match: {why}."
                );
                Decision { blame: Some(subject.insts[*row]), ..refuse("outline.operands-differ", text) }
            }
            Self::Lost(_, Loss::CallAndBranch) => refuse(
                "outline.call-and-branch",
                format!("{what} match, but a call and a branch would only become a call and a branch."),
            ),
            Self::Lost(group, Loss::TooFew) => {
                let (sequence, refusal) = &group.dropped[0];
                let (reason, why) = refusal.explain(module.body_of(sequence.function));
                let rest = if group.regions.is_empty() { "none" } else { "only one" };
                let text =
                    format!("{what} match, but {rest} can be outlined. One is left out because {why}.");
                let blame = (sequence.function == f.global).then(|| refusal.blame(f)).flatten();
                Decision { blame, remedy: refusal.remedy(), ..refuse(reason, text) }
            }
            Self::Lost(group, Loss::TooCostly) => {
                let (benefit, cost) =
                    group.price.as_ref().map_or((0, 0), |price| (price.benefit(), price.cost()));
                let text = format!(
                    "{what} match, but outlining would remove code of size {benefit} and add {cost}, with {} to pass.",
                    counted(group.parameter_count(), "argument")
                );
                Decision {
                    ledgers: Vec::from_iter(group.price.as_ref().map(|price| price.ledger(module, group))),
                    remedy: under.is_none().then_some(Remedy::SetOption { option: NO_COST.name, value: 1 }),
                    ..refuse("outline.no-smaller", text)
                }
            }
        };
        let alignment = under.is_none().then(|| match self {
            Self::NearMiss(miss) => alignment::of_near_miss(module, miss),
            Self::Lost(_, Loss::TooFew) => alignment::plain(sequences.into_iter()),
            Self::Lost(group, _) => alignment::up_to_the_break(group, numbering),
        });
        Decision { under, alignment, ..decision }
    }
}
