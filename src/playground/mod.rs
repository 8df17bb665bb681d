//! What a user does, for both front ends: run a pipeline, look at its steps, open a lesson.

mod anchor;
mod block_anchor;
mod budget;
mod catalog;
mod data;
mod export;
mod header;
mod lab;
mod lesson;
mod outline;
mod remedies;
mod request;
mod run;
mod scene_spec;
mod search;
mod stages;
mod summary;
mod task;

#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use catalog::catalog;
pub use data::*;
pub use lab::*;
pub use lesson::{LessonFile, header_of};
pub use remedies::Trials;
pub use request::*;
pub use run::Run;
pub use search::Hit;
pub use stages::{parse_stages, to_pipeline, to_stages};
pub use task::*;

use crate::link::Stage;
use crate::passes::script::Script;
pub use crate::pipeline::opt_command;
use crate::scene::Notation;
use crate::text::log::{Condenser, is_raw_log};
use crate::text::{Diagnostic, MAX_SOURCE_BYTES};
use crate::trace::Clock;
use crate::verify;

const NO_RUN: &str = "There is nothing to show yet: no run has succeeded.";

/// Holds the last good run, so that its pictures stay while the text has an error.
#[derive(Default)]
pub struct Session {
    last_good: Option<Run>,
    /// These remember what has been tried and measured in that run.
    trials: Trials,
    measurements: Measurements,
    clock: Option<Clock>,
    /// The log that is being condensed.
    condenser: Option<Condenser>,
}

impl Session {
    /// A session that times the stages of its runs.
    pub fn with_clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// For a log, `inside` is the number of the pass in whose place ours is run.
    pub fn run(
        &mut self,
        source: &str,
        stages: &[Stage],
        notation: Notation,
        inside: Option<usize>,
    ) -> Outcome {
        match read_and_record(source, stages, self.clock, inside) {
            Ok(mut run) => {
                let lesson = Lesson::read(source);
                match &lesson {
                    Ok(Some(lesson)) => run.warnings.extend_from_slice(&lesson.warnings),
                    Ok(None) => {}
                    Err(problem) => run.warnings.push(problem.clone()),
                }
                Outcome { lesson: lesson.ok().flatten(), ..self.keep(run, notation) }
            }
            Err(diagnostics) => Outcome { diagnostics, ..Outcome::default() },
        }
    }

    /// Runs a student's analysis or rules on the program of the task in `source`.
    pub fn run_answer(&mut self, source: &str, answer: &str, script: &Script, notation: Notation) -> Outcome {
        match Task::read(source) {
            Ok(task) => self.keep(task.record(answer, script), notation),
            Err(diagnostics) => Outcome { diagnostics, ..Outcome::default() },
        }
    }

    fn keep(&mut self, run: Run, notation: Notation) -> Outcome {
        self.trials = Trials::default();
        self.measurements = Measurements::default();
        let run = self.last_good.insert(run);
        run.set_notation(notation);
        Outcome {
            outline: Some(run.outline()),
            warnings: run.warnings.clone(),
            stage_milliseconds: run.stage_milliseconds.clone(),
            ..Outcome::default()
        }
    }

    /// Starts to condense a log of LLVM's. Returns false if the text is none.
    pub fn begin_log(&mut self, log: String) -> Result<bool, String> {
        if !is_raw_log(&log) {
            return Ok(false);
        }
        if log.len() > MAX_SOURCE_BYTES {
            return Err(format!(
                "The log is larger than the limit of {} MiB. Use -print-changed, or keep to one function with -filter-print-funcs=NAME.",
                MAX_SOURCE_BYTES >> 20
            ));
        }
        self.condenser = Some(Condenser::new(log));
        Ok(true)
    }

    /// Condenses a further part of the log.
    pub fn continue_log(&mut self) -> LogProgress {
        const BYTES_AT_A_TIME: usize = 1 << 20;
        let share = self.condenser.as_mut().map_or(1.0, |condenser| condenser.advance(BYTES_AT_A_TIME));
        LogProgress { share, condensed: self.condenser.take_if(|_| share >= 1.0).and_then(verify::condensed) }
    }

    pub fn last_good(&mut self) -> Result<&mut Run, String> {
        Ok(self.last_good.as_mut().ok_or(NO_RUN)?)
    }

    pub fn remedy(&mut self, decision: usize) -> Result<Option<RemedyEntry>, String> {
        let run = self.last_good.as_ref().ok_or(NO_RUN)?;
        Ok(self.trials.remedy(run, decision, Budget::THOROUGH))
    }

    pub fn lab(&mut self) -> Result<Lab<'_>, String> {
        Ok(Lab { run: self.last_good.as_mut().ok_or(NO_RUN)?, measurements: &mut self.measurements })
    }
}

fn read_and_record(
    source: &str,
    stages: &[Stage],
    clock: Option<Clock>,
    inside: Option<usize>,
) -> Result<Run, Vec<Problem>> {
    let placeless = |message| vec![Problem { message, place: None }];
    let pipeline = to_pipeline(stages).map_err(placeless)?;
    match verify::read(source, None) {
        Ok(parsed) => Run::record_timed(source, parsed, pipeline, clock, inside).map_err(placeless),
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
