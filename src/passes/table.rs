//! The table of passes. Flags, help, the page's controls, links and the property tests all follow from it.

use super::{backend, calls, dataflow, loops, pointers, scalar, ssa};
use crate::pass::Pass;

/// The passes, in the order of a course. The help and the page list them so.
pub static PASSES: &[&Pass] = &[
    &scalar::instsimplify::PASS,
    &scalar::instcombine::PASS,
    &scalar::reassociate::PASS,
    &dataflow::REACHING_DEFINITIONS,
    &dataflow::LIVE_VARIABLES,
    &dataflow::AVAILABLE_EXPRESSIONS,
    &dataflow::VERY_BUSY_EXPRESSIONS,
    &dataflow::CONSTANT_PROPAGATION,
    &dataflow::DOMINATORS,
    &ssa::mem2reg::PASS,
    &ssa::sroa::PASS,
    &calls::strip_optnone::PASS,
    &scalar::dce::PASS,
    &scalar::adce::PASS,
    &scalar::sccp::PASS,
    &scalar::early_cse::PASS,
    &scalar::gvn::PASS,
    &ssa::break_crit_edges::PASS,
    &scalar::lazy_code_motion::PASS,
    &loops::loop_simplify::PASS,
    &loops::lcssa::PASS,
    &loops::licm::PASS,
    &loops::loop_rotate::PASS,
    &loops::strength_reduce::PASS,
    &loops::indvars::PASS,
    &loops::loop_deletion::PASS,
    &loops::loop_unroll::PASS,
    &scalar::simplifycfg::PASS,
    &scalar::jump_threading::PASS,
    &loops::unswitch::PASS,
    &pointers::ANDERSEN,
    &pointers::STEENSGAARD,
    &scalar::dse::PASS,
    &calls::inline::PASS,
    &calls::tail_calls::PASS,
    &calls::ipsccp::PASS,
    &calls::function_attrs::PASS,
    &calls::globaldce::PASS,
    &calls::partial_inline::PASS,
    &scalar::lower_expect::PASS,
    &calls::hot_cold_split::PASS,
    &calls::loop_extract::PASS,
    &calls::outline::PASS,
    &backend::out_of_ssa::PASS,
    &backend::regalloc::PASS,
];

pub fn pass_named(name: &str) -> Option<&'static Pass> {
    PASSES.iter().copied().find(|pass| pass.name == name)
}

/// Lists the options of every pass that are given as `-name=value`.
#[cfg(not(target_family = "wasm"))]
pub fn flags() -> impl Iterator<Item = &'static crate::pass::PassOption> {
    let options = PASSES.iter().flat_map(|pass| pass.options).copied();
    options.filter(|option| option.spelling == crate::pass::Spelling::Flag)
}
