//! Orders copies that are meant to happen all at once, so that each variable is read before it is overwritten.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::analysis::OrderedMap;
use crate::ir::{Inst, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Variable(Inst),
    /// No copy can change an SSA value.
    Value(Value),
}

/// Each copy is a variable and its source. Where copies form a cycle, `temporary_for` makes a place to save one variable.
pub fn in_sequence(
    copies: &[(Inst, Place)],
    mut temporary_for: impl FnMut(Inst) -> Inst,
) -> Vec<(Inst, Place)> {
    let needed = copies.iter().copied().filter(|&(target, source)| source != Place::Variable(target));
    let mut pending: OrderedMap<Inst, Place> = needed.collect();
    let mut readers: FxHashMap<Place, usize> = FxHashMap::default();
    for &source in pending.values() {
        *readers.entry(source).or_default() += 1;
    }
    let is_unread = |target: &Inst| !readers.contains_key(&Place::Variable(*target));
    let mut ready: VecDeque<Inst> = pending.keys().copied().filter(is_unread).collect();
    let mut saved: FxHashMap<Place, Place> = FxHashMap::default();
    let mut sequence = Vec::new();
    while let Some((&any, _)) = pending.first() {
        let target = ready.pop_front().unwrap_or_else(|| {
            let temporary = temporary_for(any);
            sequence.push((temporary, Place::Variable(any)));
            saved.insert(Place::Variable(any), Place::Variable(temporary));
            any
        });
        let source = pending.swap_remove(&target).expect("a copy is ready only once");
        sequence.push((target, saved.get(&source).copied().unwrap_or(source)));
        let remaining = readers.entry(source).or_default();
        *remaining -= 1;
        if let Place::Variable(variable) = source
            && *remaining == 0
            && pending.contains_key(&variable)
        {
            ready.push_back(variable);
        }
    }
    sequence
}
