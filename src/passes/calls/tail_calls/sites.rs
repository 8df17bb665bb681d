//! Finds the recursive calls that can become jumps.

use std::iter::successors;

use crate::analysis::{
    belongs_to_frame, controls_convergence, derived_pointers, escapes, is_convergent, is_speculatable,
    is_static_slot, memory_access, returns_twice,
};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, spelt};
use crate::passes::ssa::mem2reg::is_promotable;
use crate::trace::{Decision, Remedy, Subject, Verdict};

/// How many blocks that only pass the result on may lie between a call and the return.
const MAX_HOPS: usize = 16;

pub(super) struct Site {
    pub call: Inst,
    /// The associative operation between the call and the return.
    pub waiting: Option<Inst>,
}

#[derive(Clone, Copy)]
enum Refusal {
    /// Says what is special about the function or the call.
    Special(&'static str),
    SlotInUse(Inst),
    WorkRemains(Inst),
    OtherResult(Inst),
    NoAccumulator(Inst),
}

/// Finds the calls to eliminate, and records a decision for each recursive call.
pub(super) fn find(cx: &mut Context) -> Vec<Site> {
    let f = cx.function();
    let dom = cx.dom();
    let insts = dom.reverse_postorder().iter().flat_map(|&block| f.body.insts(block));
    let calls: Vec<Inst> = insts.filter(|&inst| f.called_function(inst) == Some(f.global)).collect();
    if calls.is_empty() {
        cx.decide(|f| {
            let mentions_itself =
                |inst: Inst| f[inst].operands.iter().any(|&it| f.module.as_global(it) == Some(f.global));
            let text = if f.blocks().flat_map(|block| f.body.insts(block)).any(mentions_itself) {
                format!("{} has no reachable call of itself that is direct and has its signature.", f.label())
            } else {
                format!("{} does not call itself directly.", f.label())
            };
            Decision::new(Subject::Function, Verdict::LeftAlone, "tailcall.no-recursion", text)
        });
        return Vec::new();
    }
    let frame = check_frame(f);
    let mut sites: Vec<Site> = Vec::new();
    for call in calls {
        let site = frame.and_then(|()| examine(cx.function(), call, &sites));
        cx.decide(|f| match &site {
            Ok(site) => site.decision(f),
            Err(refusal) => refusal.decision(f, call),
        });
        sites.extend(site);
    }
    sites
}

/// Checks that one stack frame can serve all iterations.
fn check_frame(f: Function) -> Result<(), Refusal> {
    let in_memory = [Attr::ByVal, Attr::InAlloca, Attr::Preallocated, Attr::SwiftError];
    if f.string_attr("disable-tail-calls") == Some(b"true") {
        return Err(Refusal::Special("the function is marked disable-tail-calls"));
    } else if f.module.is_interposable(&f.module[f.global]) {
        return Err(Refusal::Special("the linker or the loader may send it to another definition"));
    } else if f.signature().variadic {
        return Err(Refusal::Special("no phi can take a variable number of arguments"));
    } else if f.has_attr(Attr::PresplitCoroutine) {
        return Err(Refusal::Special("each call of a coroutine has a life of its own"));
    } else if f
        .args()
        .any(|arg| in_memory.iter().any(|&attr| f.module.attributes.has(f.arg_attrs(arg), attr)))
    {
        return Err(Refusal::Special(
            "an argument has memory of its own in each call, which no phi can give it",
        ));
    }
    for inst in f.all_lines() {
        if returns_twice(f, inst) || belongs_to_frame(f, inst) {
            return Err(Refusal::Special(
                "the function calls something that is tied to its frame, as setjmp is",
            ));
        }
        if controls_convergence(f, inst) {
            return Err(Refusal::Special(
                "the function has convergence tokens, which a new loop would make wrong",
            ));
        }
        if f[inst].opcode == Opcode::Alloca {
            if !is_static_slot(f, inst) {
                return Err(Refusal::Special(
                    "the function takes stack space as it goes, which a loop would never give back",
                ));
            } else if escapes(f, inst.into()) {
                return Err(Refusal::SlotInUse(inst));
            }
        }
    }
    Ok(())
}

fn examine(f: Function, call: Inst, chosen: &[Site]) -> Result<Site, Refusal> {
    let data = f[call].as_call().expect("it is a call");
    if f[call].opcode != Opcode::Call {
        return Err(Refusal::Special("the function must stay to catch what it throws"));
    } else if data.tail == Some(TailKind::NoTail) || !data.bundles.is_empty() || is_convergent(f, call) {
        return Err(Refusal::Special("it is notail or convergent, or has operand bundles"));
    }
    let is_lent = |&slot: &Inst| {
        f[slot].opcode == Opcode::Alloca
            && derived_pointers(f, slot.into()).iter().any(|pointer| f[call].arguments().contains(pointer))
    };
    let mut site = Site { call, waiting: None };
    let rest = successors(f.next_line(call), |&line| f.next_line(line));
    for inst in rest.filter(|&inst| !leaves_no_code(f, inst) && !f[inst].opcode.is_terminator()) {
        let uses = f[inst].operands.iter().filter(|&&it| it == call.into() || it == site.result()).count();
        match uses {
            // The instruction will run before the next iteration rather than after it.
            0 if is_speculatable(f, inst) && memory_access(f, inst).is_empty() => {}
            1 if site.waiting.is_none() && is_associative(f, inst) => site.waiting = Some(inst),
            _ => return Err(Refusal::WorkRemains(inst)),
        }
    }
    check_return(f, &site)?;
    if let Some(slot) = f.insts(f.entry()).find(is_lent) {
        return Err(Refusal::SlotInUse(slot));
    }
    match site.waiting {
        Some(waiting) if !can_accumulate(f, f[waiting].opcode, chosen) => {
            Err(Refusal::NoAccumulator(waiting))
        }
        _ => Ok(site),
    }
}

fn leaves_no_code(f: Function, line: Inst) -> bool {
    f[line].opcode.is_debug_record() || f.intrinsic(line) == Some(Intrinsic::LifetimeEnd)
}

/// Tells whether `inst` is associative. The commutative operators on integers are all associative too.
fn is_associative(f: Function, inst: Inst) -> bool {
    f[inst].opcode.is_commutative() && f.module.types.int_bits(f[inst].ty).is_some_and(|bits| bits <= 128)
}

/// Tells whether an accumulator for `operator` is possible. There is only one, and each return must be able to use it.
fn can_accumulate(f: Function, operator: Opcode, chosen: &[Site]) -> bool {
    let is_tied_to_return = |inst: Inst| {
        f[inst].as_call().is_some_and(|call| call.tail == Some(TailKind::MustTail))
            || f.intrinsic(inst) == Some(Intrinsic::Deoptimize)
    };
    match chosen.iter().find_map(|site| site.waiting) {
        Some(first) => f[first].opcode == operator,
        None => !f.all_lines().into_iter().any(is_tied_to_return),
    }
}

/// Follows the result through jumps and phis to the return.
fn check_return(f: Function, site: &Site) -> Result<(), Refusal> {
    let mut block = f.block_of(site.call);
    let mut holders = vec![site.result()];
    for _ in 0..MAX_HOPS {
        let Some(next) = f[f.terminator(block)].as_jump() else { break };
        let is_work = |&line: &Inst| {
            f[line].opcode != Opcode::Phi && !f[line].opcode.is_terminator() && !leaves_no_code(f, line)
        };
        if let Some(work) = f.lines(next).find(is_work) {
            return Err(Refusal::WorkRemains(work));
        }
        let takes_it =
            |&phi: &Inst| f[phi].incoming_from(block).is_some_and(|value| holders.contains(&value));
        holders.extend(f.phis(next).filter(takes_it).map(Value::Inst).collect::<Vec<_>>());
        block = next;
    }
    let exit = f.terminator(block);
    match (f[exit].opcode, f[exit].operands.first()) {
        (Opcode::Ret, Some(value)) if !holders.contains(value) => Err(Refusal::OtherResult(exit)),
        (Opcode::Ret, _) => Ok(()),
        _ => Err(Refusal::WorkRemains(exit)),
    }
}

impl Site {
    fn result(&self) -> Value {
        self.waiting.unwrap_or(self.call).into()
    }

    fn decision(&self, f: Function) -> Decision {
        let waiting = self
            .waiting
            .map_or(String::new(), |it| format!(" and {}, which an accumulator can do", name(f, it)));
        let text = format!(
            "Nothing in {} has to wait for `{}` but the return{waiting}.",
            f.label(),
            spelt(f, self.call)
        );
        Decision::new(Subject::Instruction(self.call), Verdict::Transformed, "tailcall.eliminated", text)
    }
}

impl Refusal {
    fn decision(self, f: Function, call: Inst) -> Decision {
        let (reason, blame, why) = match self {
            Self::Special(why) => ("tailcall.special", call, why.into()),
            Self::SlotInUse(slot) => (
                "tailcall.slot-in-use",
                slot,
                format!("it may use the caller's {}, so the two cannot share a frame", name(f, slot)),
            ),
            Self::WorkRemains(work) => {
                ("tailcall.work-remains", work, format!("`{}` is still to be done after it", spelt(f, work)))
            }
            Self::OtherResult(exit) => {
                ("tailcall.other-result", exit, "its result is not what is returned".into())
            }
            Self::NoAccumulator(waiting) => (
                "tailcall.no-accumulator",
                waiting,
                format!(
                    "{} needs an accumulator, but another call needs one with another operator, or must have its result returned as it is",
                    name(f, waiting)
                ),
            ),
        };
        let slot = f[blame].address().and_then(Value::as_inst).filter(|&slot| is_promotable(f, slot));
        let text = format!("`{}` stays a call: {why}.", spelt(f, call));
        Decision {
            blame: Some(blame),
            remedy: slot.map(|_| Remedy::RunFirst { pass: "mem2reg" }),
            ..Decision::new(Subject::Instruction(call), Verdict::LeftAlone, reason, text)
        }
    }
}
