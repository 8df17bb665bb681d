//! What there is to choose from: the pass table, and the presets.

use super::{Catalog, OptionEntry, PassEntry, Preset, parse_stages};
use crate::pass::{OptionValue, Pass, PassOption};
use crate::passes::PASSES;

/// Each with its id, title, summary and pipeline.
const PRESETS: &[[&str; 4]] = &[
    [
        "unswitch-O0",
        "Unswitch plain clang -O0 output",
        "Remove optnone, turn variables into values, hoist what is invariant, unswitch, and tidy the graph.",
        "strip-optnone,mem2reg,loop-mssa(licm),loop-mssa(simple-loop-unswitch<nontrivial>),simplifycfg,dce",
    ],
    [
        "prepare-and-unswitch",
        "Prepare and unswitch",
        "For IR that no pass has seen: turn variables into values, hoist what is invariant, then unswitch.",
        "mem2reg,loop-mssa(licm),loop-mssa(simple-loop-unswitch<nontrivial>)",
    ],
    [
        "unswitch",
        "Unswitch only",
        "For IR that is already in SSA form: unswitch, cloning a loop where that is cheap enough.",
        "loop-mssa(simple-loop-unswitch<nontrivial>)",
    ],
    [
        "partial-inline-O0",
        "Partially inline plain clang -O0 output",
        "Remove optnone and noinline, tidy up, inline the cheap parts of functions, and remove what is left unused.",
        "strip-optnone,mem2reg,simplifycfg,partial-inliner,globaldce,simplifycfg",
    ],
    [
        "outline-O0",
        "Outline plain clang -O0 output",
        "Remove optnone, turn variables into values, merge repeated code into shared functions, and tidy those.",
        "strip-optnone,mem2reg,iroutliner,simplifycfg",
    ],
];

/// Each preset's id and pipeline.
#[cfg(not(target_family = "wasm"))]
pub fn presets() -> impl Iterator<Item = (&'static str, &'static str)> {
    PRESETS.iter().map(|&[id, .., pipeline]| (id, pipeline))
}

pub fn catalog() -> Catalog {
    let option = |it: &&PassOption| OptionEntry {
        name: it.name,
        help: it.help,
        default: (&it.default).into(),
        is_ratio: matches!(it.default, OptionValue::Ratio(_)),
    };
    let pass = |pass: &Pass| PassEntry {
        name: pass.name,
        summary: pass.summary,
        topic: pass.topic.title(),
        options: pass.options.iter().map(option).collect(),
    };
    let preset = |[id, title, summary, pipeline]: [&'static str; 4]| Preset {
        id,
        title,
        summary,
        stages: parse_stages(pipeline).expect("a preset names known passes"),
    };
    Catalog {
        passes: PASSES.iter().copied().map(pass).collect(),
        presets: PRESETS.iter().copied().map(preset).collect(),
    }
}
