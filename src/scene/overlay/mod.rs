//! Analyses laid over the graph. Each states facts in rows of their own, joins blocks or lines by arrows,
//! and may have a diagram beside the graph. The page does the same with all of them.

mod arrows;
mod call_graph;
mod diagram;
mod dominance;
mod fact_sheet;
mod figure;
mod integers;
mod liveness;
mod loop_nest;
mod values;

use rustc_hash::FxHashMap;

pub use arrows::ARROW_ROOM;

use super::names::id_of;
use super::overlay_data::{
    Analysis, Diagram, DiagramEdge, DiagramNode, DrawnEdge, DrawnFigure, DrawnNode, FactAnswer, FactArrow,
    FactChoice, FactOffer, Findings,
};
use super::{Relevance, SceneSpec, Speller, Token, TokenKind};
use crate::ir::{Function, Global, Id, Module, Sort, Value};
use crate::trace::Step;

/// What an analysis says about the functions of a scene, at one step.
#[derive(Default)]
pub struct Facts {
    /// At the top of a block, or above an instruction.
    pub above: FxHashMap<Id, Vec<Vec<Token>>>,
    /// At the bottom of a block.
    pub below: FxHashMap<Id, Vec<Vec<Token>>>,
    /// From and to blocks, instructions or arguments.
    pub links: FxHashMap<Global, Vec<[Id; 2]>>,
    /// The step itself shows sets, so they matter more than the code.
    pub are_sets_of_the_step: bool,
    /// About the leading function.
    pub findings: Findings,
}

impl Facts {
    /// `step` is the one that led here, and may show facts and figures of its own.
    pub fn of(module: &Module, spec: &SceneSpec, speller: &Speller, step: Option<&Step>) -> Self {
        let mut facts = Self::default();
        if let Some(Step { function, explanation, .. }) =
            step.filter(|it| spec.globals().contains(&it.function))
        {
            facts.findings.figures =
                explanation.figures.iter().map(|it| figure::draw(module, speller, it)).collect();
            if let Some(sheet) = &explanation.facts {
                let mut writer =
                    FactWriter { f: module.body_of(*function), speller, facts: &mut facts, leads: true };
                fact_sheet::rows(&mut writer, sheet, spec.fact);
            }
        }
        let Some(analysis) = spec.analysis else { return facts };
        let relevance =
            |f: Function| Some(spec.functions.iter().find(|shown| shown.function == f.global)?.relevance);
        let mut functions = Vec::from_iter(module.functions().filter_map(|f| Some((relevance(f)?, f))));
        functions
            .order_by_key(|&(relevance, _)| (relevance != Relevance::Lead, std::cmp::Reverse(relevance)));
        for (index, (_, f)) in functions.into_iter().enumerate() {
            let mut writer = FactWriter { f, speller, facts: &mut facts, leads: index == 0 };
            match analysis {
                Analysis::Dominators => dominance::dominators(&mut writer),
                Analysis::PostDominators => dominance::post_dominators(&mut writer),
                Analysis::Frontiers => dominance::frontiers(&mut writer),
                Analysis::Loops => loop_nest::roles(&mut writer),
                Analysis::Liveness => liveness::sets(&mut writer),
                Analysis::DefUse => values::def_use(&mut writer),
                Analysis::MemorySsa => values::memory_ssa(&mut writer),
                Analysis::KnownBits => integers::known_bits(&mut writer),
                Analysis::Ranges => integers::ranges(&mut writer),
                Analysis::CallGraph => call_graph::calls(&mut writer),
            }
        }
        facts
    }
}

/// Where an analysis writes down what it finds in one function.
struct FactWriter<'a> {
    f: Function<'a>,
    speller: &'a Speller,
    facts: &'a mut Facts,
    /// Only the leading function has findings.
    leads: bool,
}

impl FactWriter<'_> {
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
fn naming(
    f: Function,
    speller: &Speller,
    words: &str,
    locals: impl IntoIterator<Item = impl Into<Value>>,
) -> Vec<Token> {
    let name = |local: Value| {
        let kind = if let Value::Block(_) = local { TokenKind::Label } else { TokenKind::Value };
        Token { id: Some(id_of(f, local).as_u32()), ..Token::new(kind, speller.readable(f, local)) }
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
