//! Stretches of code set side by side, instruction against instruction.

use crate::ir::{Global, Inst, Value};

/// Its handles are valid at the step or decision that holds it.
#[derive(Clone, Debug, Default)]
pub struct Alignment {
    pub columns: Vec<Column>,
    /// The first row that does not match.
    pub breaks_at: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub function: Global,
    /// One for each row.
    pub insts: Vec<Inst>,
    /// A value without a role is shown plainly.
    pub roles: Vec<(Value, Role)>,
}

/// The part that a value plays in its stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    /// Corresponding values share it.
    pub number: usize,
    /// It is a constant or a callee, and not the same one in every column.
    pub differs: bool,
}
