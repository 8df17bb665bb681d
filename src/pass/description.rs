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
    pub in_opt: InOpt,
    /// A pipeline that has a main pass is about that pass. The others prepare for it, or tidy up.
    pub is_main: bool,
    /// A pass that has this only prepares when another follows it. The page then folds its steps into one stop, which
    /// says this.
    pub preparation: Option<&'static str>,
    /// Whether a profile may make the pass do more.
    pub heeds_profile: bool,
    pub work: Work,
}

/// The part of a course that a pass belongs to. The gallery's weeks have the same titles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Local,
    DataFlow,
    Ssa,
    Constants,
    Redundancy,
    Loops,
    ControlFlow,
    Pointers,
    Calls,
    Size,
    Registers,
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
    /// The pass is an analysis: it changes nothing, and each of its steps counts.
    Findings,
}

/// What does a pass's job in `opt`.
#[derive(Clone, Copy, Debug)]
pub enum InOpt {
    /// The pass of the same name does.
    Same,
    /// This module pass does, with these flags.
    Other { pass: &'static str, flags: &'static [&'static str] },
    /// Nothing does, since the pass is the textbook's alone.
    Nothing,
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
            in_opt: InOpt::Same,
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
            Self::Local => "Local optimization",
            Self::DataFlow => "Data-flow analysis",
            Self::Ssa => "SSA form",
            Self::Constants => "Constants and dead code",
            Self::Redundancy => "Redundancy",
            Self::Loops => "Loops",
            Self::ControlFlow => "Branches and unswitching",
            Self::Pointers => "Pointers and memory",
            Self::Calls => "Calls",
            Self::Size => "Cold code and code size",
            Self::Registers => "Registers",
        }
    }
}
