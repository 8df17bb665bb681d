//! Says why a loop is left alone, and what would change that.

use super::invariant_load::{self, Obstacle};
use super::near_miss::{self, NearMiss};
use super::options::{FORCE_NONTRIVIAL, MEMORY_SSA_LIMIT, NONTRIVIAL, THRESHOLD};
use super::trivial::Stop;
use crate::analysis::Loop;
use crate::ir::{Block, Function, Inst};
use crate::pass::aliasing::with_alias_cause;
use crate::pass::words::{loop_place, name, spelt};
use crate::pass::{Context, MEMORY_SSA, PassOption};
use crate::trace::{Decision, Ledger, Remedy, Subject, Verdict};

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
        branch: Inst,
        ledger: Option<Box<Ledger>>,
    },
}

/// A reason in words that follow "the loop is left alone:".
struct Why {
    code: &'static str,
    text: String,
    blame: Option<Inst>,
    remedy: Option<Remedy>,
    /// The blamed instruction may change what this load reads.
    clobbered: Option<Inst>,
}

impl Why {
    fn new(code: &'static str, text: impl Into<String>) -> Self {
        Self { code, text: text.into(), blame: None, remedy: None, clobbered: None }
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
        let Why { code, text, blame, remedy, clobbered } =
            cx.with_loop(header, |cx, the_loop| self.why(cx, the_loop));
        let ledger = if let Self::TooCostly { ledger, .. } = self { ledger } else { None };
        cx.decide(|f| {
            let text = format!("The loop at {} is left alone: {text}.", loop_place(f, header));
            let decision = Decision {
                blame,
                ledgers: Vec::from_iter(ledger.map(|ledger| *ledger)),
                remedy,
                ..Decision::new(Subject::Loop { header }, Verdict::LeftAlone, code, text)
            };
            match clobbered.zip(blame) {
                Some((load, writer)) => with_alias_cause(decision, f, load, writer),
                None => decision,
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
                let (blame, since) = stop.explain(f).unzip();
                let text = match since {
                    Some(since) => format!(
                        "its invariant condition is not trivial, since {since}. It would have to be copied, and `nontrivial` is off"
                    ),
                    None => {
                        "it has an invariant condition, but `trivial` and `nontrivial` are both off".into()
                    }
                };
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
                "closes a cycle with more than one entry, which a copy could turn into a new loop",
            ),
            Self::FuncletExit(inst) => Why::blaming(
                f,
                "unswitch.funclet-exit",
                inst,
                "starts one of its exits, and such a block cannot be split",
            ),
            Self::TooCostly { branch, ref ledger } => {
                let (total, threshold) =
                    ledger.as_ref().map_or((0, 0), |ledger| (ledger.total, ledger.limit.amount));
                let text =
                    format!("its cheapest candidate costs {total}, and the cost must be below {threshold}");
                Why { blame: Some(branch), ..Why::new("unswitch.too-costly", text) }
                    .unless_set(&THRESHOLD, total + 1)
            }
        }
    }
}

/// Looks for a condition that is nearly a candidate, since that is what the reader will have in mind.
fn why_no_candidate(cx: &Context, the_loop: Loop) -> Why {
    let f = cx.function();
    let near_miss = near_miss::find(f, the_loop);
    match near_miss {
        Some(NearMiss::NotHoisted(condition)) => return not_hoisted(f, condition),
        Some(NearMiss::InSlot(load)) => {
            let fault = "fetches an input of a condition from a stack slot, inside the loop";
            return Why::blaming(f, "unswitch.in-memory", load, fault).unless_after("mem2reg");
        }
        _ => {}
    }
    if let Some(why) = why_not_the_header(cx, the_loop) {
        return why;
    }
    match near_miss {
        Some(NearMiss::UnchangedLoad(condition)) => not_hoisted(f, condition),
        Some(NearMiss::Clobbered { load, writer }) => {
            let fault = format!("may change the memory that {} reads for a condition", name(f, load));
            Why { clobbered: Some(load), ..Why::blaming(f, "unswitch.clobbered", writer, &fault) }
        }
        _ => {
            let scope = if the_loop.children().next().is_some() { "outside its inner loops, " } else { "" };
            let text = format!(
                "{scope}each condition that picks between blocks is a constant or is computed in the loop"
            );
            Why::new("unswitch.no-candidate", text)
        }
    }
}

fn not_hoisted(f: Function, condition: Inst) -> Why {
    let fault = "never changes, but is computed inside the loop, and only what is defined outside counts as invariant";
    Why::blaming(f, "unswitch.not-hoisted", condition, fault).unless_after("licm")
}

/// Says why the header's condition is no candidate, if it is computed from memory.
fn why_not_the_header(cx: &Context, the_loop: Loop) -> Option<Why> {
    let f = cx.function();
    Some(match invariant_load::find(cx, the_loop) {
        Ok(_) => {
            let text = "its header branches on memory that one path never writes, but without MemorySSA the pass cannot see that";
            Why {
                blame: Some(f.terminator(the_loop.header())),
                ..Why::new("unswitch.needs-memory-ssa", text)
            }
            .unless_set(&MEMORY_SSA, 1)
        }
        Err(Obstacle::Clobbered { load, writer }) => {
            let fault = format!("may change the memory that {} reads for its header's branch", name(f, load));
            Why { clobbered: Some(load), ..Why::blaming(f, "unswitch.clobbered", writer, &fault) }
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
                "its header branches on memory, but it has more accesses than -{} allows checking",
                MEMORY_SSA_LIMIT.name
            ),
        ),
        Err(Obstacle::NotApplicable) => return None,
    })
}
