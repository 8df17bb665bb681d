//! Live-in and live-out sets. The stage `live-variables` shows how they are found.

use super::{FactWriter, naming};
use crate::analysis::dataflow::{Port, VariableKind, Variables, live_variables, solve};

pub fn sets(writer: &mut FactWriter) {
    let f = writer.f;
    let variables = Variables::new(f, VariableKind::of(f));
    let Ok(problem) = live_variables(f, &variables) else {
        return writer.remark("The function has too many blocks and variables for this analysis.".into());
    };
    let solution = solve(&f, &problem);
    let speller = writer.speller;
    for block in solution.blocks() {
        let fact = |words, port| {
            naming(f, speller, words, solution.at(block, port).ones().map(|it| variables.all[it]))
        };
        writer.above(block, fact("live in:", Port::In));
        writer.below(block, fact("live out:", Port::Out));
    }
}
