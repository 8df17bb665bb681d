//! Makes a problem for the solver out of calls to a script.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::fact::{Fact, WrittenFact};
use super::view::FunctionFacts;
use crate::analysis::dataflow::{Direction, Problem, retreating_edges};
use crate::ir::{Block, Function};

/// The sandbox that runs the script. It is outside the engine.
pub type Script = dyn Fn(&ScriptCall) -> ScriptReply;

/// A call of one of the script's parts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptCall {
    /// `direction`, `boundary`, `start`, `meet`, `transfer`, `edge` or `widen`.
    part: &'static str,
    /// The arguments that are blocks, by their places in the function. They come first.
    blocks: Vec<u32>,
    /// The arguments that are facts, by their ids.
    facts: Vec<u32>,
    /// This call and those after it are about this function.
    function: Option<FunctionFacts>,
}

/// It has either a fact or a failure.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptReply {
    pub fact: Option<WrittenFact>,
    pub failure: Option<ScriptFailure>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptFailure {
    pub blame: Blame,
    pub message: String,
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Blame {
    /// The text is no script, or lacks a part.
    Text,
    /// The script goes wrong on this program.
    Logic,
    /// The script has run out of steps, memory or stack.
    Limit,
}

type Arguments = (&'static str, Vec<u32>, Vec<u32>);

pub struct ScriptProblem<'a> {
    pub f: Function<'a>,
    script: &'a Script,
    direction: Direction,
    boundary: Fact,
    start: Fact,
    places: FxHashMap<Block, u32>,
    /// Every cycle has one of these blocks, so widening there is enough.
    loop_heads: FxHashSet<Block>,
    /// A script is asked each question once, so the steps tell what was examined, whatever state it keeps.
    pub answers: RefCell<FxHashMap<Arguments, Fact>>,
    /// The solver cannot fail. After a failure, each call gives back a fact that it was given.
    pub failure: RefCell<Option<ScriptFailure>>,
}

fn ask(script: &Script, call: &ScriptCall) -> Result<Fact, ScriptFailure> {
    let ScriptReply { fact, failure } = script(call);
    fact.map(Fact::new).ok_or_else(|| failure.expect("a reply without a fact has a failure"))
}

/// Tells the script which function it is to work on.
pub fn begin(f: Function, script: &Script) -> Result<Direction, ScriptFailure> {
    let function = FunctionFacts::of(f).map_err(|_| ScriptFailure {
        blame: Blame::Limit,
        message: "the function is too large".into(),
        line: None,
    })?;
    let call =
        ScriptCall { part: "direction", blocks: Vec::new(), facts: Vec::new(), function: Some(function) };
    Ok(if ask(script, &call)?.text() == "backward" { Direction::Backward } else { Direction::Forward })
}

impl<'a> ScriptProblem<'a> {
    pub fn new(f: Function<'a>, script: &'a Script) -> Result<Self, ScriptFailure> {
        let constant =
            |part| ask(script, &ScriptCall { part, blocks: Vec::new(), facts: Vec::new(), function: None });
        Ok(Self {
            f,
            script,
            direction: begin(f, script)?,
            boundary: constant("boundary")?,
            start: constant("start")?,
            places: f.blocks().zip(0..).collect(),
            loop_heads: retreating_edges(&f).into_iter().map(|(_, head)| head).collect(),
            answers: RefCell::default(),
            failure: RefCell::default(),
        })
    }

    /// Turns the script back to this function, after it has worked on others.
    pub fn resume(&self) {
        self.failure.replace(begin(self.f, self.script).err());
    }

    /// In the lattice that the meet defines, tells whether `lower` is at most `upper`.
    pub fn is_below(&self, lower: &Fact, upper: &Fact) -> bool {
        lower == upper || self.call("meet", &[], &[lower, upper]) == *lower
    }

    fn call(&self, part: &'static str, blocks: &[Block], facts: &[&Fact]) -> Fact {
        let places = Vec::from_iter(blocks.iter().map(|block| self.places[block]));
        let ids = Vec::from_iter(facts.iter().map(|fact| fact.0.id));
        let arguments = (part, places.clone(), ids.clone());
        if let Some(known) = self.answers.borrow().get(&arguments) {
            return known.clone();
        }
        if self.failure.borrow().is_none() {
            match ask(self.script, &ScriptCall { part, blocks: places, facts: ids, function: None }) {
                Ok(fact) => return self.answers.borrow_mut().entry(arguments).or_insert(fact).clone(),
                Err(failure) => *self.failure.borrow_mut() = Some(failure),
            }
        }
        facts[0].clone()
    }
}

impl Problem for ScriptProblem<'_> {
    type Fact = Fact;

    fn direction(&self) -> Direction {
        self.direction
    }

    fn boundary(&self) -> Fact {
        self.boundary.clone()
    }

    fn start(&self) -> Fact {
        self.start.clone()
    }

    fn meet(&self, fact: &mut Fact, other: &Fact) {
        *fact = self.call("meet", &[], &[fact, other]);
    }

    fn transfer(&self, block: Block, fact: &Fact) -> Fact {
        self.call("transfer", &[block], &[fact])
    }

    fn cross_edge(&self, from: Block, to: Block, fact: &mut Fact) {
        *fact = self.call("edge", &[from, to], &[fact]);
    }

    /// On the first visit there is nothing earlier to widen from.
    fn widen(&self, block: Block, earlier: &Fact, fact: &mut Fact) {
        if self.loop_heads.contains(&block) && *earlier != self.start {
            *fact = self.call("widen", &[], &[earlier, fact]);
        }
    }
}
