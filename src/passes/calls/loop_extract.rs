//! Moves each outermost loop into a function of its own.
//!
//! ```text
//! entry: br %loop                         entry:    br %codeRepl
//! loop:  …; br %more, %loop, %done   →    codeRepl: call @f.loop(…)
//! done:  …                                          br %done
//! ```

use crate::analysis::{DomTree, Loop};
use crate::edit::Region;
use crate::ir::{Attr, Block, Function, Global, Opcode};
use crate::pass::words::{counted, loop_place};
use crate::pass::{ModuleContext, Pass, PassOption, Run, Topic, extraction, no_loops, optnone};
use crate::trace::{Decision, Explanation, Remedy, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[&SINGLE, &extraction::AGGREGATE_ARGUMENTS],
    ..Pass::new(
        "loop-extract",
        "Move each outermost loop into a function of its own.",
        Topic::Size,
        Run::Module(run),
    )
};

const SINGLE: PassOption = PassOption::parameter("single", false, "Stop after one loop in the module.");

fn run(cx: &mut ModuleContext) {
    let mut is_done = false;
    for function in cx.functions() {
        if cx.function(function).has_attr(Attr::OptNone) {
            cx.decide(function, |f| optnone(f, PASS.name));
            continue;
        }
        let analyses = cx.begin_function(function).analyses;
        let f = cx.function(function);
        let dom = analyses.dom(&f);
        let loops = analyses.loops(&f);
        for the_loop in candidates(cx, function, loops.top_level().rev().collect()) {
            if is_done {
                let why = "<single> asks for one loop, and one has been extracted";
                let remedy = Remedy::SetOption { option: SINGLE.name, value: 0 };
                refuse(cx, function, the_loop.header(), "loop-extract.single", why, Some(remedy));
            } else {
                is_done = extract_loop(cx, function, the_loop, &dom) && cx.options.is_on(&SINGLE);
            }
        }
    }
}

/// Returns the outermost loops or, if there is only one and it must stay, the loops directly inside it.
fn candidates<'a>(cx: &mut ModuleContext, function: Global, outermost: Vec<Loop<'a>>) -> Vec<Loop<'a>> {
    if outermost.is_empty() {
        cx.decide(function, |f| no_loops(f, "loop-extract.no-loops"));
    }
    let [only] = outermost[..] else { return outermost };
    if has_simple_form(cx, function, only) {
        if !is_whole_function(cx.function(function), only) {
            return outermost;
        }
        let why = "the entry block jumps straight to it and each exit returns, so the new function would have the same shape";
        refuse(cx, function, only.header(), "loop-extract.wrapper", why, None);
    }
    only.children().collect()
}

fn is_whole_function(f: Function, the_loop: Loop) -> bool {
    f[f.terminator(f.entry())].as_jump() == Some(the_loop.header())
        && the_loop.exits(&f).iter().all(|&exit| f[f.terminator(exit)].opcode == Opcode::Ret)
}

fn has_simple_form(cx: &mut ModuleContext, function: Global, the_loop: Loop) -> bool {
    let f = cx.function(function);
    let why = if the_loop.preheader(&f).is_none() {
        "it has no preheader"
    } else if the_loop.latch(&f).is_none() {
        "it has several back edges"
    } else if !the_loop.exits(&f).iter().all(|&exit| the_loop.is_dedicated(&f, exit)) {
        "it shares an exit with other code"
    } else {
        return true;
    };
    let remedy = Remedy::RunFirst { pass: "loop-simplify" };
    refuse(cx, function, the_loop.header(), "loop-extract.not-simplified", why, Some(remedy));
    false
}

/// Extracts `the_loop` if it can, and returns whether it did. Extracting a loop leaves the blocks of the others as they
/// are, so `the_loop` and `dom` may be older.
fn extract_loop(cx: &mut ModuleContext, function: Global, the_loop: Loop, dom: &DomTree) -> bool {
    if !has_simple_form(cx, function, the_loop) {
        return false;
    }
    let header = the_loop.header();
    let region = Region::new(dom, the_loop.blocks().iter().copied());
    let subject = Subject::Loop { header };
    if let Some(obstacle) = region.obstacle(cx.function(function), false) {
        cx.decide(function, |f| {
            extraction::refusal(f, subject, &format!("The loop at {}", loop_place(f, header)), obstacle)
        });
        return false;
    }
    cx.step(function, "loop-extract.choose", |f| {
        let size = counted(region.blocks.len(), "block");
        let text = format!(
            "The loop at {} has {size} and one entry, so a call can replace it.",
            loop_place(f, header)
        );
        Explanation::new("Choose a loop", text).focus(region.blocks.iter().copied())
    });
    cx.decide(function, |f| {
        let text =
            format!("The loop at {} is extracted. This pass has no cost model.", loop_place(f, header));
        Decision::new(subject, Verdict::Transformed, "loop-extract.extracted", text)
    });
    extraction::extract(cx, function, region, extraction::settings(cx.options));
    true
}

fn refuse(
    cx: &mut ModuleContext,
    function: Global,
    header: Block,
    reason: &'static str,
    why: &str,
    remedy: Option<Remedy>,
) {
    cx.decide(function, |f| {
        let text = format!("The loop at {} stays, because {why}.", loop_place(f, header));
        Decision { remedy, ..Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text) }
    });
}
