//! What a user does, for both front ends: run a pipeline, look at its steps, open a lesson.

mod anchor;
mod catalog;
mod data;
mod export;
mod lab;
mod lesson;
mod outline;
mod remedies;
mod request;
mod run;
mod search;
mod shot;
mod stages;

#[cfg(test)]
mod tests;

pub use catalog::catalog;
#[cfg(not(target_family = "wasm"))]
pub use catalog::presets;
pub use data::*;
pub use lab::*;
pub use request::*;
pub use run::Run;
pub use search::Hit;
pub use stages::{parse_stages, to_pipeline, to_stages};

use crate::link::Stage;
pub use crate::pipeline::opt_command;
use crate::text::Diagnostic;
use crate::verify;

/// Holds the last good run, so that its pictures stay while the text has an error.
#[derive(Default)]
pub struct Session {
    last_good: Option<Run>,
}

impl Session {
    pub fn run(&mut self, source: &str, stages: &[Stage]) -> Outcome {
        match record(source, stages) {
            Ok(run) => {
                let run = self.last_good.insert(run);
                let lesson = Lesson::read(source).inspect_err(|problem| run.warnings.push(problem.clone()));
                Outcome {
                    diagnostics: Vec::new(),
                    outline: Some(run.outline()),
                    warnings: run.warnings.clone(),
                    dumps: run.dumps.clone(),
                    lesson: lesson.ok().flatten(),
                }
            }
            Err(diagnostics) => {
                Outcome { diagnostics, outline: None, warnings: Vec::new(), dumps: None, lesson: None }
            }
        }
    }

    pub fn last_good(&mut self) -> Result<&mut Run, String> {
        self.last_good.as_mut().ok_or_else(|| "There is nothing to show yet: no run has succeeded.".into())
    }
}

fn record(source: &str, stages: &[Stage]) -> Result<Run, Vec<Problem>> {
    let placeless = |message| vec![Problem { message, place: None }];
    let pipeline = to_pipeline(stages).map_err(placeless)?;
    match verify::read(source, None) {
        Ok(parsed) => Run::record(source, parsed, pipeline).map_err(|excess| placeless(excess.into())),
        Err(diagnostics) => Err(diagnostics.into_iter().map(|it| problem(source, it)).collect()),
    }
}

fn problem(source: &str, Diagnostic { span, line, column, message, help }: Diagnostic) -> Problem {
    let units = |text: &str| text.encode_utf16().count() as u32;
    let from = units(&source[..span.start]);
    let place = Place { line: line as u32, column: column as u32, from, to: from + units(&source[span]) };
    let message = match help {
        Some(help) => format!("{message}; {help}"),
        None => message,
    };
    Problem { message, place: Some(place) }
}
