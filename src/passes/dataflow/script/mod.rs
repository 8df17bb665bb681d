//! A data-flow analysis that a user has written as a script. It runs in the same solver as the built-in ones.

mod examination;
mod fact;
mod problem;
mod reference;
mod view;
mod wording;

pub use examination::Fault;
pub use problem::{Blame, Script, ScriptCall, ScriptReply};
pub use reference::{BUILT_IN_REFERENCES, Reference};

use examination::Examination;

use crate::ir::Module;
use crate::trace::Recorder;

/// What a script makes of a module.
pub struct ScriptRun<'a> {
    /// There is one for each function, up to the first in which something is wrong.
    examinations: Vec<Examination<'a>>,
    pub fault: Option<Fault>,
}

impl<'a> ScriptRun<'a> {
    pub fn of(module: &'a Module, script: &'a Script, reference: Option<&Reference>) -> Self {
        let mut run = Self { examinations: Vec::new(), fault: None };
        for f in module.functions() {
            match Examination::of(f, script) {
                Ok(examination) => {
                    let difference = || reference?.first_difference(&examination);
                    run.fault = examination.fault.clone().or_else(difference);
                    run.examinations.push(examination);
                }
                Err(fault) => run.fault = Some(fault),
            }
            if run.fault.is_some() {
                break;
            }
        }
        run
    }

    pub fn visits(&self) -> usize {
        self.examinations.iter().map(|it| it.visits).sum()
    }

    /// Writes the facts as the lines from which a [`Reference`] is read.
    pub fn reference_lines(&self) -> Vec<String> {
        self.examinations.iter().flat_map(reference::lines).collect()
    }

    pub fn narrate(&self, recorder: &mut Recorder) {
        for examination in &self.examinations {
            wording::narrate(examination, recorder);
        }
        if let Some((examination, fault)) = self.examinations.last().zip(self.fault.as_ref()) {
            wording::narrate_fault(examination, fault, recorder);
        }
    }
}
