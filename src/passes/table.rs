//! The one description of every pass. Flags, help, the page's controls and links all derive from it.

use super::context::{Context, ModuleContext};
use super::driver::LoopVisit;
use super::opt_parameters::{self, OptParameter};
use super::{
    PassOption, adce, break_crit_edges, dce, early_cse, globaldce, gvn, hot_cold_split, inline, instsimplify,
    jump_threading, lcssa, licm, loop_extract, loop_rotate, loop_simplify, loop_unroll, lower_expect,
    mem2reg, outline, partial_inline, sccp, simplifycfg, strip_optnone, tail_calls, unswitch,
};

#[derive(Debug)]
pub struct Pass {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [&'static PassOption],
    pub(super) opt_parameters: &'static [OptParameter],
    pub(super) run: Run,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Run {
    /// Once, on the whole module. The pass itself leaves `optnone` functions alone.
    Module(fn(&mut ModuleContext)),
    /// Once, on the whole module, with no regard for `optnone`.
    RequiredModule(fn(&mut ModuleContext)),
    /// On each function that is not `optnone`.
    Function(fn(&mut Context)),
    /// On each function, `optnone` or not.
    Required(fn(&mut Context)),
    /// On each loop, inner loops first, once loop-simplify and lcssa have prepared them.
    Loop(fn(&mut Context, &mut LoopVisit)),
    /// The same, for a pass that cannot do without MemorySSA.
    LoopWithMemory(fn(&mut Context, &mut LoopVisit)),
}

pub static PASSES: &[Pass] = &[
    Pass {
        name: "simple-loop-unswitch",
        summary: "Test an invariant condition once, before the loop, rather than on every iteration.",
        options: unswitch::OPTIONS,
        opt_parameters: &[],
        run: Run::Loop(unswitch::run),
    },
    Pass {
        name: "partial-inliner",
        summary: "Inline a function's cheap guards or hot path, and keep the rest out of line.",
        options: partial_inline::OPTIONS,
        opt_parameters: &[],
        run: Run::Module(partial_inline::run),
    },
    Pass {
        name: "hotcoldsplit",
        summary: "Move code that seldom runs into a function of its own.",
        options: hot_cold_split::OPTIONS,
        opt_parameters: &[],
        run: Run::Module(hot_cold_split::run),
    },
    Pass {
        name: "loop-extract",
        summary: "Move each outermost loop into a function of its own.",
        options: loop_extract::OPTIONS,
        opt_parameters: &[],
        run: Run::Module(loop_extract::run),
    },
    Pass {
        name: "lower-expect",
        summary: "Turn the hints of __builtin_expect into branch weights.",
        options: lower_expect::OPTIONS,
        opt_parameters: &[],
        run: Run::Function(lower_expect::run),
    },
    Pass {
        name: "iroutliner",
        summary: "Replace code that occurs several times by calls to one function.",
        options: outline::OPTIONS,
        opt_parameters: &[],
        run: Run::Module(outline::run),
    },
    Pass {
        name: "mem2reg",
        summary: "Turn stack slots into SSA values, with phis where paths meet.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(mem2reg::run),
    },
    Pass {
        name: "instsimplify",
        summary: "Replace instructions whose result is a constant, or a value that is there already.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(instsimplify::run),
    },
    Pass {
        name: "dce",
        summary: "Remove the instructions that have no effect and no user.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(dce::run),
    },
    Pass {
        name: "adce",
        summary: "Keep only what an effect depends on, through values or through branches.",
        options: adce::OPTIONS,
        opt_parameters: &[],
        run: Run::Function(adce::run),
    },
    Pass {
        name: "sccp",
        summary: "Find the values that are constant and the edges that are never taken, together.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(sccp::run),
    },
    Pass {
        name: "early-cse",
        summary: "Reuse what a dominating block has already computed or loaded.",
        options: &[],
        opt_parameters: opt_parameters::EARLY_CSE,
        run: Run::Function(early_cse::run),
    },
    Pass {
        name: "gvn",
        summary: "Give equal values one number, loads included, and compute each only once.",
        options: &[],
        opt_parameters: opt_parameters::GVN,
        run: Run::Function(gvn::run),
    },
    Pass {
        name: "simplifycfg",
        summary: "Fold settled branches, drop dead and empty blocks, merge blocks, and make selects.",
        options: simplifycfg::OPTIONS,
        opt_parameters: opt_parameters::SIMPLIFYCFG,
        run: Run::Function(simplifycfg::run),
    },
    Pass {
        name: "inline",
        summary: "Replace a call by the callee's body where that is cheap enough, callees first.",
        options: inline::OPTIONS,
        opt_parameters: opt_parameters::INLINE,
        run: Run::Module(inline::run),
    },
    Pass {
        name: "globaldce",
        summary: "Remove the functions and variables that nothing can reach.",
        options: &[],
        opt_parameters: opt_parameters::GLOBALDCE,
        run: Run::RequiredModule(globaldce::run),
    },
    Pass {
        name: "licm",
        summary: "Do once, before or after a loop, what need not be done on every iteration.",
        options: licm::OPTIONS,
        opt_parameters: &[],
        run: Run::LoopWithMemory(licm::run),
    },
    Pass {
        name: "loop-rotate",
        summary: "Move a loop's test from the top to the bottom, with a copy in front as a guard.",
        options: loop_rotate::OPTIONS,
        opt_parameters: opt_parameters::LOOP_ROTATE,
        run: Run::Loop(loop_rotate::run),
    },
    Pass {
        name: "loop-unroll",
        summary: "Write a loop's body out once for each iteration, or a given number of times.",
        options: loop_unroll::OPTIONS,
        opt_parameters: opt_parameters::LOOP_UNROLL,
        run: Run::Function(loop_unroll::run),
    },
    Pass {
        name: "jump-threading",
        summary: "Lead past a test whose outcome is settled by the way that led to it.",
        options: jump_threading::OPTIONS,
        opt_parameters: &[],
        run: Run::Function(jump_threading::run),
    },
    Pass {
        name: "tailcallelim",
        summary: "Turn a function's last call to itself into a jump, so that the recursion becomes a loop.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(tail_calls::run),
    },
    Pass {
        name: "loop-simplify",
        summary: "Give each loop a preheader, one back edge and exits of its own.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(loop_simplify::run),
    },
    Pass {
        name: "lcssa",
        summary: "Let values leave a loop only through phis in its exit blocks.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(lcssa::run),
    },
    Pass {
        name: "break-crit-edges",
        summary: "Put a block on each edge that leads from a fork to a join.",
        options: &[],
        opt_parameters: &[],
        run: Run::Function(break_crit_edges::run),
    },
    Pass {
        name: "strip-optnone",
        summary: "Remove the optnone and noinline marks that clang -O0 puts on every function. Not in LLVM.",
        options: &[&strip_optnone::NOINLINE],
        opt_parameters: &[],
        run: Run::Required(strip_optnone::run),
    },
];

impl Pass {
    pub fn named(name: &str) -> Option<&'static Self> {
        PASSES.iter().find(|pass| pass.name == name)
    }

    pub fn option(&self, name: &str) -> Option<&'static PassOption> {
        self.options.iter().copied().find(|option| option.name == name)
    }

    pub fn is_module_pass(&self) -> bool {
        matches!(self.run, Run::Module(_) | Run::RequiredModule(_))
    }

    pub fn is_loop_pass(&self) -> bool {
        matches!(self.run, Run::Loop(_) | Run::LoopWithMemory(_))
    }
}

/// The options of every pass that are given as `-name=value`.
#[cfg(not(target_family = "wasm"))]
pub fn flags() -> impl Iterator<Item = &'static PassOption> {
    let options = PASSES.iter().flat_map(|pass| pass.options).copied();
    options.filter(|option| option.spelling == super::Spelling::Flag)
}
