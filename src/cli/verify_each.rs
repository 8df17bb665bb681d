//! `-verify-each` verifies the module after every step.

use crate::text::{Numbering, print_function};
use crate::trace::Trace;
use crate::verify::verify_function;

/// Verifies, after each step, the functions that it edited.
pub fn verify_each(trace: &mut Trace) -> Result<(), String> {
    for step in 1..=trace.steps.len() {
        let before = trace.position_after(step - 1);
        let after = trace.position_after(step);
        let kind = trace.steps[step - 1].kind;
        let module = trace.seek(step);
        for global in module.edited_between(before, after) {
            let Some(function) = module.function(global) else { continue };
            verify_function(function).map_err(|violation| {
                let text = print_function(function, Numbering::Stable);
                format!(
                    "step {step} ({kind}) made invalid IR, which is a bug in stepopt\n{violation}\n\n{text}"
                )
            })?;
        }
    }
    Ok(())
}
