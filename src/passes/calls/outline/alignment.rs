//! Sets a group's regions side by side, for the page.

use super::group::Group;
use crate::analysis::{NearMiss, Numbering, Roles, Sequence};
use crate::ir::{Module, Value};
use crate::trace::{Alignment, Column, Role};

/// A group may have hundreds of regions, and a few show the pattern.
const MAX_COLUMNS: usize = 8;

fn column(sequence: &Sequence) -> Column {
    Column { function: sequence.function, insts: sequence.insts.clone(), roles: Vec::new() }
}

/// Aligns the instructions, and marks no values.
pub(super) fn plain<'a>(sequences: impl Iterator<Item = &'a Sequence>) -> Alignment {
    Alignment { columns: sequences.take(MAX_COLUMNS).map(column).collect(), breaks_at: None }
}

/// Aligns the regions, and marks the values that correspond and the constants that differ.
pub(super) fn with_roles(group: &Group) -> Alignment {
    let mut alignment = plain(group.sequences());
    for (column, region) in alignment.columns.iter_mut().zip(&group.regions) {
        let role = |(number, &value): (usize, &Value)| {
            let differs = value.is_const() && group.differs_in(number);
            (differs || matches!(value, Value::Inst(_) | Value::Arg(_)))
                .then_some((value, Role { number, differs }))
        };
        column.roles = region.member.by_role.iter().enumerate().filter_map(role).collect();
    }
    alignment
}

/// Aligns the regions and adds the row that follows them, which shows why the match is no longer. That row is left out
/// unless every region is followed by a numbered instruction.
pub(super) fn up_to_the_break(group: &Group, numbering: &Numbering) -> Alignment {
    let mut alignment = with_roles(group);
    let ends = || group.sequences().take(MAX_COLUMNS).map(|sequence| sequence.span().end);
    let following: Option<Vec<_>> = ends().map(|end| numbering.sites[end]).collect();
    if let Some(following) = following {
        alignment.breaks_at = alignment.columns.first().map(|column| column.insts.len());
        for (column, (_, inst)) in alignment.columns.iter_mut().zip(following) {
            column.insts.push(inst);
        }
    }
    alignment
}

/// Aligns a near miss. Each column numbers its own values in the order of their mention, so the numbers agree up to the
/// row that breaks the match.
pub(super) fn of_near_miss(module: &Module, miss: &NearMiss) -> Alignment {
    let column = |sequence: &Sequence| {
        let so_far = Sequence { insts: sequence.insts[..=miss.row].to_vec(), ..*sequence };
        let by_role =
            Roles::of(&module.body_of(sequence.function), &so_far).own_values().into_iter().enumerate();
        let roles = by_role
            .filter(|(_, value)| value.as_block().is_none())
            .map(|(number, value)| (value, Role { number, differs: false }));
        Column { roles: roles.collect(), ..column(sequence) }
    };
    Alignment { breaks_at: Some(miss.row), columns: miss.sequences.iter().map(column).collect() }
}
