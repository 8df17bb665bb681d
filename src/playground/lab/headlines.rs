//! Says in a sentence what a run now does less often.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::analysis::OrderedMap;
use crate::interp::counted;
use crate::ir::{Function, Global, Id, Inst, Opcode, Sort, Value};
use crate::scene::{Provenance, Speller};

const MOST_HEADLINES: usize = 2;

/// Something that runs. A clone counts as its original.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Topic {
    /// The branches, switches and selects on one value.
    Condition(Id),
    Call(Global),
    Instruction(Id),
}

struct Entry {
    /// "The branch on %c".
    subject: String,
    count: u64,
    /// The instructions that were counted here.
    members: Vec<(Id, u64)>,
}

#[derive(Default)]
pub struct Tally(OrderedMap<Topic, Entry>);

impl Tally {
    pub fn add(&mut self, f: Function, inst: Inst, count: u64, provenance: &Provenance, speller: &Speller) {
        let family = |value: Value| Some(provenance.family(f.identity(value)?.id));
        // A return goes with its call, and is no news by itself.
        let Some(own) = family(inst.into()).filter(|_| f[inst].opcode != Opcode::Ret) else { return };
        let mut condition = f[inst].operands.first().copied();
        while let Some(freeze) =
            condition.and_then(|it| f.definition(it)).filter(|it| it.opcode == Opcode::Freeze)
        {
            condition = Some(freeze.operands[0]);
        }
        let tested = |noun| {
            let condition = condition?;
            // The textbook writes a condition inside its branch, so its name may be nowhere on screen.
            let subject = if speller.is_textbook() {
                format!("`{}`", speller.statement(f, inst))
            } else {
                format!("The {noun} on {}", speller.operand(f, condition))
            };
            Some((Topic::Condition(family(condition)?), subject))
        };
        let special = match (f[inst].opcode, f.called_function(inst)) {
            (Opcode::Br, _) => tested("branch"),
            (Opcode::Switch, _) => tested("switch"),
            (Opcode::Select, _) => tested("select"),
            (_, Some(callee)) if f.intrinsic(inst).is_none() => Some((
                Topic::Call(callee),
                format!("The call of @{}", f.module.symbols.spell(f.module[callee].name)),
            )),
            _ => None,
        };
        // The textbook writes a load as the bare place, which would not read as something that runs.
        let noun = if speller.is_textbook() && f[inst].opcode == Opcode::Load { "The load " } else { "" };
        let (topic, subject) = special.unwrap_or_else(|| {
            (Topic::Instruction(own), format!("{noun}`{}`", speller.computation(f, inst)))
        });
        let entry = self.0.entry(topic).or_insert(Entry { subject, count: 0, members: Vec::new() });
        entry.count += count;
        entry.members.push((own, count));
    }
}

/// Conditions and calls come first, since the other instructions follow from them.
pub fn headlines(before: &Tally, after: &Tally) -> Vec<String> {
    // A branch that has moved to another function tests a parameter, and is still the same branch.
    let members =
        before.0.iter().flat_map(|(topic, entry)| entry.members.iter().map(move |&(id, _)| (id, *topic)));
    let earlier: OrderedMap<Id, Topic> = members.collect();
    let mut counts: OrderedMap<Topic, u64> = OrderedMap::default();
    for (&topic, entry) in &after.0 {
        for (id, count) in &entry.members {
            let is_known = before.0.contains_key(&topic) || matches!(topic, Topic::Call(_));
            *counts.entry(*earlier.get(id).filter(|_| !is_known).unwrap_or(&topic)).or_default() += count;
        }
    }
    let mut drops: Vec<(&Topic, &Entry, u64)> = before
        .0
        .iter()
        .map(|(topic, entry)| (topic, entry, counts.get(topic).copied().unwrap_or(0)))
        .collect();
    drops.retain(|&(_, entry, now)| now < entry.count);
    // A comparison is no news beside the branch on it.
    let topics: FxHashSet<Topic> = drops.iter().map(|&(&topic, ..)| topic).collect();
    drops.retain(
        |&(topic, ..)| !matches!(*topic, Topic::Instruction(id) if topics.contains(&Topic::Condition(id))),
    );
    drops.order_by_key(|&(topic, entry, now)| {
        (matches!(topic, Topic::Instruction(_)), Reverse(entry.count - now))
    });
    let times = |count| if count == 1 { "once".into() } else { counted(count, "time") };
    let sentence = |(_, entry, now): (_, &Entry, u64)| {
        let now = if now == 0 { "never runs".into() } else { format!("runs {}", times(now)) };
        // Where the code has the same expression twice, the sentence is about only one of them.
        let tail = entry.subject.strip_prefix('`').map(|rest| format!(" = {rest}"));
        let is_alike = |other: &&Entry| {
            other.subject == entry.subject || tail.as_ref().is_some_and(|it| other.subject.ends_with(it))
        };
        let article = if tail.is_some() && before.0.values().filter(is_alike).nth(1).is_some() {
            "A repeated "
        } else {
            ""
        };
        format!("{article}{} ran {}; now it {now}.", entry.subject, times(entry.count))
    };
    drops.into_iter().take(MOST_HEADLINES).map(sentence).collect()
}
