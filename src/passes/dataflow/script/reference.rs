//! The facts that a script should find, and the first block at which it finds others.

use rustc_hash::FxHashMap;

use super::examination::{Examination, Fault};
use super::fact::{Fact, FactShape, WrittenFact, shortened};
use super::view::fact_names;
use crate::analysis::dataflow::{Port, Problem, VariableKind, Variables, solve};
use crate::ir::{Block, Function};
use crate::pass::words::list;
use crate::passes::dataflow::problems::{self, SetAnalysis};
use crate::text::operand;
use crate::trace::as_plain_text;

pub static BUILT_IN_REFERENCES: [(&str, &SetAnalysis); 5] = [
    ("live-variables", &problems::LIVE_VARIABLES),
    ("reaching-definitions", &problems::REACHING_DEFINITIONS),
    ("available-expressions", &problems::AVAILABLE_EXPRESSIONS),
    ("very-busy-expressions", &problems::VERY_BUSY_EXPRESSIONS),
    ("dominators", &problems::DOMINATORS),
];

/// The text of a fact for each end of each block, and the direction in each function.
pub struct Reference(FxHashMap<String, String>);

fn key(f: Function, block: Block, port: Port) -> String {
    format!("{} {} {}", f.label(), operand(f, block), port.word())
}

fn direction_key(f: Function) -> String {
    format!("{} direction", f.label())
}

pub fn lines(Examination { problem, solution, .. }: &Examination) -> Vec<String> {
    let line = |block, port| format!("{}: {}", key(problem.f, block, port), solution.at(block, port).text());
    let direction = format!("{}: {}", direction_key(problem.f), problem.direction().word());
    let ends = solution.blocks().flat_map(|block| [line(block, Port::In), line(block, Port::Out)]);
    [direction].into_iter().chain(ends).collect()
}

impl Reference {
    /// Reads lines such as `@f %entry in: {%x}`.
    pub fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let entries = lines.filter_map(|line| line.split_once(": "));
        Self(entries.map(|(key, fact)| (key.into(), as_plain_text(fact))).collect())
    }

    /// A function that is too large for the analysis is too large for a script as well, and is left out.
    pub fn built_in<'a>(analysis: &SetAnalysis, functions: impl Iterator<Item = Function<'a>>) -> Self {
        let mut facts = FxHashMap::default();
        for f in functions {
            let Ok(set_up) = (analysis.set_up)(f, &Variables::new(f, VariableKind::of(f))) else { continue };
            facts.insert(direction_key(f), set_up.problem.direction.word().into());
            let names = fact_names(&set_up.writer);
            let solution = solve(&f, &set_up.problem);
            for (block, port) in solution.blocks().flat_map(|block| [(block, Port::In), (block, Port::Out)]) {
                let members = solution.at(block, port).ones().map(|fact| names[fact].clone()).collect();
                let fact = Fact::new(WrittenFact { id: 0, shape: FactShape::Set, members });
                facts.insert(key(f, block, port), fact.text());
            }
        }
        Self(facts)
    }

    /// Tells whether it has facts for the start of `f`.
    pub fn covers(&self, f: Function) -> bool {
        self.0.contains_key(&key(f, f.entry(), Port::In))
    }

    /// A wrong fact goes round a loop, so the first block to look at is one that makes it from facts that are right.
    pub(super) fn first_difference(&self, examination: &Examination) -> Option<Fault> {
        let Examination { problem, solution, sequence, history, .. } = examination;
        let f = problem.f;
        let [arriving, leaving] = problem.direction().ports();
        let expected = |block, port| self.0.get(&key(f, block, port));
        let is_wrong = |block, port, fact: &Fact| expected(block, port).is_some_and(|it| *it != fact.text());
        let differs = |block, port| is_wrong(block, port, solution.at(block, port));
        let ends = sequence.iter().flat_map(|&block| [(block, arriving), (block, leaving)]);
        let differing = Vec::from_iter(ends.filter(|&(block, port)| differs(block, port)));

        let wrong_transfer = |block: Block| {
            let is_proof = |[given, made]: &&[Fact; 2]| {
                !is_wrong(block, arriving, given) && is_wrong(block, leaving, made)
            };
            history[&block].iter().find(is_proof)
        };
        let is_origin = |&(block, port): &(Block, Port)| match port == leaving {
            true => wrong_transfer(block).is_some(),
            false => !solution.sources(&f, problem.direction(), block).iter().any(|&it| differs(it, leaving)),
        };
        let (block, port) = differing.iter().copied().find(is_origin).or(differing.first().copied())?;

        let end = |port: Port| format!("{}[{}]", port.word(), operand(f, block));
        let other_direction = self.0.get(&direction_key(f)).filter(|it| *it != problem.direction().word());
        let (own, lead) = match wrong_transfer(block).filter(|_| port == leaving && other_direction.is_none())
        {
            Some([given, made]) => (
                made,
                format!(
                    "given the reference's `{} = {}`, your transfer makes",
                    end(arriving),
                    shortened(&given.text())
                ),
            ),
            None => (solution.at(block, port), "you have".into()),
        };
        let wanted = expected(block, port)?;
        let text = format!(
            "In {}, {lead} `{} = {}`. The reference has `{}`.{}",
            f.label(),
            end(port),
            shortened(&own.text()),
            shortened(wanted),
            other_direction.map_or_else(
                || differences(own, wanted),
                |it| format!(" Its facts flow {it}, and yours do not.")
            )
        );
        let fault = Fault::at(block, "Your facts part from the reference", text);
        Some(Fault { expected: Some((port, wanted.clone())), ..fault })
    }
}

/// Says which members set `own` apart from the fact that is written as `wanted`.
fn differences(own: &Fact, wanted: &str) -> String {
    let Some(members) = members_of(wanted) else { return String::new() };
    if own.0.shape == FactShape::List {
        return " Yours is an array, and should be a `Set`, a `Map` or an object.".into();
    }
    let own_members = Vec::from_iter(own.0.members.iter().map(String::as_str));
    let mut sentences = String::new();
    for (verb, these, others) in
        [("lacks", &members, &own_members), ("should not have", &own_members, &members)]
    {
        let apart = these.iter().filter(|member| !others.contains(member));
        let apart = Vec::from_iter(apart.map(|member| format!("`{}`", shortened(member))));
        if !apart.is_empty() {
            sentences += &format!(" Yours {verb} {}.", list(apart));
        }
    }
    sentences
}

/// Splits the text of a set or a map at the commas that stand outside all brackets.
pub fn members_of(text: &str) -> Option<Vec<&str>> {
    let text = text.strip_prefix('{').and_then(|it| it.strip_suffix('}')).or((text == "∅").then_some(""))?;
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        character == ',' && depth == 0
    };
    Some(text.split(is_separator).map(str::trim).filter(|member| !member.is_empty()).collect())
}
