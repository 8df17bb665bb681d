//! The range of a ledger's slider. It is found by trial, so that the decision is known to flip within it.

use super::SliderRange;
use crate::pass::{OptionValue, PassOption};
use crate::playground::{Budget, DecisionEntry, LedgerEntry, Outline, Run};
use crate::verify;

/// Each pair of trials goes this many times as far as the pair before.
const GROWTH: i64 = 4;
/// A shorter slider would move in jumps.
const SHORTEST: i64 = 15;

impl Run {
    /// For the ledger at `place` of the decision with this index. `None` if no value that was tried tips it.
    pub fn slider_range(&mut self, decision: usize, place: usize) -> Option<SliderRange> {
        let stage = self.scenes.trace.decisions.get(decision).filter(|_| self.log.is_none())?.stage;
        let outline = self.outline();
        let decisions = &outline.stages[stage].decisions;
        let decision = decisions.iter().find(|it| it.index == decision)?;
        let ordinal = namesakes(&outline, stage, decision).position(|it| it.index == decision.index)?;
        let ledger = decision.ledgers.get(place)?;
        let option = self.pipeline.stages[stage].pass.option(ledger.limit.option?)?;
        let value = self.pipeline.stages[stage].options.number(option);

        let tips = |&tried: &i64| {
            let Some(outline) = self.outline_with(stage, option, tried) else { return false };
            namesakes(&outline, stage, decision)
                .nth(ordinal)
                .is_some_and(|then| is_tipped(ledger, decision, then))
        };
        let range = |least, most| SliderRange { option: option.name, least, most };
        if option.is_percentage() {
            return [0, 100].iter().any(tips).then(|| range(0, 100));
        }
        let tipping = values_to_try(ledger, value).take(Budget::SLIDER.trials(self)).find(tips)?;
        // Few options are meant to be negative.
        let tipping = if tipping < 0 && tips(&0) { 0 } else { tipping };
        // The tipping point gets room on both sides, so that it is easy to drag across.
        let least = value.min(tipping).min(0) * 3 / 2;
        let most = (value.max(tipping) * 3 / 2).max(SHORTEST);
        Some(range(in_32_bits(least), in_32_bits(most)))
    }

    /// Outlines a run with one option changed. Gives `None` if that run fails.
    fn outline_with(&self, stage: usize, option: &PassOption, value: i64) -> Option<Outline> {
        let mut pipeline = self.pipeline.clone();
        pipeline.stages[stage].options.set(option, OptionValue::Number(value));
        let parsed = verify::read(&self.source, None).ok()?;
        let mut run = Run::record_timed(&self.source, parsed, pipeline, None, None).ok()?;
        run.set_notation(self.notation());
        Some(run.outline())
    }
}

/// Whether `ledger` of the decision `now` comes out the other way in `then`, and the verdict with it. Where another
/// ledger fails too, no one option can change the verdict, so it is enough that this ledger comes to pass.
fn is_tipped(ledger: &LedgerEntry, now: &DecisionEntry, then: &DecisionEntry) -> bool {
    let Some(twin) = then.ledgers.iter().find(|it| it.title == ledger.title) else { return false };
    let another_fails = then.ledgers.iter().any(|it| it.title != ledger.title && !it.is_within_limit);
    let decides = then.verdict != now.verdict || twin.is_within_limit && another_fails;
    twin.is_within_limit != ledger.is_within_limit && decides
}

/// Above and below `value` in turn, starting just further than the total is from the limit.
fn values_to_try(ledger: &LedgerEntry, value: i64) -> impl Iterator<Item = i64> {
    let gap = in_32_bits(ledger.limit.amount.saturating_sub(ledger.total)).abs() + 1;
    let distances = std::iter::successors(Some(gap), |distance| Some(distance * GROWTH));
    distances.flat_map(move |distance| [value + distance, value - distance]).map(in_32_bits)
}

/// No option has more.
fn in_32_bits(number: i64) -> i64 {
    number.clamp(i32::MIN.into(), i32::MAX.into())
}

/// The decisions with ledgers that the pass at `stage` makes about the subject of `decision`, which may be of
/// another run. Ids do not last from run to run, but a subject's line in the source does.
fn namesakes<'a>(
    outline: &'a Outline,
    stage: usize,
    decision: &'a DecisionEntry,
) -> impl Iterator<Item = &'a DecisionEntry> {
    outline.stages[stage].decisions.iter().filter(move |other| {
        let is_same_subject = match decision.subject.source_line {
            Some(line) => other.subject.source_line == Some(line),
            None => other.subject.text == decision.subject.text,
        };
        let is_same_kind = other.subject_kind == decision.subject_kind && !other.ledgers.is_empty();
        other.function == decision.function && is_same_kind && is_same_subject
    })
}
