//! The reasons for which a pass does not look at a function at all.

use crate::ir::Function;
use crate::trace::{Decision, Remedy, Subject, Verdict};

pub const REMOVE_OPTNONE: Remedy = Remedy::RunAtStart { pass: "strip-optnone", label: "remove optnone" };
pub const REMOVE_NOINLINE: Remedy =
    Remedy::RunAtStart { pass: "strip-optnone<noinline>", label: "remove noinline" };

pub fn optnone(f: Function, pass: &str) -> Decision {
    let text = format!(
        "{} is marked optnone, so {pass} skips it, as it does in opt. Plain clang -O0 marks every function so.",
        f.label()
    );
    let decision = Decision::new(Subject::Function, Verdict::LeftAlone, "driver.optnone", text);
    Decision { remedy: Some(REMOVE_OPTNONE), ..decision }
}

pub fn no_loops(f: Function, reason: &'static str) -> Decision {
    Decision::new(Subject::Function, Verdict::LeftAlone, reason, format!("{} has no loop.", f.label()))
}
