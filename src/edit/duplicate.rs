//! Tail duplication gives one predecessor a copy of a block for itself.

use super::{Copies, SsaVariable, located_at};
use crate::analysis::{Analyses, DomTree, Frontiers, OrderedSet, ReachingDefinitions, Source, uses_of};
use crate::ir::*;

/// Puts a copy of `block` in place of the jump that ends `from`. With a `target`, the copy ends in a jump to that
/// successor. `block` must not dominate `from`, must have another predecessor, and must end in a branch or switch.
/// Returns the new instructions.
pub fn duplicate_into(
    edit: &mut Editor,
    analyses: &Analyses,
    block: Block,
    from: Block,
    target: Option<Block>,
    suffix: &str,
) -> Vec<Inst> {
    forget_alias_scopes(edit, &[block]);
    let mut copies = Copies::default();
    edit.remove(edit.terminator(from));
    let terminator = edit.terminator(block);
    let lines = edit.lines(block).collect::<Vec<_>>();
    for &line in &lines {
        if edit[line].opcode == Opcode::Phi {
            copies.insert(line, edit[line].incoming_from(from).expect("a phi has an entry for each edge"));
            edit.retain_incoming(line, |other| other != from);
            continue;
        }
        let instruction = match target.filter(|_| line == terminator) {
            Some(target) => located_at(Instruction::jump(target), &edit[terminator]),
            None => copies.remap(&edit[line]),
        };
        let name = NewName::After(line.into(), suffix);
        copies.insert(line, edit.insert_clone(line, At::EndOf(from), name, instruction));
    }
    for successor in edit.successors(from).collect::<Vec<_>>() {
        for phi in edit.phis(successor).collect::<Vec<_>>() {
            let value = edit[phi].incoming_from(block).expect("a phi has an entry for each edge");
            edit.add_incoming(phi, copies.value(value), from);
        }
    }

    let dom = analyses.dom(edit);
    let reads = lines.iter().flat_map(|&line| uses_of(edit, line)).map(|found| found.block);
    let frontiers = Frontiers::in_live_range(edit, &dom, reads, |other| other == block || other == from);
    let reaching = ReachingDefinitions::new(&dom, &frontiers, [block, from]);
    for &original in &lines {
        restore_ssa(edit, &dom, &reaching, original, (from, copies.value(original)));
    }
    let is_copied = |&line: &Inst| edit[line].opcode != Opcode::Phi && !edit[line].opcode.is_debug_record();
    lines.into_iter().filter(is_copied).map(|line| copies.inst(line)).collect()
}

/// Restores SSA form for `original` and its copy, which are two definitions of one variable. Each use gets the one that
/// reaches it, or a phi.
fn restore_ssa(
    edit: &mut Editor,
    dom: &DomTree,
    reaching: &ReachingDefinitions,
    original: Inst,
    copy: (Block, Value),
) {
    let home = edit.block_of(original);
    let mut uses: Vec<(Inst, usize, Source)> = Vec::new();
    for found in uses_of(edit, original) {
        if found.block != home && dom.is_reachable(found.block) {
            uses.push((found.user, found.operand, reaching.at_end(found.block)));
        }
    }
    if uses.is_empty() {
        return;
    }
    let mut variable = SsaVariable::new(edit.poison(edit[original].ty));
    variable.definitions.extend([(home, original.into()), copy]);
    // Debug records must not change the code, so none gets a phi for its own sake.
    let needs =
        uses.iter().filter(|&&(user, ..)| !edit[user].opcode.is_debug_record()).map(|&(.., source)| source);
    for join in reaching.live_joins(edit, needs) {
        variable.place_phi(edit, join, NewName::After(original.into(), ""));
    }
    variable.fill_phis(edit, dom, reaching);
    for (user, index, source) in uses {
        let is_lost = matches!(source, Source::PhiIn(join) if !variable.phis.contains_key(&join));
        edit.set_operand(user, index, if is_lost { variable.initial } else { variable.value_of(source) });
    }
}

/// Drops the alias scopes that `blocks` declare, before they are copied. A scope refers to one run of its declaration,
/// and would be false of accesses from two copies.
pub fn forget_alias_scopes(edit: &mut Editor, blocks: &[Block]) {
    let f = edit.function();
    let insts = blocks.iter().flat_map(|&block| f.body.insts(block));
    let declarations: Vec<Inst> =
        insts.filter(|&inst| f.intrinsic(inst) == Some(Intrinsic::NoAliasScopeDecl)).collect();
    if declarations.is_empty() {
        return;
    }
    let lists = declarations.iter().filter_map(|&inst| f[inst].arguments().first()?.as_metadata());
    let scopes: OrderedSet<Metadata> = lists.flat_map(|list| f.module.metadata[list].children()).collect();
    for inst in edit.all_lines() {
        let list = edit[inst].metadata.get(MetadataKind::NOALIAS);
        if list.is_some_and(|list| edit.module.metadata[list].children().any(|scope| scopes.contains(&scope)))
        {
            edit.set_metadata(inst, MetadataKind::NOALIAS, None);
        }
    }
    for inst in declarations {
        edit.remove(inst);
    }
}
