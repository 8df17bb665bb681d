//! Shows the six sets of lazy code motion on the graph, one step for each.

use cranelift_entity::SecondaryMap;

use super::placement::{Placement, Solved};
use crate::analysis::dataflow::{BitSet, Expressions, Port};
use crate::ir::{Block, Function};
use crate::pass::Context;
use crate::pass::facts::SetWriter;
use crate::pass::words::{list, name};
use crate::trace::{Explanation, FactSheet, FactWords, Question};

/// A function with more blocks than this has one step for all six sets.
const MAX_BLOCKS_IN_DETAIL: usize = 60;

static ANTICIPATED: FactWords = FactWords {
    holds: "anticipated",
    generates: "computes it",
    kills: "defines an operand of it, or is a block that it may not move above",
    on_edge: "is one that it may not move across",
};
static AVAILABLE: FactWords = FactWords {
    holds: "available",
    generates: "computes or anticipates it",
    kills: "defines an operand of it",
    on_edge: "",
};
static POSTPONABLE: FactWords = FactWords {
    holds: "postponable",
    generates: "is an earliest point for it",
    kills: "computes it",
    on_edge: "",
};
static USED: FactWords = FactWords {
    holds: "used",
    generates: "needs its value",
    kills: "has a value of its own for it",
    on_edge: "",
};

/// Returns the expressions' names as they are now, since moving one changes the operands of others.
pub fn analyses(cx: &mut Context, expressions: &Expressions, placement: &Placement) -> SetWriter {
    if !cx.recorder.is_on() {
        return SetWriter::new([""; 0]);
    }
    let writer = SetWriter::of_expressions(cx.function(), expressions);
    let blocks = Vec::from_iter(placement.anticipated.solution.blocks());
    let all = list(writer.names.iter().map(|name| format!("`{name}`")));
    let placed =
        |f: Function, label: &'static str, sets: &SecondaryMap<Block, BitSet>, explanation: Explanation| {
            let chosen = Vec::from_iter(blocks.iter().copied().filter(|&block| !sets[block].is_clear()));
            let rows = chosen.iter().map(|&block| writer.row(block, Port::In, label, &sets[block])).collect();
            let choices = blocks.iter().map(|&block| (name(f, block).to_string(), sets[block].contains(0)));
            let question =
                Question::which_ones(format!("Which blocks are {label} for `{}`?", writer.names[0]), choices);
            explanation.focus(chosen).with_facts(FactSheet { rows, solved: None }).asking(question)
        };
    let latest = |f: Function, text: String| {
        placed(f, "latest", &placement.latest, Explanation::new("Find the latest points", text))
    };
    if cx.recorder.is_crowded || blocks.len() > MAX_BLOCKS_IN_DETAIL {
        let text = format!(
            "A path may compute {all} twice. Four analyses find the last point at which each can be computed. \
             The program is too large to give each analysis a step."
        );
        cx.step("lcm.latest", |f| latest(f, text));
        return writer;
    }
    let solved = |solved: &Solved, words: &'static FactWords, title: &str, text: &str| {
        Explanation::new(title, text).with_facts(writer.solved(
            solved.problem.clone(),
            &solved.solution,
            words,
        ))
    };
    cx.step("lcm.anticipated", |f| {
        let text = format!(
            "A path may compute {all} twice. An expression is anticipated where every path goes on to compute it, with the \
             same operands. Only there can it be inserted without harm. This flows backwards, and meets by ∩."
        );
        let is_anticipated = |block| placement.anticipated.at(block, Port::In).contains(0);
        let choices = blocks.iter().map(|&block| (name(f, block).to_string(), is_anticipated(block)));
        let question = format!("From the start of which blocks is every path sure to compute `{}`?", writer.names[0]);
        solved(&placement.anticipated, &ANTICIPATED, "Find where expressions are anticipated", &text)
            .asking(Question::which_ones(question, choices))
    });
    cx.step("lcm.available", |_| {
        let text = "Suppose that each expression were computed wherever it is anticipated. It is available where every \
                    path would then have its value already. This flows forwards, and meets by ∩.";
        solved(&placement.available, &AVAILABLE, "Find where they would be available", text)
    });
    cx.step("lcm.earliest", |f| {
        let text = "`earliest = anticipated.in − available.in`. Computing the expressions here would remove all \
                    redundancy that can be removed, but would keep their values in registers for the longest time.";
        placed(f, "earliest", &placement.earliest, Explanation::new("Find the earliest points", text))
    });
    cx.step("lcm.postponable", |_| {
        let text = "An expression is postponable to a point if every path there has passed an earliest point for it, and \
                    no use since. This flows forwards, and meets by ∩.";
        solved(&placement.postponable, &POSTPONABLE, "Find how long they can wait", text)
    });
    cx.step("lcm.latest", |f| {
        let text = "A block is latest for an expression that is earliest or postponable there, and can wait no longer: \
                    the block uses it, or it cannot be postponed into some successor.";
        latest(f, text.into())
    });
    cx.step("lcm.used", |_| {
        let text = "An expression is used at a point if some path from there needs its value before the next latest point. \
                    Only then is the value worth keeping. This flows backwards, and meets by ∪.";
        solved(&placement.used, &USED, "Find where their values are used", text)
    });
    writer
}
