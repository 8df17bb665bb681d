//! A function's edges: what each is called, and the curve that it is drawn with.

use std::fmt::Write;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::names::id_of;
use super::{EdgeKind, Point};
use crate::ir::{Block, Function, Id, Opcode};
use crate::text;
use crate::trace::{Annotation, Step};

/// How many of the cases that share an edge its label names.
const NAMED_CASES: usize = 3;
const CORNER_RADIUS: i32 = 8;

/// All the edges from a block to one successor.
#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    pub to: Id,
    pub kind: EdgeKind,
    pub label: String,
    pub is_planned: bool,
}

/// Each block with its exits, those that `step` plans among them, in the terminator's order.
pub fn exits(function: Function, step: Option<&Step>) -> Vec<(Block, Vec<Exit>)> {
    let mut blocks: IndexMap<Block, Vec<Exit>, FxBuildHasher> =
        function.blocks().map(|block| (block, real_exits(function, block))).collect();
    for annotation in step.iter().flat_map(|step| step.annotations(function.global)) {
        if let &Annotation::PlannedEdge { from, to, slot } = annotation
            && function.has_block(to)
            && let Some(exits) = blocks.get_mut(&from)
            && exits.iter().all(|exit| exit.to != id_of(function, to))
        {
            let exit = Exit {
                to: id_of(function, to),
                kind: EdgeKind::Jump,
                label: String::new(),
                is_planned: true,
            };
            exits.insert(slot.min(exits.len()), exit);
        }
    }
    blocks.into_iter().collect()
}

fn real_exits(function: Function, block: Block) -> Vec<Exit> {
    let terminator = &function[function.terminator(block)];
    let mut by_target: IndexMap<Block, (EdgeKind, Vec<String>), FxBuildHasher> = IndexMap::default();
    for (slot, target) in terminator.blocks().enumerate() {
        let is_pad = || function[function.first_non_phi(target)].opcode.is_exception_pad();
        let (kind, word) = match (terminator.opcode, slot) {
            (Opcode::Br, _) if terminator.as_jump().is_some() => (EdgeKind::Jump, None),
            (Opcode::Br, 0) => (EdgeKind::True, Some("true".into())),
            (Opcode::Br, _) => (EdgeKind::False, Some("false".into())),
            (Opcode::Switch, 0) => (EdgeKind::Case, Some("default".into())),
            (Opcode::Switch, _) => {
                (EdgeKind::Case, Some(text::operand(function, terminator.operands[2 * slot]).to_string()))
            }
            _ if is_pad() => (EdgeKind::Unwind, Some("unwind".into())),
            _ => (EdgeKind::Jump, None),
        };
        let (shared_kind, words) = by_target.entry(target).or_insert((kind, Vec::new()));
        *shared_kind = if *shared_kind == kind { kind } else { EdgeKind::Jump };
        words.extend(word);
    }
    let exit = |(target, (kind, words)): (Block, (EdgeKind, Vec<String>))| {
        let label = match words.len().saturating_sub(NAMED_CASES) {
            0 | 1 => words.join(", "),
            more => format!("{} and {more} more", words[..NAMED_CASES].join(", ")),
        };
        Exit { to: id_of(function, target), kind, label, is_planned: false }
    };
    by_target.into_iter().map(exit).collect()
}

/// SVG path data. A slanted piece becomes an S that is upright at both ends; a right angle is rounded.
pub fn path(points: &[Point]) -> String {
    let mut data = String::new();
    for (index, &point) in points.iter().enumerate() {
        let Point { x, y } = point;
        let previous = index.checked_sub(1).map(|index| points[index]);
        let next = points.get(index + 1);
        let is_square = |other: Point| other.x == x || other.y == y;
        _ = match (previous, next) {
            (None, _) => write!(data, "M{x} {y}"),
            (Some(from), _) if !is_square(from) => {
                let middle = from.y.midpoint(y);
                write!(data, "C{} {middle} {x} {middle} {x} {y}", from.x)
            }
            (Some(from), Some(&to)) if is_square(to) => {
                let [enter, leave] = [from, to].map(|other| {
                    let towards = |distance: i32| (distance / 2).clamp(-CORNER_RADIUS, CORNER_RADIUS);
                    point.moved(Point::new(towards(other.x - x), towards(other.y - y)))
                });
                write!(data, "L{} {}Q{x} {y} {} {}", enter.x, enter.y, leave.x, leave.y)
            }
            _ => write!(data, "L{x} {y}"),
        };
    }
    data
}
