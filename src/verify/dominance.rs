//! The rule of SSA form: every path to a use passes through the definition.

use cranelift_entity::SecondaryMap;

use super::Check;
use crate::analysis::DomTree;
use crate::ir::*;
use crate::text::operand;

pub(super) struct Dominance<'a> {
    function: Function<'a>,
    tree: DomTree,
    /// Rising within each block.
    positions: SecondaryMap<Inst, u32>,
}

impl<'a> Dominance<'a> {
    pub fn new(function: Function<'a>) -> Self {
        let mut positions = SecondaryMap::new();
        positions.resize(function.inst_capacity());
        let lines = function.blocks().flat_map(|block| function.body.lines(block));
        lines.zip(0..).for_each(|(line, position)| positions[line] = position);
        Self { function, tree: DomTree::new(function.body), positions }
    }

    /// As in LLVM, code that cannot be reached may use anything, and so may metadata.
    pub fn check(&self, user: Inst) -> Check {
        let function = self.function;
        let (instruction, block) = (&function[user], function.block_of(user));
        if instruction.opcode == Opcode::Phi {
            let mut entries =
                instruction.incoming().filter_map(|(value, from)| Some((value.as_inst()?, from)));
            return entries.try_for_each(|(definition, from)| self.check_entry(definition, from, block));
        }
        if instruction.opcode.is_debug_record() || !self.tree.is_reachable(block) {
            return Ok(());
        }
        for (index, definition) in instruction.operands.iter().enumerate() {
            let Value::Inst(definition) = *definition else { continue };
            let is_available = match function.block_of(definition) == block {
                true => self.positions[definition] < self.positions[user],
                false => self.reaches(definition, block),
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
            is_on_own_edge || !self.tree.is_reachable(from) || self.reaches(definition, from),
            "`{}` may have no value on the way in from `{}`: its definition in `{}` does not dominate that edge",
            operand(function, definition),
            operand(function, from),
            operand(function, function.block_of(definition))
        );
        Ok(())
    }

    /// An `invoke` has a result only along this edge.
    fn normal_target(&self, inst: Inst) -> Option<Block> {
        let instruction = &self.function[inst];
        (instruction.opcode == Opcode::Invoke).then(|| instruction.blocks().next()).flatten()
    }

    /// Whether `definition` has run by the end of `block`.
    fn reaches(&self, definition: Inst, block: Block) -> bool {
        let home = self.function.block_of(definition);
        match self.normal_target(definition) {
            Some(normal) => {
                self.tree.dominates(normal, block)
                    && self.tree.is_only_entered_from(&self.function, normal, home)
            }
            None => self.tree.dominates(home, block),
        }
    }

    #[cold]
    fn explain(&self, definition: Inst, user: Inst) -> String {
        let function = self.function;
        let (home, block) = (function.block_of(definition), function.block_of(user));
        let name = operand(function, definition);
        if definition == user {
            format!("`{name}` is used in its own definition, which only a phi may do")
        } else if home == block {
            format!("`{name}` is used before it is defined")
        } else if self.tree.dominates(home, block) {
            format!("`{name}` has a value only where its `invoke` has returned normally")
        } else {
            let (home, block) = (operand(function, home), operand(function, block));
            format!(
                "`{name}` may have no value here: `{block}` can be reached without passing through `{home}`, \
                 so the definition does not dominate this use"
            )
        }
    }
}
