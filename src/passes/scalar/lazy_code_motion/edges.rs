//! Code is only inserted at the start of a block, so the edges on which it may be needed get blocks for a while.

use crate::analysis::dataflow::Expressions;
use crate::analysis::only;
use crate::edit::{can_split_edge, rename_incoming, split_named_edge};
use crate::ir::Block;
use crate::pass::Context;
use crate::pass::words::{agree, counted, names};
use crate::trace::Explanation;

use super::placement::stops;

/// Splits each edge into a join, unless the start of its source would serve as well.
pub fn split(cx: &mut Context, expressions: &Expressions) -> Vec<Block> {
    let mut made = Vec::new();
    for from in cx.dom().reverse_postorder().to_vec() {
        let is_transparent =
            expressions.local[from].killed.is_clear() && !cx.insts(from).any(|it| stops(cx.function(), it));
        if is_transparent && cx.successors(from).nth(1).is_none() {
            continue;
        }
        let terminator = cx.terminator(from);
        for operand in 0..cx[terminator].operands.len() {
            let Some(to) = cx[terminator].operands[operand].as_block() else { continue };
            if cx.predecessors(to).nth(1).is_some() && can_split_edge(cx, from, to) {
                made.push(split_named_edge(&mut cx.edit, terminator, operand, ""));
            }
        }
    }
    if !made.is_empty() {
        cx.step("lcm.split-edges", |f| {
            let text = format!(
                "Code that should run on one edge into a join needs a block of its own. So {} {} one: {}.",
                counted(made.len(), "such edge"),
                agree(made.len(), "gets", "each get"),
                names(f, made.iter().copied())
            );
            Explanation::new("Make room on the edges", text).focus(made.iter().copied())
        });
    }
    made
}

pub fn remove_empty(cx: &mut Context, made: &[Block]) {
    let empty = Vec::from_iter(made.iter().copied().filter(|&block| cx.lines(block).nth(1).is_none()));
    for &block in &empty {
        let from = only(cx.predecessors(block)).expect("the block stands on one edge");
        let to = only(cx.successors(block)).expect("the block ends in a jump");
        cx.edit.replace_operand(cx.terminator(from), block, to);
        rename_incoming(&mut cx.edit, to, block, from);
        cx.edit.remove_block(block);
    }
    if !empty.is_empty() {
        cx.step("lcm.remove-empty", |f| {
            let text = format!(
                "Nothing was inserted in {}, so {} again.",
                names(f, empty.iter().copied()),
                agree(empty.len(), "it is an edge", "they are edges")
            );
            Explanation::new("Remove the empty blocks", text).focus(empty.iter().copied())
        });
    }
}
