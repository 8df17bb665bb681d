//! Loop unrolling: the body is written out several times. With one copy for each iteration no loop is left, and
//! the counter is a constant in each. With fewer, the loop goes round less often.
//!
//! ```text
//!                                    a(0);            for (i = 0; i < 4; i += 2) {
//! for (i = 0; i < 4; i++)     →      a(1);     or       a(i);
//!   a(i);                            a(2);              a(i + 1);
//!                                    a(3);            }
//! ```
//!
//! Both are made of one edit: a copy of the loop's blocks is put on an edge into the header. Each copy brings its
//! exit tests along, so the program is right at once. The trip count only serves to remove tests afterwards.

mod plan;

use super::canonical_form::{blocks_of_nest, canonicalize_loops, canonicalize_nests};
use crate::analysis::{Loop, TripCount};
use crate::edit::{
    Copies, add_loop_option, clone_blocks, fold_terminator, forget_alias_scopes, forget_values_outside,
    merge_into_predecessor, move_loop_options, sole_jump_to,
};
use crate::ir::*;
use crate::pass::copying::tidy;
use crate::pass::words::{agree, counted, name, names};
use crate::pass::{Context, OptParameter, Pass, Run, Topic, no_loops};
use crate::passes::scalar::simplifycfg::remove_unreachable;
use crate::trace::Explanation;
use plan::{DISABLE, Plan};

pub static PASS: Pass = Pass {
    options: plan::OPTIONS,
    opt_parameters: &[
        OptParameter::Default("O0"),
        OptParameter::Default("O1"),
        OptParameter::Default("O2"),
        OptParameter::Like("O3", "unroll-threshold=300"),
        OptParameter::Number("full-unroll-max", i32::MIN as i64, i32::MAX as i64),
        OptParameter::Switch("partial"),
        OptParameter::Switch("peeling"),
        OptParameter::Switch("profile-peeling"),
        OptParameter::Switch("runtime"),
        OptParameter::Switch("upperbound"),
    ],
    ..Pass::new(
        "loop-unroll",
        "Write a loop's body out once for each iteration, or a given number of times.",
        Topic::Loops,
        Run::Function(run),
    )
};

fn run(cx: &mut Context) {
    if cx.loops().is_empty() {
        return cx.decide(|f| no_loops(f, "unroll.no-loops"));
    }
    canonicalize_loops(cx);
    let initial_size = cx.size();
    let headers: Vec<Block> = cx.loops().inner_first().map(Loop::header).collect();
    for header in headers {
        let Some((plan, iteration)) = prepare(cx, header, initial_size) else { continue };
        let mut changed = blocks_of_nest(cx, header);
        let capacity = cx.block_capacity();
        match plan {
            Plan::Full(trips) => unroll_fully(cx, &iteration, trips),
            Plan::By { count, trips } => unroll_by(cx, &iteration, count, trips),
        }
        changed.extend(cx.blocks_made_since(capacity));
        canonicalize_nests(cx, &changed);
    }
}

/// Decides on the loop at `header`, and makes it fit to be copied if it is to be unrolled.
fn prepare(cx: &mut Context, header: Block, initial_size: usize) -> Option<(Plan, Iteration)> {
    // Unrolling an inner loop may have shown that the back edge of this one is never taken.
    let loops = cx.loops();
    let the_loop = loops.with_header(header)?;
    let plan = plan::choose(cx, the_loop, initial_size)?;
    forget_alias_scopes(&mut cx.edit, the_loop.blocks());
    forget_values_outside(&mut cx.edit, the_loop.blocks());
    Some((plan, Iteration::of(cx, the_loop)))
}

/// Peels iterations off the front, until the loop itself is the last.
fn unroll_fully(cx: &mut Context, iteration: &Iteration, trips: TripCount) {
    let header = iteration.header();
    for number in 1..trips.count {
        let from =
            cx.predecessors(header).find(|&from| from != iteration.latch).expect("the loop is entered");
        let copies = iteration.copy_onto_edge(&mut cx.edit, from, BlockAt::Before(header), number);
        cx.step("unroll.peel", |f| {
            let text = format!(
                "A copy of the loop's blocks, at {}, runs before the loop and does iteration {number}. The loop goes on from there, with {}{} left.",
                name(f, copies.block(header)),
                if trips.is_only_exit { "" } else { "at most " },
                counted((trips.count - number) as usize, "iteration")
            );
            Explanation::new(format!("Peel off iteration {number} of {}", trips.count), text).focus(copies.blocks())
        });

        stay_in_loop(&mut cx.edit, copies.block(trips.exiting), trips);
        let blocks = simplify_and_merge(cx, copies.blocks().collect());
        cx.step("unroll.settle", |f| {
            let text = format!(
                "In iteration {number}, {} is {}. The exit test does not leave the loop yet, so it becomes a jump, and constants are folded.",
                name(f, trips.counter.phi),
                trips.counter.value_in(f, number - 1).expect("a counted loop starts at a constant")
            );
            Explanation::new("Fold the induction variable", text).focus(blocks)
        });
    }
    fold_terminator(&mut cx.edit, trips.exiting, trips.exit);
    cx.step("unroll.leave", |f| {
        let text = format!(
            "Iteration {} is the last that can run, so {} goes to {}. The back edge is never taken, so this is no longer a loop.",
            trips.count,
            name(f, trips.exiting),
            name(f, trips.exit)
        );
        Explanation::new("Leave after the last iteration", text).focus([f.terminator(trips.exiting)])
    });
    remove_unreachable(cx);
    tidy_up(cx, iteration.blocks.iter().copied().chain([trips.exit]).collect());
}

/// Puts copies on the back edge, until one round does `count` iterations.
fn unroll_by(cx: &mut Context, iteration: &Iteration, count: u128, trips: Option<TripCount>) {
    let header = iteration.header();
    let last =
        cx.blocks().filter(|block| iteration.blocks.contains(block)).last().expect("a loop has a block");
    let at = cx.after_block(last);
    cx.with_loop(header, |cx, the_loop| add_loop_option(&mut cx.edit, the_loop, DISABLE));
    // The original blocks come first, and stand for themselves.
    let mut round = vec![Copies::default()];
    let mut latch = iteration.latch;
    for number in 1..count {
        let copies = iteration.copy_onto_edge(&mut cx.edit, latch, at, number);
        move_loop_options(&mut cx.edit, latch, copies.block(iteration.latch));
        cx.step("unroll.copy-body", |f| {
            let text = format!(
                "{} goes on to a copy of the loop's blocks, at {}, and that goes back to {}. One pass through the loop now does {} iterations, each with its own exit test.",
                name(f, latch),
                name(f, copies.block(header)),
                name(f, header),
                number + 1
            );
            Explanation::new("Copy the body", text).focus(copies.blocks())
        });
        latch = copies.block(iteration.latch);
        round.push(copies);
    }
    if let Some(trips) = trips {
        drop_tests(cx, &round, trips);
    }
    tidy_up(
        cx,
        round.iter().flat_map(|copies| iteration.blocks.iter().map(|&block| copies.block(block))).collect(),
    );
}

/// Removes the exit tests that never leave the loop: those of all copies but the one that does the last iteration.
fn drop_tests(cx: &mut Context, round: &[Copies], trips: TripCount) {
    let last = ((trips.count - 1) % round.len() as u128) as usize;
    let mut folded = Vec::new();
    for (_, copies) in round.iter().enumerate().filter(|&(index, _)| index != last) {
        let block = copies.block(trips.exiting);
        stay_in_loop(&mut cx.edit, block, trips);
        folded.push(block);
    }
    cx.step("unroll.drop-tests", |f| {
        let text = format!(
            "With {} copies of the body, iteration {} is the one that {} tests. So {} never {} the loop.",
            round.len(),
            trips.count,
            name(f, round[last].block(trips.exiting)),
            names(f, folded.iter().copied()),
            agree(folded.len(), "leaves", "leave")
        );
        Explanation::new("Remove the exit tests that never exit", text)
            .focus(folded.iter().map(|&block| f.terminator(block)))
    });
}

/// Folds the exit test in `block`, which is a copy of the exiting block for an iteration that is not the last.
fn stay_in_loop(edit: &mut Editor, block: Block, trips: TripCount) {
    let stay = edit.successors(block).find(|&to| to != trips.exit).expect("the test may stay");
    fold_terminator(edit, block, stay);
}

fn tidy_up(cx: &mut Context, blocks: Vec<Block>) {
    let edits_before = cx.edit_count();
    let blocks = simplify_and_merge(cx, blocks);
    if cx.edit_count() != edits_before {
        cx.step("unroll.tidy", |_| {
            let text = "Blocks that always run one after the other are merged, constants are folded, and dead instructions are removed.";
            Explanation::new("Simplify the unrolled code", text).focus(blocks)
        });
    }
}

/// Simplifies `blocks` and joins each to the block that jumps to it. Returns those that hold their code now.
fn simplify_and_merge(cx: &mut Context, mut blocks: Vec<Block>) -> Vec<Block> {
    let dom = cx.dom();
    blocks.retain(|&block| dom.is_reachable(block));
    blocks.order_by_key(|&block| dom.place(block));
    tidy(cx, &blocks.iter().flat_map(|&block| cx.insts(block)).collect::<Vec<_>>());
    for block in &mut blocks {
        if let Some(first) = sole_jump_to(cx.function(), *block) {
            merge_into_predecessor(&mut cx.edit, first, *block);
            *block = first;
        }
    }
    blocks
}

/// The loop as it was before any copy was put on its edges.
struct Iteration {
    /// The header comes first.
    blocks: Vec<Block>,
    latch: Block,
    /// The index of the back edge among the operands of the latch's terminator.
    back_edge: usize,
    /// Each phi of the header comes with its value for the next iteration.
    carried: Vec<(Inst, Value)>,
}

impl Iteration {
    fn of(body: &Body, the_loop: Loop) -> Self {
        let header = the_loop.header();
        let latch = the_loop.latch(body).expect("the loop is simplified");
        let back_edge = body[body.terminator(latch)].operands.iter().position(|&it| it == header.into());
        let carried =
            body.phis(header).filter_map(|phi| Some((phi, body[phi].incoming_from(latch)?))).collect();
        Self {
            blocks: the_loop.blocks().to_vec(),
            latch,
            back_edge: back_edge.expect("a latch branches to the header"),
            carried,
        }
    }

    fn header(&self) -> Block {
        self.blocks[0]
    }

    /// Makes `from` go through one more iteration on its way to the header.
    fn copy_onto_edge(&self, edit: &mut Editor, from: Block, at: BlockAt, number: u128) -> Copies {
        let header = self.header();
        let copies = clone_blocks(edit, &self.blocks, at, &format!(".{number}"));
        let latch = copies.block(self.latch);
        edit.replace_operand(edit.terminator(from), header, copies.block(header));
        edit.set_operand(edit.terminator(latch), self.back_edge, header);
        edit.set_metadata(edit.terminator(latch), MetadataKind::LOOP, None);
        // One phi may hand its value on to another, so all are read before any is replaced.
        let mut entering = Vec::new();
        for &(phi, next) in &self.carried {
            entering.push((
                copies.inst(phi),
                edit[phi].incoming_from(from).expect("a phi has an entry for each edge"),
            ));
            edit.retain_incoming(phi, |other| other != from);
            edit.add_incoming(phi, copies.value(next), latch);
        }
        for (phi, value) in entering {
            edit.replace(phi, value);
        }
        copies
    }
}
