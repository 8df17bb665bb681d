//! Checks the instructions that take vectors and aggregates apart or put them together.

use super::{Check, TypeChecker};
use crate::ir::*;

impl TypeChecker<'_> {
    pub(super) fn check_vector(&self) -> Check {
        let Instruction { opcode, operands, .. } = self.instruction;
        let vector = self.operand_type(0);
        let last = operands.len() - 1;
        let Some((len, _)) = self.lanes(vector) else {
            return Err(format!(
                "`{}` works on a vector, but {}",
                opcode.keyword(),
                self.describe_operand(0)
            ));
        };
        if *opcode != Opcode::ShuffleVector {
            require!(
                self.types.int_bits(self.operand_type(last)).is_some(),
                "a lane is picked by an integer, but {}",
                self.describe_operand(last)
            );
            return if *opcode == Opcode::InsertElement {
                self.require_type(1, self.types.scalar(vector))
            } else {
                Ok(())
            };
        }
        self.require_type(1, vector)?;
        let constants = &self.function.module.constants;
        let is_lane = |lane: &Constant| match constants[*lane].kind {
            ConstantKind::Int(lane) => lane < 2 * u128::from(len),
            ref other => matches!(other, ConstantKind::Undef | ConstantKind::Poison),
        };
        let is_mask = match self.function.constant(operands[2]) {
            Some(ConstantKind::Aggregate(lanes)) => lanes.iter().all(is_lane),
            Some(ConstantKind::Splat(lane)) => is_lane(lane),
            other => matches!(other, Some(ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison)),
        };
        let is_typed = self.types.is_vector(self.operand_type(2))
            && self.types.scalar(self.operand_type(2)) == Type::I32;
        require!(
            is_mask && is_typed,
            "the mask is a constant vector of `i32` lane numbers below {}",
            2 * u64::from(len)
        );
        Ok(())
    }

    pub(super) fn check_member(&self) -> Check {
        let Instruction { opcode, ty, payload, .. } = self.instruction;
        let path = if let Payload::Indices(path) = payload { &path[..] } else { &[] };
        let member =
            path.iter().try_fold(self.operand_type(0), |ty, &index| self.types.member(ty, index.into()));
        let member = member.ok_or("the indices lead to no member")?;
        if *opcode == Opcode::InsertValue {
            return self.require_type(1, member);
        }
        require!(member == *ty, "the member has type `{}`, not `{}`", self.name(member), self.name(*ty));
        Ok(())
    }
}
