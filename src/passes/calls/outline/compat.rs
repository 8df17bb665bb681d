//! Accidents of LLVM's outliner that show in its prices and its code.

use super::refusal::Refusal;
use crate::analysis::{Member, OrderedSet, Role, Sequence};
use crate::ir::{Body, Sort, Value};

/// Counts the output pointers that the `dropped` regions leave behind.
///
/// LLVM adds a pointer for each output of a region as it meets it, and only then finds that an exit's phi rules
/// the region out. The pointers stay: they count in the cost, and callers without such an output pass null.
pub(super) fn slots_left_by(dropped: &[(Sequence, Refusal)]) -> usize {
    let slots = dropped.iter().map(|(_, refusal)| match *refusal {
        Refusal::ForeignPhiValue { outputs_before, .. } => outputs_before + 1,
        _ => 0,
    });
    slots.max().unwrap_or(0)
}

/// Puts `parameters`, which come in the order of their roles, into LLVM's order.
///
/// Roles read `a > b` as `b < a`. LLVM places the constants by their roles, but fills the other places with the
/// values in the order in which the `first` region's text has them.
pub(super) fn order_parameters(body: &Body, first: &Member, parameters: &mut [Role]) {
    let operands = first.sequence.insts.iter().flat_map(|&inst| &body[inst].operands);
    let as_written: OrderedSet<Value> = operands.copied().collect();
    let is_value = |role: &Role| !first.by_role[*role].is_const();
    let mut values: Vec<Role> = parameters.iter().copied().filter(is_value).collect();
    values.order_by_key(|&role| as_written.get_index_of(&first.by_role[role]));
    for (place, role) in parameters.iter_mut().filter(|role| is_value(role)).zip(values) {
        *place = role;
    }
}
