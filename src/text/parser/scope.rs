//! A scope maps the names of one function to their values.

use rustc_hash::FxHashMap;

use crate::ir::{Name, Value};

/// Numbers below this index a list. Filling and clearing take time in proportion to the capacity, so neither a
/// high number nor one huge function may set that for every function.
const USUAL_CAPACITY: usize = 4096;

#[derive(Default)]
pub(super) struct Scope {
    low_numbers: Vec<Option<Value>>,
    others: FxHashMap<Name, Value>,
}

impl Scope {
    #[inline]
    pub fn get(&self, name: Name) -> Option<Value> {
        match low_number(name) {
            Some(number) => *self.low_numbers.get(number)?,
            None => self.others.get(&name).copied(),
        }
    }

    pub fn insert(&mut self, name: Name, value: Value) {
        let Some(number) = low_number(name) else {
            self.others.insert(name, value);
            return;
        };
        if self.low_numbers.len() <= number {
            self.low_numbers.resize((number + 1).next_power_of_two().max(32), None);
        }
        self.low_numbers[number] = Some(value);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, Value)> {
        let numbered =
            (0..).zip(&self.low_numbers).filter_map(|(number, &it)| Some((Name::Number(number), it?)));
        numbered.chain(self.others.iter().map(|(&name, &value)| (name, value)))
    }

    pub fn clear(&mut self) {
        self.low_numbers.clear();
        self.others.clear();
        self.others.shrink_to(USUAL_CAPACITY);
    }
}

fn low_number(name: Name) -> Option<usize> {
    match name {
        Name::Number(number) if (number as usize) < USUAL_CAPACITY => Some(number as usize),
        _ => None,
    }
}
