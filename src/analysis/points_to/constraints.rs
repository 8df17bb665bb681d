//! All that a module does with pointers, as assignments of one form.

use crate::analysis::{OrderedMap, OrderedSet};
use crate::ir::{Global, Inst, Value};

/// Something that can hold a pointer, or be pointed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A stack slot of this function, or an SSA value.
    Local(Global, Value),
    /// All the memory that one call of an allocator ever returns.
    Heap(Global, Inst),
    /// The copy that a call makes for a `byval` parameter.
    Copy(Global, Value),
    Global(Global),
    /// What a function returns.
    Result(Global),
    /// The code and the memory that the module does not show. It points to all that has escaped.
    Outside,
}

/// `&x`, `x` or `*x`, where x is a node by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pointer {
    AddressOf(usize),
    In(usize),
    Behind(usize),
}

/// Whatever `place` points to may now point to whatever `value` does. So `p = &x` has the place `&p`, and `*p = q` has `p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub place: Pointer,
    pub value: Pointer,
}

#[derive(Default)]
pub struct Constraints {
    pub nodes: OrderedSet<Node>,
    /// Each constraint has the first instruction that gives rise to it, if one does.
    pub all: OrderedMap<Constraint, Option<(Global, Inst)>>,
}

impl Pointer {
    pub fn node(self) -> usize {
        let (Self::AddressOf(node) | Self::In(node) | Self::Behind(node)) = self;
        node
    }
}

impl Constraints {
    /// Lists the nodes whose address is ever a value. Nothing can point to any other.
    pub fn targets(&self) -> OrderedSet<usize> {
        let taken = |it: &Constraint| if let Pointer::AddressOf(node) = it.value { Some(node) } else { None };
        self.all.keys().filter_map(taken).collect()
    }
}
