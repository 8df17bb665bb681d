//! Turns the programmer's hints (`__builtin_expect`, `[[likely]]`) into branch weights, which other passes read.
//!
//! ```text
//! %e = call @llvm.expect(%x, 0)        %c = icmp ne %x, 0
//! %c = icmp ne %e, 0              →    br %c, %rare, %usual, !prof !{1, 2000}
//! br %c, %rare, %usual
//! ```

use crate::analysis::{OrderedSet, only};
use crate::edit::set_expected_weights;
use crate::ir::*;
use crate::pass::words::name;
use crate::pass::{Context, Pass, PassOption, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[&LIKELY, &UNLIKELY],
    ..Pass::new(
        "lower-expect",
        "Turn the hints of __builtin_expect into branch weights.",
        Topic::Size,
        Run::Function(run),
    )
};

const LIKELY: PassOption =
    PassOption::number("likely-branch-weight", 2000, "The weight of the expected edge.");
const UNLIKELY: PassOption =
    PassOption::number("unlikely-branch-weight", 1, "The weight of each other edge.");

/// A call of `llvm.expect`, which returns `value` and says that it is usually `expected`.
#[derive(Clone, Copy)]
struct Hint {
    call: Inst,
    value: Value,
    expected: u128,
    probability: Option<f64>,
}

/// Lowers each hint. Like LLVM, this goes through the blocks in order and removes each call at once. So a hint reaches
/// no branch in a later block.
fn run(cx: &mut Context) {
    let is_hint =
        |f: Function, inst| f.intrinsic(inst) == Some(Intrinsic::Expect) && f[inst].opcode == Opcode::Call;
    if !cx.all_lines().into_iter().any(|inst| is_hint(cx.function(), inst)) {
        return cx.decide(|f| {
            let text = format!("{} has no call of llvm.expect.", f.label());
            Decision::new(Subject::Function, Verdict::LeftAlone, "lower-expect.no-hints", text)
        });
    }
    let mut used_hints = OrderedSet::default();
    for block in cx.blocks().collect::<Vec<_>>() {
        for inst in cx.insts(block).collect::<Vec<_>>().into_iter().rev() {
            if is_hint(cx.function(), inst) {
                let has_weighed = weigh_edges_into_phi(cx, inst) || used_hints.contains(&inst);
                remove(cx, inst, has_weighed);
            } else if let Some(hint) = weigh_branch(cx, inst) {
                used_hints.insert(hint);
            }
        }
    }
}

impl Hint {
    fn of(f: Function, value: Value) -> Option<Self> {
        let call = value.as_inst().filter(|&it| f.intrinsic(it) == Some(Intrinsic::Expect))?;
        let arguments = f[call].arguments();
        let probability =
            arguments.get(2).and_then(|&it| f.datum(it)?.bits()).map(|bits| f64::from_bits(bits as u64));
        Some(Self { call, value: arguments[0], expected: f.int(arguments[1])?, probability })
    }

    /// Returns the weights for a branch with `count` edges, of which number `favourite` is expected.
    fn weights(self, cx: &Context, count: usize, favourite: usize) -> Vec<u64> {
        let scaled = |probability: f64| (probability * f64::from(i32::MAX - 1) + 1.0).ceil() as u32;
        let (likely, unlikely) = match self.probability {
            Some(probability) => {
                (scaled(probability), scaled((1.0 - probability) / (count - 1).max(1) as f64))
            }
            None => (cx.number(&LIKELY) as u32, cx.number(&UNLIKELY) as u32),
        };
        (0..count).map(|edge| if edge == favourite { likely } else { unlikely }.into()).collect()
    }

    fn sentence(self, f: Function) -> String {
        let expected = name(f, f[self.call].arguments()[1]);
        match self.probability {
            Some(probability) => {
                format!(
                    "{} is {expected} with a probability of {probability}, says the hint",
                    name(f, self.value)
                )
            }
            None => format!("{} is usually {expected}, says the hint", name(f, self.value)),
        }
    }
}

/// Puts weights on a branch, select or switch whose condition is a hint, and returns the hint's call.
fn weigh_branch(cx: &mut Context, branch: Inst) -> Option<Inst> {
    let f = cx.function();
    let condition = *f[branch].operands.first()?;
    let (hint, count, favourite) = match f[branch].opcode {
        Opcode::Switch => {
            let hint = Hint::of(f, condition)?;
            let case = f[branch].cases().position(|(value, _)| f.int(value) == Some(hint.expected));
            (hint, f[branch].blocks().count(), case.map_or(0, |case| case + 1))
        }
        Opcode::Br | Opcode::Select => {
            let (hint, holds) = expected_outcome(f, condition)?;
            (hint, 2, usize::from(!holds))
        }
        _ => return None,
    };
    let weights = hint.weights(cx, count, favourite);
    set_expected_weights(&mut cx.edit, branch, &weights);
    cx.step("lower-expect.weigh", |f| {
        let edge = match f[branch].blocks().nth(favourite) {
            Some(target) => format!("the edge to {}", name(f, target)),
            None => format!("the choice of {}", name(f, f[branch].operands[1 + favourite])),
        };
        let text =
            format!("{}. So {edge} gets a weight of {}.", hint.sentence(f), shares(&weights, favourite));
        Explanation::new("Turn the hint into weights", text).focus([branch, hint.call]).showing_heat()
    });
    Some(hint.call)
}

fn shares(weights: &[u64], edge: usize) -> String {
    format!("{} in {}", weights[edge], weights.iter().sum::<u64>())
}

/// Finds the hint that `condition` is, or compares with a constant. Returns it with the condition's expected value.
fn expected_outcome(f: Function, condition: Value) -> Option<(Hint, bool)> {
    let compare = f.definition(condition)?;
    let Payload::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)) = compare.payload else {
        return Hint::of(f, condition).map(|hint| (hint, hint.expected != 0));
    };
    let width = f.module.types.int_bits(f.type_of(compare.operands[0])).filter(|&width| width <= 64)?;
    let hint = Hint::of(f, compare.operands[0])?;
    Some((hint, predicate.holds(hint.expected, f.int(compare.operands[1])?, width)))
}

/// A hint on `a && b` is a hint on a phi. Marks as unlikely each edge that gives this phi an unexpected constant, and
/// returns whether there was one.
fn weigh_edges_into_phi(cx: &mut Context, call: Inst) -> bool {
    let f = cx.function();
    let Some(hint) = Hint::of(f, call.into()) else { return false };
    let Some((phi, conversions)) = phi_behind(f, hint.value) else { return false };
    let is_believed = hint.probability.is_none_or(|probability| probability > 0.5);
    let unlikely_edge = |(value, from): (Value, Block)| {
        let convert = |so_far: Datum, &inst: &Inst| fold(f, inst, |it| f.datum(it).or(Some(so_far.clone())));
        let arriving = conversions.iter().rev().try_fold(Datum::Bits(f.int(value)?), convert)?;
        let ends_in_branch = |&block: &Block| f[f.terminator(block)].as_branch().is_some();
        let source =
            Some(from).filter(ends_in_branch).or(only(f.predecessors(from)).filter(ends_in_branch))?;
        let (_, targets) = f[f.terminator(source)].as_branch()?;
        let edge = targets.iter().rposition(|&to| to == from || source == from && to == f.block_of(phi))?;
        let is_unlikely = (arriving.bits() == Some(hint.expected)) != is_believed;
        is_unlikely.then_some((f.terminator(source), edge, value))
    };
    let edges: Vec<(Inst, usize, Value)> = f[phi].incoming().filter_map(unlikely_edge).collect();
    for &(branch, edge, value) in &edges {
        let weights = hint.weights(cx, 2, if is_believed { 1 - edge } else { edge });
        set_expected_weights(&mut cx.edit, branch, &weights);
        cx.step("lower-expect.weigh-earlier", |f| {
            let text = format!(
                "{}. The branch in {} can make {} {}, which the hint does not favour, so that edge gets a weight of {}.",
                hint.sentence(f),
                name(f, f.block_of(branch)),
                name(f, phi),
                name(f, value),
                shares(&weights, edge)
            );
            Explanation::new("Put weights on an earlier branch", text).focus([branch, phi, call]).showing_heat()
        });
    }
    !edges.is_empty()
}

/// Finds the phi that `value` is computed from, and the extensions and negations between the two.
fn phi_behind(f: Function, value: Value) -> Option<(Inst, Vec<Inst>)> {
    let mut conversions = Vec::new();
    let mut inst = value.as_inst()?;
    while f[inst].opcode != Opcode::Phi {
        let converts = matches!(f[inst].opcode, Opcode::ZExt | Opcode::SExt)
            || f[inst].opcode == Opcode::Xor && f[inst].operands[1].is_const();
        // In unreachable code, they may form a cycle.
        if !converts || conversions.len() > f.inst_capacity() {
            return None;
        }
        conversions.push(inst);
        inst = f[inst].operands[0].as_inst()?;
    }
    Some((inst, conversions))
}

fn remove(cx: &mut Context, call: Inst, has_weighed: bool) {
    if !has_weighed {
        cx.decide(|f| {
            let why = match Hint::of(f, call.into()) {
                Some(_) => {
                    "no branch, select or switch in its block tests it, alone or by an `icmp eq` or `ne` with a constant on the right"
                }
                None => "what it expects is no constant",
            };
            let text = format!("The hint {} gives no weights, because {why}.", name(f, call));
            Decision::new(Subject::Instruction(call), Verdict::LeftAlone, "lower-expect.unheeded", text)
        });
    }
    let value = cx[call].arguments()[0];
    cx.edit.replace(call, value);
    cx.step("lower-expect.remove", |f| {
        let text =
            format!("{} only passed {} on, so its users take that directly.", name(f, call), name(f, value));
        Explanation::new("Remove the hint", text).focus([call.into(), value])
    });
}
