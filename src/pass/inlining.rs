//! What the passes that inline share: the options of the cost model, its ledger, and the steps of inlining.

use super::context::Context;
use super::options::{Options, PassOption};
use super::words::{agree, global, names};
use crate::analysis::{Benefit, CostModel, Estimate, InlineParams, Measure, Tally};
use crate::edit::{Folded, inline};
use crate::ir::{Function, Global, Inst, Sort, Value};
use crate::trace::{Bound, Explanation, Ledger, LedgerRow, Limit};

pub const THRESHOLD: PassOption = PassOption::number(
    "inline-threshold",
    225,
    "Inlining a call must cost less than this. Once given, it also holds for `optsize`, `minsize` and `cold`.",
);
pub const INSTRUCTION_COST: PassOption =
    PassOption::number("inline-instr-cost", 5, "What one inlined instruction costs.");
pub const CALL_PENALTY: PassOption =
    PassOption::number("inline-call-penalty", 25, "What a call costs beyond its instructions.");
pub const HINT_THRESHOLD: PassOption = PassOption::number(
    "inlinehint-threshold",
    325,
    "The threshold for a callee that has `inlinehint` or is hot.",
);
pub const COLD_CALLEE_THRESHOLD: PassOption =
    PassOption::number("inlinecold-threshold", 45, "The threshold for a cold callee.");
pub const HOT_CALL_THRESHOLD: PassOption = PassOption::number(
    "hot-callsite-threshold",
    3000,
    "The threshold for a call that a profile shows to be hot.",
);
pub const COLD_CALL_THRESHOLD: PassOption =
    PassOption::number("inline-cold-callsite-threshold", 45, "The threshold for a call that seldom runs.");

const OPTSIZE_THRESHOLD: i64 = 50;
const MINSIZE_THRESHOLD: i64 = 5;

pub fn inline_params(options: &Options) -> InlineParams {
    let is_default = !options.is_set(&THRESHOLD);
    let heeds_cold_callees = is_default || options.is_set(&COLD_CALLEE_THRESHOLD);
    InlineParams {
        threshold: options.number(&THRESHOLD),
        instruction_cost: options.number(&INSTRUCTION_COST),
        call_penalty: options.number(&CALL_PENALTY),
        hint_threshold: options.number(&HINT_THRESHOLD),
        hot_call_threshold: options.number(&HOT_CALL_THRESHOLD),
        cold_call_threshold: options.number(&COLD_CALL_THRESHOLD),
        cold_callee_threshold: heeds_cold_callees.then(|| options.number(&COLD_CALLEE_THRESHOLD)),
        optsize_threshold: is_default.then_some(OPTSIZE_THRESHOLD),
        minsize_threshold: is_default.then_some(MINSIZE_THRESHOLD),
    }
}

/// Builds the ledger of a call in `caller`.
pub fn ledger(caller: Function, estimate: &Estimate) -> Ledger {
    let rows = |tally: &Tally| {
        let mut rows: Vec<LedgerRow> = (tally.charges.iter())
            .map(|charge| LedgerRow {
                label: charge.why.into(),
                inst: charge.inst.map(|inst| (estimate.callee, inst)),
                cost: charge.amount,
            })
            .collect();
        rows.order_by_key(|row| row.inst.is_none());
        rows
    };
    let mut basis = CostModel::new(caller, Measure::SizeAndLatency).describe();
    if let Some(Benefit { savings, size, .. }) = estimate.benefit {
        basis +=
            &format!("; the call is hot, so what decides is that it saves {savings} for a size of {size}");
    }
    Ledger {
        title: "What inlining costs here".into(),
        rows: rows(&estimate.cost),
        factors: Vec::new(),
        total: estimate.cost.total,
        limit: Limit {
            label: "threshold".into(),
            amount: estimate.threshold.total,
            rows: rows(&estimate.threshold),
            bound: Bound::Below,
            option: Some(THRESHOLD.name),
        },
        basis,
    }
}

/// Inlines `call` and simplifies the inlined code, as two steps. The arguments are those of [`inline`].
pub fn inline_call(cx: &mut Context, call: Inst, callee: Global, varargs_target: Option<Global>) {
    let inlined = inline(&mut cx.edit, call, callee, varargs_target);
    cx.step("inline.copy-body", |f| {
        let text = format!(
            "A copy of {} takes the place of the call in {}, with the arguments for its parameters. \
             Where it returned, {1} goes on.",
            global(f.module, callee),
            f.label()
        );
        Explanation::new("Inline the call", text).focus(inlined.insts(&f)).beside(callee, [] as [Value; 0])
    });
    let head = inlined.head;
    let copied = inlined.insts(cx).collect::<Vec<_>>();
    let folded = inlined.tidy(&mut cx.edit, &cx.analyses);
    if folded.is_empty() {
        cx.step("inline.join-blocks", |f| {
            let text = "The call has split its block. Where one block now only jumps to the next, the two become one.";
            Explanation::new("Merge the blocks around the inlined code", text).focus([head]).focus(copied.into_iter().filter(|&it| f.has_inst(it)))
        });
    } else {
        cx.step("inline.fold", |f| folding(f, &folded));
    }
}

fn folding(f: Function, Folded { values, branches, blocks }: &Folded) -> Explanation {
    let simplified = [
        (!values.is_empty()).then(|| names(f, values.iter().copied())),
        (!branches.is_empty())
            .then(|| format!("{} {}", branches.len(), agree(branches.len(), "branch", "branches"))),
    ];
    let simplified: Vec<String> = simplified.into_iter().flatten().collect();
    let mut text = format!("What is known at this call simplifies {}.", simplified.join(", as well as "));
    if !blocks.is_empty() {
        text += &format!(
            " {} can no longer run, and {}.",
            names(f, blocks.iter().copied()),
            agree(blocks.len(), "is removed", "are removed")
        );
    }
    Explanation::new("Simplify the inlined code", text + " Blocks that only follow each other are merged.")
        .focus(values.iter().chain(branches).copied())
}
