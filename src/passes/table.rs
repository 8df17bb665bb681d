//! The table of passes. Flags, help, the page's controls, links and the property tests all follow from it.

use super::{calls, loops, scalar, ssa};
use crate::pass::Pass;

/// The passes, in the order in which the help and the page list them.
pub static PASSES: &[&Pass] = &[
    &loops::unswitch::PASS,
    &calls::partial_inline::PASS,
    &calls::hot_cold_split::PASS,
    &calls::loop_extract::PASS,
    &scalar::lower_expect::PASS,
    &calls::outline::PASS,
    &ssa::mem2reg::PASS,
    &ssa::sroa::PASS,
    &scalar::instsimplify::PASS,
    &scalar::instcombine::PASS,
    &scalar::reassociate::PASS,
    &scalar::dce::PASS,
    &scalar::adce::PASS,
    &scalar::dse::PASS,
    &scalar::sccp::PASS,
    &scalar::early_cse::PASS,
    &scalar::gvn::PASS,
    &scalar::simplifycfg::PASS,
    &calls::inline::PASS,
    &calls::ipsccp::PASS,
    &calls::function_attrs::PASS,
    &calls::globaldce::PASS,
    &loops::licm::PASS,
    &loops::loop_rotate::PASS,
    &loops::loop_unroll::PASS,
    &loops::indvars::PASS,
    &loops::loop_deletion::PASS,
    &scalar::jump_threading::PASS,
    &calls::tail_calls::PASS,
    &loops::loop_simplify::PASS,
    &loops::lcssa::PASS,
    &ssa::break_crit_edges::PASS,
    &calls::strip_optnone::PASS,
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
