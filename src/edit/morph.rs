//! Edits a function until it is another version of itself, and keeps the identity of what the two have in common.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::OrderedMap;
use crate::ir::*;

/// Makes the function read as `target`. `partners` has the local that stands for each of the target's, where there is
/// one. `constant` may put another value in the place of an operand that is no local.
pub fn morph(
    edit: &mut Editor,
    target: &Body,
    partners: OrderedMap<Value, Value>,
    constant: impl Fn(Value) -> Value,
) {
    let mut locals: FxHashMap<Value, Value> = partners.into_iter().collect();
    locals.extend(target.args().map(|arg| (Value::Arg(arg), Value::Arg(arg))));
    let kept: FxHashSet<Value> = locals.values().copied().collect();
    let gone = Vec::from_iter(edit.locals().filter(|local| !kept.contains(local)));
    // A name is given out only once, so a local that takes up an old name again is that old local.
    let mut former = former_locals(edit);
    for local in target.locals() {
        if locals.contains_key(&local) {
            continue;
        }
        let namesake = former.remove(&(target.name(local), local.as_block().is_some()));
        let name =
            if target.is_numbered(local) { NewName::Unnamed } else { NewName::Kept(target.name(local)) };
        let own = namesake.unwrap_or_else(|| match local {
            Value::Inst(inst) => {
                let blank = Instruction { operands: Operands::new(), ..target[inst].clone() };
                edit.create_inst(name, blank, Lineage::New).into()
            }
            _ => edit.insert_block(BlockAt::End, name).into(),
        });
        locals.insert(local, own);
    }
    for line in gone.iter().filter_map(|local| local.as_inst()) {
        edit.take_out(line);
    }

    // Going backwards, whatever stands before its successor already is not moved.
    let mut next_block = BlockAt::End;
    for block in Vec::from_iter(target.blocks()).into_iter().rev() {
        let own_block = locals[&block.into()].as_block().expect("a block stands for a block");
        if !edit.has_block(own_block) || edit.after_block(own_block) != next_block {
            edit.move_block(own_block, next_block);
        }
        next_block = BlockAt::Before(own_block);
        let mut next_line = At::EndOf(own_block);
        for line in Vec::from_iter(target.lines(block)).into_iter().rev() {
            let own = locals[&line.into()].as_inst().expect("a line stands for a line");
            let mut instruction = target[line].clone();
            for operand in &mut instruction.operands {
                *operand = if operand.is_local() { locals[operand] } else { constant(*operand) };
            }
            edit.update(own, |old| *old = instruction);
            if !edit.has_inst(own) || edit.after(own) != next_line {
                edit.move_inst(own, next_line);
            }
            next_line = At::Before(own);
        }
    }
    for block in gone.iter().filter_map(|local| local.as_block()) {
        edit.remove_block(block);
    }
}

/// Finds the named locals that have been removed, by their names and by whether they are blocks.
fn former_locals(body: &Body) -> FxHashMap<(Name, bool), Value> {
    let lines = body.lines_ever(|_| true).filter(|&line| !body.has_inst(line)).map(Value::from);
    let blocks =
        (0..body.block_capacity() as u32).map(Block::from_u32).filter(|&block| !body.has_block(block));
    let named =
        lines.chain(blocks.map(Value::from)).filter(|&local| matches!(body.name(local), Name::Text(_)));
    named.map(|local| ((body.name(local), local.as_block().is_some()), local)).collect()
}
