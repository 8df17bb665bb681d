//! Whether two stretches of like instructions are wired alike.
//!
//! Each value, constant and block that a stretch mentions plays a role in it. Another stretch matches if it
//! casts one value of its own in each role, and none in two.

use std::borrow::Cow;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Stretch;
use super::numbering::mirrored;
use crate::analysis::OrderedSet;
use crate::ir::*;

pub type Role = usize;

/// The wiring of one stretch.
pub struct Roles {
    /// In the order of their first mention, an instruction's operands before its result.
    values: OrderedSet<Value>,
    rows: Vec<Row>,
}

struct Row {
    operands: SmallVec<[Role; 4]>,
    result: Role,
    block: Role,
}

impl Roles {
    pub fn of(body: &Body, stretch: &Stretch) -> Self {
        let mut values = OrderedSet::with_capacity_and_hasher(3 * stretch.insts.len(), FxBuildHasher);
        let mut role = |value: Value| values.insert_full(value).0;
        let row = |&inst: &Inst| Row {
            operands: operands_as_read(&body[inst]).iter().map(|&operand| role(operand)).collect(),
            result: role(inst.into()),
            block: role(body.block_of(inst).into()),
        };
        let rows = stretch.insts.iter().map(row).collect();
        Self { values, rows }
    }

    pub fn own_cast(&self) -> Vec<Value> {
        self.values.iter().copied().collect()
    }

    /// The value that `other` has in each role, or the first row where it cannot have one.
    pub fn cast(&self, body: &Body, other: &Stretch) -> Result<Vec<Value>, usize> {
        let count = self.values.len();
        let roles = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
        let mut casting = Casting { cast: vec![None; count], roles, trail: Vec::with_capacity(count) };
        // What the stretches hold corresponds by its place. This cannot fail.
        for (row, &inst) in self.rows.iter().zip(&other.insts) {
            casting.assign(&[row.result, row.block], &[inst.into(), body.block_of(inst).into()]);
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
                undecided.extend(Some(pair).filter(|pair| casting.is_open(pair)));
                casting.is_open(&pair) || casting.assign_either_way(&pair)
            } else {
                casting.assign(&row.operands, &values)
            };
            if !fits {
                return Err(index);
            }
        }
        casting.decide(&undecided)?;
        let mut cast = Vec::with_capacity(count);
        cast.extend(casting.cast.into_iter().flatten());
        Ok(cast)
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

struct Casting {
    cast: Vec<Option<Value>>,
    roles: FxHashMap<Value, Role>,
    /// The roles in the order of their casting, so that a wrong guess can be taken back.
    trail: Vec<Role>,
}

impl Casting {
    /// Casts all of them, or none.
    fn assign(&mut self, roles: &[Role], values: &[Value]) -> bool {
        let mark = self.trail.len();
        for (&role, &value) in roles.iter().zip(values) {
            if self.cast[role].is_none() && !self.roles.contains_key(&value) {
                self.cast[role] = Some(value);
                self.roles.insert(value, role);
                self.trail.push(role);
            } else if self.cast[role] != Some(value) {
                self.take_back(mark);
                return false;
            }
        }
        true
    }

    fn take_back(&mut self, mark: usize) {
        for value in self.trail.drain(mark..).filter_map(|role| self.cast[role].take()) {
            self.roles.remove(&value);
        }
    }

    fn assign_either_way(&mut self, &Pair { roles, values: [left, right], .. }: &Pair) -> bool {
        self.assign(&roles, &[left, right]) || self.assign(&roles, &[right, left])
    }

    /// Whether nothing is known yet of either operand.
    fn is_open(&self, pair: &Pair) -> bool {
        pair.roles.iter().all(|&role| self.cast[role].is_none())
    }

    /// Guesses each pair that is still open, straight if that works out. A guess settles all the pairs that
    /// are linked to it and no others, so one that has worked out is never taken back.
    fn decide(&mut self, pairs: &[Pair]) -> Result<(), usize> {
        self.follow_up(pairs)?;
        for &pair @ Pair { row, roles, values: [left, right] } in pairs {
            let mark = self.trail.len();
            let mut works_out = |values: [Value; 2]| {
                self.take_back(mark);
                !self.is_open(&pair) || self.assign(&roles, &values) && self.follow_up(pairs).is_ok()
            };
            if !works_out([left, right]) && !works_out([right, left]) {
                return Err(row);
            }
        }
        Ok(())
    }

    fn follow_up(&mut self, pairs: &[Pair]) -> Result<(), usize> {
        loop {
            let mark = self.trail.len();
            if let Some(pair) = pairs.iter().find(|pair| !self.is_open(pair) && !self.assign_either_way(pair))
            {
                return Err(pair.row);
            }
            if self.trail.len() == mark {
                return Ok(());
            }
        }
    }
}
