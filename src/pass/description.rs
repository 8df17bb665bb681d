//! The description of a pass. Code outside a pass reads this, and never matches on the pass's name.

use super::context::{Context, ModuleContext};
use super::loop_visit::LoopVisit;
use super::opt_parameters::OptParameter;
use super::options::PassOption;
use crate::ir::Global;

/// This sums up the steps that put loops into canonical form.
pub const LOOP_PREPARATION: &str = "Each loop is put into the form that loop passes expect.";

#[derive(Debug)]
pub struct Pass {
    /// The name in `-passes=`, which is LLVM's wherever LLVM has the pass.
    pub name: &'static str,
    pub summary: &'static str,
    pub topic: Topic,
    pub run: Run,
    pub options: &'static [&'static PassOption],
    /// The parameters that `opt` takes for the pass, and that are not among `options`.
    pub opt_parameters: &'static [OptParameter],
    /// What does the pass's job in `opt`, if `opt` has no pass of this name.
    pub in_opt: Option<OptEquivalent>,
    /// A pipeline that has a main pass is about that pass. The others prepare for it, or tidy up.
    pub is_main: bool,
    /// A pass that has this only prepares when another follows it. The page then folds its steps into one stop, which
    /// says this.
    pub preparation: Option<&'static str>,
    /// Whether a profile may make the pass do more.
    pub heeds_profile: bool,
    pub work: Work,
}

/// The part of a course that a pass belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Ssa,
    Scalar,
    Loops,
    Calls,
}

/// What a pass is run on, and the function that does its work.
#[derive(Clone, Copy, Debug)]
pub enum Run {
    /// The pass runs once, on the whole module, and itself leaves `optnone` functions alone.
    Module(fn(&mut ModuleContext)),
    /// The pass runs once, on the whole module, with no regard for `optnone`.
    RequiredModule(fn(&mut ModuleContext)),
    /// The pass runs on each strongly connected component of the call graph, callees first.
    Cgscc(fn(&mut ModuleContext, &[Global])),
    /// The pass runs on each function that is not `optnone`.
    Function(fn(&mut Context)),
    /// The pass runs on each function, `optnone` or not.
    RequiredFunction(fn(&mut Context)),
    /// The pass runs on each loop, inner loops first, once the loops are in canonical form.
    Loop(fn(&mut Context, &mut LoopVisit)),
    /// The pass runs on each loop as any loop pass does, but `opt` runs it only under `loop-mssa(…)`.
    LoopWithMemorySsa(fn(&mut Context, &mut LoopVisit)),
}

/// The unit of IR that a pass works on. Each level lies inside those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Module,
    Cgscc,
    Function,
    Loop,
}

/// What shows that a pass has done something.
#[derive(Clone, Copy, Debug)]
pub enum Work {
    /// Each decision to transform counts, and each step that edits the IR and is no mere preparation.
    Edits,
    /// Only the decisions with these reasons count.
    Decisions(&'static [&'static str]),
}

/// A module pass of `opt`, and the flags that make it do the job of one of ours.
#[derive(Clone, Copy, Debug)]
pub struct OptEquivalent {
    pub pass: &'static str,
    pub flags: &'static [&'static str],
}

impl Pass {
    /// Describes a pass that has no options and nothing else of note.
    pub const fn new(name: &'static str, summary: &'static str, topic: Topic, run: Run) -> Self {
        Self {
            name,
            summary,
            topic,
            run,
            options: &[],
            opt_parameters: &[],
            in_opt: None,
            is_main: false,
            preparation: None,
            heeds_profile: false,
            work: Work::Edits,
        }
    }

    pub fn option(&self, name: &str) -> Option<&'static PassOption> {
        self.options.iter().copied().find(|option| option.name == name)
    }

    pub fn level(&self) -> Level {
        match self.run {
            Run::Module(_) | Run::RequiredModule(_) => Level::Module,
            Run::Cgscc(_) => Level::Cgscc,
            Run::Function(_) | Run::RequiredFunction(_) => Level::Function,
            Run::Loop(_) | Run::LoopWithMemorySsa(_) => Level::Loop,
        }
    }
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Self::Ssa => "SSA form",
            Self::Scalar => "Values and branches",
            Self::Loops => "Loops",
            Self::Calls => "Calls and functions",
        }
    }
}
