//! Simplifies the control-flow graph by local rules, until none applies. Each may enable the others.
//!
//! ```text
//! entry: br %c, %yes, %no
//! yes:   br %join                        entry: %r = select %c, 1, 2
//! no:    br %join                   →           ret %r
//! join:  %r = phi [1, %yes], [2, %no]
//!        ret %r
//! ```

mod bypass;
mod common;
mod conditions;
mod select;

use crate::analysis::{Loop, OrderedSet};
use crate::edit::{merge_into_predecessor, remove_blocks, remove_if_dead, simplify_terminator, sole_jump_to};
use crate::ir::{Block, Function, Opcode};
use crate::pass::words::{agree, name, names};
use crate::pass::{Context, OptParameter, Pass, PassOption, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[&FOLD, &PRUNE, &MERGE, &BYPASS, &SELECT, &CONDITIONS, &HOIST, &SINK, &KEEP_LOOPS],
    opt_parameters: &[
        OptParameter::Number("bonus-inst-threshold", 0, i64::MAX),
        OptParameter::Switch("forward-switch-cond"),
        OptParameter::Switch("hoist-loads-stores-with-cond-faulting"),
        OptParameter::Switch("simplify-cond-branch"),
        OptParameter::Switch("speculate-unpredictables"),
        OptParameter::Switch("switch-range-to-icmp"),
        OptParameter::Switch("switch-to-arithmetic"),
        OptParameter::Switch("switch-to-lookup"),
    ],
    ..Pass::new(
        "simplifycfg",
        "Fold constant branches, remove unreachable and empty blocks, merge blocks and conditions, and make selects.",
        Topic::ControlFlow,
        Run::Function(run),
    )
};

const FOLD: PassOption =
    PassOption::own_parameter("fold-branches", true, "Turn a branch whose outcome is known into a jump.");
const PRUNE: PassOption =
    PassOption::own_parameter("remove-unreachable", true, "Remove the blocks that nothing leads to.");
const MERGE: PassOption =
    PassOption::own_parameter("merge-blocks", true, "Merge two blocks that always run one after the other.");
const BYPASS: PassOption =
    PassOption::own_parameter("remove-empty", true, "Bypass a block that holds only phis and a jump.");
const SELECT: PassOption =
    PassOption::parameter("speculate-blocks", true, "Turn a small diamond or triangle into selects.");
const CONDITIONS: PassOption =
    PassOption::own_parameter("merge-conditions", true, "Let one branch make two tests that share a target.");
const HOIST: PassOption = PassOption::parameter(
    "hoist-common-insts",
    false,
    "Do what both sides of a branch begin with before the branch.",
);
const SINK: PassOption = PassOption::parameter(
    "sink-common-insts",
    false,
    "Do what all paths into a block end with in that block.",
);
const KEEP_LOOPS: PassOption =
    PassOption::parameter("keep-loops", true, "Keep an empty block that may be a loop's preheader or latch.");

/// A rule's switch, and what is true of a function that the rule does not fit.
type Rule = (&'static PassOption, &'static str);

const RULES: [Rule; 8] = [
    (&FOLD, "no branch is on a constant integer or has a needless case"),
    (&PRUNE, "no unreachable block can be removed"),
    (&MERGE, "no two blocks can be merged"),
    (&BYPASS, "no empty block may be bypassed"),
    (&SELECT, "no diamond or triangle is small and safe enough for selects"),
    (&CONDITIONS, "no two tests can share a branch"),
    (&HOIST, "no two sides begin alike"),
    (&SINK, "no paths end alike"),
];

fn run(cx: &mut Context) {
    let edits_at_start = cx.edit_count();
    loop {
        let edits_before = cx.edit_count();
        if cx.is_on(&PRUNE) {
            remove_unreachable(cx);
        }
        let dom = cx.dom();
        let headers = cx.loops().inner_first().map(Loop::header).filter(|_| cx.is_on(&KEEP_LOOPS)).collect();
        for &block in dom.reverse_postorder() {
            simplify(cx, block, &headers);
        }
        if cx.edit_count() == edits_before {
            break;
        }
    }
    if cx.edit_count() == edits_at_start {
        let (on, off) = RULES.into_iter().partition(|(rule, _)| cx.is_on(rule));
        cx.decide(|f| nothing(f, on, off));
    }
}

fn nothing(f: Function, on: Vec<Rule>, off: Vec<Rule>) -> Decision {
    let findings: Vec<&str> = on.iter().map(|&(_, finding)| finding).collect();
    let switches: Vec<&str> = off.iter().map(|(rule, _)| rule.name).collect();
    let mut text = format!("No rule that is switched on fits {}", f.label());
    if !findings.is_empty() {
        text += &format!(": {}", findings.join("; "));
    }
    if !switches.is_empty() {
        text += &format!(". Switched off: {}", switches.join(", "));
    }
    Decision::new(Subject::Function, Verdict::LeftAlone, "simplifycfg.nothing", text + ".")
}

fn simplify(cx: &mut Context, block: Block, loop_headers: &OrderedSet<Block>) {
    if !cx.has_block(block) {
        return;
    }
    let has_folded = cx.is_on(&FOLD) && (fold_branch(cx, block) || conditions::avoid_unreachable(cx, block));
    let is_gone =
        cx.is_on(&MERGE) && merge(cx, block) || cx.is_on(&BYPASS) && bypass::run(cx, block, loop_headers);
    if has_folded || is_gone || cx.is_on(&CONDITIONS) && conditions::merge(cx, block) {
        return;
    }
    while cx.is_on(&HOIST) && common::hoist(cx, block) || cx.is_on(&SINK) && common::sink(cx, block) {}
    if cx.is_on(&SELECT) {
        select::run(cx, block);
    }
}

pub fn remove_unreachable(cx: &mut Context) {
    let dom = cx.dom();
    let dead = cx.blocks().filter(|&block| !dom.is_reachable(block)).collect();
    let removed = remove_blocks(&mut cx.edit, &dead);
    if !removed.is_empty() {
        cx.step("simplifycfg.remove-unreachable", |f| {
            let text = format!(
                "No path from the entry leads to {}, so {}.",
                names(f, removed.iter().copied()),
                agree(removed.len(), "it is removed", "they are removed")
            );
            Explanation::new("Remove unreachable blocks", text).focus(removed.iter().copied())
        });
    }
}

fn fold_branch(cx: &mut Context, block: Block) -> bool {
    let branch = cx.terminator(block);
    let Some(&condition) = cx[branch].operands.first() else { return false };
    if !simplify_terminator(&mut cx.edit, block) {
        return false;
    }
    remove_if_dead(&mut cx.edit, condition);
    cx.step("simplifycfg.fold-branch", |f| {
        let text = match f[branch].as_jump() {
            Some(to) if f.int(condition).is_some() => format!(
                "{} branches on the constant {}, so it always goes to {}.",
                name(f, block),
                name(f, condition),
                name(f, to)
            ),
            Some(to) => format!(
                "Every edge out of {} leads to {}, so its branch becomes a jump.",
                name(f, block),
                name(f, to)
            ),
            None if f[branch].opcode == Opcode::Switch => {
                format!("The switch in {} needs no case that leads to its default.", name(f, block))
            }
            None => format!(
                "Only one case of the switch in {} does not lead to its default, so a branch will do.",
                name(f, block)
            ),
        };
        Explanation::new("Fold a branch", text).focus([branch])
    });
    true
}

fn merge(cx: &mut Context, block: Block) -> bool {
    let Some(first) = sole_jump_to(cx.function(), block) else { return false };
    merge_into_predecessor(&mut cx.edit, first, block);
    cx.step("simplifycfg.merge-blocks", |f| {
        let text = format!(
            "{} always goes on to {}, and nothing else leads there. They are one block.",
            name(f, first),
            name(f, block)
        );
        Explanation::new("Merge two blocks", text).focus([first, block])
    });
    true
}
