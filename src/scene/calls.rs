//! The arrows from a calling row to its callee.

use super::GRID;
use super::columns::Arrangement;
use super::edges::path;
use super::{CallEdge, Comparison, Graph, Point, Row, RowRole, Side};
use crate::ir::{Global, Id};
use crate::trace::Mark;

impl Comparison<'_> {
    /// `functions` and `graphs` are in the arrangement's order.
    pub(super) fn call_edges(
        &self,
        functions: &[Global],
        graphs: &[Graph],
        arrangement: &Arrangement,
        side: Side,
    ) -> Vec<CallEdge> {
        let mut edges: Vec<CallEdge> = Vec::new();
        for (caller, graph) in graphs.iter().enumerate() {
            for (block, row) in graph.blocks.iter().flat_map(|it| it.rows.iter().map(move |row| (it, row))) {
                let Some((call, function, mark)) = self.call_in(row, side) else { continue };
                let Some(callee) = functions.iter().position(|&it| it == function) else { continue };
                let key = format!("{}>@{}", call.as_u32(), graphs[callee].function);
                // A wrapped line has its arrow on its first row.
                if callee == caller || edges.last().is_some_and(|last| last.key == key) {
                    continue;
                }
                let start = Point::new(block.rect.right(), row.y + GRID.row_height / 2);
                let y = graphs[callee].signature.rows[0].y + GRID.row_height / 2;
                let points = arrangement.route_call(caller, start, callee, y);
                let callee = graphs[callee].function.clone();
                let in_focus = row.in_focus;
                edges.push(CallEdge {
                    key,
                    call: call.as_u32(),
                    callee,
                    mark,
                    in_focus,
                    path: path(&points),
                    points,
                });
            }
        }
        edges
    }

    /// The call that a row shows, its callee, and what the step did to the link between the two.
    fn call_in(&self, row: &Row, side: Side) -> Option<(Id, Global, Mark)> {
        let call = Id::from_u32(row.id?);
        let [old, new] = [&self.old, &self.new].map(|listing| listing.lines.get(&call)?.callee);
        let (callee, mark) = match row.role {
            RowRole::Code if old == new => (new, Mark::Kept),
            RowRole::Code if side != Side::Before => (new, Mark::Added),
            RowRole::Code | RowRole::Ghost if old != new => (old, Mark::Removed),
            _ => return None,
        };
        Some((call, callee?, mark))
    }
}
