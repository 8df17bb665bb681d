//! Why a loop is left alone, and what would change that.

use super::invariant_load::{self, Obstacle};
use super::options::{FORCE_NONTRIVIAL, MEMORY_SSA_LIMIT, NONTRIVIAL, THRESHOLD};
use super::trivial::Stop;
use crate::analysis::{Loop, closure, is_speculatable, memory_access};
use crate::ir::{Block, Function, Inst, Opcode, Type, Value};
use crate::passes::context::Context;
use crate::passes::mem2reg::is_promotable;
use crate::passes::words::{name, spelt};
use crate::passes::{MEMORY_SSA, PassOption};
use crate::trace::{Ledger, Remedy, Ruling, Subject, Verdict};

pub(super) enum Refusal {
    NotSimplified(&'static str),
    NoCandidate,
    NotEnabled(Stop),
    DivergentTarget,
    OptimizedForSize,
    GrownTooMuch,
    Uncopyable(Inst),
    Convergent(Inst),
    TokenCrossesBlocks(Inst),
    Irreducible(Inst),
    FuncletExit(Inst),
    /// There is a ledger whenever the run is recorded.
    TooCostly {
        test: Inst,
        ledger: Option<Box<Ledger>>,
    },
}

/// A reason in words that follow "the loop is left alone:".
struct Why {
    code: &'static str,
    text: String,
    blame: Option<Inst>,
    remedy: Option<Remedy>,
}

impl Why {
    fn new(code: &'static str, text: impl Into<String>) -> Self {
        Self { code, text: text.into(), blame: None, remedy: None }
    }

    fn blaming(f: Function, code: &'static str, inst: Inst, fault: &str) -> Self {
        Self { blame: Some(inst), ..Self::new(code, format!("`{}` {fault}", spelt(f, inst))) }
    }

    fn unless_set(self, option: &PassOption, value: i64) -> Self {
        Self { remedy: Some(Remedy::SetOption { option: option.name, value }), ..self }
    }

    fn unless_after(self, pass: &'static str) -> Self {
        Self { remedy: Some(Remedy::RunFirst { pass }), ..self }
    }
}

impl Refusal {
    pub fn report(self, cx: &mut Context, header: Block) {
        if !cx.recorder.is_on() {
            return;
        }
        let Why { code, text, blame, remedy } = cx.with_loop(header, |cx, the_loop| self.why(cx, the_loop));
        let ledger = if let Self::TooCostly { ledger, .. } = self { ledger } else { None };
        cx.decide(|f| {
            let text = format!("The loop at {} is left alone: {text}.", name(f, header));
            Ruling {
                blame,
                ledgers: Vec::from_iter(ledger.map(|ledger| *ledger)),
                remedy,
                ..Ruling::new(Subject::Loop { header }, Verdict::LeftAlone, code, text)
            }
        });
    }

    fn why(&self, cx: &Context, the_loop: Loop) -> Why {
        let f = cx.function();
        match *self {
            Self::NotSimplified(flaw) => Why::new(
                "unswitch.not-simplified",
                format!("it {flaw}, and unswitching needs loops in simplified form"),
            ),
            Self::NoCandidate => why_no_candidate(cx, the_loop),
            Self::NotEnabled(stop) => {
                let (blame, since) = stop.explain(f);
                let text = format!(
                    "its invariant test is not trivial, since {since}. It would have to be copied, and `nontrivial` is off"
                );
                Why { blame, ..Why::new("unswitch.nontrivial-off", text) }.unless_set(&NONTRIVIAL, 1)
            }
            Self::DivergentTarget => {
                let text = "on this target threads may disagree on a branch, and would then run both copies one after the other";
                Why::new("unswitch.divergent-target", text).unless_set(&FORCE_NONTRIVIAL, 1)
            }
            Self::OptimizedForSize => Why::new(
                "unswitch.optsize",
                format!("{} is optimized for size, and a copy would make it larger", f.label()),
            ),
            Self::GrownTooMuch => Why::new(
                "unswitch.growth-limit",
                format!("{} has grown as much as stepopt allows. LLVM would go on", f.label()),
            ),
            Self::Uncopyable(inst) => Why::blaming(f, "unswitch.uncopyable", inst, "may not be duplicated"),
            Self::Convergent(inst) => Why::blaming(
                f,
                "unswitch.convergent",
                inst,
                "is convergent: threads must reach it together, so it cannot exist twice",
            ),
            Self::TokenCrossesBlocks(inst) => Why::blaming(
                f,
                "unswitch.token",
                inst,
                "gives a token that another block uses, and no phi can merge tokens",
            ),
            Self::Irreducible(inst) => Why::blaming(
                f,
                "unswitch.irreducible",
                inst,
                "closes a cycle with two entries, which a copy could turn into a new loop",
            ),
            Self::FuncletExit(inst) => Why::blaming(
                f,
                "unswitch.funclet-exit",
                inst,
                "starts one of its exits, and such a block cannot be split",
            ),
            Self::TooCostly { test, ref ledger } => {
                let (total, threshold) =
                    ledger.as_ref().map_or((0, 0), |ledger| (ledger.total, ledger.limit.amount));
                let text =
                    format!("its cheapest candidate costs {total}, and the cost must be below {threshold}");
                Why { blame: Some(test), ..Why::new("unswitch.too-costly", text) }
                    .unless_set(&THRESHOLD, total + 1)
            }
        }
    }
}

/// Looks for a test that is nearly a candidate, since that is what the reader will have in mind.
fn why_no_candidate(cx: &Context, the_loop: Loop) -> Why {
    let f = cx.function();
    let is_test = |&inst: &Inst| match f[inst].opcode {
        Opcode::Br | Opcode::Switch => f[inst].as_jump().is_none(),
        opcode => opcode == Opcode::Select && f[inst].ty != Type::I1,
    };
    let tests = the_loop.own_blocks().flat_map(|block| f.insts(block)).filter(is_test);
    let conditions: Vec<Inst> = tests.filter_map(|test| f[test].operands[0].as_inst()).collect();
    let in_loop = |value: &Value| value.as_inst().filter(|_| !the_loop.is_invariant(&f, *value));
    let inputs = |inst: Inst| f.body[inst].operands.iter().filter_map(in_loop);
    let is_pure = |inst: Inst| is_speculatable(f, inst) && memory_access(f, inst).is_empty();
    let sources = |condition: Inst| closure([condition], |inst| inputs(inst).filter(move |_| is_pure(inst)));

    if let Some(&condition) =
        conditions.iter().find(|&&condition| sources(condition).into_iter().all(is_pure))
    {
        let fault = "never changes, but is computed inside the loop, and only what is defined outside counts as invariant";
        return Why::blaming(f, "unswitch.not-hoisted", condition, fault).unless_after("licm");
    }
    let reads_slot =
        |&inst: &Inst| f[inst].address().and_then(Value::as_inst).is_some_and(|slot| is_promotable(f, slot));
    if let Some(load) =
        conditions.iter().find_map(|&condition| sources(condition).into_iter().find(reads_slot))
    {
        return Why::blaming(
            f,
            "unswitch.in-memory",
            load,
            "fetches what it tests from a stack slot on every iteration",
        )
        .unless_after("mem2reg");
    }
    match invariant_load::find(cx, the_loop) {
        Ok(_) => {
            let text = "its header tests memory that one path never writes, but without MemorySSA the pass cannot see that";
            Why {
                blame: Some(f.terminator(the_loop.header())),
                ..Why::new("unswitch.needs-memory-ssa", text)
            }
            .unless_set(&MEMORY_SSA, 1)
        }
        Err(Obstacle::Clobbered(writer)) => {
            Why::blaming(f, "unswitch.clobbered", writer, "may change the memory that its header tests")
        }
        Err(Obstacle::MightNotRun(load)) => Why::blaming(
            f,
            "unswitch.load-might-not-run",
            load,
            "follows something that may not return, so it cannot be made earlier",
        ),
        Err(Obstacle::TooManyAccesses) => Why::new(
            "unswitch.too-many-accesses",
            format!(
                "its header tests memory, but it has more accesses than -{} allows checking",
                MEMORY_SSA_LIMIT.name
            ),
        ),
        Err(Obstacle::NotApplicable) if the_loop.children().next().is_some() => Why::new(
            "unswitch.no-candidate",
            "outside its inner loops, none of its tests is on an invariant value",
        ),
        Err(Obstacle::NotApplicable) => {
            Why::new("unswitch.no-candidate", "none of its tests is on an invariant value")
        }
    }
}
