//! Prices the calls inside the callee.

use super::facts::Known;
use super::price::{PLAIN, Price};
use super::threshold::allowance;
use super::walk::Walk;
use super::{InlineParams, InlineSite, Veto, call_site_cost, numeric_attribute};
use crate::analysis::{BlockFrequencies, BranchProbabilities, becomes_a_call, callee_name, may_write};
use crate::ir::*;

/// The threshold for a call through a pointer that inlining would make direct.
const REVEALED_CALL_THRESHOLD: i64 = 100;

impl Walk<'_> {
    pub(super) fn call(&mut self, inst: Inst) -> Result<Price, Veto> {
        let f = self.callee;
        let veto = |reason| Err(Veto { reason, blame: Some(inst) });
        if let Some(bonus) = numeric_attribute(f, inst, "call-threshold-bonus") {
            self.threshold.add(None, "an attribute of a call grants a bonus", bonus);
        }
        if let Some(cost) = numeric_attribute(f, inst, "call-inline-cost") {
            return Ok(Price::Given("an attribute sets the cost", cost));
        }
        if f.call_has(inst, Attr::NoDuplicate) && !self.is_last_call() {
            return veto("the callee makes a `noduplicate` call");
        }
        if let Some(intrinsic) = f.intrinsic(inst) {
            return Ok(self.intrinsic(inst, intrinsic));
        }

        let revealed = self.revealed_callee(inst);
        if revealed == Some(f.global) {
            return veto("the callee calls itself");
        }
        let arguments = f[inst].arguments().len() as i64 * self.params.instruction_cost;
        let (why, extra) = match f.called_function(inst).or(revealed) {
            None => ("a call through a pointer, with its arguments", arguments),
            Some(callee) if !becomes_a_call(f.module, callee) => ("", 0),
            Some(callee) if revealed.is_some() && !self.is_nested => (
                "becomes a direct call, which may be inlined in turn",
                arguments - self.nested_inlining_bonus(inst, callee),
            ),
            Some(_) => ("a call, with its arguments", arguments + self.params.call_penalty),
        };
        if may_write(f, inst) && !revealed.is_some_and(|callee| only_reads(f.module, callee)) {
            self.disable_load_elimination(inst);
        }
        self.by_target(inst);
        Ok(Price::Stays(why, extra))
    }

    /// Returns the function that a call through a pointer goes to, given this call site's constants.
    fn revealed_callee(&self, call: Inst) -> Option<Global> {
        let f = self.callee;
        let pointer = f[call].callee().filter(|&pointer| self.facts.is_derived(pointer))?;
        let Known::Address(callee, 0) = self.facts.constant(pointer)? else { return None };
        (f.module[callee].value_type == f[call].as_call()?.signature).then_some(callee)
    }

    /// Returns by how much a revealed call would stay under its threshold, if it were inlined too.
    fn nested_inlining_bonus(&self, call: Inst, callee: Global) -> i64 {
        let caller = self.callee;
        let frequencies = BlockFrequencies::new(caller, &BranchProbabilities::new(caller));
        let site = InlineSite {
            caller,
            call,
            block: caller.block_of(call),
            frequencies: &frequencies,
            is_only_use: false,
        };
        let params = InlineParams { threshold: REVEALED_CALL_THRESHOLD, ..self.params };
        let Some(callee) = caller.module.function(callee) else {
            // LLVM takes a function without a body for an empty one that has earned every bonus.
            let allowance = allowance(site, callee, &params, self.summary);
            let threshold =
                allowance.threshold.total + allowance.straight_line_bonus() + allowance.vector_bonus();
            return threshold + call_site_cost(caller, call, &params);
        };
        let mut walk = Walk::new(site, callee, params, self.summary);
        walk.is_nested = true;
        walk.estimate().map_or(0, |estimate| (estimate.threshold.total - estimate.cost.total).max(0))
    }

    fn intrinsic(&mut self, inst: Inst, intrinsic: Intrinsic) -> Price {
        let f = self.callee;
        if let Some(known) = self.facts.fold(inst) {
            return self.becomes(inst, known);
        }
        let name = callee_name(f, inst).trim_start_matches("llvm.");
        let is = |stem| name.starts_with(stem);
        match *f[inst].arguments() {
            // The caller's slot can still become registers.
            _ if is("memcpy.p") || is("memmove.p") || is("memset.p") => {
                self.disable_load_elimination(inst);
                PLAIN
            }
            _ if is("load.relative") => {
                Price::Stays("becomes four instructions", 3 * self.params.instruction_cost)
            }
            [pointer] if is("launder.invariant.group") || is("strip.invariant.group") => {
                self.derive_pointer(inst, pointer, None);
                Price::Free("needs no code")
            }
            [value] if is("is.constant") => {
                self.becomes(inst, Known::bool(self.facts.constant(value).is_some()))
            }
            [_, at_least, _, Value::Const(Constant::FALSE)] if is("objectsize") => {
                // This is what the intrinsic gives for an unknown object.
                let size = if at_least == Constant::TRUE.into() { 0 } else { u128::MAX };
                let width = f.module.scalar_width(f[inst].ty).unwrap_or(128);
                self.becomes(inst, Known::Datum(Datum::Bits(truncate(size, width))))
            }
            _ if is("objectsize") => PLAIN,
            _ => {
                if may_write(f, inst) && !is_only_a_marker(f, inst, intrinsic) {
                    self.disable_load_elimination(inst);
                }
                self.by_target(inst)
            }
        }
    }
}

fn only_reads(module: &Module, callee: Global) -> bool {
    let effects = module[callee]
        .as_function()
        .and_then(|it| module.attributes.get(it.attributes.function, Attr::Memory));
    matches!(effects, Some(AttrValue::Memory(effects)) if !effects.anywhere().contains(Access::WRITE))
}

/// Tells whether `call` claims to write memory only so that passes do not move it.
fn is_only_a_marker(f: Function, call: Inst, intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(
        intrinsic,
        Assume | SideEffect | InvariantStart | InvariantEnd | LifetimeStart | LifetimeEnd | NoAliasScopeDecl
    ) || ["llvm.ptr.annotation", "llvm.var.annotation"]
        .iter()
        .any(|name| callee_name(f, call).starts_with(name))
}
