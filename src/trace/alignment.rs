//! Sequences of instructions that are shown side by side, row against row.

use crate::ir::{Global, Inst, Value};

/// A table with one column for each sequence. Its handles are valid at the step or decision that holds it.
#[derive(Clone, Debug, Default)]
pub struct Alignment {
    pub columns: Vec<Column>,
    /// The first row that does not match.
    pub breaks_at: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub function: Global,
    /// The column has one instruction for each row.
    pub insts: Vec<Inst>,
    /// A value without a role is shown plainly.
    pub roles: Vec<(Value, Role)>,
}

/// The part that a value plays in its sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    /// Values that correspond to each other have the same number.
    pub number: usize,
    /// The value is a constant or a callee, and not the same one in every column.
    pub differs: bool,
}
