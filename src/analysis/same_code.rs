//! Tells whether two functions of one module have the same code, whatever their names, their metadata and the order in
//! which blocks and phis are written.

use rustc_hash::FxHashSet;

use super::OrderedMap;
use crate::ir::*;

pub fn is_same_code(left: &Body, right: &Body) -> bool {
    let mut pairing = Pairing { left, right, partners: OrderedMap::default(), taken: FxHashSet::default() };
    pairing.pair(left.entry().into(), right.entry().into());
    // The branches pair all the blocks, before any phi's entries are looked at.
    left.size() == right.size()
        && pairing.all_agree(Pairing::blocks_agree)
        && pairing.all_agree(Pairing::phis_agree)
}

struct Pairing<'a> {
    left: &'a Body,
    right: &'a Body,
    partners: OrderedMap<Value, Value>,
    taken: FxHashSet<Value>,
}

impl Pairing<'_> {
    /// Takes the two to stand for each other, and returns whether they can.
    fn pair(&mut self, a: Value, b: Value) -> bool {
        match (a, b) {
            (Value::Inst(_), Value::Inst(_)) | (Value::Block(_), Value::Block(_)) => {
                match self.partners.get(&a) {
                    Some(&partner) => partner == b,
                    None => self.partners.insert(a, b).is_none() && self.taken.insert(b),
                }
            }
            (Value::Metadata(_), Value::Metadata(_)) => true,
            _ => a == b,
        }
    }

    /// Tests each pair, also those that the tests bring up.
    fn all_agree(&mut self, agree: fn(&mut Self, Value, Value) -> bool) -> bool {
        let mut done = 0;
        while let Some((&a, &b)) = self.partners.get_index(done) {
            if !agree(self, a, b) {
                return false;
            }
            done += 1;
        }
        true
    }

    fn blocks_agree(&mut self, a: Value, b: Value) -> bool {
        let (Value::Block(a), Value::Block(b)) = (a, b) else { return true };
        let Self { left, right, .. } = *self;
        let others = |body: &Body, block| Vec::from_iter(body.insts(block).skip(body.phis(block).count()));
        left.phis(a).count() == right.phis(b).count()
            && left.insts(a).count() == right.insts(b).count()
            && others(left, a).into_iter().zip(others(right, b)).all(|(x, y)| {
                let operation =
                    |it: &Instruction| (it.opcode, it.ty, it.flags, it.operands.len(), it.payload.clone());
                operation(&left[x]) == operation(&right[y])
                    && self.pair(x.into(), y.into())
                    && left[x].operands.iter().zip(&right[y].operands).all(|(&p, &q)| self.pair(p, q))
            })
    }

    fn phis_agree(&mut self, a: Value, b: Value) -> bool {
        let (Value::Inst(a), Value::Inst(b)) = (a, b) else { return true };
        let Self { left, right, .. } = *self;
        if left.opcode(a) != Opcode::Phi || right.opcode(b) != Opcode::Phi {
            return left.opcode(a) == right.opcode(b);
        }
        self.pair(left.block_of(a).into(), right.block_of(b).into())
            && left[a].incoming().all(|(value, from)| {
                let twin = self.partners.get(&Value::from(from)).and_then(|block| block.as_block());
                twin.and_then(|block| right[b].incoming_from(block))
                    .is_some_and(|other| self.pair(value, other))
            })
    }
}
