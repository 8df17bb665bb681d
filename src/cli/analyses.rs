//! `--print`: an analysis of each function, with the figures of `opt -passes='print<…>'`.

use std::fmt::Write;

use crate::analysis::{BlockFrequencies, BranchProbabilities};
use crate::ir::{Function, Module, Value};
use crate::passes::{Pipeline, run_pipeline};
use crate::trace::Recorder;

#[derive(Clone, Copy)]
pub struct Printer(fn(Function, &mut String));

const PRINTERS: &[(&str, Printer)] =
    &[("branch-prob", Printer(probabilities)), ("block-freq", Printer(frequencies))];

impl Printer {
    pub fn named(name: &str) -> Result<Self, String> {
        PRINTERS.iter().find(|&&(own, _)| own == name).map(|&(_, printer)| printer).ok_or_else(|| {
            let names: Vec<&str> = PRINTERS.iter().map(|&(name, _)| name).collect();
            format!("`--print` takes one of {}, not `{name}`", names.join(", "))
        })
    }

    pub fn print(self, mut module: Module, pipeline: &Pipeline) -> String {
        run_pipeline(&mut module, pipeline, &mut Recorder::off());
        let mut out = String::new();
        for f in module.functions() {
            _ = writeln!(out, "{}", f.label());
            self.0(f, &mut out);
        }
        out
    }
}

fn name(f: Function, value: impl Into<Value>) -> String {
    format!("%{}", f.module.symbols.spell(f.name(value)))
}

fn probabilities(f: Function, out: &mut String) {
    let probabilities = BranchProbabilities::new(f);
    for from in f.blocks() {
        for to in f.successors(from) {
            let (share, rule) = (probabilities.edge(from, to), probabilities.heuristic(from).name());
            _ = writeln!(
                out,
                "  {} -> {}: {:#010x} = {share} ({rule})",
                name(f, from),
                name(f, to),
                share.numerator()
            );
        }
    }
}

fn frequencies(f: Function, out: &mut String) {
    let frequencies = BlockFrequencies::new(f, &BranchProbabilities::new(f));
    for block in f.blocks() {
        let (per_call, frequency) = (frequencies.per_call(block), frequencies.of(block));
        let count = frequencies.count(f, block).map_or(String::new(), |count| format!(", count = {count}"));
        _ = writeln!(out, "  {}: {per_call:.4} a call, int = {frequency}{count}", name(f, block));
    }
}
