//! Checks whether the operands of two sequences of like instructions correspond one to one.
//!
//! Each value, constant and block that a sequence mentions gets a number, its role. Another sequence matches if there is
//! a bijection between the roles and its own values.

use std::borrow::Cow;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::numbering::mirrored;
use super::sequence::Sequence;
use crate::ir::*;

pub type Role = usize;

/// The def-use structure of one sequence.
pub struct Roles {
    /// The values are in the order of their first mention, an instruction's operands before its result.
    values: Vec<Value>,
    rows: Vec<Row>,
}

struct Row {
    operands: SmallVec<[Role; 4]>,
    result: Role,
    block: Role,
}

impl Roles {
    pub fn of(body: &Body, sequence: &Sequence) -> Self {
        let capacity = 3 * sequence.insts.len();
        let mut values = Vec::with_capacity(capacity);
        let mut roles = FxHashMap::with_capacity_and_hasher(capacity, FxBuildHasher);
        let mut role = |value: Value| {
            let role = *roles.entry(value).or_insert(values.len());
            if role == values.len() {
                values.push(value);
            }
            role
        };
        let mut rows: Vec<Row> = Vec::with_capacity(sequence.insts.len());
        for run in sequence.insts.chunk_by(|&a, &b| body.block_of(a) == body.block_of(b)) {
            let mut block = None;
            for &inst in run {
                let mut operands = SmallVec::new();
                for &operand in operands_as_read(&body[inst]).iter() {
                    operands.push(role(operand));
                }
                let result = role(inst.into());
                let block = *block.get_or_insert_with(|| role(body.block_of(inst).into()));
                rows.push(Row { operands, result, block });
            }
        }
        Self { values, rows }
    }

    pub fn own_values(&self) -> Vec<Value> {
        self.values.clone()
    }

    /// Returns the value that `other` has in each role, or else the first row where the match fails.
    pub fn match_with(&self, body: &Body, other: &Sequence) -> Result<Vec<Value>, usize> {
        let count = self.values.len();
        let assigned = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
        let mut bijection =
            Bijection { by_role: vec![None; count], assigned, trail: Vec::with_capacity(count) };
        // Results and blocks correspond by their position. This cannot fail.
        for (row, &inst) in self.rows.iter().zip(&other.insts) {
            bijection.assign(&[row.result, row.block], &[inst.into(), body.block_of(inst).into()]);
        }
        let mut undecided = Vec::new();
        for (index, (row, &inst)) in self.rows.iter().zip(&other.insts).enumerate() {
            let values = operands_as_read(&body[inst]);
            let fits = if body[inst].opcode.is_commutative() {
                let pair = Pair {
                    row: index,
                    roles: [row.operands[0], row.operands[1]],
                    values: [values[0], values[1]],
                };
                if bijection.is_open(&pair) {
                    undecided.push(pair);
                    true
                } else {
                    bijection.assign_in_either_order(&pair)
                }
            } else {
                bijection.assign(&row.operands, &values)
            };
            if !fits {
                return Err(index);
            }
        }
        bijection.decide(&undecided)?;
        let mut by_role = Vec::with_capacity(count);
        by_role.extend(bijection.by_role.into_iter().flatten());
        Ok(by_role)
    }
}

fn operands_as_read(instruction: &Instruction) -> Cow<'_, [Value]> {
    match instruction.operands[..] {
        [left, right] if mirrored(instruction).is_some() => vec![right, left].into(),
        ref operands => operands.into(),
    }
}

/// The operands of a commutative instruction, which may correspond straight or crosswise.
#[derive(Clone, Copy)]
struct Pair {
    row: usize,
    roles: [Role; 2],
    values: [Value; 2],
}

struct Bijection {
    by_role: Vec<Option<Value>>,
    assigned: FxHashSet<Value>,
    /// The roles are listed in the order of their assignment, so that a wrong guess can be undone.
    trail: Vec<Role>,
}

impl Bijection {
    /// Assigns each value to its role, or none of them if one conflicts. Returns whether it succeeded.
    fn assign(&mut self, roles: &[Role], values: &[Value]) -> bool {
        let mark = self.trail.len();
        for (&role, &value) in roles.iter().zip(values) {
            if self.by_role[role].is_none() && self.assigned.insert(value) {
                self.by_role[role] = Some(value);
                self.trail.push(role);
            } else if self.by_role[role] != Some(value) {
                self.backtrack(mark);
                return false;
            }
        }
        true
    }

    fn backtrack(&mut self, mark: usize) {
        for role in self.trail.drain(mark..) {
            let Some(value) = self.by_role[role].take() else { continue };
            self.assigned.remove(&value);
        }
    }

    fn assign_in_either_order(&mut self, &Pair { roles, values: [left, right], .. }: &Pair) -> bool {
        self.assign(&roles, &[left, right]) || self.assign(&roles, &[right, left])
    }

    /// Tells whether nothing is known yet of either operand.
    fn is_open(&self, pair: &Pair) -> bool {
        pair.roles.iter().all(|&role| self.by_role[role].is_none())
    }

    /// Guesses each pair that is still open, straight if that works out. A guess settles all the pairs that
    /// are linked to it and no others, so one that has worked out is never taken back.
    fn decide(&mut self, pairs: &[Pair]) -> Result<(), usize> {
        self.propagate(pairs)?;
        for &pair @ Pair { row, roles, values: [left, right] } in pairs {
            let mark = self.trail.len();
            let mut works_out = |values: [Value; 2]| {
                self.backtrack(mark);
                !self.is_open(&pair) || self.assign(&roles, &values) && self.propagate(pairs).is_ok()
            };
            if !works_out([left, right]) && !works_out([right, left]) {
                return Err(row);
            }
        }
        Ok(())
    }

    fn propagate(&mut self, pairs: &[Pair]) -> Result<(), usize> {
        loop {
            let mark = self.trail.len();
            for pair in pairs {
                if !self.is_open(pair) && !self.assign_in_either_order(pair) {
                    return Err(pair.row);
                }
            }
            if self.trail.len() == mark {
                return Ok(());
            }
        }
    }
}
