//! The instructions that take vectors and aggregates apart or put them together.

use super::{Check, Typing};
use crate::ir::*;

impl Typing<'_> {
    pub(super) fn vector(&self) -> Check {
        let Instruction { opcode, operands, .. } = self.instruction;
        let (vector, last) = (self.operand(0), operands.len() - 1);
        let Some((len, _)) = self.lanes(vector) else {
            return Err(format!("`{}` works on a vector, but {}", opcode.keyword(), self.is(0)));
        };
        if *opcode != Opcode::ShuffleVector {
            require!(
                self.types.int_bits(self.operand(last)).is_some(),
                "a lane is picked by an integer, but {}",
                self.is(last)
            );
            return if *opcode == Opcode::InsertElement {
                self.has_type(1, self.types.scalar(vector))
            } else {
                Ok(())
            };
        }
        self.has_type(1, vector)?;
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
        let is_typed =
            self.types.is_vector(self.operand(2)) && self.types.scalar(self.operand(2)) == Type::I32;
        require!(
            is_mask && is_typed,
            "the mask is a constant vector of `i32` lane numbers below {}",
            2 * u64::from(len)
        );
        Ok(())
    }

    pub(super) fn member(&self) -> Check {
        let Instruction { opcode, ty, payload, .. } = self.instruction;
        let path = if let Payload::Indices(path) = payload { &path[..] } else { &[] };
        let member = path.iter().try_fold(self.operand(0), |ty, &index| self.types.member(ty, index.into()));
        let member = member.ok_or("the indices lead to no member")?;
        if *opcode == Opcode::InsertValue {
            return self.has_type(1, member);
        }
        require!(member == *ty, "the member has type `{}`, not `{}`", self.name(member), self.name(*ty));
        Ok(())
    }
}
