//! Reads one goal.
//!
//! ```text
//! goal    = "facts" "==" reference | measure comparison number ["in" function | "on" call]
//! measure = "count(" what ")" | "executed(" what ")" | "visits"
//! what    = "instructions" | "blocks" | "branches" | opcode {flag}
//! ```

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::interp::{Input, Program};
use crate::ir::{Flags, Keyword, Module, Opcode};
use crate::passes::script::BUILT_IN_REFERENCES;
use crate::playground::lab::function_named;
use crate::scene::function_name;
use crate::text::nearest;

/// This names the facts that the task's own header records.
pub const RECORDED: &str = "reference";

#[rustfmt::skip]
const COMPARISONS: [(&str, &[Ordering]); 9] = [
    ("==", &[Equal]), ("!=", &[Less, Greater]), ("<=", &[Less, Equal]), (">=", &[Greater, Equal]),
    ("≤", &[Less, Equal]), ("≥", &[Greater, Equal]), ("<", &[Less]), (">", &[Greater]), ("=", &[Equal]),
];

pub struct Goal {
    pub text: String,
    pub demand: Demand,
}

pub enum Demand {
    /// A number of things in the code of the module, or of the function with this name.
    Count(What, Option<String>, Bound),
    Executed(What, Call, Bound),
    /// A number of visits by the solver.
    Visits(Bound),
    /// The facts of the built-in analysis with this name, or the recorded ones.
    Facts(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum What {
    Instructions,
    Blocks,
    /// The branches and switches that have a choice.
    Branches,
    /// The instructions with this opcode and at least these flags.
    Opcode(Opcode, Flags),
}

pub struct Bound {
    allowed: &'static [Ordering],
    number: u64,
}

#[derive(Clone)]
pub struct Call {
    pub function: String,
    pub input: Box<Input>,
}

impl Bound {
    pub fn admits(&self, number: u64) -> bool {
        self.allowed.contains(&number.cmp(&self.number))
    }
}

impl Goal {
    /// `usual_call` is the one that the header's `run` gives.
    pub fn read(text: &str, module: &Module, usual_call: Option<&Call>) -> Result<Self, String> {
        Ok(Self { text: text.into(), demand: read_demand(text, module, usual_call)? })
    }
}

fn read_demand(text: &str, module: &Module, usual_call: Option<&Call>) -> Result<Demand, String> {
    let (measure, rest) = split_word(text);
    if measure == "facts" {
        let (allowed, name) = read_comparison(rest)?;
        let known = BUILT_IN_REFERENCES.iter().map(|&(name, _)| name).chain([RECORDED]);
        let found = known.clone().find(|&it| it == name && allowed == [Equal]);
        return found
            .map(Demand::Facts)
            .ok_or_else(|| format!("`facts ==` takes one of these: {}", Vec::from_iter(known).join(", ")));
    }
    let (subject, rest) = match (measure, rest.strip_prefix('(').and_then(|it| it.split_once(')'))) {
        ("visits", _) => ("instructions", rest),
        ("count" | "executed", Some(parts)) => parts,
        _ => {
            return Err(
                "a goal starts with `count(…)`, `executed(…)`, `facts` or `visits`, as in `count(mul) == 0`"
                    .into(),
            );
        }
    };
    let what = read_what(subject)?;
    let (allowed, rest) = read_comparison(rest)?;
    let (digits, rest) = split_word(rest);
    let number = digits.parse().map_err(|_| "a whole number must follow the comparison")?;
    let bound = Bound { allowed, number };
    match (measure, split_word(rest)) {
        ("visits", ("", "")) => Ok(Demand::Visits(bound)),
        ("count", ("", "")) => Ok(Demand::Count(what, None, bound)),
        ("count", ("in", function)) => Ok(Demand::Count(what, Some(read_function(function, module)?), bound)),
        ("executed", _) if matches!(what, What::Blocks | What::Opcode(Opcode::Phi, _)) => {
            Err(format!("`{subject}` can be counted in the code, but not in a run"))
        }
        ("executed", ("on", call)) => Ok(Demand::Executed(what, Call::read(call, module)?, bound)),
        ("executed", ("", "")) => {
            let call = usual_call.cloned().or_else(|| Call::read("main", module).ok());
            let call = call.ok_or("say what to run, on a line such as `; run: sum([1..10], 10)`")?;
            Ok(Demand::Executed(what, call, bound))
        }
        _ => Err(format!("`{rest}` is left over; a count may end in `in @f`, and a run in `on f(1, 2)`")),
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn read_comparison(text: &str) -> Result<(&'static [Ordering], &str), String> {
    let read = |&(sign, allowed)| Some((allowed, text.trim_start().strip_prefix::<&str>(sign)?.trim()));
    COMPARISONS.iter().find_map(read).ok_or_else(|| "a comparison is missing, such as `==` or `<=`".into())
}

fn read_what(text: &str) -> Result<What, String> {
    const GROUPS: [(&str, What); 3] =
        [("instructions", What::Instructions), ("blocks", What::Blocks), ("branches", What::Branches)];
    if let Some(&(_, what)) = GROUPS.iter().find(|(name, _)| *name == text.trim()) {
        return Ok(what);
    }
    let mut words = text.split_whitespace();
    let word = words.next().unwrap_or_default();
    let Some(opcode) = Opcode::from_keyword(word).filter(|it| !it.is_debug_record()) else {
        let known = GROUPS.iter().map(|&(name, _)| name).chain(Opcode::ALL.iter().map(|it| it.keyword()));
        let hint = nearest(word, known).map(|it| format!("; did you mean `{it}`?")).unwrap_or_default();
        return Err(format!("`{word}` is no opcode, nor `instructions`, `blocks` or `branches`{hint}"));
    };
    let mut flags = Flags::empty();
    for word in words {
        flags |= Flags::from_name(&word.to_uppercase()).ok_or_else(|| format!("`{word}` is no flag"))?;
    }
    Ok(What::Opcode(opcode, flags))
}

fn read_function(text: &str, module: &Module) -> Result<String, String> {
    let name = text.trim().trim_start_matches('@');
    let f =
        function_named(module, name).ok_or_else(|| format!("the program defines no function `{name}`"))?;
    Ok(function_name(module, f.global))
}

impl Call {
    /// Reads `f(1, [2, 3])`. A function without parameters, or `main`, needs no parentheses.
    pub fn read(text: &str, module: &Module) -> Result<Self, String> {
        let (name, arguments) = text.split_once('(').unwrap_or((text, ")"));
        let arguments = arguments.trim_end().strip_suffix(')').ok_or("the call must end in `)`")?;
        let function = read_function(name, module)?;
        let program = Program::new(function_named(module, &function).expect("it was just found"));
        let plain = program.plain_input().filter(|_| arguments.trim().is_empty());
        Ok(Self { function, input: plain.map_or_else(|| program.read_arguments(arguments), Ok)?.into() })
    }
}
