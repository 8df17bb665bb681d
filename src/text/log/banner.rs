//! Reads the line above a dump, which says what pass ran on what.

use std::fmt;

/// What a pass ran on.
#[derive(Clone, Debug, PartialEq)]
pub enum Unit {
    Module,
    /// One function, or a component of the call graph.
    Functions(Vec<String>),
    Loop {
        header: String,
        function: String,
    },
    /// The banners of older versions and of the back end do not say.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    Start,
    Before,
    After,
    /// The pass changed nothing, and no dump follows.
    Unchanged,
    /// The pass deleted its loop or its function, so there may be no dump.
    Invalidated,
    /// The line is about a pass manager, or machine code.
    Irrelevant,
}

#[derive(Clone)]
pub(super) struct Banner {
    pub moment: Moment,
    pub pass: String,
    pub unit: Unit,
}

fn words_of(line: &str) -> Option<&str> {
    let words = line.trim_start_matches([';', '#', ' ']).strip_prefix("*** IR ")?;
    Some(words.trim_end().trim_end_matches(['*', ':', ' ']))
}

/// Tells whether `text` has at least two banners, and does not ask for one dump alone.
pub fn is_raw_log(text: &str) -> bool {
    let asks_for_one =
        text.trim_end().rsplit(['\n', '\r']).next().is_some_and(|last| last.starts_with("; dump: "));
    !asks_for_one && memchr::memmem::find_iter(text.as_bytes(), "*** IR ").nth(1).is_some()
}

impl Banner {
    pub fn parse(line: &str) -> Option<Self> {
        use Moment::*;
        let words = words_of(line)?;
        let starts = [
            ("Dump At Start", Start),
            ("Dump Before ", Before),
            ("Dump After ", After),
            ("Deleted After ", Invalidated),
            ("Pass ", Irrelevant),
        ];
        let (mut rest, mut moment) =
            starts.into_iter().find_map(|(start, moment)| Some((words.strip_prefix(start)?, moment)))?;
        let ends = [
            (" omitted because no change", Unchanged),
            (" (invalidated)", Invalidated),
            (" invalidated", Invalidated),
            (" filtered out", Irrelevant),
        ];
        for (end, instead) in ends {
            if let Some(before) = rest.strip_suffix(end) {
                (rest, moment) = (before, instead);
            }
        }
        let (pass, unit) = rest.split_once(" on ").unwrap_or((rest, ""));
        // `-print-pass-numbers` puts a number in front.
        let pass =
            pass.split_once('-').filter(|(number, _)| number.parse::<u64>().is_ok()).map_or(pass, |it| it.1);
        if line.starts_with('#')
            || ["PassManager", "Adaptor", "RepeatedPass"].iter().any(|it| pass.contains(it))
        {
            moment = Irrelevant;
        }
        Some(Self { moment, pass: pass.into(), unit: Unit::parse(unit) })
    }
}

impl Unit {
    pub(super) fn parse(text: &str) -> Self {
        if let Some((header, function)) =
            text.strip_prefix("loop %").and_then(|it| it.split_once(" in function "))
        {
            return Self::Loop { header: header.into(), function: function.into() };
        }
        match text.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            Some(list) => Self::Functions(list.split(", ").map(String::from).collect()),
            None if text == "[module]" => Self::Module,
            None if text.is_empty() || text.contains(' ') => Self::Unknown,
            None => Self::Functions(vec![text.into()]),
        }
    }

    pub fn functions(&self) -> &[String] {
        match self {
            Self::Functions(names) => names,
            Self::Loop { function, .. } => std::slice::from_ref(function),
            Self::Module | Self::Unknown => &[],
        }
    }
}

impl fmt::Display for Banner {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.pass)?;
        match &self.unit {
            Unit::Module => out.write_str(" on [module]"),
            Unit::Functions(names) if names.len() == 1 => write!(out, " on {}", names[0]),
            Unit::Functions(names) => write!(out, " on ({})", names.join(", ")),
            Unit::Loop { header, function } => write!(out, " on loop %{header} in function {function}"),
            Unit::Unknown => Ok(()),
        }
    }
}
