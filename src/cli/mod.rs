//! The native command, which stands in for `opt` on text. `docs/command.md` is its manual.

mod analyses;
mod arguments;
mod command_line;
mod explanation;
mod files;
mod flags;
mod help;
mod opt_flags;
mod running;
mod step_folder;
mod verify_each;

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::process::ExitCode;

use rustc_hash::FxHashSet;

use crate::ir::{Global, Module};
use crate::link::Link;
use crate::pipeline::{optnone_warning, run_pipeline};
use crate::playground::{Lesson, LessonFile, Run, to_stages};
use crate::scene::Notation;
use crate::text::log::{Condenser, is_raw_log};
use crate::text::{Numbering, Parsed, choosing_dump, print_module};
use crate::trace::Recorder;
use crate::verify;
use arguments::Arguments;
pub(crate) use verify_each::verify_each;

enum Failure {
    Message(String),
    /// Diagnostics, rendered with their source lines.
    BadInput(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

pub fn main() -> ExitCode {
    files::catch_file_size_signal();
    match run() {
        Ok(status) => return status.into(),
        Err(Failure::Message(message)) => _ = writeln!(io::stderr(), "error: {message}"),
        Err(Failure::BadInput(rendered)) => _ = writeln!(io::stderr(), "{rendered}"),
    }
    ExitCode::FAILURE
}

/// Does what the command line asks, and returns the exit status.
fn run() -> Result<u8, Failure> {
    let arguments = command_line::parse(std::env::args_os().skip(1))?;
    if arguments.help {
        files::write(None, help::help())?;
        return Ok(0);
    }
    if arguments.version {
        files::write(None, concat!("stepopt ", env!("CARGO_PKG_VERSION"), "\n"))?;
        return Ok(0);
    }
    let path = arguments.input.as_deref();
    let mut source = files::read(path)?;
    if let Some(number) = arguments.dump {
        source = choosing_dump(&source, number);
    }
    if arguments.needs_recording() && arguments.pipeline.stages.is_empty() && is_raw_log(&source) {
        source = verify::condensed(Condenser::new(source.clone())).unwrap_or(source);
    }
    let mut parsed = read_module(&arguments, path, &source)?;
    if arguments.compare {
        let changed = match arguments.compared.as_ref().map(Option::as_deref) {
            Some(path) => Some(read_module(&arguments, path, &files::read(path)?)?.module),
            None => None,
        };
        return Ok(arguments.run_options.compare(&parsed.module, changed.as_ref())?);
    }
    if arguments.profile {
        // The weights are written into the repaired text, so the source map must be that of the repaired
        // text.
        if let Some(mended) = parsed.mended.take() {
            parsed =
                verify::read(&mended, arguments.triple.as_deref()).expect("the mended text has been read");
            source = mended;
        }
        source = arguments.run_options.profile(&source, &parsed)?;
        parsed = read_module(&arguments, path, &source)?;
    }
    for warning in
        arguments.pipeline_warnings.iter().chain(&optnone_warning(&parsed.module, &arguments.pipeline))
    {
        _ = writeln!(io::stderr(), "warning: {warning}");
    }
    if arguments.needs_recording() {
        return Ok(run_recorded(&arguments, &source, parsed)?);
    }
    drop(source);
    // The process is about to end, so freeing the module piece by piece would be wasted time.
    let mut module = ManuallyDrop::new(parsed.module);
    let verified = edit_counts(&module).collect();
    let recorder = &mut Recorder::off(&module);
    run_pipeline(&mut module, &arguments.pipeline, recorder).map_err(String::from)?;
    verify_result(&module, &verified)?;
    let status = write_and_run_result(&arguments, &module)?;
    if let Some(printer) = arguments.print {
        files::write(None, printer.print(&module)?)?;
    }
    Ok(status)
}

fn read_module(arguments: &Arguments, path: Option<&Path>, source: &str) -> Result<Parsed, Failure> {
    let path = path.map_or("<stdin>".into(), Path::to_string_lossy);
    let mut parsed = verify::read(source, arguments.triple.as_deref()).map_err(|problems| {
        let rendered: Vec<String> = problems.iter().map(|problem| problem.render(source, &path)).collect();
        Failure::BadInput(rendered.join("\n\n"))
    })?;
    for warning in &parsed.warnings {
        _ = writeln!(io::stderr(), "warning: {path}: {warning}");
    }
    if arguments.dump.is_none() {
        for (number, title) in (1..).zip(&parsed.dumps) {
            _ = writeln!(io::stderr(), "  --dump={number}  {title}");
        }
    }
    let module = &mut parsed.module;
    module.source_filename.get_or_insert_with(|| module.symbols.intern(&*path));
    Ok(parsed)
}

/// Runs the passes with their steps recorded, and writes the reports. Everything that can fail on account of
/// the input comes before the first write.
fn run_recorded(arguments: &Arguments, source: &str, parsed: Parsed) -> Result<u8, String> {
    let verified = edit_counts(&parsed.module).collect();
    for note in parsed.log.iter().flat_map(|log| &log.notes) {
        _ = writeln!(io::stderr(), "warning: {note}");
    }
    let mut run = Run::record_timed(source, parsed, arguments.pipeline.clone(), None, arguments.inside)?;
    if arguments.verify_each || arguments.check {
        verify_each(run.trace())?;
    }
    let last = run.trace().steps.len();
    verify_result(run.trace().seek(last), &verified)?;

    let mut reports = Vec::new();
    if arguments.textbook {
        run.set_notation(Notation::Textbook);
    }
    if arguments.explain {
        reports.push(explanation::explain(&mut run));
    }
    if arguments.dot {
        reports.push(run.dot(last, &[]));
    }
    if let Some(printer) = arguments.print {
        reports.push(printer.print(run.trace().seek(last))?);
    }
    if let Some(page) = &arguments.link {
        reports.push(format!("{page}#{}\n", link_fragment(arguments, source, &mut run)?));
    }
    let mut has_counterexample = false;
    if arguments.check {
        let report;
        (report, has_counterexample) = arguments.run_options.check(&mut run);
        reports.push(report);
    }
    if let Some(folder) = &arguments.steps {
        // `steps.json` speaks of the files beside it, which are IR.
        run.set_notation(Notation::Llvm);
        step_folder::write(folder, &mut run, arguments)?;
    }
    let status = write_and_run_result(arguments, run.trace().seek(last))?;
    files::write(None, reports.join("\n"))?;
    Ok(if has_counterexample { 1 } else { status })
}

fn link_fragment(arguments: &Arguments, source: &str, run: &mut Run) -> Result<String, String> {
    // A link has no field for `-mtriple`, so with that flag it carries the module as it was read.
    let source = if arguments.triple.is_some() { run.module_text(0) } else { source.to_owned() };
    let mut stages = to_stages(&arguments.pipeline);
    if stages.is_empty()
        && let Some(lesson) = Lesson::read(&source)?
    {
        stages = lesson.stages;
    }
    let LessonFile { source, c } = LessonFile::split(&source);
    let link = Link {
        source,
        c,
        stages,
        notation: arguments.textbook.then_some(Notation::Textbook),
        inside: arguments.inside,
        ..Link::default()
    };
    link.encode().map_err(|error| error.to_string())
}

fn edit_counts(module: &Module) -> impl Iterator<Item = (Global, u64)> {
    module.globals().map(|global| (global, module.edit_count(global)))
}

/// Verifies the globals that the passes edited. `verified` holds the edit count of each global of the input.
fn verify_result(module: &Module, verified: &FxHashSet<(Global, u64)>) -> Result<(), String> {
    let edited = edit_counts(module).filter(|count| !verified.contains(count)).map(|(global, _)| global);
    match verify::violations(module, &Vec::from_iter(edited)).first() {
        None => Ok(()),
        Some(violation) => Err(format!(
            "the passes made invalid IR, which is a bug in stepopt; `-verify-each` finds the step\n{violation}"
        )),
    }
}

/// Writes the module, unless a report needs standard output, and runs it under `--run`. Returns the exit
/// status.
fn write_and_run_result(arguments: &Arguments, module: &Module) -> Result<u8, String> {
    let has_destination = arguments.output.is_some() || !(arguments.is_reporting() || arguments.run);
    if has_destination && !arguments.disable_output {
        files::write(arguments.output.as_deref(), print_module(module, Numbering::Consecutive))?;
    }
    if arguments.run { arguments.run_options.run(module) } else { Ok(0) }
}
