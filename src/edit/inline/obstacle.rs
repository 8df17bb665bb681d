//! The calls that the inliner cannot do. Whether a body may be inlined at all is for the cost model to say.

use crate::ir::*;

/// Continues "It cannot be inlined, because …".
pub fn call_site_obstacle(caller: Function, call: Inst, callee: Function) -> Option<&'static str> {
    let (site, module) = (&caller[call], caller.module);
    let data = site.as_call()?;
    let mut insts = callee.blocks().flat_map(|block| callee.body.insts(block));
    let has_tag = |tag: &str| data.bundles.iter().any(|&(own, _)| module.symbols[own] == *tag.as_bytes());
    let is_funclet =
        |inst: Inst| callee[inst].opcode.is_exception_pad() && callee[inst].opcode != Opcode::LandingPad;
    let passes_on_stack =
        |index| [Attr::InAlloca, Attr::Preallocated].iter().any(|&it| caller.call_param_has(call, index, it));
    let (ours, theirs) = (caller.header(), callee.header());
    Some(if site.opcode == Opcode::CallBr || data.tail == Some(TailKind::MustTail) {
        "it is a callbr or a musttail call"
    } else if data.bundles.len() > usize::from(has_tag("funclet")) {
        "it has an operand bundle that the inlined code could not carry"
    } else if ours.gc.zip(theirs.gc).is_some_and(|(ours, theirs)| ours != theirs) {
        "the two functions have different garbage collectors"
    } else if ours.personality.zip(theirs.personality).is_some_and(|(ours, theirs)| ours != theirs) {
        "the two functions have different personalities"
    } else if caller.has_attr(Attr::StrictFp) != callee.has_attr(Attr::StrictFp) {
        "only one of the two functions is strictfp"
    } else if (0..site.arguments().len()).any(passes_on_stack) {
        "it builds an argument in place, with inalloca or preallocated"
    } else if (site.opcode == Opcode::Invoke || has_tag("funclet")) && insts.clone().any(is_funclet) {
        "the callee's funclets would have to be nested in the caller's"
    } else if insts.any(|inst| callee.intrinsic(inst) == Some(Intrinsic::Deoptimize)) {
        "the callee deoptimizes"
    } else if callee.blocks().any(|block| callee.has_address_taken(block)) {
        "a blockaddress names one of the callee's blocks"
    } else {
        return None;
    })
}
