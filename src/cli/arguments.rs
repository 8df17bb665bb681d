//! The command line, spelt as `opt` spells it: one dash or two, and a value after `=` or a space.

use std::ffi::OsString;
use std::path::PathBuf;

use super::analyses::Printer;
use crate::passes::{Pipeline, flags};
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
    pub triple: Option<String>,
    pub steps: Option<PathBuf>,
    pub disable_output: bool,
    pub verify_each: bool,
    pub explain: bool,
    pub dot: bool,
    pub print: Option<Printer>,
    /// The address of the page that the link is to open.
    pub link: Option<String>,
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
    "mtriple",
    "steps",
    "disable-output",
    "verify-each",
    "explain",
    "dot",
    "print",
    "link",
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
                "passes" | "p" => arguments.pipeline = Pipeline::parse(&value()?.to_string_lossy())?,
                "o" => arguments.output = file(value()?),
                "mtriple" => {
                    arguments.triple =
                        Some(value()?.to_string_lossy().into()).filter(|triple: &String| !triple.is_empty())
                }
                "steps" => arguments.steps = Some(value()?.into()),
                "disable-output" => arguments.disable_output = switch()?,
                "verify-each" => arguments.verify_each = switch()?,
                "explain" => arguments.explain = switch()?,
                "dot" => arguments.dot = switch()?,
                "print" => arguments.print = Some(Printer::named(&value()?.to_string_lossy())?),
                "link" => arguments.link = Some(attached.unwrap_or(LOCAL_PAGE).to_owned()),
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
        if let [first, second, ..] = &files[..] {
            return Err(format!(
                "one input file is read, but got `{}` and `{}`",
                first.display(),
                second.display()
            ));
        }
        arguments.input = files.pop().and_then(file);
        Ok(arguments)
    }
}

/// `-` stands for a standard stream.
fn file(word: OsString) -> Option<PathBuf> {
    (word != "-").then(|| word.into())
}

fn unknown_flag(name: &str) -> String {
    let known = OWN.iter().chain(IGNORED).copied().chain(flags().map(|option| option.name));
    let advice = match nearest(name, known) {
        _ if crate::passes::Pass::named(name).is_some() => format!("did you mean `-passes={name}`?"),
        Some(near) => format!("did you mean `-{near}`?"),
        None => "`--help` lists the flags".to_owned(),
    };
    format!("there is no flag `-{name}`; {advice}")
}
