//! Estimates what inlining one call would cost, and finds the threshold that the cost must stay under.
//!
//! The callee is walked as it would look inside this caller: constant arguments fold, branches on them
//! leave blocks out, and accesses to the caller's stack slots become registers. What remains is charged.

mod benefit;
mod calls;
mod facts;

mod price;
mod threshold;
mod veto;
mod walk;

use super::{BlockFrequencies, ProfileSummary, fixed_layout};
use crate::ir::*;
pub use benefit::Benefit;
use veto::inlining_obstacle;
pub use veto::{Veto, unsafe_to_inline};
use walk::Walk;

/// The thresholds that are `None` do not apply.
#[derive(Clone, Copy, Debug)]
pub struct InlineParams {
    pub threshold: i64,
    pub instruction_cost: i64,
    pub call_penalty: i64,
    pub hint_threshold: i64,
    pub hot_call_threshold: i64,
    pub cold_call_threshold: i64,

    pub cold_callee_threshold: Option<i64>,
    pub optsize_threshold: Option<i64>,
    pub minsize_threshold: Option<i64>,
}

#[derive(Clone, Copy)]
pub struct InlineSite<'a> {
    pub caller: Function<'a>,
    pub call: Inst,
    /// The block that stands for the call in `frequencies`. One that is newer than they are counts as cold.
    pub block: Block,
    pub frequencies: &'a BlockFrequencies,
    /// Whether nothing else in the module mentions the callee.
    pub is_only_use: bool,
}

pub enum InlineCost {
    /// The callee or the call says `alwaysinline`.
    Always,
    Never(Veto),
    Variable(Estimate),
}

pub struct Estimate {
    pub callee: Global,
    pub cost: Tally,
    pub threshold: Tally,
    /// Only a call that a profile shows to be hot has a benefit. It then decides, and the threshold does not.
    pub benefit: Option<Benefit>,
}

#[derive(Default)]
pub struct Tally {
    pub total: i64,
    pub charges: Vec<Charge>,
}

pub struct Charge {
    /// An instruction of the callee.
    pub inst: Option<Inst>,
    /// The reason is empty for an instruction that simply stays.
    pub why: &'static str,
    pub amount: i64,
}

impl Tally {
    /// Adds a charge. Like LLVM's, the total saturates at 32 bits.
    fn add(&mut self, inst: Option<Inst>, why: &'static str, amount: i64) {
        let total = self.total.saturating_add(amount).clamp(i32::MIN.into(), i32::MAX.into());
        if inst.is_some() || total != self.total {
            self.charges.push(Charge { inst, why, amount: total - self.total });
        }
        self.total = total;
    }

    fn set(&mut self, why: &'static str, total: i64) {
        self.add(None, why, total.saturating_sub(self.total));
    }
}

pub fn inline_cost(site: InlineSite, params: &InlineParams) -> InlineCost {
    let callee = match veto::by_attributes(site.caller, site.call) {
        Ok(callee) => callee,
        Err(veto) => return InlineCost::Never(veto),
    };
    if site.caller.call_has(site.call, Attr::AlwaysInline) {
        return inlining_obstacle(callee).map_or(InlineCost::Always, InlineCost::Never);
    }
    let walk = Walk::new(site, callee, *params, ProfileSummary::of(callee.module));
    walk.estimate().map_or_else(InlineCost::Never, InlineCost::Variable)
}

/// Returns what the call itself costs, with the passing of its arguments.
pub fn call_site_cost(f: Function, call: Inst, params: &InlineParams) -> i64 {
    /// A larger value is copied by a call.
    const MOST_WORDS: u64 = 8;
    let instructions = |(index, &argument): (usize, &Value)| {
        let by_value =
            f.call_attr_lists(call).find_map(|it| f.module.attributes.get(it.param(index), Attr::ByVal));
        let Some(AttrValue::Type(ty)) = by_value else { return 1 };
        let space = f.module.types.address_space(f.type_of(argument)).unwrap_or(0);
        let word = f.module.data_layout.pointer_bits(space).max(1);
        // Copying takes a load and a store for each word.
        2 * fixed_layout(f, ty).map_or(MOST_WORDS, |layout| layout.bits.div_ceil(word).min(MOST_WORDS)) as i64
    };
    let setup: i64 = f[call].arguments().iter().enumerate().map(instructions).sum();
    (setup + 1) * params.instruction_cost + params.call_penalty
}

/// Reads an attribute such as `"function-inline-cost"="10"` from a call or its callee.
fn numeric_attribute(f: Function, call: Inst, key: &str) -> Option<i64> {
    let text = f.call_attr_lists(call).find_map(|list| f.module.string_attribute(list.function, key))?;
    str::from_utf8(text).ok()?.parse::<i32>().ok().map(i64::from)
}
