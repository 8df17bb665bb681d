//! The parameters that `opt` takes for a pass, where the pass has no option of that name here.

#[derive(Debug)]
pub(super) enum OptParameter {
    /// `name` or `no-name`, for something that the pass does not do here.
    Switch(&'static str),
    /// The same, where `opt` has no `no-name`.
    Word(&'static str),
    /// The same, for `name=N`, with the least and the greatest `N` that `opt` takes.
    Number(&'static str, i64, i64),
    /// A word that has the effect of one of our options, which is written as a parameter.
    Like(&'static str, &'static str),
    /// A word that asks for what the pass does by default.
    Default(&'static str),
}

use OptParameter::{Default, Like, Number, Switch, Word};

pub(super) const EARLY_CSE: &[OptParameter] = &[Word("memssa")];

pub(super) const GLOBALDCE: &[OptParameter] = &[Word("vfe-linkage-unit-visibility")];

pub(super) const GVN: &[OptParameter] = &[
    Switch("pre"),
    Switch("load-pre"),
    Switch("split-backedge-load-pre"),
    Switch("memdep"),
    Switch("memoryssa"),
];

pub(super) const INLINE: &[OptParameter] = &[Word("only-mandatory")];

pub(super) const LOOP_ROTATE: &[OptParameter] = &[
    Default("header-duplication"),
    Like("no-header-duplication", "rotation-max-header-size=0"),
    Switch("prepare-for-lto"),
];

pub(super) const LOOP_UNROLL: &[OptParameter] = &[
    Default("O0"),
    Default("O1"),
    Default("O2"),
    Like("O3", "unroll-threshold=300"),
    Number("full-unroll-max", i32::MIN as i64, i32::MAX as i64),
    Switch("partial"),
    Switch("peeling"),
    Switch("profile-peeling"),
    Switch("runtime"),
    Switch("upperbound"),
];

pub(super) const SIMPLIFYCFG: &[OptParameter] = &[
    Number("bonus-inst-threshold", 0, i64::MAX),
    Switch("forward-switch-cond"),
    Switch("hoist-common-insts"),
    Switch("hoist-loads-stores-with-cond-faulting"),
    Switch("keep-loops"),
    Switch("simplify-cond-branch"),
    Switch("sink-common-insts"),
    Switch("speculate-unpredictables"),
    Switch("switch-range-to-icmp"),
    Switch("switch-to-arithmetic"),
    Switch("switch-to-lookup"),
];

impl OptParameter {
    /// Whether `opt` reads `text` as this parameter.
    pub fn matches(&self, text: &str) -> bool {
        match *self {
            Switch(name) => text.strip_prefix("no-").unwrap_or(text) == name,
            Word(name) | Like(name, _) | Default(name) => text == name,
            Number(name, least, greatest) => text.split_once('=').is_some_and(|(given, value)| {
                given == name && integer(value).is_some_and(|value| (least..=greatest).contains(&value))
            }),
        }
    }

    /// How it is written, for a list of what a pass takes.
    pub fn spelling(&self) -> String {
        match *self {
            Switch(name) => format!("[no-]{name}"),
            Word(name) | Like(name, _) | Default(name) => name.into(),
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
