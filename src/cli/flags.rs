//! The command's own flags, each declared once. The parser, `--help` and the advice for a misspelt flag all read
//! this table. The flags of passes are declared in the pass table.

use std::ffi::OsString;
use std::path::PathBuf;

use super::analyses::Printer;
use super::arguments::{Arguments, file_or_stream};
use crate::pipeline::{O2_NAME, PRESETS, Pipeline};

/// `npm start` serves the page at this address.
pub const LOCAL_PAGE: &str = "http://127.0.0.1:4173/";

pub struct Flag {
    /// The flag's names, with the dashes that `--help` shows. The parser takes one dash or two for each.
    pub spellings: &'static [&'static str],
    pub help: &'static str,
    pub action: Action,
}

/// What a flag takes, and how that is stored.
pub enum Action {
    /// The flag stands alone, or with `=true` or `=false`.
    Switch(fn(&mut Arguments) -> &mut bool),
    /// The flag stands alone, and is short for something else.
    Alone(fn(&mut Arguments) -> Result<(), String>),
    /// The flag needs a value, after `=` or as the next word.
    Value { placeholder: &'static str, store: Store },
    /// The flag may have a value, but only after `=`.
    OptionalValue { placeholder: &'static str, default: &'static str, store: Store },
    /// `opt` has this switch, and here it changes nothing.
    Ignored,
}

type Store = fn(&mut Arguments, OsString) -> Result<(), String>;

impl Flag {
    /// Finds the flag that has `name`, which is given without dashes.
    pub fn named(name: &str) -> Option<&'static Self> {
        FLAGS.iter().find(|flag| flag.names().any(|own| own == name))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.spellings.iter().map(|spelling| spelling.trim_start_matches('-'))
    }
}

/// The flags stand in the order in which `--help` lists them.
pub const FLAGS: &[Flag] = &[
    Flag {
        spellings: &["-passes", "-p"],
        help: "The passes to run: `mem2reg,licm`, or nested as for opt",
        action: Action::Value { placeholder: "PIPELINE", store: store_passes },
    },
    Flag {
        spellings: &["-O2"],
        help: "Run `default<O2>`: the passes of LLVM's -O2 that have steps here, in LLVM's order",
        action: Action::Alone(|arguments| store_passes(arguments, O2_NAME.into())),
    },
    Flag {
        spellings: &["--preset"],
        help: "A ready pipeline: O2, unswitch-O0, partial-inline-O0 and outline-O0 start from clang -O0",
        action: Action::Value { placeholder: "NAME", store: store_preset },
    },
    Flag {
        spellings: &["-o"],
        help: "Write the module to OUT, not to standard output",
        action: Action::Value { placeholder: "OUT", store: store_output },
    },
    Flag {
        spellings: &["-S"],
        help: "Write text, which is all that stepopt writes",
        action: Action::Ignored,
    },
    Flag {
        spellings: &["-mtriple"],
        help: "Use this target in place of the module's",
        action: Action::Value { placeholder: "TRIPLE", store: store_triple },
    },
    Flag {
        spellings: &["--dump"],
        help: "Of a -print-after-all log, read the Nth dump",
        action: Action::Value { placeholder: "N", store: store_dump },
    },
    Flag {
        spellings: &["--inside"],
        help: "Of a log's run, which --explain lists, run our pass in place of the Nth",
        action: Action::Value { placeholder: "N", store: store_inside },
    },
    Flag {
        spellings: &["-disable-output"],
        help: "Do not write the module",
        action: Action::Switch(|arguments| &mut arguments.disable_output),
    },
    Flag {
        spellings: &["-verify-each"],
        help: "Verify after every step, not only the input and the result",
        action: Action::Switch(|arguments| &mut arguments.verify_each),
    },
    Flag {
        spellings: &["--steps"],
        help: "Write steps.json, and each step's module as NNNN.ll",
        action: Action::Value { placeholder: "DIR", store: store_steps },
    },
    Flag {
        spellings: &["--explain"],
        help: "Print the steps and decisions",
        action: Action::Switch(|arguments| &mut arguments.explain),
    },
    Flag {
        spellings: &["--dot"],
        help: "Print the result's graphs for Graphviz",
        action: Action::Switch(|arguments| &mut arguments.dot),
    },
    Flag {
        spellings: &["--textbook"],
        help: "Use the textbook's notation in --explain, --dot and --link",
        action: Action::Switch(|arguments| &mut arguments.textbook),
    },
    Flag {
        spellings: &["--print"],
        help: "Print the result's branch-prob, block-freq or inline-cost,\nor the fixed point of an analysis such as live-variables",
        action: Action::Value { placeholder: "ANALYSIS", store: store_printer },
    },
    Flag {
        spellings: &["--link"],
        help: "Print a link to this run",
        action: Action::OptionalValue { placeholder: "PAGE", default: LOCAL_PAGE, store: store_page },
    },
    Flag {
        spellings: &["--run"],
        help: "Run the result; print its output, and exit with its status",
        action: Action::Switch(|arguments| &mut arguments.run),
    },
    Flag {
        spellings: &["--profile"],
        help: "Run the input, and give it branch weights and entry counts before any pass",
        action: Action::Switch(|arguments| &mut arguments.profile),
    },
    Flag {
        spellings: &["--check"],
        help: "Test that each step keeps what the functions do",
        action: Action::Switch(|arguments| &mut arguments.check),
    },
    Flag {
        spellings: &["--compare"],
        help: "Given A.ll B.ll, test that B does what A does; exit with 1 if not, and 2 if it cannot tell\n\
               Given one file, test its @tgt against its @src, as Alive2 does",
        action: Action::Switch(|arguments| &mut arguments.compare),
    },
    Flag {
        spellings: &["--entry"],
        help: "The function to run or compare; main by default",
        action: Action::Value { placeholder: "NAME", store: store_entry },
    },
    Flag {
        spellings: &["--args"],
        help: "The function's arguments, as in '3, [1, 2, 3], \"text\"'",
        action: Action::Value { placeholder: "ARGUMENTS", store: store_program_arguments },
    },
    Flag {
        spellings: &["--fuel"],
        help: "The most instructions to run",
        action: Action::Value { placeholder: "N", store: store_fuel },
    },
    Flag {
        spellings: &["--help", "-h"],
        help: "Print this text",
        action: Action::Switch(|arguments| &mut arguments.help),
    },
    Flag {
        spellings: &["--version"],
        help: "Print the version",
        action: Action::Switch(|arguments| &mut arguments.version),
    },
    Flag {
        spellings: &[
            "-f",
            "-disable-verify",
            "-verify-analysis-invalidation",
            "-verify-dom-info",
            "-verify-loop-info",
            "-verify-loop-lcssa",
            "-verify-memoryssa",
            "-verify-scev",
        ],
        help: "These flags of opt are accepted, and change nothing",
        action: Action::Ignored,
    },
];

fn store_passes(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    let (pipeline, warnings) = Pipeline::parse_with_warnings(&text(value))?;
    arguments.pipeline = pipeline;
    arguments.pipeline_warnings = warnings;
    Ok(())
}

fn store_preset(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    let wanted = text(value);
    let Some(preset) = PRESETS.iter().find(|preset| preset.id == wanted) else {
        let known: Vec<&str> = PRESETS.iter().map(|preset| preset.id).collect();
        return Err(format!("there is no preset `{wanted}`. The presets are: {}", known.join(", ")));
    };
    arguments.pipeline = Pipeline::parse(preset.pipeline)?;
    Ok(())
}

fn store_output(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    if value.is_empty() {
        return Err("`-o` needs a file's name".into());
    }
    arguments.output = file_or_stream(value);
    Ok(())
}

fn store_triple(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    arguments.triple = if value.is_empty() { None } else { Some(text(value)) };
    Ok(())
}

fn store_dump(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    let Ok(number @ 1..) = text(value).parse::<usize>() else {
        return Err("`--dump` takes the number of a dump, from 1".into());
    };
    arguments.dump = Some(number);
    Ok(())
}

fn store_inside(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    arguments.inside =
        Some(text(value).parse().map_err(|_| "`--inside` takes the number of a pass, from 1")?);
    Ok(())
}

fn store_steps(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    // A shell variable that was never set gives an empty value, which must not mean the current folder.
    if value.is_empty() {
        return Err("`--steps` needs a folder's name".into());
    }
    arguments.steps = Some(PathBuf::from(value));
    Ok(())
}

fn store_printer(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    arguments.print = Some(Printer::named(&text(value))?);
    Ok(())
}

fn store_page(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    let address = text(value);
    // An address that was copied from the page ends in the link that was open there.
    let page = address.split_once('#').map_or(address.as_str(), |(page, _)| page);
    arguments.link = Some(page.to_owned());
    Ok(())
}

fn store_entry(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    arguments.run_options.entry = Some(text(value));
    Ok(())
}

fn store_program_arguments(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    arguments.run_options.arguments = Some(text(value));
    Ok(())
}

fn store_fuel(arguments: &mut Arguments, value: OsString) -> Result<(), String> {
    let fuel = text(value).parse().map_err(|_| "`--fuel` is a number of instructions")?;
    arguments.run_options.fuel = Some(fuel);
    Ok(())
}

fn text(value: OsString) -> String {
    value.to_string_lossy().into_owned()
}
