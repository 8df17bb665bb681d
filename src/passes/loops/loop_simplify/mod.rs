//! Gives every loop the shape that loop passes rely on: a preheader, one back edge, and dedicated exits, which nothing
//! but the loop branches to.
//!
//! ```text
//! entry: br %c, %loop, %end        entry: br %c, %loop.preheader, %end
//!                                  loop.preheader: br %loop
//! loop:  br %d, %loop, %end   →    loop:  br %d, %loop, %end.loopexit
//!                                  end.loopexit: br %end
//! ```

mod back_edges;
mod merge_exits;

use std::rc::Rc;

use crate::analysis::{Loop, Loops, OrderedSet, closure, simplify_phi};
use crate::edit::{
    SplitSettings, can_split_predecessors, narrow_terminator, split_predecessors, start_location,
};
use crate::ir::*;
use crate::pass::words::{agree, loop_place, name, names};
use crate::pass::{Context, Pass, Run, Topic, no_loops};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    preparation: Some(crate::pass::LOOP_PREPARATION),
    ..Pass::new(
        "loop-simplify",
        "Give each loop a preheader, one back edge and dedicated exits.",
        Topic::Loops,
        Run::Function(run),
    )
};

fn run(cx: &mut Context) {
    if cx.loops().is_empty() {
        cx.decide(|f| no_loops(f, "loop-simplify.no-loops"));
    }
    let roots: Vec<Block> = cx.loops().top_level().map(Loop::header).collect();
    for_each_loop(cx, &roots, |cx, the_loop, has_changed| {
        let header = the_loop.header();
        let flaw = flaw(cx, the_loop);
        if flaw.is_some() || !has_changed {
            cx.decide(|f| {
                let (reason, state) = match flaw {
                    Some(flaw) => ("loop-simplify.cannot", format!("still {flaw}: {WHY_NOT_SIMPLIFIED}")),
                    None => (
                        "loop-simplify.already-simple",
                        "already has a preheader, one back edge and dedicated exits".into(),
                    ),
                };
                let text = format!("The loop at {} {state}.", loop_place(f, header));
                Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text)
            });
        }
    });
}

const WHY_NOT_SIMPLIFIED: &str = "no block can be put on an edge from an indirectbr or into a funclet's pad";

/// Simplifies the nests whose outermost loops have the headers `roots`.
pub(super) fn simplify_nests(cx: &mut Context, roots: &[Block]) {
    for_each_loop(cx, roots, |_, _, _| {});
}

/// Says what keeps a loop from being in simplified form, in words that can follow "the loop".
pub(super) fn flaw(body: &Body, the_loop: Loop) -> Option<&'static str> {
    if the_loop.preheader(body).is_none() {
        Some("has no preheader")
    } else if the_loop.latch(body).is_none() {
        Some("has several back edges")
    } else {
        let shares_an_exit = the_loop.exits(body).iter().any(|&exit| !the_loop.is_dedicated(body, exit));
        shares_an_exit.then_some("shares an exit block with other code")
    }
}

/// Simplifies each nest from the inside out, and tells `report` of each loop whether it changed.
fn for_each_loop(cx: &mut Context, roots: &[Block], report: impl Fn(&mut Context, Loop, bool)) {
    let loops = cx.loops();
    let children = |header| loops.with_header(header).into_iter().flat_map(Loop::children).map(Loop::header);
    let mut pending: Vec<Block> = roots.iter().flat_map(|&root| closure([root], children)).collect();
    // The manager would have to copy loops that are still lent out, before it could repair them.
    drop(loops);

    // Preheaders and exit blocks add nothing to a loop that has no inner loop. So one analysis serves many such loops.
    let mut kept: Option<Rc<Loops>> = None;
    while let Some(header) = pending.pop() {
        let edits_before = cx.edit_count();
        kept.take_if(|loops| loops.with_header(header).is_none_or(|it| it.children().next().is_some()));
        let mut loops = add_blocks(cx, header, kept.take(), &mut pending);
        drop_redundant_phis(cx, header);
        let revision = cx.graph_revision();
        merge_exits::run(cx, loop_at(&loops, header));
        if cx.graph_revision() != revision {
            drop(loops);
            loops = cx.loops();
        }
        report(cx, loop_at(&loops, header), cx.edit_count() != edits_before);
        kept = Some(loops);
    }
}

fn loop_at(loops: &Loops, header: Block) -> Loop<'_> {
    loops.with_header(header).expect("the block heads a loop")
}

/// Gives the loop a preheader, dedicated exits and one latch. Returns an analysis that is right about its blocks.
fn add_blocks(
    cx: &mut Context,
    header: Block,
    mut kept: Option<Rc<Loops>>,
    pending: &mut Vec<Block>,
) -> Rc<Loops> {
    loop {
        let loops = kept.take().unwrap_or_else(|| cx.loops());
        let the_loop = loop_at(&loops, header);
        cut_unreachable_entries(cx, the_loop);
        leave_on_undef(cx, the_loop);
        add_preheader(cx, the_loop);
        dedicate_exits(cx, the_loop, false);
        if the_loop.latch(cx).is_some() {
            return loops;
        }
        drop(loops);
        let Some(outer) = back_edges::separate_outer_loop(cx, header) else { break };
        pending.push(outer);
    }
    cx.with_loop(header, back_edges::merge);
    cx.loops()
}

/// Removes the edges into the middle of the loop. Only unreachable code can branch into the middle of a natural loop.
fn cut_unreachable_entries(cx: &mut Context, the_loop: Loop) {
    let entering = the_loop.blocks()[1..].iter().flat_map(|&block| cx.predecessors(block));
    for from in entering.filter(|&from| !the_loop.contains(from)).collect::<OrderedSet<_>>() {
        let terminator = cx.terminator(from);
        narrow_terminator(&mut cx.edit, from, Instruction::new(Opcode::Unreachable, Type::VOID, []));
        cx.step("loop-simplify.cut-entry", |f| {
            let text = format!("{} never runs, yet it branched into the middle of the loop at {}. Now it ends in unreachable.", name(f, from), loop_place(f, the_loop.header()));
            Explanation::new("Remove an edge from unreachable code", text).focus([terminator])
        });
    }
}

fn leave_on_undef(cx: &mut Context, the_loop: Loop) {
    for (from, _) in the_loop.exit_edges(cx).collect::<Vec<_>>() {
        let branch = cx.terminator(from);
        let Some((condition, [if_true, _])) = cx[branch].as_branch() else { continue };
        if matches!(cx.function().constant(condition), Some(ConstantKind::Undef | ConstantKind::Poison)) {
            cx.edit.set_operand(branch, 0, Constant::bool(!the_loop.contains(if_true)));
            cx.step("loop-simplify.leave-on-undef", |f| {
                let text = format!(
                    "{} branched on {}, which allows any outcome. Choose the one that leaves the loop.",
                    name(f, from),
                    name(f, condition)
                );
                Explanation::new("Resolve an undefined branch", text).focus([branch])
            });
        }
    }
}

fn add_preheader(cx: &mut Context, the_loop: Loop) {
    let header = the_loop.header();
    let entering: OrderedSet<Block> = the_loop.entering(cx).collect();
    if the_loop.preheader(cx).is_some() || !can_split_predecessors(cx, header, &entering) {
        return;
    }
    let settings = SplitSettings { block_suffix: ".preheader", phi_suffix: ".ph", keeps_every_phi: false };
    let preheader = split_predecessors(&mut cx.edit, header, &entering, settings);
    if let Some(start) = start_location(cx.function(), the_loop) {
        cx.edit.set_metadata(cx.terminator(preheader), MetadataKind::DBG, Some(start));
    }
    cx.step("loop-simplify.preheader", |f| {
        let text = format!(
            "The loop at {} was entered from {}, with no block that leads only into it. {} is that block: code placed there runs once, just before the loop.", loop_place(f, header), names(f, entering.iter().copied()), name(f, preheader));
        Explanation::new("Add a preheader", text).focus([preheader, header])
    });
}

/// Gives the loop dedicated exits. With `keep_closed`, a loop that is in LCSSA form stays so.
pub(super) fn dedicate_exits(cx: &mut Context, the_loop: Loop, keep_closed: bool) {
    let header = the_loop.header();
    for exit in the_loop.exits(cx) {
        let inside: OrderedSet<Block> =
            cx.predecessors(exit).filter(|&from| the_loop.contains(from)).collect();
        if the_loop.is_dedicated(cx, exit) || !can_split_predecessors(cx, exit, &inside) {
            continue;
        }
        let settings =
            SplitSettings { block_suffix: ".loopexit", phi_suffix: ".ph", keeps_every_phi: keep_closed };
        let own_exit = split_predecessors(&mut cx.edit, exit, &inside, settings);
        cx.step("loop-simplify.dedicated-exit", |f| {
                let text = format!(
                    "{} is reached from the loop at {} and from elsewhere. The loop now leaves through {}, which runs only after it.", name(f, exit), loop_place(f, header), name(f, own_exit));
                Explanation::new("Add a dedicated exit", text).focus([own_exit, exit])
            });
    }
}

fn drop_redundant_phis(cx: &mut Context, header: Block) {
    let mut dropped = Vec::new();
    for phi in cx.phis(header).collect::<Vec<_>>() {
        // Most phis choose between several values, and the dominators need not be brought up to date for those.
        let is_definite = |&value: &Value| {
            value != phi.into()
                && !matches!(cx.function().constant(value), Some(ConstantKind::Undef | ConstantKind::Poison))
        };
        let mut values = cx[phi].incoming().map(|(value, _)| value).filter(is_definite);
        let first = values.next();
        let has_choice = values.any(|value| Some(value) != first);
        drop(values);
        if !has_choice && let Some(value) = simplify_phi(cx.function(), &cx.dom(), phi) {
            cx.edit.replace(phi, value);
            dropped.push(phi);
        }
    }
    if !dropped.is_empty() {
        cx.step("loop-simplify.drop-phis", |f| {
            let text = format!(
                "{} {} the same value on every iteration, so that value is used directly.",
                names(f, dropped.iter().copied()),
                agree(dropped.len(), "has", "each have")
            );
            Explanation::new("Remove redundant phis", text).focus([header])
        });
    }
}
