//! Writes the text of `--help` from the table of flags and the table of passes.

use std::fmt::Write;

use super::flags::{Action, FLAGS, Flag};
use crate::pass::{OptionValue, Spelling};
use crate::passes::PASSES;

const INTRODUCTION: &str = "\
LLVM's opt, step by step.

Usage: stepopt -S -passes=PIPELINE [FLAGS] [-o OUT] [FILE|-]

Flags take one dash or two.
";

const ABOUT_REPORTS: &str = "With --explain, --dot, --print, --link, --check or --run, the module is written only where -o is given.\n";

/// The descriptions of the flags start after a column of this width.
const USAGE_WIDTH: usize = 20;

pub fn help() -> String {
    let mut out = INTRODUCTION.to_owned();
    for flag in FLAGS {
        write_flag(&mut out, flag);
    }
    out += ABOUT_REPORTS;
    write_passes(&mut out);
    out
}

fn write_flag(out: &mut String, flag: &Flag) {
    let mut usages: Vec<String> = flag.spellings.iter().map(|&spelling| spelling.to_owned()).collect();
    let mut description = flag.help.to_owned();
    match flag.action {
        Action::Value { placeholder, .. } => {
            // A flag of one letter is customarily shown with a space, as in `-o OUT`.
            let separator = if usages[0].len() == 2 { ' ' } else { '=' };
            _ = write!(usages[0], "{separator}{placeholder}");
        }
        Action::OptionalValue { placeholder, default, .. } => {
            _ = write!(usages[0], "[={placeholder}]");
            _ = write!(description, "; {placeholder} is {default} by default");
        }
        Action::Switch(_) | Action::Alone(_) | Action::Ignored => {}
    }
    let mut left_column = usages.join(", ");
    if left_column.len() > USAGE_WIDTH {
        for line in usages.chunks(4) {
            _ = writeln!(out, "  {}", line.join(", "));
        }
        left_column.clear();
    }
    for line in description.lines() {
        _ = writeln!(out, "  {left_column:USAGE_WIDTH$}  {line}");
        left_column.clear();
    }
}

fn write_passes(out: &mut String) {
    out.push_str("\nPasses, with their options and defaults:\n");
    for pass in PASSES {
        _ = writeln!(out, "\n  {}\n    {}", pass.name, pass.summary);
        for option in pass.options {
            let pass = pass.name;
            let name = option.name;
            let default = &option.default;
            let spelt = match option.spelling {
                Spelling::OwnParameter if !matches!(default, OptionValue::Switch(_)) => {
                    format!("{pass}<{}> ({default})", option.usage())
                }
                Spelling::Parameter | Spelling::OwnParameter => {
                    format!("{pass}<{name}>, {pass}<no-{name}> ({default})")
                }
                Spelling::Adaptor => format!("{name}({pass})"),
                Spelling::Flag => format!("-{name}={default}"),
            };
            _ = writeln!(out, "      {spelt}\n          {}", option.help);
        }
    }
}
