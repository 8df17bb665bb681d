//! The native command, which stands in for `opt` on text.

mod arguments;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use crate::passes::run_pipeline;
use crate::text::{Numbering, print_module};
use crate::trace::Recorder;
use crate::verify;
use arguments::Arguments;

pub fn main() -> ExitCode {
    match Arguments::parse(std::env::args_os().skip(1)).and_then(|arguments| run(&arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            _ = writeln!(io::stderr(), "{message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), String> {
    let mut source = String::new();
    match &arguments.input {
        Some(path) => source = std::fs::read_to_string(path).map_err(|error| error.to_string())?,
        None => _ = io::stdin().read_to_string(&mut source).map_err(|error| error.to_string())?,
    }
    let path = arguments.input.as_ref().map_or("<stdin>".into(), |path| path.to_string_lossy());
    let parsed = verify::read(&source, arguments.triple.as_deref());
    let mut module = parsed.map_err(|problems| problems[0].render(&source, &path))?.module;
    module.source_filename.get_or_insert_with(|| module.symbols.intern(&*path));
    run_pipeline(&mut module, &arguments.pipeline, &mut Recorder::off());
    let text = print_module(&module, Numbering::Consecutive);
    match &arguments.output {
        Some(path) => std::fs::write(path, text),
        None => io::stdout().write_all(text.as_bytes()),
    }
    .map_err(|error| error.to_string())
}
