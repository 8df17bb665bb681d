//! The ready pipelines that the page and `--preset` offer.

pub struct PipelinePreset {
    /// Scripts name a preset by this, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub pipeline: &'static str,
}

pub const PRESETS: &[PipelinePreset] = &[
    PipelinePreset {
        id: "O2",
        title: "Our own -O2",
        summary: "Remove optnone, then run the passes of LLVM's -O2 that have steps here, in LLVM's order.",
        pipeline: "strip-optnone,default<O2>",
    },
    PipelinePreset {
        id: "unswitch-O0",
        title: "Unswitch plain clang -O0 output",
        summary: "Remove optnone, turn variables into values, hoist what is invariant, unswitch, and tidy the graph.",
        pipeline: "strip-optnone,mem2reg,loop-mssa(licm),loop-mssa(simple-loop-unswitch<nontrivial>),simplifycfg,dce",
    },
    PipelinePreset {
        id: "prepare-and-unswitch",
        title: "Prepare and unswitch",
        summary: "For IR that no pass has seen: turn variables into values, hoist what is invariant, then unswitch.",
        pipeline: "mem2reg,loop-mssa(licm),loop-mssa(simple-loop-unswitch<nontrivial>)",
    },
    PipelinePreset {
        id: "unswitch",
        title: "Unswitch only",
        summary: "For IR that is already in SSA form: unswitch, cloning a loop where that is cheap enough.",
        pipeline: "loop-mssa(simple-loop-unswitch<nontrivial>)",
    },
    PipelinePreset {
        id: "partial-inline-O0",
        title: "Partially inline plain clang -O0 output",
        summary: "Remove optnone and noinline, tidy up, inline the cheap parts of functions, and remove what is left unused.",
        pipeline: "strip-optnone,mem2reg,simplifycfg,partial-inliner,globaldce,simplifycfg",
    },
    PipelinePreset {
        id: "outline-O0",
        title: "Outline plain clang -O0 output",
        summary: "Remove optnone, turn variables into values, merge repeated code into shared functions, and tidy those.",
        pipeline: "strip-optnone,mem2reg,iroutliner,simplifycfg",
    },
];
