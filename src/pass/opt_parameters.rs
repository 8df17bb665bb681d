//! The parameters that `opt` takes for a pass, where the pass has no option of that name here.

#[derive(Debug)]
pub enum OptParameter {
    /// `name` or `no-name`, for something that the pass does not do here.
    Switch(&'static str),
    /// A word without a `no-` form, for something that the pass does not do here.
    Word(&'static str),
    /// `name=N` without an effect here, with the least and the greatest `N` that `opt` takes.
    Number(&'static str, i64, i64),
    /// A word that has the effect of one of our options, which is written as a parameter.
    Like(&'static str, &'static str),
    /// A word that asks for what the pass does by default.
    Default(&'static str),
    /// A word that `opt` needs in order to do what the pass does here, so that a command for `opt` always has it.
    Needed(&'static str),
}

use OptParameter::{Default, Like, Needed, Number, Switch, Word};

impl OptParameter {
    /// Tells whether `opt` reads `text` as this parameter.
    pub fn matches(&self, text: &str) -> bool {
        match *self {
            Switch(name) => text.strip_prefix("no-").unwrap_or(text) == name,
            Word(name) | Like(name, _) | Default(name) | Needed(name) => text == name,
            Number(name, least, greatest) => text.split_once('=').is_some_and(|(given, value)| {
                given == name && integer(value).is_some_and(|value| (least..=greatest).contains(&value))
            }),
        }
    }

    /// Returns how it is written, for a list of what a pass takes.
    pub fn spelling(&self) -> String {
        match *self {
            Switch(name) => format!("[no-]{name}"),
            Word(name) | Like(name, _) | Default(name) | Needed(name) => name.into(),
            Number(name, ..) => format!("{name}=N"),
        }
    }
}

fn integer(text: &str) -> Option<i64> {
    match text.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}
