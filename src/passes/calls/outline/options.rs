//! The outliner's options, with LLVM 22's names and defaults.

use crate::analysis::SimilarityRules;
use crate::pass::{Options, PassOption};

pub const NO_COST: PassOption =
    PassOption::switch("ir-outlining-no-cost", false, "Outline every group, even where the module grows.");
pub const LINKONCE_ODR: PassOption =
    PassOption::switch("enable-linkonceodr-ir-outlining", false, "Outline from linkonce_odr functions too.");
const CALLS_BY_NAME: PassOption =
    PassOption::switch("ir-sim-calls-by-name", false, "Two calls match only if they call the same function.");
const NO_BRANCHES: PassOption =
    PassOption::switch("no-ir-sim-branch-matching", false, "No region holds a branch or a phi.");
const NO_INDIRECT_CALLS: PassOption =
    PassOption::switch("no-ir-sim-indirect-calls", false, "No region holds a call through a pointer.");
const NO_INTRINSICS: PassOption =
    PassOption::switch("no-ir-sim-intrinsics", false, "No region holds an intrinsic.");
const IN_STANDARD_PIPELINES: PassOption = PassOption::switch(
    "ir-outliner",
    false,
    "Adds the pass to LLVM's standard pipelines. Here it is accepted and changes nothing.",
);

pub const OPTIONS: &[&PassOption] = &[
    &NO_COST,
    &CALLS_BY_NAME,
    &NO_BRANCHES,
    &NO_INDIRECT_CALLS,
    &NO_INTRINSICS,
    &LINKONCE_ODR,
    &IN_STANDARD_PIPELINES,
];

pub fn rules(options: &Options) -> SimilarityRules {
    SimilarityRules {
        branches: !options.is_on(&NO_BRANCHES),
        indirect_calls: !options.is_on(&NO_INDIRECT_CALLS),
        intrinsics: !options.is_on(&NO_INTRINSICS),
        calls_by_name: options.is_on(&CALLS_BY_NAME),
    }
}
