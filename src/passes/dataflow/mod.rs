//! The data-flow analyses as stages of a pipeline. Each has steps, and changes nothing.

mod constants;
mod problems;
pub mod script;
mod sets;
mod story;

use crate::analysis::dataflow::{Direction, TooLarge, VariableKind};
use crate::ir::Function;
use crate::pass::facts::too_large;
use crate::pass::{Context, InOpt, Pass, PassOption, Run, Topic, Work};
use constants::Constants;
use problems::SetAnalysis;
use sets::Sets;
use story::{Narrated, ORDERS};

const ORDER_HELP: &str = "The order in which the blocks are visited. Each reaches the same fixed point.";
const FORWARD_ORDER: PassOption =
    PassOption::own_choice("order", &["reverse-postorder", "postorder", "source", "worklist"], ORDER_HELP);
const BACKWARD_ORDER: PassOption =
    PassOption::own_choice("order", &["postorder", "reverse-postorder", "source", "worklist"], ORDER_HELP);
const BIT_VECTORS: PassOption =
    PassOption::own_parameter("bit-vectors", false, "Show each set as one bit for each fact.");

const FORWARD_OPTIONS: &[&PassOption] = &[&FORWARD_ORDER, &BIT_VECTORS];
const CONSTANT_OPTIONS: &[&PassOption] = &[&FORWARD_ORDER];
const BACKWARD_OPTIONS: &[&PassOption] = &[&BACKWARD_ORDER, &BIT_VECTORS];

pub static REACHING_DEFINITIONS: Pass = stage(
    "reaching-definitions",
    "Find the assignments whose value a variable may have, at each block.",
    FORWARD_OPTIONS,
    |cx| run_sets(cx, &problems::REACHING_DEFINITIONS),
);

pub static LIVE_VARIABLES: Pass = stage(
    "live-variables",
    "Find the variables whose value may still be read, at each block.",
    BACKWARD_OPTIONS,
    |cx| run_sets(cx, &problems::LIVE_VARIABLES),
);

pub static AVAILABLE_EXPRESSIONS: Pass = stage(
    "available-expressions",
    "Find the expressions that every path has already computed, at each block.",
    FORWARD_OPTIONS,
    |cx| run_sets(cx, &problems::AVAILABLE_EXPRESSIONS),
);

pub static VERY_BUSY_EXPRESSIONS: Pass = stage(
    "very-busy-expressions",
    "Find the expressions that every path is going to compute, at each block.",
    BACKWARD_OPTIONS,
    |cx| run_sets(cx, &problems::VERY_BUSY_EXPRESSIONS),
);

pub static CONSTANT_PROPAGATION: Pass = stage(
    "constant-propagation",
    "Find the variables that hold one constant on every path, at each block.",
    CONSTANT_OPTIONS,
    |cx| run(cx, |f| Constants::new(f, VariableKind::of(f)).map(|it| Box::new(it) as _)),
);

pub static DOMINATORS: Pass =
    stage("dominators", "Find the blocks that every path to a block must pass.", FORWARD_OPTIONS, |cx| {
        run_sets(cx, &problems::DOMINATORS)
    });

const fn stage(
    name: &'static str,
    summary: &'static str,
    options: &'static [&'static PassOption],
    run: fn(&mut Context),
) -> Pass {
    Pass {
        options,
        in_opt: InOpt::Nothing,
        work: Work::Findings,
        ..Pass::new(name, summary, Topic::DataFlow, Run::RequiredFunction(run))
    }
}

fn run_sets(cx: &mut Context, analysis: &'static SetAnalysis) {
    let as_bits = cx.is_on(&BIT_VECTORS);
    run(cx, |f| Sets::new(f, VariableKind::of(f), analysis, as_bits).map(|it| Box::new(it) as _));
}

fn run(
    cx: &mut Context,
    set_up: impl for<'a> FnOnce(Function<'a>) -> Result<Box<dyn Narrated + 'a>, TooLarge>,
) {
    // The steps are all that an analysis leaves behind.
    if !cx.recorder.is_on() {
        return;
    }
    let f = cx.edit.function();
    let told = set_up(f).and_then(|analysis| {
        let option =
            if analysis.direction() == Direction::Forward { &FORWARD_ORDER } else { &BACKWARD_ORDER };
        let chosen = cx.options.text(option);
        let &(.., order) = ORDERS.iter().find(|(word, ..)| *word == chosen).expect("the option was checked");
        analysis.narrate(f, cx.recorder, order)
    });
    if let Err(excess) = told {
        cx.decide(|f| too_large(f, excess));
    }
}

/// Writes the fixed point of the analysis that the stage `pass` shows, with a line for each set.
#[cfg(not(target_family = "wasm"))]
pub fn print_fixed_point(pass: &str, f: Function, kind: VariableKind) -> Result<String, TooLarge> {
    let analyses = [
        (&REACHING_DEFINITIONS, &problems::REACHING_DEFINITIONS),
        (&LIVE_VARIABLES, &problems::LIVE_VARIABLES),
        (&AVAILABLE_EXPRESSIONS, &problems::AVAILABLE_EXPRESSIONS),
        (&VERY_BUSY_EXPRESSIONS, &problems::VERY_BUSY_EXPRESSIONS),
        (&DOMINATORS, &problems::DOMINATORS),
    ];
    let text = match analyses.into_iter().find(|(stage, _)| stage.name == pass) {
        Some((_, analysis)) => Sets::new(f, kind, analysis, false)?.printed(f),
        None => Constants::new(f, kind)?.printed(f),
    };
    Ok(crate::trace::without_references(&text))
}
