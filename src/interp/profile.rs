//! Turns the counts of a run into the profile that clang's `-fprofile-instr-use` would have written.

use std::cmp::Reverse;
use std::fmt::Write;

use super::outcome::Outcome;
use super::program::{Action, Program};
use crate::analysis::OrderedMap;
use crate::ir::{Block, Global, Inst, Opcode, Sort};
use crate::text::{Parsed, ProfileEditor};

/// The shares of all counts, in millionths, for which a summary gives the least count that is needed.
const CUTOFFS: [u64; 16] = [
    10_000, 100_000, 200_000, 300_000, 400_000, 500_000, 600_000, 700_000, 800_000, 900_000, 950_000,
    990_000, 999_000, 999_900, 999_990, 999_999,
];

pub struct Profile {
    entry_counts: OrderedMap<Global, u64>,
    /// The weights of each branch, switch and select, one for each of its outcomes.
    weights: Vec<(Global, Inst, Vec<u64>)>,
    /// The count of each true edge and of each edge out of a switch. With the entry counts, these are what
    /// clang counts.
    inner_counts: Vec<u64>,
}

impl Profile {
    pub fn of(program: &Program, outcome: &Outcome) -> Self {
        let mut profile =
            Self { entry_counts: OrderedMap::default(), weights: Vec::new(), inner_counts: Vec::new() };
        for (function, code) in program.functions() {
            profile.entry_counts.insert(function, outcome.op_counts[code.ops.start]);
            let mut leaving: OrderedMap<Block, Vec<u64>> = OrderedMap::default();
            for edge in code.edges.clone() {
                leaving.entry(program.edges[edge].from).or_default().push(outcome.edge_counts[edge]);
            }
            for index in code.ops.clone() {
                let op = &program.ops[index];
                let counts = match op.action {
                    Action::Branch(..) | Action::Switch(..) => {
                        leaving.swap_remove(&op.block).unwrap_or_default()
                    }
                    Action::Select(_) => {
                        let yes = outcome.true_counts.get(&index).copied().unwrap_or(0);
                        vec![yes, outcome.op_counts[index] - yes]
                    }
                    _ => continue,
                };
                let counters = if matches!(op.action, Action::Switch(..)) { counts.len() } else { 1 };
                profile.inner_counts.extend(counts.iter().take(counters));
                // A weight is one more than the count, since an edge that was not taken in this run may be
                // taken in the next.
                if outcome.op_counts[index] > 0 {
                    profile.weights.push((
                        function,
                        op.site.inst,
                        counts.iter().map(|count| count + 1).collect(),
                    ));
                }
            }
        }
        profile
    }

    /// Returns `source` with this profile in place of any other. Its comments and layout stay as they are.
    pub fn write_into(&self, source: &str, parsed: &Parsed) -> String {
        let mut editor = ProfileEditor::new(source, parsed);
        let weights: OrderedMap<(Global, Inst), &[u64]> =
            self.weights.iter().map(|(function, inst, weights)| ((*function, *inst), &weights[..])).collect();
        for f in parsed.module.functions() {
            editor.set_entry_count(f, self.entry_counts.get(&f.global).copied().unwrap_or(0));
            let chooses = |&inst: &Inst| {
                matches!(f[inst].opcode, Opcode::Br | Opcode::Switch | Opcode::IndirectBr | Opcode::Select)
            };
            for inst in f.all_lines().into_iter().filter(chooses) {
                editor.set_weights(f, inst, weights.get(&(f.global, inst)).copied().unwrap_or(&[]));
            }
        }
        let summary = self.summary(&mut editor, parsed.module.functions().count());
        editor.set_summary(&summary);
        editor.finish()
    }

    fn summary(&self, editor: &mut ProfileEditor, functions: usize) -> String {
        let mut counts: Vec<u64> = self.entry_counts.values().chain(&self.inner_counts).copied().collect();
        counts.order_by_key(|&count| Reverse(count));
        let total: u64 = counts.iter().sum();
        let mut groups = counts.chunk_by(|a, b| a == b);
        let mut sum = 0;
        let mut least = 0;
        let mut taken = 0;
        let details = CUTOFFS.map(|cutoff| {
            while u128::from(sum) < u128::from(total) * u128::from(cutoff) / 1_000_000
                && let Some(group) = groups.next()
            {
                sum += group.iter().sum::<u64>();
                least = group[0];
                taken += group.len();
            }
            editor.node(format!("i32 {cutoff}, i64 {least}, i32 {taken}"))
        });
        let details = editor.node(details.join(", "));
        let most = |counts: &mut dyn Iterator<Item = &u64>| counts.max().copied().unwrap_or(0);
        let numbers = [
            ("TotalCount", total),
            ("MaxCount", most(&mut counts.iter())),
            ("MaxInternalCount", most(&mut self.inner_counts.iter())),
            ("MaxFunctionCount", most(&mut self.entry_counts.values())),
            ("NumCounts", counts.len() as u64),
            ("NumFunctions", functions as u64),
            ("IsPartialProfile", 0),
        ];
        let mut fields = editor.node(r#"!"ProfileFormat", !"InstrProf""#.into());
        let numbers = numbers.map(|(name, number)| format!("!\"{name}\", i64 {number}"));
        let last = [
            r#"!"PartialProfileRatio", double 0.000000e+00"#.into(),
            format!("!\"DetailedSummary\", {details}"),
        ];
        for field in numbers.into_iter().chain(last) {
            _ = write!(fields, ", {}", editor.node(field));
        }
        editor.node(fields)
    }
}
