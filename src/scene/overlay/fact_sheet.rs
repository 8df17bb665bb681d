//! The data-flow sets of a step as rows of its blocks, and the path that explains one of their facts.

use super::{FactAnswer, FactChoice, FactOffer, FactWriter};
use crate::analysis::dataflow::{Cause, Direction, Meet, Port, Witness, witness};
use crate::ir::{Block, Function};
use crate::pass::words::name;
use crate::scene::names::id_of;
use crate::scene::{Token, TokenKind};
use crate::trace::{FactSheet, SolvedProblem};

/// An answer offers this many other facts of the same set to ask about.
const MOST_OFFERED: usize = 24;
/// A longer path is named by its ends.
const MOST_NAMED: usize = 8;

pub fn rows(writer: &mut FactWriter, sheet: &FactSheet, chosen: Option<FactChoice>) {
    let f = writer.f;
    writer.facts.are_sets_of_the_step = true;
    for row in &sheet.rows {
        let block = id_of(f, row.block).as_u32();
        let choice = |fact| {
            sheet.solved.as_ref().filter(|it| fact < it.names.len()).map(|_| FactChoice {
                block,
                port: row.port,
                fact,
            })
        };
        // The label leads to the set's facts even if it has none.
        let mut tokens =
            vec![Token { fact: choice(0), ..Token::new(TokenKind::Note, format!("{} ", row.label)) }];
        for piece in &row.pieces {
            let kind = if piece.fact.is_some() || piece.is_new { TokenKind::Value } else { TokenKind::Plain };
            let fact = piece.fact.and_then(choice);
            // Bits follow each other directly, and need room for the boxes that mark them.
            if kind == TokenKind::Value && tokens.last().is_some_and(|last| last.kind == kind) {
                tokens.push(Token::new(TokenKind::Plain, " "));
            }
            let differs = piece.is_new || fact.is_some() && fact == chosen;
            tokens.push(Token {
                fact,
                differs,
                ..Token::new(kind, writer.speller.phrase(f.module, &piece.text))
            });
        }
        match row.port {
            Port::In => writer.above(row.block, tokens),
            Port::Out => writer.below(row.block, tokens),
        }
    }
    writer.facts.findings.has_facts_to_ask = sheet.solved.as_ref().is_some_and(|it| !it.names.is_empty());
    if let Some((solved, chosen)) = sheet.solved.as_ref().zip(chosen) {
        answer(writer, solved, chosen);
    }
}

fn answer(writer: &mut FactWriter, solved: &SolvedProblem, chosen: FactChoice) {
    let f = writer.f;
    let FactChoice { port, fact, .. } = chosen;
    let is_chosen = |&block: &Block| id_of(f, block).as_u32() == chosen.block && fact < solved.names.len();
    let Some(block) = solved.solution.blocks().find(is_chosen) else { return };
    let set = solved.solution.at(block, port);
    let found = witness(&f, &solved.problem, &solved.solution, (block, port, fact));
    for pair in found.iter().flat_map(|found| found.path.windows(2)) {
        writer.link(pair[0], pair[1]);
    }
    let text = format!(
        "`{}` is {}{} at the {} of {}. {}",
        solved.names[fact],
        if set.contains(fact) { "" } else { "not " },
        solved.words.holds,
        if port == Port::In { "start" } else { "end" },
        name(f, block),
        found.map_or("Every path from there goes round a loop for ever.".into(), |it| reason(
            f,
            solved,
            &it,
            set.contains(fact)
        ))
    );
    let offer = |(fact, name): (usize, &std::rc::Rc<str>)| FactOffer {
        name: writer.speller.phrase(f.module, name),
        holds: set.contains(fact),
    };
    let offers = solved.names.iter().enumerate().take(MOST_OFFERED).map(offer).collect();
    writer.facts.findings.answer =
        Some(FactAnswer { text: writer.speller.sentence(f.module, &text), offers });
}

fn reason(f: Function, solved: &SolvedProblem, Witness { path, cause }: &Witness, holds: bool) -> String {
    let words = solved.words;
    let deed = match *cause {
        Cause::Block(block) => {
            format!("{} {}", name(f, block), if holds { words.generates } else { words.kills })
        }
        Cause::Edge(from, to) => {
            format!("the edge from {} to {} {}", name(f, from), name(f, to), words.on_edge)
        }
        Cause::Boundary if solved.problem.direction == Direction::Forward => {
            format!("from the entry on, where no block {}", words.generates)
        }
        Cause::Boundary => format!("up to the exit, where no block {}", words.generates),
    };
    if path.len() == 1 && matches!(cause, Cause::Block(_)) {
        return format!("That is because {deed}.");
    }
    let deed = if *cause == Cause::Boundary { deed } else { format!("where {deed}") };
    let mut blocks = Vec::from_iter(path.iter().map(|&block| name(f, block).to_string()));
    if blocks.len() > MOST_NAMED {
        blocks.splice(MOST_NAMED / 2..blocks.len() - MOST_NAMED / 2, ["…".to_owned()]);
    }
    // One path settles a fact that some path must bring, and refutes one that every path must.
    let lead = if holds == (solved.problem.meet == Meet::Union) {
        "One path is enough"
    } else {
        "All paths agree, such as this one"
    };
    format!("{lead}: {}, {deed}.", blocks.join(" → "))
}
