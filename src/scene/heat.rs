//! The overlay: how often each block runs and each edge is taken, as estimated or as counted.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Gauge;
use super::names::id_of;
use crate::analysis::{BlockFrequencies, BranchProbabilities, Heuristic, branch_weights};
use crate::ir::{Block, Function, Id};

/// More would not fit a row.
const MOST_WEIGHTS: usize = 4;

#[derive(Clone, Debug)]
pub enum Overlay {
    /// What the passes go by: branch weights, or else heuristics.
    Probabilities,
    Counts(Counts),
}

/// How often blocks ran and edges were taken, by the blocks' ids. What is left out never ran.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counts {
    pub blocks: Vec<(u32, u64)>,
    pub edges: Vec<(u32, u32, u64)>,
    /// Those of the step before, for the picture of it.
    #[serde(default)]
    pub earlier: Option<Box<Counts>>,
}

#[derive(Default)]
pub struct Heat {
    pub blocks: FxHashMap<Id, Gauge>,
    /// Only the edges of blocks that have a choice.
    pub edges: FxHashMap<(Id, Id), Gauge>,
    /// What decided a block's probabilities.
    pub reasons: FxHashMap<Id, String>,
}

impl Overlay {
    /// What is laid over the step before.
    pub fn earlier(&self) -> Self {
        match self {
            Self::Counts(Counts { earlier: Some(counts), .. }) => Self::Counts((**counts).clone()),
            same => same.clone(),
        }
    }
}

impl Heat {
    pub fn add(&mut self, f: Function, overlay: &Overlay) {
        match overlay {
            Overlay::Probabilities => self.add_probabilities(f),
            Overlay::Counts(counts) => self.add_counts(f, counts),
        }
    }

    fn add_probabilities(&mut self, f: Function) {
        let probabilities = BranchProbabilities::new(f);
        let frequencies = BlockFrequencies::new(f, &probabilities);
        let hottest = f.blocks().map(|block| frequencies.per_call(block)).fold(0.0, f64::max);
        for block in f.blocks() {
            let per_call = frequencies.per_call(block);
            let mut text = format!("×{}", rounded(per_call));
            let mut detail = format!("Estimated runs for each call: {}.", rounded(per_call));
            // A profile holds no counts of blocks. This one is the entry count times the frequency.
            if let Some(count) = frequencies.count(f, block) {
                text += &format!(" ≈ {count}");
                detail += &format!(" Estimated runs in all, from the entry count: {count}.");
            }
            self.blocks.insert(id_of(f, block), Gauge { share: warmth(per_call, hottest), text, detail });

            let heuristic = probabilities.heuristic(block);
            for to in choices(f, block) {
                let probability = probabilities.edge(block, to);
                let share = probability.as_f64();
                let text = probability.to_string();
                let detail = format!("Estimated to be taken {text} of the time. {}", heuristic.explanation());
                self.edges.insert((id_of(f, block), id_of(f, to)), Gauge { share, text, detail });
                self.reasons.entry(id_of(f, block)).or_insert_with(|| reason(f, block, heuristic));
            }
        }
    }

    fn add_counts(&mut self, f: Function, counts: &Counts) {
        let blocks: FxHashMap<u32, u64> = counts.blocks.iter().copied().collect();
        let edges: FxHashMap<[u32; 2], u64> =
            counts.edges.iter().map(|&(a, b, count)| ([a, b], count)).collect();
        let runs = |block: Block| blocks.get(&id_of(f, block).as_u32()).copied().unwrap_or(0);
        let hottest = f.blocks().map(runs).max().unwrap_or(0);
        for block in f.blocks() {
            let from = id_of(f, block);
            let count = runs(block);
            let share = warmth(count as f64, hottest as f64);
            let detail = format!("Times run: {count}");
            self.blocks.insert(from, Gauge { share, text: format!("{count}×"), detail });
            for to in choices(f, block).map(|to| id_of(f, to)) {
                let taken = edges.get(&[from, to].map(Id::as_u32)).copied().unwrap_or(0);
                let share = (taken as f64 / count.max(1) as f64).min(1.0);
                let detail = format!("Times taken: {taken} of {count}");
                self.edges.insert((from, to), Gauge { share, text: format!("{taken}×"), detail });
            }
        }
    }
}

/// The block's successors, unless they are all one.
fn choices(f: Function<'_>, block: Block) -> impl Iterator<Item = Block> {
    let first = f.successors(block).next();
    let has_choice = f.successors(block).any(|to| Some(to) != first);
    f.body.successors(block).filter(move |_| has_choice)
}

fn warmth(amount: f64, hottest: f64) -> f64 {
    if amount > 0.0 { amount / hottest } else { 0.0 }
}

/// What decided the probabilities of the block's edges.
fn reason(f: Function, block: Block, heuristic: Heuristic) -> String {
    match (heuristic, branch_weights(f, f.terminator(block))) {
        (Heuristic::Weights, Some(weights)) if weights.len() <= MOST_WEIGHTS => {
            format!(
                "odds from weights {}",
                Vec::from_iter(weights.iter().map(ToString::to_string)).join(" : ")
            )
        }
        (Heuristic::Weights, _) => "odds from weights".into(),
        (Heuristic::Even, _) => "even odds: no rule applies".into(),
        _ => format!("odds from the {} rule", heuristic.name()),
    }
}

/// To about three digits, and never to zero.
fn rounded(number: f64) -> String {
    match number {
        ..=0.0 => "0".into(),
        ..0.0001 | 1e6.. => format!("{number:.0e}"),
        _ => {
            let scale = 10f64.powf((2.0 - number.log10().floor()).clamp(0.0, 4.0));
            ((number * scale).round() / scale).to_string()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_things_never_round_to_nothing() {
        assert_eq!(
            [0.0, 3e-7, 0.0005, 0.625, 31.96, 1234.5].map(rounded),
            ["0", "3e-7", "0.0005", "0.625", "32", "1235"]
        );
    }
}
