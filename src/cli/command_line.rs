//! Parses the command line as `opt` does: a flag has one dash or two, and its value follows `=` or a space.
//!
//! No library does this for us. clap, bpaf and lexopt all read `-passes` as the short flags `-p -a -s …`, and
//! rewriting the words for them takes knowing which words are values, which is the whole of this parser.

use std::ffi::OsString;

use super::arguments::{Arguments, file_or_stream};
use super::flags::{Action, FLAGS, Flag};
use super::opt_flags;
use crate::pass::{OptionValue, PassOption};
use crate::passes;
use crate::text::nearest;

pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Arguments, String> {
    let mut arguments = Arguments::default();
    let mut files = Vec::new();
    let mut pass_flags = Vec::new();
    while let Some(word) = words.next() {
        if word == "--" {
            files.extend(words);
            break;
        }
        let Some(given) = word.to_str().and_then(GivenFlag::parse) else {
            files.push(word);
            continue;
        };
        if let Some(flag) = Flag::named(given.name) {
            given.apply(flag, &mut words, &mut arguments)?;
        } else if let Some(option) = passes::flags().find(|option| option.name == given.name) {
            pass_flags.push((option, given.pass_option_value(option, &mut words)?));
        } else {
            return Err(unknown_flag(given.name));
        }
    }
    // The flag of a pass may stand before `-passes`, so it is set only now.
    for (option, value) in pass_flags {
        arguments.pipeline.set_flag(option, value);
    }
    store_files(&mut arguments, files)?;
    arguments.refuse_conflicts()?;
    Ok(arguments)
}

/// A word of the form `-name`, `--name` or `-name=value`.
struct GivenFlag<'a> {
    name: &'a str,
    attached_value: Option<&'a str>,
}

type Words<'a> = &'a mut dyn Iterator<Item = OsString>;

impl<'a> GivenFlag<'a> {
    /// Returns `None` if `word` names a file. A lone `-` names standard input.
    fn parse(word: &'a str) -> Option<Self> {
        let flag = word.strip_prefix('-').filter(|rest| !rest.is_empty())?;
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        Some(match flag.split_once('=') {
            Some((name, value)) => Self { name, attached_value: Some(value) },
            None => Self { name: flag, attached_value: None },
        })
    }

    fn apply(&self, flag: &Flag, words: Words, arguments: &mut Arguments) -> Result<(), String> {
        match flag.action {
            Action::Switch(field) => *field(arguments) = self.is_on()?,
            Action::Alone(store) if self.is_on()? => store(arguments)?,
            Action::Alone(_) => {}
            Action::Value { store, .. } => store(arguments, self.value(words)?)?,
            Action::OptionalValue { default, store, .. } => {
                store(arguments, self.attached_value.unwrap_or(default).into())?
            }
            Action::Ignored => _ = self.is_on()?,
        }
        Ok(())
    }

    fn pass_option_value(&self, option: &PassOption, words: Words) -> Result<OptionValue, String> {
        match option.default {
            OptionValue::Switch(_) => option.parse(self.attached_value),
            _ => option.parse(Some(&self.value(words)?.to_string_lossy())),
        }
    }

    fn is_on(&self) -> Result<bool, String> {
        match self.attached_value {
            None | Some("1" | "true") => Ok(true),
            Some("0" | "false") => Ok(false),
            Some(other) => Err(format!("`-{}` is `true` or `false`, not `{other}`", self.name)),
        }
    }

    /// Returns the value after `=`, or else takes the next word.
    fn value(&self, words: Words) -> Result<OsString, String> {
        match self.attached_value {
            Some(value) => Ok(value.into()),
            None => words.next().ok_or_else(|| format!("`-{}` needs a value", self.name)),
        }
    }
}

fn store_files(arguments: &mut Arguments, mut files: Vec<OsString>) -> Result<(), String> {
    if arguments.compare && files.len() > 2 {
        return Err("`--compare` takes two files: the original, and the changed one".into());
    }
    if arguments.compare && files.len() == 2 {
        arguments.compared = files.pop().map(file_or_stream);
    }
    if let [first, second, ..] = &files[..] {
        return Err(format!(
            "one input file is read, but got `{}` and `{}`",
            first.display(),
            second.display()
        ));
    }
    arguments.input = files.pop().and_then(file_or_stream);
    Ok(())
}

fn unknown_flag(name: &str) -> String {
    // A name of one letter is near to every short word, so it would be no advice.
    let own_names = FLAGS.iter().flat_map(Flag::names).filter(|name| name.len() > 1);
    let known = own_names.chain(passes::flags().map(|option| option.name));
    let advice = if let Some(advice) = opt_flags::advice(name) {
        advice
    } else if let Some(near) = nearest(name, known) {
        format!("did you mean `-{near}`?")
    } else {
        "`--help` lists the flags".to_owned()
    };
    format!("there is no flag `-{name}`; {advice}")
}
