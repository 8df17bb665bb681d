//! Removes a block that holds only phis and a jump. Its predecessors go straight to its successor.

use crate::analysis::OrderedSet;
use crate::edit::{forget_variables, has_loop_options, merged_loop_node};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{agree, name, names};
use crate::trace::Explanation;

pub(super) fn run(cx: &mut Context, block: Block, loop_headers: &OrderedSet<Block>) -> bool {
    let jump = cx.first_non_phi(block);
    let Some(target) = cx[jump].as_jump().filter(|&target| target != block && block != cx.entry()) else {
        return false;
    };
    let edges: Vec<Block> = cx.predecessors(block).collect();
    // The block may be a loop's preheader or its only latch, which loop passes would have to put back.
    let shapes_a_loop = edges.len() > 1 && (loop_headers.contains(&block) || loop_headers.contains(&target));
    if edges.is_empty() || shapes_a_loop || !can_bypass(cx.function(), block, target) {
        return false;
    }
    for phi in cx.phis(target).collect::<Vec<_>>() {
        for &from in &edges {
            let value = value_through(cx, phi, block, from);
            cx.edit.add_incoming(phi, value, from);
        }
        cx.edit.retain_incoming(phi, |from| from != block);
    }
    let sources = OrderedSet::from_iter(edges);
    for &from in &sources {
        let branch = cx.terminator(from);
        cx.edit.replace_operand(branch, block, target);
        let loop_node = merged_loop_node(cx.function(), [branch, jump]);
        cx.edit.set_metadata(branch, MetadataKind::LOOP, loop_node);
    }
    let at = cx.after_phis(target);
    forget_variables(&mut cx.edit, [block], at);
    cx.edit.remove_block(block);
    cx.step("simplifycfg.remove-empty", |f| {
        let text = format!(
            "{} only jumps to {}, so {} {} there directly.",
            name(f, block),
            name(f, target),
            names(f, sources.iter().copied()),
            agree(sources.len(), "goes", "go")
        );
        Explanation::new("Remove an empty block", text)
            .focus([block, target])
            .focus(sources.iter().map(|&from| f.terminator(from)))
    });
    true
}

/// Returns the value that `phi` gets when control comes from `from` through `block`.
fn value_through(body: &Body, phi: Inst, block: Block, from: Block) -> Value {
    let value = body[phi].incoming_from(block).expect("a phi has an entry for each predecessor");
    let own_phi = value.as_inst().filter(|&inst| body.block_of(inst) == block);
    own_phi.and_then(|own| body[own].incoming_from(from)).unwrap_or(value)
}

fn can_bypass(f: Function, block: Block, target: Block) -> bool {
    let can_be_redirected = |from| {
        !matches!(f[f.terminator(from)].opcode, Opcode::IndirectBr | Opcode::CallBr | Opcode::CatchRet)
    };
    // If a predecessor also has a direct edge to the target, the phis could no longer tell the two paths apart.
    let phis_agree = |from| {
        f.phis(target).all(|phi| {
            f[phi].incoming_from(from).is_none_or(|direct| direct == value_through(&f, phi, block, from))
        })
    };
    let only_feeds_target = |own: Inst| {
        f.users(own).all(|user| {
            f[user].opcode == Opcode::Phi
                && f.block_of(user) == target
                && f[user].incoming().all(|(value, from)| value != own.into() || from == block)
        })
    };
    // A loop's options are read from its latch, and one branch cannot carry those of two loops.
    let has_options = |block| has_loop_options(f, f.terminator(block));
    !f.has_address_taken(block)
        && f.phis(block).all(only_feeds_target)
        && f.predecessors(block).all(|from| {
            can_be_redirected(from) && phis_agree(from) && !(has_options(from) && has_options(block))
        })
}
