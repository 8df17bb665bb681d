//! Tail recursion elimination: a function that calls itself as its last act jumps back to its start instead. If
//! one associative operation still needs the result, an accumulator does that operation before the jump.
//!
//! ```text
//! int fact(int n) {                   int fact(int n) {
//!   if (n < 2) return 1;         →      for (acc = 1; n >= 2; n--) acc *= n;
//!   return n * fact(n - 1);             return acc * 1;
//! }                                   }
//! ```

mod marks;
mod sites;

use crate::analysis::OrderedMap;
use crate::edit::{forget_value, located_at, narrow_terminator, ret, split_block};
use crate::ir::*;
use crate::pass::words::{agree, name, names};
use crate::pass::{Context, Pass, Run, Topic};
use crate::passes::scalar::simplifycfg::remove_unreachable;
use crate::trace::Explanation;
use sites::Site;

pub static PASS: Pass = Pass::new(
    "tailcallelim",
    "Turn a function's last call to itself into a jump, so that the recursion becomes a loop.",
    Topic::Calls,
    Run::Function(run),
);

/// The loop that takes the place of the calls.
struct Recursion {
    header: Block,
    /// The phi for each argument that some call changes.
    arguments: OrderedMap<Arg, Inst>,
    accumulator: Option<Inst>,
}

fn run(cx: &mut Context) {
    eliminate_recursion(cx);
    marks::run(cx);
}

fn eliminate_recursion(cx: &mut Context) {
    let sites = sites::find(cx);
    if sites.is_empty() {
        return;
    }
    for site in &sites {
        return_at_once(cx, site);
    }
    let mut recursion = add_header(cx, &sites);
    if let Some(waiting) = sites.iter().find_map(|site| site.waiting) {
        recursion.accumulator = Some(add_accumulator(cx, recursion.header, cx[waiting].opcode));
    }
    for site in sites.iter() {
        jump_back(cx, &recursion, site);
    }
}

/// Gives the call's block a `ret` of its own, since front ends send all returns through one block.
fn return_at_once(cx: &mut Context, site: &Site) {
    let block = cx.block_of(site.call);
    let Some(next) = cx[cx.terminator(block)].as_jump() else { return };
    let result = Some(site.waiting.unwrap_or(site.call).into()).filter(|_| cx[site.call].ty != Type::VOID);
    narrow_terminator(&mut cx.edit, block, ret(result));
    if cx.predecessors(next).next().is_none() {
        // A phi may not be left without entries.
        for phi in cx.phis(next).collect::<Vec<_>>() {
            cx.edit.remove(phi);
        }
    }
    cx.step("tailcall.return", |f| {
        let text = format!(
            "From {} on, nothing happens but the return. So {} returns by itself.",
            name(f, next),
            name(f, block)
        );
        Explanation::new("Duplicate the return", text).focus([site.call, f.terminator(block)])
    });
    remove_unreachable(cx);
}

fn add_header(cx: &mut Context, sites: &[Site]) -> Recursion {
    let entry = cx.entry();
    let first = cx.lines(entry).next().expect("a block has a terminator");
    let header = split_block(&mut cx.edit, first, NewName::Text("tailrecurse"));
    // All iterations share one set of stack slots.
    for slot in cx.insts(header).filter(|&inst| cx[inst].opcode == Opcode::Alloca).collect::<Vec<_>>() {
        cx.edit.move_inst(slot, cx.edit.before_terminator(entry));
    }
    let mut arguments = OrderedMap::default();
    for arg in cx.args() {
        if sites.iter().any(|site| cx[site.call].arguments()[arg.position()] != arg.into()) {
            let phi = Instruction::phi(cx.arg_type(arg), []);
            let phi = cx.edit.insert(cx.after_phis(header), NewName::After(arg.into(), ".tr"), phi);
            cx.edit.replace_all_uses(arg.into(), phi.into());
            cx.edit.add_incoming(phi, arg.into(), entry);
            arguments.insert(arg, phi);
        }
    }
    cx.step("tailcall.header", |f| {
        let mut text = format!(
            "Nothing may jump to the entry, so the function's work now starts in {}.",
            name(f, header)
        );
        if !arguments.is_empty() {
            text += &format!(
                " There {} may change from one iteration to the next, so {}.",
                names(f, arguments.keys().copied()),
                agree(arguments.len(), "it gets a phi", "each gets a phi")
            );
        }
        Explanation::new("Add a loop header", text).focus([header]).focus(arguments.values().copied())
    });
    Recursion { header, arguments, accumulator: None }
}

/// Makes the function return `accumulator op result`, which changes nothing while the accumulator is the identity.
fn add_accumulator(cx: &mut Context, header: Block, operator: Opcode) -> Inst {
    let ty = cx.function().signature().result;
    let bits = cx.function().module.types.int_bits(ty).expect("only integers are accumulated");
    let identity = match operator {
        Opcode::Mul => 1,
        Opcode::And => truncate(u128::MAX, bits),
        _ => 0,
    };
    let identity: Value = cx.edit.module.constants.intern(ty, ConstantKind::Int(identity)).into();
    let phi = Instruction::phi(ty, [(identity, cx.entry())]);
    let accumulator = cx.edit.insert(cx.after_phis(header), NewName::Text("accumulator.tr"), phi);
    let mut totals = Vec::new();
    for exit in cx.all_lines().into_iter().filter(|&inst| cx[inst].opcode == Opcode::Ret).collect::<Vec<_>>()
    {
        let total =
            located_at(Instruction::new(operator, ty, [accumulator.into(), cx[exit].operands[0]]), &cx[exit]);
        let total = cx.edit.insert(At::Before(exit), NewName::Text("accumulator.ret.tr"), total);
        cx.edit.set_operand(exit, 0, total);
        totals.push(total);
    }
    cx.step("tailcall.accumulator", |f| {
        let text = format!(
            "The `{}` that waits for the call may be done in any order. {} will accumulate its operands, and each return combines it with its result. It starts at {}, the operation's identity.",
            operator.keyword(),
            name(f, accumulator),
            name(f, identity)
        );
        Explanation::new("Add an accumulator", text).focus([accumulator]).focus(totals)
    });
    accumulator
}

fn jump_back(cx: &mut Context, recursion: &Recursion, &Site { call, waiting }: &Site) {
    let block = cx.block_of(call);
    let exit = cx.terminator(block);
    let returned = cx[exit].operands.first().and_then(|value| value.as_inst());
    let jump = located_at(Instruction::jump(recursion.header), &cx[call]);
    cx.edit.update(exit, |exit| *exit = jump);
    for (arg, &phi) in &recursion.arguments {
        cx.edit.add_incoming(phi, cx[call].arguments()[arg.position()], block);
    }
    if let Some(accumulator) = recursion.accumulator {
        cx.edit.remove(returned.expect("each return takes the accumulator in"));
        if let Some(waiting) = waiting {
            forget_value(&mut cx.edit, waiting);
            cx.edit.replace_operand(waiting, call, accumulator);
            // In the new order, an overflow may come where there was none.
            cx.edit.update(waiting, |it| it.flags = Flags::empty());
        }
        cx.edit.add_incoming(accumulator, waiting.unwrap_or(accumulator).into(), block);
    }
    cx.edit.remove(call);
    cx.step("tailcall.jump", |f| {
        let phis = if recursion.arguments.is_empty() { "" } else { ", whose phis take the call's arguments" };
        let mut text = format!(
            "{} jumps back to {}{phis}.",
            name(f, block),
            name(f, recursion.header)
        );
        if let Some((waiting, accumulator)) = waiting.zip(recursion.accumulator) {
            text += &format!(
                " {} no longer waits for the call: its `{}` takes {} instead, and gives the accumulator its next value.",
                name(f, waiting),
                f[waiting].opcode.keyword(),
                name(f, accumulator)
            );
        }
        Explanation::new("Turn the call into a jump", text + " The stack does not grow.")
            .focus([call, exit])
            .focus(waiting)
    });
}
