//! The options of passes, under LLVM's names.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Debug)]
pub struct PassOption {
    pub name: &'static str,
    pub spelling: Spelling,
    pub default: OptionValue,
    /// A text must be one of these, unless there are none.
    pub choices: &'static [&'static str],
    pub help: &'static str,
}

/// How `opt` is told an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `pass<name>` or `pass<no-name>`, for one stage.
    Parameter,
    /// A parameter that LLVM's pass does not have, so that a command for `opt` leaves it out.
    OwnParameter,
    /// `loop-mssa(pass)` rather than `loop(pass)`, for one stage.
    Adaptor,
    /// `-name=value`, for the whole pipeline.
    Flag,
}

impl Spelling {
    pub fn is_parameter(self) -> bool {
        matches!(self, Self::Parameter | Self::OwnParameter)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum OptionValue {
    Switch(bool),
    Number(i64),
    Ratio(f64),
    Text(Cow<'static, str>),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(is_on) => is_on.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Ratio(ratio) => ratio.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

pub const MEMORY_SSA: PassOption = PassOption {
    name: "loop-mssa",
    spelling: Spelling::Adaptor,
    default: OptionValue::Switch(false),
    choices: &[],
    help: "Give the pass MemorySSA, so that it can tell which stores reach a load.",
};

impl PassOption {
    pub const fn parameter(name: &'static str, default: bool, help: &'static str) -> Self {
        Self {
            name,
            spelling: Spelling::Parameter,
            default: OptionValue::Switch(default),
            choices: &[],
            help,
        }
    }

    pub const fn own_parameter(name: &'static str, default: bool, help: &'static str) -> Self {
        Self {
            name,
            spelling: Spelling::OwnParameter,
            default: OptionValue::Switch(default),
            choices: &[],
            help,
        }
    }

    pub const fn switch(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { name, spelling: Spelling::Flag, default: OptionValue::Switch(default), choices: &[], help }
    }

    pub const fn number(name: &'static str, default: i64, help: &'static str) -> Self {
        Self { name, spelling: Spelling::Flag, default: OptionValue::Number(default), choices: &[], help }
    }

    pub const fn ratio(name: &'static str, default: f64, help: &'static str) -> Self {
        Self { name, spelling: Spelling::Flag, default: OptionValue::Ratio(default), choices: &[], help }
    }

    pub const fn text(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self {
            name,
            spelling: Spelling::Flag,
            default: OptionValue::Text(Cow::Borrowed(default)),
            choices: &[],
            help,
        }
    }

    /// The first choice is the default.
    pub const fn own_choice(
        name: &'static str,
        choices: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        let default = OptionValue::Text(Cow::Borrowed(choices[0]));
        Self { name, spelling: Spelling::OwnParameter, default, choices, help }
    }

    pub const fn own_number(name: &'static str, default: i64, help: &'static str) -> Self {
        Self {
            name,
            spelling: Spelling::OwnParameter,
            default: OptionValue::Number(default),
            choices: &[],
            help,
        }
    }

    /// Shows how the option is written between `<` and `>`.
    pub fn usage(&self) -> String {
        match self.default {
            OptionValue::Switch(_) => format!("[no-]{}", self.name),
            OptionValue::Text(_) => format!("{}={}", self.name, self.choices.join("|")),
            _ => format!("{}=N", self.name),
        }
    }

    /// LLVM marks such an option by the end of its name.
    pub fn is_percentage(&self) -> bool {
        self.name.ends_with("-percent")
    }

    /// Reads the text after `-name=`; a switch given without one is on.
    pub fn parse(&self, text: Option<&str>) -> Result<OptionValue, String> {
        let dash = if self.spelling == Spelling::Flag { "-" } else { "" };
        let name = format!("{dash}{}", self.name);
        match (&self.default, text) {
            (_, Some(text)) if !self.choices.is_empty() && !self.choices.contains(&text) => {
                Err(format!("{name} is one of {}, not `{text}`", self.choices.join(", ")))
            }
            (OptionValue::Switch(_), None | Some("true" | "True" | "TRUE" | "1")) => {
                Ok(OptionValue::Switch(true))
            }
            (OptionValue::Switch(_), Some("false" | "False" | "FALSE" | "0")) => {
                Ok(OptionValue::Switch(false))
            }
            (OptionValue::Switch(_), Some(text)) => Err(format!("{name} is true or false, not `{text}`")),
            (default @ OptionValue::Text(_), None) => {
                Err(format!("{name} needs a value, as in {name}={default}"))
            }
            (default, None) => Err(format!("{name} needs a number, as in {name}={default}")),
            (OptionValue::Text(_), Some(text)) => Ok(OptionValue::Text(text.to_owned().into())),
            (OptionValue::Ratio(default), Some(text)) => match text.parse::<f64>() {
                Ok(ratio) if ratio.is_finite() => Ok(OptionValue::Ratio(ratio)),
                _ => Err(format!("{name} is a number such as {default}, not `{text}`")),
            },
            (OptionValue::Number(_), Some(text)) => match text.parse::<i32>() {
                Ok(number) => Ok(OptionValue::Number(number.into())),
                Err(_) => Err(format!("{name} is a whole number of at most 32 bits, not `{text}`")),
            },
        }
    }
}

/// The options that have been set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options(BTreeMap<&'static str, OptionValue>);

impl Options {
    /// A number is kept even at its default, since LLVM treats `-inline-threshold=225` unlike no flag.
    pub fn set(&mut self, option: &PassOption, value: OptionValue) {
        if value == option.default && !matches!(value, OptionValue::Number(_)) {
            self.0.remove(option.name);
        } else {
            self.0.insert(option.name, value);
        }
    }

    pub fn is_set(&self, option: &PassOption) -> bool {
        self.0.contains_key(option.name)
    }

    pub fn get<'a>(&'a self, option: &'a PassOption) -> &'a OptionValue {
        self.0.get(option.name).unwrap_or(&option.default)
    }

    pub fn is_on(&self, option: &PassOption) -> bool {
        *self.get(option) == OptionValue::Switch(true)
    }

    pub fn number(&self, option: &PassOption) -> i64 {
        let OptionValue::Number(number) = self.get(option) else { panic!("-{} is no number", option.name) };
        *number
    }

    pub fn ratio(&self, option: &PassOption) -> f64 {
        let OptionValue::Ratio(ratio) = self.get(option) else { panic!("-{} is no ratio", option.name) };
        *ratio
    }

    pub fn text(&self, option: &PassOption) -> String {
        self.get(option).to_string()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &OptionValue)> {
        self.0.iter().map(|(&name, value)| (name, value))
    }
}
