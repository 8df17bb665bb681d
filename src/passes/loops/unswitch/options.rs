//! Unswitching's options, with LLVM 22's names and defaults.

use crate::pass::{MEMORY_SSA, PassOption};

pub const TRIVIAL: PassOption = PassOption::parameter(
    "trivial",
    true,
    "Move invariant branches that only leave the loop. This needs no copy.",
);
pub const NONTRIVIAL: PassOption = PassOption::parameter(
    "nontrivial",
    false,
    "Copy the loop, once for each outcome of an invariant branch.",
);
pub const THRESHOLD: PassOption =
    PassOption::number("unswitch-threshold", 50, "The cost of the copied code must stay below this.");
pub const FORCE_NONTRIVIAL: PassOption = PassOption::switch(
    "enable-nontrivial-unswitch",
    false,
    "Copy loops whatever the pipeline says, even on a target with divergent branches.",
);
pub const MULTIPLIER: PassOption = PassOption::switch(
    "enable-unswitch-cost-multiplier",
    true,
    "Raise the cost where copies would lead to further copies.",
);
pub const TOP_LEVEL_SIBLINGS_DIVISOR: PassOption = PassOption::number(
    "unswitch-siblings-toplevel-div",
    2,
    "In the multiplier, the number of top-level loops is divided by this.",
);
pub const PARENT_BLOCKS_DIVISOR: PassOption = PassOption::number(
    "unswitch-parent-blocks-div",
    8,
    "Leave a loop alone if its parent's blocks, divided by this, outnumber the threshold.",
);
pub const UNSCALED_CANDIDATES: PassOption = PassOption::number(
    "unswitch-num-initial-unscaled-candidates",
    8,
    "Each expected copy beyond this many doubles the multiplier.",
);
pub const FREEZE: PassOption = PassOption::switch(
    "freeze-loop-unswitch-cond",
    true,
    "Freeze a condition that may be poison before branching on it early. Turning this off can miscompile.",
);
pub const GUARDS: PassOption = PassOption::switch(
    "simple-loop-unswitch-guards",
    true,
    "Treat calls of llvm.experimental.guard as branches.",
);
pub const MEMORY_SSA_LIMIT: PassOption = PassOption::number(
    "simple-loop-unswitch-memoryssa-threshold",
    100,
    "Give up on a partially invariant load after meeting this many memory accesses.",
);
pub const CLOBBER_WALK_LIMIT: PassOption = PassOption::number(
    "memssa-check-limit",
    100,
    "Accepted as in opt. It bounds a search that unswitching does not make, so it changes nothing.",
);
pub const INJECT: PassOption = PassOption::switch(
    "simple-loop-unswitch-inject-invariant-conditions",
    true,
    "Compare the bounds of two range checks, and unswitch on that.",
);
pub const INJECTION_HOTNESS: PassOption = PassOption::number(
    "simple-loop-unswitch-inject-invariant-condition-hotness-threshold",
    16,
    "Inject a condition only for checks that fail at most once in this many times.",
);
pub const DROP_IMPLICIT_NULL_CHECKS: PassOption = PassOption::switch(
    "simple-loop-unswitch-drop-non-trivial-implicit-null-checks",
    false,
    "Always take !make.implicit off a branch that is moved.",
);
pub const ESTIMATE_PROFILE: PassOption = PassOption::switch(
    "simple-loop-unswitch-estimate-profile",
    true,
    "Give a new branch on part of a condition the branch weights of the whole, where they bound it.",
);

pub const OPTIONS: &[&PassOption] = &[
    &TRIVIAL,
    &NONTRIVIAL,
    &MEMORY_SSA,
    &THRESHOLD,
    &FORCE_NONTRIVIAL,
    &MULTIPLIER,
    &TOP_LEVEL_SIBLINGS_DIVISOR,
    &PARENT_BLOCKS_DIVISOR,
    &UNSCALED_CANDIDATES,
    &FREEZE,
    &GUARDS,
    &MEMORY_SSA_LIMIT,
    &CLOBBER_WALK_LIMIT,
    &INJECT,
    &INJECTION_HOTNESS,
    &DROP_IMPLICIT_NULL_CHECKS,
    &ESTIMATE_PROFILE,
];
