//! Checks the rule of SSA form: a definition dominates each of its uses.

use cranelift_entity::SecondaryMap;

use super::Check;
use crate::analysis::DomTree;
use crate::ir::*;
use crate::text::operand;

pub(super) struct Dominance<'a> {
    function: Function<'a>,
    tree: DomTree,
    /// Each line has a greater position than those before it in its block.
    positions: SecondaryMap<Inst, u32>,
}

impl<'a> Dominance<'a> {
    pub fn new(function: Function<'a>) -> Self {
        let mut positions = SecondaryMap::new();
        positions.resize(function.inst_capacity());
        for block in function.blocks() {
            for (line, position) in function.lines(block).zip(0..) {
                positions[line] = position;
            }
        }
        Self { function, tree: DomTree::new(function.body), positions }
    }

    /// Checks the operands of `user`. As in LLVM, code that cannot be reached may use anything, and so may
    /// metadata.
    pub fn check(&self, user: Inst) -> Check {
        let function = self.function;
        let instruction = &function[user];
        let block = function.block_of(user);
        if instruction.opcode == Opcode::Phi {
            for (value, from) in instruction.incoming() {
                if let Value::Inst(definition) = value {
                    self.check_entry(definition, from, block)?;
                }
            }
            return Ok(());
        }
        if instruction.opcode.is_debug_record() || !self.tree.is_reachable(block) {
            return Ok(());
        }
        for (index, definition) in instruction.operands.iter().enumerate() {
            let Value::Inst(definition) = *definition else { continue };
            let is_available = if function.block_of(definition) == block {
                self.positions[definition] < self.positions[user]
            } else {
                self.dominates_end_of(definition, block)
            };
            let signature = || function.module.types.signature(instruction.as_call()?.signature);
            if !is_available && signature().and_then(|it| it.params.get(index)) != Some(&Type::METADATA) {
                return Err(self.explain(definition, user));
            }
        }
        Ok(())
    }

    /// A phi uses its value at the end of the block that the value comes from.
    fn check_entry(&self, definition: Inst, from: Block, to: Block) -> Check {
        let function = self.function;
        let is_on_own_edge =
            function.block_of(definition) == from && self.normal_target(definition) == Some(to);
        require!(
            is_on_own_edge || !self.tree.is_reachable(from) || self.dominates_end_of(definition, from),
            "`{}` may have no value on the way in from `{}`: its definition in `{}` does not dominate that edge",
            operand(function, definition),
            operand(function, from),
            operand(function, function.block_of(definition))
        );
        Ok(())
    }

    /// Returns the normal successor of an `invoke`, whose result exists only along that edge.
    fn normal_target(&self, inst: Inst) -> Option<Block> {
        let instruction = &self.function[inst];
        (instruction.opcode == Opcode::Invoke).then(|| instruction.blocks().next()).flatten()
    }

    /// Returns whether `definition` dominates the end of `block`.
    fn dominates_end_of(&self, definition: Inst, block: Block) -> bool {
        let defining_block = self.function.block_of(definition);
        match self.normal_target(definition) {
            Some(normal) => {
                self.tree.dominates(normal, block)
                    && self.tree.is_only_entered_from(&self.function, normal, defining_block)
            }
            None => self.tree.dominates(defining_block, block),
        }
    }

    #[cold]
    fn explain(&self, definition: Inst, user: Inst) -> String {
        let function = self.function;
        let defining_block = function.block_of(definition);
        let block = function.block_of(user);
        let name = operand(function, definition);
        if definition == user {
            format!("`{name}` is used in its own definition, which only a phi may do")
        } else if defining_block == block {
            format!("`{name}` is used before it is defined")
        } else if self.tree.dominates(defining_block, block) {
            format!("`{name}` has a value only where its `invoke` has returned normally")
        } else {
            let defining_block = operand(function, defining_block);
            let block = operand(function, block);
            format!(
                "`{name}` may have no value here: `{block}` can be reached without passing through `{defining_block}`, \
                 so the definition does not dominate this use"
            )
        }
    }
}
