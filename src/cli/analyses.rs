//! `--print` prints an analysis of each function, with the figures of `opt -passes='print<…>'`.

use std::fmt::Write;

use crate::analysis::{
    BlockFrequencies, BranchProbabilities, GlobalUses, InlineCost, InlineSite, inline_cost,
};
use crate::ir::{Function, Module, Value};
use crate::pass::Options;
use crate::pass::inlining::inline_params;
use crate::text::instruction;

#[derive(Clone, Copy)]
pub struct Printer(fn(Function, &GlobalUses, &mut String));

const PRINTERS: &[(&str, Printer)] = &[
    ("branch-prob", Printer(probabilities)),
    ("block-freq", Printer(frequencies)),
    ("inline-cost", Printer(inline_costs)),
];

impl Printer {
    pub fn named(name: &str) -> Result<Self, String> {
        PRINTERS.iter().find(|&&(own, _)| own == name).map(|&(_, printer)| printer).ok_or_else(|| {
            let names: Vec<&str> = PRINTERS.iter().map(|&(name, _)| name).collect();
            format!("`--print` takes one of {}, not `{name}`", names.join(", "))
        })
    }

    pub fn print(self, module: &Module) -> String {
        let mut out = String::new();
        let mut uses = GlobalUses::default();
        uses.refresh(module);
        for f in module.functions() {
            _ = writeln!(out, "{}", f.label());
            self.0(f, &uses, &mut out);
        }
        out
    }
}

fn name(f: Function, value: impl Into<Value>) -> String {
    format!("%{}", f.module.symbols.spell(f.name(value)))
}

fn probabilities(f: Function, _: &GlobalUses, out: &mut String) {
    let probabilities = BranchProbabilities::new(f);
    for from in f.blocks() {
        for to in f.successors(from) {
            let probability = probabilities.edge(from, to);
            let heuristic = probabilities.heuristic(from).name();
            _ = writeln!(
                out,
                "  {} -> {}: {:#010x} = {probability} ({heuristic})",
                name(f, from),
                name(f, to),
                probability.numerator()
            );
        }
    }
}

fn frequencies(f: Function, _: &GlobalUses, out: &mut String) {
    let frequencies = BlockFrequencies::new(f, &BranchProbabilities::new(f));
    for block in f.blocks() {
        let per_call = frequencies.per_call(block);
        let frequency = frequencies.of(block);
        let count = frequencies.count(f, block).map_or(String::new(), |count| format!(", count = {count}"));
        _ = writeln!(out, "  {}: {per_call:.4} a call, int = {frequency}{count}", name(f, block));
    }
}

/// Prints the cost of inlining each call in `caller`, under the default thresholds.
fn inline_costs(caller: Function, uses: &GlobalUses, out: &mut String) {
    let module = caller.module;
    let frequencies = BlockFrequencies::new(caller, &BranchProbabilities::new(caller));
    for call in caller.all_lines() {
        let Some(callee) = caller.called_function(call).and_then(|callee| module.function(callee)) else {
            continue;
        };
        let site = InlineSite {
            caller,
            call,
            block: caller.block_of(call),
            frequencies: &frequencies,
            is_only_use: uses.of(callee.global).len() == 1,
        };
        _ = write!(out, "  call of {}: ", callee.label());
        let estimate = match inline_cost(site, &inline_params(&Options::default())) {
            InlineCost::Variable(estimate) => estimate,
            InlineCost::Always => {
                out.push_str("always\n");
                continue;
            }
            InlineCost::Never(veto) => {
                let blame = veto.blame.map(|inst| format!(": {}", instruction(callee, inst)));
                _ = writeln!(out, "never, because {}{}", veto.reason, blame.unwrap_or_default());
                continue;
            }
        };
        _ = write!(out, "cost={}, threshold={}", estimate.cost.total, estimate.threshold.total);
        if let Some(benefit) = estimate.benefit {
            let verdict = if benefit.is_worthwhile { "always" } else { "never" };
            _ = write!(out, "; saves {} for a size of {}: {verdict}", benefit.savings, benefit.size);
        }
        out.push('\n');
        for charge in &estimate.cost.charges {
            let inst = charge.inst.map(|inst| instruction(callee, inst).to_string());
            let parts: Vec<&str> = [inst.as_deref().unwrap_or_default(), charge.why]
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect();
            _ = writeln!(out, "    {:>6}  {}", charge.amount, parts.join("  ; "));
        }
    }
}
