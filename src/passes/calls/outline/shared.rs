//! The function that replaces all the regions of a group. `build.rs` and `outputs.rs` fill it.

use super::exits::Exits;
use super::group::Group;
use super::part::Part;
use crate::analysis::{OrderedMap, Role};
use crate::ir::{Global, Inst, Value};

pub(super) struct Shared<'a> {
    pub function: Global,
    pub group: &'a Group,
    pub parts: &'a [Part],
    pub rows: Vec<Inst>,
    /// The function has this value in each of the group's roles. Blocks are left out.
    pub by_role: OrderedMap<Role, Value>,
    pub exits: Exits,
}
