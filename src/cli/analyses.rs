//! `--print` prints an analysis of the module. Those that LLVM has too give the figures of `opt -passes='print<…>'`.

use std::fmt::Write;

use crate::analysis::dataflow::VariableKind;
use crate::analysis::{
    BlockFrequencies, BranchProbabilities, GlobalUses, InlineCost, InlineSite, inline_cost,
};
use crate::ir::{Function, Module, Value};
use crate::pass::inlining::inline_params;
use crate::pass::{Options, Topic, Work};
use crate::passes::{PASSES, print_fixed_point, print_points_to};
use crate::text::instruction;

#[derive(Clone, Copy)]
pub enum Printer {
    Estimate(fn(Function, &GlobalUses, &mut String)),
    /// These print the result of the stage that has this name.
    DataFlow(&'static str),
    Pointers(&'static str),
}

fn printers() -> impl Iterator<Item = (&'static str, Printer)> {
    let estimates = [
        ("branch-prob", Printer::Estimate(probabilities)),
        ("block-freq", Printer::Estimate(frequencies)),
        ("inline-cost", Printer::Estimate(inline_costs)),
    ];
    let stages =
        PASSES.iter().filter(|pass| matches!(pass.work, Work::Findings)).map(|pass| match pass.topic {
            Topic::Pointers => (pass.name, Printer::Pointers(pass.name)),
            _ => (pass.name, Printer::DataFlow(pass.name)),
        });
    estimates.into_iter().chain(stages)
}

impl Printer {
    pub fn named(name: &str) -> Result<Self, String> {
        printers().find(|&(own, _)| own == name).map(|(_, printer)| printer).ok_or_else(|| {
            let names: Vec<&str> = printers().map(|(name, _)| name).collect();
            format!("`--print` takes one of {}, not `{name}`", names.join(", "))
        })
    }

    pub fn print(self, module: &Module) -> Result<String, String> {
        let refusal = |subject: String| {
            format!("{subject} is past the limit of this analysis: its sets would be too large")
        };
        let mut out = String::new();
        match self {
            Self::Estimate(print) => {
                let mut uses = GlobalUses::default();
                uses.refresh(module);
                for f in module.functions() {
                    _ = writeln!(out, "{}", f.label());
                    print(f, &uses, &mut out);
                }
            }
            Self::DataFlow(pass) => {
                // One listing has one kind of variable, even where a function happens to have no slot.
                let has_slots = module.functions().any(|f| VariableKind::of(f) == VariableKind::Slots);
                let kind = if has_slots { VariableKind::Slots } else { VariableKind::Values };
                for f in module.functions() {
                    out += &print_fixed_point(pass, f, kind).map_err(|_| refusal(f.label().to_string()))?;
                }
            }
            Self::Pointers(pass) => {
                out = print_points_to(pass, module).map_err(|_| refusal("the module".into()))?
            }
        }
        Ok(out)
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
