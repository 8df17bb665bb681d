//! Analyses laid over the graph. Each states facts in rows of their own, joins blocks or lines by arrows,
//! and may have a diagram beside the graph. The page does the same with all of them.

mod arrows;
mod call_graph;
mod diagram;
mod dominance;
mod liveness;
mod loop_nest;
mod values;

use rustc_hash::FxHashMap;

pub use arrows::ARROW_ROOM;

use super::names::id_of;
use super::overlay_data::{Analysis, Diagram, DiagramEdge, DiagramNode, FactArrow, Findings, Iteration};
use super::{Part, Shot, Token, TokenKind};
use crate::ir::{Function, Global, Id, Module, Value};
use crate::scene::names::readable_local;

/// What an analysis says about the functions of a shot, at one step.
#[derive(Default)]
pub struct Facts {
    /// At the top of a block, or above an instruction.
    pub above: FxHashMap<Id, Vec<Vec<Token>>>,
    /// At the bottom of a block.
    pub below: FxHashMap<Id, Vec<Vec<Token>>>,
    /// From and to blocks, instructions or arguments.
    pub links: FxHashMap<Global, Vec<[Id; 2]>>,
    /// The block that an iteration has just visited. It takes the place of the step's focus.
    pub visited: Option<Id>,
    /// About the leading function.
    pub findings: Findings,
}

impl Facts {
    pub fn of(module: &Module, shot: &Shot) -> Self {
        let mut facts = Self::default();
        let Some(analysis) = shot.analysis else { return facts };
        let part = |f: Function| Some(shot.cast.iter().find(|member| member.function == f.global)?.part);
        let mut cast = Vec::from_iter(module.functions().filter_map(|f| Some((part(f)?, f))));
        cast.sort_by_key(|&(part, _)| (part != Part::Lead, std::cmp::Reverse(part)));
        for (index, (_, f)) in cast.into_iter().enumerate() {
            let mut sheet = Sheet { f, facts: &mut facts, leads: index == 0 };
            match analysis {
                Analysis::Dominators => dominance::dominators(&mut sheet),
                Analysis::PostDominators => dominance::post_dominators(&mut sheet),
                Analysis::Frontiers => dominance::frontiers(&mut sheet),
                Analysis::Loops => loop_nest::roles(&mut sheet),
                Analysis::Liveness => liveness::sets(&mut sheet, shot.visits),
                Analysis::DefUse => values::def_use(&mut sheet),
                Analysis::MemorySsa => values::memory_ssa(&mut sheet),
                Analysis::CallGraph => call_graph::calls(&mut sheet),
            }
        }
        facts
    }
}

/// Where an analysis writes down what it finds in one function.
struct Sheet<'a> {
    f: Function<'a>,
    facts: &'a mut Facts,
    /// Only the leading function has findings.
    leads: bool,
}

impl Sheet<'_> {
    fn above(&mut self, place: impl Into<Value>, fact: Vec<Token>) {
        self.facts.above.entry(id_of(self.f, place)).or_default().push(fact);
    }

    fn below(&mut self, place: impl Into<Value>, fact: Vec<Token>) {
        self.facts.below.entry(id_of(self.f, place)).or_default().push(fact);
    }

    fn link(&mut self, from: impl Into<Value>, to: impl Into<Value>) {
        self.facts.links.entry(self.f.global).or_default().push([id_of(self.f, from), id_of(self.f, to)]);
    }

    fn remark(&mut self, text: String) {
        if self.leads {
            self.facts.findings.remark = Some(text);
        }
    }

    fn diagram(&mut self, draw: impl FnOnce() -> Diagram) {
        if self.leads {
            self.facts.findings.diagram = Some(draw());
        }
    }
}

/// "live in: %a, %b", where each name lights up with what it names.
fn naming(f: Function, words: &str, locals: impl IntoIterator<Item = impl Into<Value>>) -> Vec<Token> {
    let name = |local: Value| {
        let kind = if let Value::Block(_) = local { TokenKind::Label } else { TokenKind::Value };
        Token {
            id: Some(id_of(f, local).as_u32()),
            ..Token::new(kind, format!("%{}", readable_local(f, local)))
        }
    };
    listing(words, locals.into_iter().map(|local| name(local.into())))
}

fn listing(words: &str, items: impl Iterator<Item = Token>) -> Vec<Token> {
    let mut tokens = vec![Token::new(TokenKind::Note, format!("{words} "))];
    for item in items {
        tokens.extend((tokens.len() > 1).then(|| Token::new(TokenKind::Plain, ", ")));
        tokens.push(item);
    }
    tokens.extend((tokens.len() == 1).then(|| Token::new(TokenKind::Metadata, "none")));
    tokens
}
