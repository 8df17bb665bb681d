//! Finds the calls that the inliner cannot handle. Whether a body may be inlined at all is for the cost model to say.

use std::iter::successors;

use crate::analysis::{callee_name, controls_convergence, has_bundle, is_convergent};
use crate::ir::*;

/// These must stand in the entry block, or in a loop's header.
const PINNED: [&str; 3] =
    ["llvm.localescape", "llvm.experimental.convergence.entry", "llvm.experimental.convergence.loop"];

/// Finds why `call` cannot be inlined, in words that can follow "because".
pub fn call_site_obstacle(caller: Function, call: Inst, callee: Function) -> Option<&'static str> {
    let site = &caller[call];
    let data = site.as_call()?;
    let mut insts = callee.blocks().flat_map(|block| callee.body.insts(block));
    let is_in_funclet = has_bundle(caller, call, "funclet");
    let is_funclet =
        |inst: Inst| callee[inst].opcode.is_exception_pad() && callee[inst].opcode != Opcode::LandingPad;
    let passes_on_stack =
        |index| [Attr::InAlloca, Attr::Preallocated].iter().any(|&it| caller.call_param_has(call, index, it));
    let ours = caller.header();
    let theirs = callee.header();
    Some(if site.opcode == Opcode::CallBr || data.tail == Some(TailKind::MustTail) {
        "the call is a callbr or a musttail call"
    } else if data.bundles.len() > usize::from(is_in_funclet) {
        "the call has an operand bundle that the inlined code could not carry"
    } else if ours.gc.zip(theirs.gc).is_some_and(|(ours, theirs)| ours != theirs) {
        "the two functions have different garbage collectors"
    } else if ours.personality.zip(theirs.personality).is_some_and(|(ours, theirs)| ours != theirs) {
        "the two functions have different personalities"
    } else if caller.has_attr(Attr::StrictFp) != callee.has_attr(Attr::StrictFp) {
        "only one of the two functions is strictfp"
    } else if (0..site.arguments().len()).any(passes_on_stack) {
        "the call builds an argument in place, with inalloca or preallocated"
    } else if (site.opcode == Opcode::Invoke || is_in_funclet) && insts.clone().any(is_funclet) {
        "the callee's funclets would have to be nested in the caller's"
    } else if is_followed_by_pinned_call(caller, call) {
        "an intrinsic after the call must stay in its block, which inlining would split"
    } else if callee.has_attr(Attr::Naked) {
        "the callee is naked: its assembly makes its own frame and returns by itself"
    } else if insts.clone().any(|inst| controls_convergence(callee, inst)) {
        "the callee has convergence tokens, which refer to the threads that enter it"
    } else if insts.clone().any(|inst| is_convergent(callee, inst)) && has_convergence_tokens(caller) {
        "the caller's convergent calls take tokens, and the callee's have none"
    } else if !caller.signature().variadic
        && insts.clone().any(|inst| callee.intrinsic(inst) == Some(Intrinsic::VaStart))
    {
        "the callee reads its variable arguments"
    } else if insts.any(|inst| callee.intrinsic(inst) == Some(Intrinsic::Deoptimize)) {
        "the callee deoptimizes"
    } else if callee.blocks().any(|block| callee.has_address_taken(block)) {
        "a blockaddress names one of the callee's blocks"
    } else {
        return None;
    })
}

fn has_convergence_tokens(f: Function) -> bool {
    f.all_lines().into_iter().any(|inst| controls_convergence(f, inst))
}

fn is_followed_by_pinned_call(f: Function, call: Inst) -> bool {
    // Few modules name any of them, and so a long block is seldom searched for each of its calls.
    PINNED.iter().any(|name| f.module.symbols.find(name).is_some())
        && successors(Some(call), |&line| f.next_line(line))
            .any(|line| PINNED.contains(&callee_name(f, line)))
}
