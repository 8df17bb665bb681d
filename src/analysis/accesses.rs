//! Groups the instructions that access memory by the object that they access.
//!
//! Two distinct variables never overlap. So a question about one of them need only look at its own accesses, and
//! at those whose object is unknown.

use rustc_hash::FxHashMap;

use super::pointers::{as_variable, base_of, is_local_object};
use crate::ir::{AtomicOrdering, Function, Inst, Opcode, Value};

pub struct AccessesByObject {
    all: Vec<Inst>,
    /// These lists hold indices into `all`.
    by_object: FxHashMap<Value, Vec<usize>>,
    unknown: Vec<usize>,
}

impl AccessesByObject {
    pub fn new(f: Function, accesses: impl Iterator<Item = Inst>) -> Self {
        let mut filed =
            Self { all: accesses.collect(), by_object: FxHashMap::default(), unknown: Vec::new() };
        for (index, &access) in filed.all.iter().enumerate() {
            match object_of(f, access) {
                Some(object) => filed.by_object.entry(object).or_default().push(index),
                None => filed.unknown.push(index),
            }
        }
        filed
    }

    pub fn all(&self) -> &[Inst] {
        &self.all
    }

    /// Gives the first access that `interferes` accepts, of those that may overlap with `access` and still exist.
    pub fn first_conflict(
        &self,
        f: Function,
        access: Inst,
        interferes: impl Fn(Inst) -> bool,
    ) -> Option<Inst> {
        let is_conflict = |&index: &usize| f.has_inst(self.all[index]) && interferes(self.all[index]);
        let first = match object_of(f, access) {
            None => (0..self.all.len()).find(is_conflict),
            Some(object) => {
                let lists = self.by_object.get(&object).into_iter().chain([&self.unknown]);
                lists.filter_map(|list| list.iter().copied().find(is_conflict)).min()
            }
        };
        first.map(|index| self.all[index])
    }
}

/// Gives the variable that `access` loads or stores, if that is known and the access orders no other memory.
fn object_of(f: Function, access: Inst) -> Option<Value> {
    let is_plain = matches!(f[access].opcode, Opcode::Load | Opcode::Store)
        && f[access].ordering() <= Some(AtomicOrdering::Unordered);
    let base = base_of(f, f[access].address().filter(|_| is_plain)?);
    (is_local_object(f, base) || as_variable(f, base).is_some()).then_some(base)
}
