//! `--steps` and `-verify-each`: the module after every step.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::files::{self, failed};
use crate::passes::Pipeline;
use crate::playground::{Run, StageOutline};
use crate::text::{Numbering, print_function};
use crate::trace::Trace;
use crate::verify::verify_function;

/// Rises only when a field goes or changes its meaning.
const FORMAT_VERSION: u32 = 1;

/// What `steps.json` holds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Index {
    version: u32,
    pipeline: String,
    step_count: usize,
    stages: Vec<StageOutline>,
}

pub fn write_folder(folder: &Path, run: &mut Run, pipeline: &Pipeline) -> Result<(), String> {
    fs::create_dir_all(folder).map_err(|error| failed("create", folder, error))?;
    let outline = run.outline_with_remedies();
    let step_count = outline.step_count;
    let index_file = folder.join("steps.json");
    // An earlier, longer run would otherwise leave its last steps here as if they were this one's.
    if index_file.exists() {
        for stale in (step_count + 1..).map(|step| step_file(folder, step)).take_while(|file| file.exists()) {
            fs::remove_file(&stale).map_err(|error| failed("remove", &stale, error))?;
        }
    }
    for step in 0..=step_count {
        files::write(Some(&step_file(folder, step)), run.module_text(step))?;
    }
    let index =
        Index { version: FORMAT_VERSION, pipeline: pipeline.to_string(), step_count, stages: outline.stages };
    let json = serde_json::to_string_pretty(&index).map_err(|error| error.to_string())?;
    files::write(Some(&index_file), &(json + "\n"))
}

fn step_file(folder: &Path, step: usize) -> PathBuf {
    folder.join(format!("{step:04}.ll"))
}

/// Verifies, after each step, the functions that it edited.
pub fn verify_each(trace: &mut Trace) -> Result<(), String> {
    for step in 1..=trace.steps.len() {
        let (before, after) = (trace.position_after(step - 1), trace.position_after(step));
        let kind = trace.steps[step - 1].kind;
        let module = trace.seek(step);
        for function in module.edited_between(before, after).into_iter().filter_map(|it| module.function(it))
        {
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
