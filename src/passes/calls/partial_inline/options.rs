//! The partial inliner's options, with LLVM 22's names and defaults.

use crate::pass::{PassOption, extraction, inlining};

pub const MAX_BLOCKS: PassOption = PassOption::number(
    "max-num-inline-blocks",
    5,
    "At most this many blocks are inlined, the return block included.",
);
pub const EXTRA_PENALTY: PassOption = PassOption::number(
    "partial-inlining-extra-penalty",
    0,
    "Added to the overhead of calling the extracted function.",
);
pub const SKIP_COSTS: PassOption = PassOption::switch(
    "skip-partial-inlining-cost-analysis",
    false,
    "Inline wherever it is possible, whatever it costs.",
);
pub const FREQUENCY_FLOOR: PassOption = PassOption::number(
    "outline-region-freq-percent",
    75,
    "Without a profile, a body that seems to run in 45% of calls or more is taken to run in at least this share.",
);
pub const MAX_CALLS: PassOption = PassOption::number(
    "max-partial-inlining",
    -1,
    "Stop after inlining this many calls in the module; -1 is no limit.",
);
pub const COLD_RATIO: PassOption =
    PassOption::ratio("cold-branch-ratio", 0.1, "An edge is cold if it is taken at most this often.");
pub const MIN_REGION_RATIO: PassOption = PassOption::ratio(
    "min-region-size-ratio",
    0.1,
    "A cold region must hold at least this share of its function's cost.",
);
pub const MIN_BLOCK_COUNT: PassOption = PassOption::number(
    "min-block-execution",
    100,
    "Trust a branch's weights only if its block ran at least this often.",
);
pub const FORCE_LIVE_EXITS: PassOption = PassOption::switch(
    "pi-force-live-exit-outline",
    false,
    "Extract a cold region even if its values are used after it.",
);
pub const MARK_COLDCC: PassOption =
    PassOption::switch("pi-mark-coldcc", false, "Call extracted cold regions with the coldcc convention.");
pub const DISABLE_COLD_REGIONS: PassOption = PassOption::switch(
    "disable-mr-partial-inlining",
    false,
    "Look only for early returns, not for cold regions.",
);
pub const DISABLE: PassOption = PassOption::switch("disable-partial-inlining", false, "Do nothing.");
const IN_STANDARD_PIPELINES: PassOption = PassOption::switch(
    "enable-partial-inlining",
    false,
    "Adds the pass to LLVM's standard pipelines. Here it is accepted and changes nothing.",
);

pub const OPTIONS: &[&PassOption] = &[
    &inlining::THRESHOLD,
    &MAX_BLOCKS,
    &EXTRA_PENALTY,
    &SKIP_COSTS,
    &FREQUENCY_FLOOR,
    &COLD_RATIO,
    &MIN_REGION_RATIO,
    &MIN_BLOCK_COUNT,
    &FORCE_LIVE_EXITS,
    &MARK_COLDCC,
    &MAX_CALLS,
    &inlining::INSTRUCTION_COST,
    &inlining::CALL_PENALTY,
    &inlining::HINT_THRESHOLD,
    &inlining::COLD_CALLEE_THRESHOLD,
    &inlining::HOT_CALL_THRESHOLD,
    &inlining::COLD_CALL_THRESHOLD,
    &extraction::AGGREGATE_ARGUMENTS,
    &DISABLE_COLD_REGIONS,
    &DISABLE,
    &IN_STANDARD_PIPELINES,
];
