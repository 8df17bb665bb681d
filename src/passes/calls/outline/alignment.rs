//! Sets a group's regions side by side, for the page.

use super::group::Group;
use crate::analysis::{NearMiss, Numbering, Roles, Stretch};
use crate::ir::{Module, Value};
use crate::trace::{Alignment, Column, Role};

/// A group may have hundreds of regions, and a few show the pattern.
const MAX_COLUMNS: usize = 8;

fn column(stretch: &Stretch) -> Column {
    Column { function: stretch.function, insts: stretch.insts.clone(), roles: Vec::new() }
}

/// The instructions alone.
pub(super) fn plain<'a>(stretches: impl Iterator<Item = &'a Stretch>) -> Alignment {
    Alignment { columns: stretches.take(MAX_COLUMNS).map(column).collect(), breaks_at: None }
}

/// With the values that correspond, and the constants that differ.
pub(super) fn with_roles(group: &Group) -> Alignment {
    let mut alignment = plain(group.stretches());
    for (column, region) in alignment.columns.iter_mut().zip(&group.regions) {
        let role = |(number, &value): (usize, &Value)| {
            let differs = value.is_const() && group.differs_in(number);
            (differs || matches!(value, Value::Inst(_) | Value::Arg(_)))
                .then_some((value, Role { number, differs }))
        };
        column.roles = region.member.cast.iter().enumerate().filter_map(role).collect();
    }
    alignment
}

/// Adds the row after the regions, where each goes on with an instruction that could have matched, and these
/// differ: that is why the match is no longer.
pub(super) fn up_to_the_break(group: &Group, numbering: &Numbering) -> Alignment {
    let mut alignment = with_roles(group);
    let ends = || group.stretches().take(MAX_COLUMNS).map(|stretch| stretch.span().end);
    let following: Option<Vec<_>> = ends().map(|end| numbering.sites[end]).collect();
    if let Some(following) = following {
        alignment.breaks_at = alignment.columns.first().map(|column| column.insts.len());
        alignment.columns.iter_mut().zip(following).for_each(|(column, (_, inst))| column.insts.push(inst));
    }
    alignment
}

/// Each column numbers its own values, in the order of their mention. Up to the break the numbers agree.
pub(super) fn of_near_miss(module: &Module, miss: &NearMiss) -> Alignment {
    let column = |stretch: &Stretch| {
        let so_far = Stretch { insts: stretch.insts[..=miss.row].to_vec(), ..*stretch };
        let cast = Roles::of(&module.body_of(stretch.function), &so_far).own_cast().into_iter().enumerate();
        let roles = cast
            .filter(|(_, value)| value.as_block().is_none())
            .map(|(number, value)| (value, Role { number, differs: false }));
        Column { roles: roles.collect(), ..column(stretch) }
    };
    Alignment { breaks_at: Some(miss.row), columns: miss.stretches.iter().map(column).collect() }
}
