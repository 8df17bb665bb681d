//! Live-in and live-out sets, at the fixed point or on the way to it.

use super::{FactWriter, Iteration, naming};
use crate::analysis::{LiveSet, Liveness, LivenessVisit};
use crate::ir::Function;
use crate::scene::Speller;
use crate::scene::names::id_of;

/// A sentence counts the values where there are more than this.
const MOST_NAMED: usize = 4;

/// The leading function's iteration stops after `visits`.
pub fn sets(writer: &mut FactWriter, visits: Option<usize>) {
    let f = writer.f;
    let speller = writer.speller;
    let visits = visits.filter(|_| writer.leads);
    let mut liveness = Liveness::start(f.body);
    let mut done = 0;
    let mut last = None;
    while visits != Some(done)
        && let Some(visit) = liveness.visit_next()
    {
        (done, last) = (done + 1, Some(visit));
    }

    for block in f.blocks() {
        let news = last.as_ref().filter(|visit| visit.block == block);
        let fact = |words, set: &LiveSet, gained: Option<&LiveSet>| {
            let mut tokens = naming(f, speller, words, set.iter().copied());
            for (token, value) in tokens.iter_mut().filter(|token| token.id.is_some()).zip(set) {
                token.differs = gained.is_some_and(|gained| gained.contains(value));
            }
            tokens
        };
        writer.above(block, fact("live in:", liveness.live_in(block), news.map(|it| &it.gained_in)));
        writer.below(block, fact("live out:", liveness.live_out(block), news.map(|it| &it.gained_out)));
    }

    if writer.leads {
        let total = done + std::iter::from_fn(|| liveness.visit_next()).count();
        writer.facts.findings.iteration = Some(Iteration { done, total });
        writer.facts.visited = last.as_ref().filter(|_| done < total).map(|visit| id_of(f, visit.block));
        writer.remark(match last {
            None => "Every set starts empty. Blocks are visited from the end backwards.".into(),
            Some(visit) if done < total => describe(f, speller, &visit),
            Some(visit) => format!("The fixed point: round {} has changed nothing.", visit.round),
        });
    }
}

fn describe(f: Function, speller: &Speller, visit: &LivenessVisit) -> String {
    let gain = |set: &str, gained: &LiveSet| match gained.len() {
        0 => None,
        1..=MOST_NAMED => {
            let names =
                Vec::from_iter(gained.iter().map(|&value| format!("`{}`", speller.operand(f, value))));
            Some(format!("{set} gains {}", names.join(", ")))
        }
        count => Some(format!("{set} gains {count} values")),
    };
    let gains = [gain("out", &visit.gained_out), gain("in", &visit.gained_in)];
    let gains = Vec::from_iter(gains.into_iter().flatten());
    let news = if gains.is_empty() { "nothing changes".into() } else { gains.join("; ") };
    format!("Round {}, `{}`: {news}.", visit.round, speller.operand(f, visit.block))
}
