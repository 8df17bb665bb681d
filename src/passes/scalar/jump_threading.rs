//! Jump threading: where an edge into a block decides that block's branch, the edge gets a copy of the block that jumps
//! straight to the known successor.
//!
//! ```text
//! a:    br %test                              a:    br %test.thread
//! b:    br %test                              test.thread: br %yes
//! test: %ok = phi [true, %a], [%c, %b]   →    b:    br %test
//!       br %ok, %yes, %no                     test: br %c, %yes, %no
//! ```

use super::simplifycfg::remove_unreachable;
use crate::analysis::{OrderedMap, OrderedSet, outcome_from};
use crate::edit::{
    SplitSettings, can_split_predecessors, duplicate_into, fold_terminator, split_predecessors,
};
use crate::ir::*;
use crate::pass::copying::{CopyCost, Uncopyable, outgrows, tidy};
use crate::pass::words::{name, names};
use crate::pass::{Context, Pass, PassOption, Run, Topic};
use crate::trace::{Annotation, Bound, Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[&THRESHOLD],
    ..Pass::new(
        "jump-threading",
        "Skip a branch on the paths where its outcome is already known.",
        Topic::ControlFlow,
        Run::Function(run),
    )
};

const THRESHOLD: PassOption = PassOption::number(
    "jump-threading-threshold",
    6,
    "The largest block that may be copied, without its phis and its branch.",
);

const LEDGER_TITLE: &str = "What the copy of the block costs";

/// When control comes to `block` from one of `sources`, it goes on to `target`.
struct Thread {
    sources: OrderedSet<Block>,
    block: Block,
    target: Block,
}

enum Refusal {
    LoopHeader(Block),
    FixedEdge,
    Uncopyable(Uncopyable),
    TooLarge(CopyCost),
    GrownTooMuch,
}

fn run(cx: &mut Context) {
    let initial_size = cx.size();
    let mut has_found = false;
    // In reverse postorder, what a thread brings to its target is seen when the target's turn comes.
    let blocks = cx.dom().reverse_postorder().to_vec();
    for block in blocks {
        if !cx.dom().is_reachable(block) {
            continue;
        }
        let threads = find_threads(cx, block);
        has_found |= !threads.is_empty();
        for thread in threads {
            if covers_all_predecessors(cx, &thread) {
                fold_branch(cx, &thread);
            } else if let Err(refusal) = check(cx, &thread, initial_size) {
                cx.decide(|f| refusal.decision(f, &thread));
            } else {
                copy_block(cx, &thread);
            }
        }
    }
    if !has_found {
        cx.decide(|f| {
            let text = format!(
                "In {}, no forward edge is found to decide the branch of the block that it enters, by a phi's constant or by a branch shortly before.",
                f.label()
            );
            Decision::new(Subject::Function, Verdict::LeftAlone, "threading.nothing", text)
        });
    }
}

/// Finds the predecessors that decide the branch of `block`, grouped by the successor that it takes.
fn find_threads(cx: &mut Context, block: Block) -> Vec<Thread> {
    let dom = cx.dom();
    let mut forward: Vec<Block> = cx
        .predecessors(block)
        .filter(|&from| dom.is_reachable(from) && dom.place(from) < dom.place(block))
        .collect();
    forward.order_by_key(|&from| dom.place(from));
    forward.dedup();
    let mut sources: OrderedMap<Block, OrderedSet<Block>> = OrderedMap::default();
    for from in forward {
        if let Some(target) = outcome_from(cx.function(), from, block) {
            sources.entry(target).or_default().insert(from);
        }
    }
    let threads: Vec<Thread> =
        sources.into_iter().map(|(target, sources)| Thread { sources, block, target }).collect();
    if !threads.is_empty() {
        cx.step("threading.foresee", |f| tell_threads(f, block, &threads));
    }
    threads
}

fn covers_all_predecessors(cx: &Context, thread: &Thread) -> bool {
    let dom = cx.dom();
    cx.predecessors(thread.block).all(|from| thread.sources.contains(&from) || !dom.is_reachable(from))
}

/// Tells whether an edge leads back to `block`. This holds for the entries of irreducible cycles too.
fn heads_a_cycle(cx: &Context, block: Block) -> bool {
    let dom = cx.dom();
    cx.predecessors(block).any(|from| dom.place(from) >= dom.place(block))
}

fn check(cx: &mut Context, thread: &Thread, initial_size: usize) -> Result<(), Refusal> {
    let f = cx.function();
    let block = thread.block;
    if let Some(header) = [block, thread.target].into_iter().find(|&it| heads_a_cycle(cx, it)) {
        return Err(Refusal::LoopHeader(header));
    }
    if f[f.first_non_phi(block)].opcode.is_exception_pad()
        || !can_split_predecessors(&f, block, &thread.sources)
        || thread.sources.iter().any(|&from| f[f.terminator(from)].opcode == Opcode::CallBr)
    {
        return Err(Refusal::FixedEdge);
    }
    if let Some(obstacle) = Uncopyable::among(f, &[block]) {
        return Err(Refusal::Uncopyable(obstacle));
    }
    let is_copied = |&inst: &Inst| f[inst].opcode != Opcode::Phi && !f[inst].opcode.is_terminator();
    let insts: Vec<Inst> = f.insts(block).filter(is_copied).collect();
    if outgrows(&f, initial_size, insts.len()) {
        return Err(Refusal::GrownTooMuch);
    }
    let cost = CopyCost::new(cx, insts, 1, Bound::AtMost, &THRESHOLD);
    if !cost.is_affordable() {
        return Err(Refusal::TooLarge(cost));
    }
    cx.decide(|f| {
        let text = format!("{} is threaded: the block is small enough to copy.", thread.describe(f));
        let decision = Decision::new(
            Subject::Instruction(f.terminator(block)),
            Verdict::Transformed,
            "threading.threaded",
            text,
        );
        Decision { ledgers: vec![cost.ledger(f, LEDGER_TITLE)], ..decision }
    });
    Ok(())
}

fn copy_block(cx: &mut Context, Thread { sources, block, target }: &Thread) {
    let settings = SplitSettings { block_suffix: ".thread", phi_suffix: ".ph", keeps_every_phi: false };
    let copy = split_predecessors(&mut cx.edit, *block, sources, settings);
    let copied = duplicate_into(&mut cx.edit, &cx.analyses, *block, copy, Some(*target), ".thread");
    tidy(cx, &cx.phis(copy).chain(copied).chain(cx.phis(*block)).collect::<Vec<_>>());
    cx.step("threading.thread", |f| {
        let text = format!(
            "The path from {} now leads through {}. That does the work of {}, but skips its branch and jumps to {}.",
            names(f, sources.iter().copied()),
            name(f, copy),
            name(f, *block),
            name(f, *target)
        );
        Explanation::new("Thread the jump", text).focus([copy, *block, *target])
    });
}

/// Folds the branch of the block itself, which needs no copy when all its predecessors are threaded alike.
fn fold_branch(cx: &mut Context, &Thread { block, target, .. }: &Thread) {
    let branch = cx.terminator(block);
    let condition = cx[branch].operands[0].as_inst();
    fold_terminator(&mut cx.edit, block, target);
    tidy(cx, &cx.phis(block).chain(condition).collect::<Vec<_>>());
    cx.step("threading.fold", |f| {
        let text = format!(
            "Every path into {} leads on to {}, so its branch becomes a jump.",
            name(f, block),
            name(f, target)
        );
        Explanation::new("Fold the branch", text).focus([branch])
    });
    remove_unreachable(cx);
}

fn tell_threads(f: Function, block: Block, threads: &[Thread]) -> Explanation {
    let first = &threads[0];
    let text = format!(
        "Coming from {}, the outcome of the branch in {} is known, from constants or from an earlier branch: it goes to {}.",
        names(f, first.sources.iter().copied()),
        name(f, block),
        name(f, first.target)
    );
    let mut notes = Vec::new();
    for thread in threads {
        for &from in &thread.sources {
            notes.push(Annotation::BlockNote(from, format!("goes on to {}", name(f, thread.target))));
        }
    }
    Explanation::new("Find a jump to thread", text).focus([f.terminator(block)]).annotate(notes)
}

impl Thread {
    fn describe(&self, f: Function) -> String {
        let sources = names(f, self.sources.iter().copied());
        format!("The path from {sources} through {} to {}", name(f, self.block), name(f, self.target))
    }
}

impl Refusal {
    fn decision(self, f: Function, thread: &Thread) -> Decision {
        let refuse = |reason, why: &str| {
            let text = format!("{} is not threaded: {why}.", thread.describe(f));
            Decision::new(Subject::Instruction(f.terminator(thread.block)), Verdict::LeftAlone, reason, text)
        };
        match self {
            Self::LoopHeader(header) => refuse(
                "threading.loop-header",
                &format!(
                    "{} heads a loop, which might get a second entry or a second back edge",
                    name(f, header)
                ),
            ),
            Self::FixedEdge => refuse(
                "threading.fixed-edge",
                "it enters by unwinding or by a block's address, and cannot be redirected",
            ),
            Self::Uncopyable(obstacle) => Decision {
                blame: Some(obstacle.inst),
                ..refuse("threading.uncopyable", &obstacle.explain(f))
            },
            Self::TooLarge(cost) => {
                let why =
                    format!("a copy of the block costs {}, and the limit is {}", cost.total, cost.threshold);
                let ledgers = vec![cost.ledger(f, LEDGER_TITLE)];
                let remedy = Some(cost.remedy());
                Decision { ledgers, remedy, ..refuse("threading.too-large", &why) }
            }
            Self::GrownTooMuch => {
                refuse("threading.growth-limit", "copies have made the function too large already")
            }
        }
    }
}
