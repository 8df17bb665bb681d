//! Our own `-O2`: the passes of LLVM's that have steps here, in LLVM's order.

pub const O2_NAME: &str = "default<O2>";

/// This is written as a pipeline prints itself, so that it can be recognized there.
pub const O2_PASSES: &str = concat!(
    // Each function is brought into SSA form and tidied.
    "function(lower-expect,simplifycfg,sroa,early-cse),",
    "ipsccp,",
    "function(instcombine,simplifycfg),",
    // Callees come first, so that each is as small as it gets when the inliner prices it.
    "cgscc(inline,function(",
    "sroa,early-cse,jump-threading,simplifycfg,instcombine,tailcallelim,simplifycfg,reassociate,",
    "loop-mssa(licm,loop-rotate,licm,simple-loop-unswitch),simplifycfg,instcombine,",
    "loop(indvars,loop-deletion),",
    "sroa,gvn,sccp,instcombine,jump-threading,adce,dse,loop-mssa(licm),",
    "simplifycfg<hoist-common-insts;sink-common-insts>,instcombine",
    "),function-attrs),",
    "globaldce,",
    "function(loop(loop-rotate,loop-deletion),instcombine,",
    "simplifycfg<hoist-common-insts;no-keep-loops;sink-common-insts>,instcombine,simplifycfg<no-keep-loops>)",
);
