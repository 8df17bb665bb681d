//! The command line, spelt as `opt` spells it: one dash or two, and a value after `=` or a space.

use std::ffi::OsString;
use std::path::PathBuf;

use super::analyses::Printer;
use super::opt_flags;
use super::running::Launch;
use crate::passes::{Pipeline, flags};
use crate::playground::presets;
use crate::text::nearest;

/// Where `npm start` serves the page.
pub const LOCAL_PAGE: &str = "http://127.0.0.1:4173/";

#[derive(Default)]
pub struct Arguments {
    /// `None` is standard input.
    pub input: Option<PathBuf>,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub pipeline: Pipeline,
    /// What `-passes` asks for that has no effect here.
    pub pipeline_warnings: Vec<String>,
    pub dump: Option<usize>,
    pub triple: Option<String>,
    pub steps: Option<PathBuf>,
    pub disable_output: bool,
    pub verify_each: bool,
    pub explain: bool,
    pub dot: bool,
    pub print: Option<Printer>,
    /// The address of the page that the link is to open.
    pub link: Option<String>,
    pub run: bool,
    pub profile: bool,
    pub check: bool,
    pub compare: bool,
    /// The second file of `--compare`, if it has one, where `Some(None)` is standard input.
    pub compared: Option<Option<PathBuf>>,
    pub launch: Launch,
    pub help: bool,
    pub version: bool,
}

/// Flags of `opt` that ask for checks which are always made here, or which change nothing in text.
const IGNORED: &[&str] = &[
    "S",
    "f",
    "disable-verify",
    "verify-analysis-invalidation",
    "verify-dom-info",
    "verify-loop-info",
    "verify-loop-lcssa",
    "verify-memoryssa",
    "verify-scev",
];

const OWN: &[&str] = &[
    "passes",
    "preset",
    "dump",
    "mtriple",
    "steps",
    "disable-output",
    "verify-each",
    "explain",
    "dot",
    "print",
    "link",
    "run",
    "profile",
    "check",
    "compare",
    "entry",
    "args",
    "fuel",
    "help",
    "version",
];

impl Arguments {
    pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let mut arguments = Self::default();
        let mut files = Vec::new();
        let mut pass_flags = Vec::new();
        while let Some(word) = words.next() {
            if word == "--" {
                files.extend(words.by_ref());
                break;
            }
            let Some(flag) =
                word.to_str().and_then(|word| word.strip_prefix('-')).filter(|flag| !flag.is_empty())
            else {
                files.push(word);
                continue;
            };
            let flag = flag.strip_prefix('-').unwrap_or(flag);
            let (name, attached) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut value = || {
                attached
                    .map(OsString::from)
                    .or_else(|| words.next())
                    .ok_or(format!("`-{name}` needs a value"))
            };
            let switch = || match attached {
                None | Some("1" | "true") => Ok(true),
                Some("0" | "false") => Ok(false),
                Some(other) => Err(format!("`-{name}` is `true` or `false`, not `{other}`")),
            };
            match name {
                "passes" | "p" => {
                    (arguments.pipeline, arguments.pipeline_warnings) =
                        Pipeline::parse_with_warnings(&value()?.to_string_lossy())?;
                }
                "preset" => arguments.pipeline = preset(&value()?.to_string_lossy())?,
                "dump" => {
                    let number = value()?.to_string_lossy().parse().ok().filter(|&number| number > 0);
                    arguments.dump = Some(number.ok_or("`--dump` takes the number of a dump, from 1")?);
                }
                "o" => arguments.output = file(not_empty(value()?, "`-o` needs a file's name")?),
                "mtriple" => {
                    arguments.triple =
                        Some(value()?.to_string_lossy().into()).filter(|triple: &String| !triple.is_empty())
                }
                "steps" => {
                    arguments.steps = Some(not_empty(value()?, "`--steps` needs a folder's name")?.into())
                }
                "disable-output" => arguments.disable_output = switch()?,
                "verify-each" => arguments.verify_each = switch()?,
                "explain" => arguments.explain = switch()?,
                "dot" => arguments.dot = switch()?,
                "print" => arguments.print = Some(Printer::named(&value()?.to_string_lossy())?),
                "link" => arguments.link = Some(without_fragment(attached.unwrap_or(LOCAL_PAGE)).to_owned()),
                "run" => arguments.run = switch()?,
                "profile" => arguments.profile = switch()?,
                "check" => arguments.check = switch()?,
                "compare" => arguments.compare = switch()?,
                "entry" => arguments.launch.entry = Some(value()?.to_string_lossy().into()),
                "args" => arguments.launch.arguments = Some(value()?.to_string_lossy().into()),
                "fuel" => {
                    let fuel = value()?.to_string_lossy().parse();
                    arguments.launch.fuel = Some(fuel.map_err(|_| "`--fuel` is a number of instructions")?);
                }
                "help" | "h" => arguments.help = true,
                "version" => arguments.version = true,
                _ if IGNORED.contains(&name) => _ = switch()?,
                _ => {
                    let option =
                        flags().find(|option| option.name == name).ok_or_else(|| unknown_flag(name))?;
                    // Only a switch makes sense alone; any other flag takes the next word.
                    let parsed = match option.parse(attached) {
                        Err(_) if attached.is_none() => option.parse(Some(&value()?.to_string_lossy())),
                        parsed => parsed,
                    };
                    pass_flags.push((option, parsed?));
                }
            }
        }
        for (option, value) in pass_flags {
            arguments.pipeline.set_flag(option, value);
        }
        if arguments.compare && files.len() > 2 {
            return Err("`--compare` takes two files: the original, and the changed one".into());
        } else if arguments.compare && files.len() == 2 {
            arguments.compared = files.pop().map(file);
        }
        if let [first, second, ..] = &files[..] {
            return Err(format!(
                "one input file is read, but got `{}` and `{}`",
                first.display(),
                second.display()
            ));
        }
        arguments.input = files.pop().and_then(file);
        arguments.refuse_conflicts()?;
        Ok(arguments)
    }

    /// Whether something other than the module goes to standard output.
    pub fn is_reporting(&self) -> bool {
        self.explain || self.dot || self.link.is_some() || self.check
    }

    fn refuse_conflicts(&self) -> Result<(), &'static str> {
        let reports = self.is_reporting() || self.print.is_some();
        let transforms =
            !self.pipeline.stages.is_empty() || self.profile || self.output.is_some() || self.steps.is_some();
        let (compares, executes) = (self.compare, self.run || self.profile);
        Err(match &self.launch {
            _ if compares && (reports || transforms || self.run) => {
                "`--compare` only compares two files; run any passes in a command of their own"
            }
            _ if self.run && reports => {
                "`--run` prints the program's output alone, so it goes with no other report"
            }
            _ if self.check && self.print.is_some() => "`--print` goes with no other report",
            Launch { arguments: Some(_), .. } if !executes => "`--args` goes with `--run` or `--profile`",
            Launch { entry: Some(_), .. } if !executes && !compares => {
                "`--entry` goes with `--run`, `--profile` or `--compare`"
            }
            _ => return Ok(()),
        })
    }
}

/// A shell variable that was never set gives an empty value, which must not mean the current folder.
fn not_empty(value: OsString, problem: &str) -> Result<OsString, &str> {
    if value.is_empty() { Err(problem) } else { Ok(value) }
}

/// An address that was copied from the page ends in the link that was open there.
fn without_fragment(address: &str) -> &str {
    address.split_once('#').map_or(address, |(page, _)| page)
}

/// `-` stands for a standard stream.
fn file(word: OsString) -> Option<PathBuf> {
    (word != "-").then(|| word.into())
}

fn unknown_flag(name: &str) -> String {
    let known = OWN.iter().chain(IGNORED).copied().chain(flags().map(|option| option.name));
    let advice = match nearest(name, known) {
        _ if let Some(advice) = opt_flags::advice(name) => advice,
        Some(near) => format!("did you mean `-{near}`?"),
        None => "`--help` lists the flags".to_owned(),
    };
    format!("there is no flag `-{name}`; {advice}")
}

fn preset(wanted: &str) -> Result<Pipeline, String> {
    let known = || presets().map(|(id, _)| id).collect::<Vec<_>>().join(", ");
    let found = presets().find(|&(id, _)| id == wanted);
    Pipeline::parse(
        found.ok_or_else(|| format!("there is no preset `{wanted}`. The presets are: {}", known()))?.1,
    )
}
