//! What the command line asks for. `flags.rs` declares the flags that fill it in.

use std::ffi::OsString;
use std::path::PathBuf;

use super::analyses::Printer;
use super::running::RunOptions;
use crate::pipeline::Pipeline;

#[derive(Default)]
pub struct Arguments {
    /// The input file, or `None` for standard input.
    pub input: Option<PathBuf>,
    /// The output file, or `None` for standard output.
    pub output: Option<PathBuf>,
    pub pipeline: Pipeline,
    /// Each of these names a part of `-passes` that has no effect here.
    pub pipeline_warnings: Vec<String>,
    pub dump: Option<usize>,
    pub inside: Option<usize>,
    pub triple: Option<String>,
    pub steps: Option<PathBuf>,
    pub disable_output: bool,
    pub verify_each: bool,
    pub explain: bool,
    pub dot: bool,
    pub textbook: bool,
    pub print: Option<Printer>,
    /// The address of the page that the link is to open.
    pub link: Option<String>,
    pub run: bool,
    pub profile: bool,
    pub check: bool,
    pub compare: bool,
    /// The second file of `--compare`, if it has one, where `Some(None)` is standard input.
    pub compared: Option<Option<PathBuf>>,
    pub run_options: RunOptions,
    pub help: bool,
    pub version: bool,
}

impl Arguments {
    /// Returns whether something other than the module goes to standard output.
    pub fn is_reporting(&self) -> bool {
        self.print.is_some() || self.reports_on_steps()
    }

    /// Returns whether the passes must record their steps, which costs time and memory.
    pub fn needs_recording(&self) -> bool {
        self.reports_on_steps() || self.steps.is_some() || self.verify_each
    }

    fn reports_on_steps(&self) -> bool {
        self.explain || self.dot || self.link.is_some() || self.check
    }

    pub fn refuse_conflicts(&self) -> Result<(), &'static str> {
        let transforms =
            !self.pipeline.stages.is_empty() || self.profile || self.output.is_some() || self.steps.is_some();
        let executes = self.run || self.profile;
        if self.compare && (self.is_reporting() || transforms || self.run) {
            return Err("`--compare` only compares two files; run any passes in a command of their own");
        }
        if self.run && self.is_reporting() {
            return Err("`--run` prints the program's output alone, so it goes with no other report");
        }
        if self.run_options.arguments.is_some() && !executes {
            return Err("`--args` goes with `--run` or `--profile`");
        }
        if self.run_options.entry.is_some() && !executes && !self.compare {
            return Err("`--entry` goes with `--run`, `--profile` or `--compare`");
        }
        if self.inside.is_some()
            && (!self.needs_recording() || !self.pipeline.stages.is_empty() || self.dump.is_some())
        {
            return Err(
                "`--inside` goes with a log and a report such as `--explain`, and with no passes and no `--dump`",
            );
        }
        Ok(())
    }
}

/// Returns `None` for `-`, which stands for standard input or output.
pub fn file_or_stream(word: OsString) -> Option<PathBuf> {
    (word != "-").then(|| word.into())
}
