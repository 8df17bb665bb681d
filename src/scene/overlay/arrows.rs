//! Routes an analysis's arrows: along the edge that joins two blocks, or else in a bow on the left.

use rustc_hash::FxHashMap;

use super::{Analysis, FactArrow};
use crate::ir::Id;
use crate::scene::{GRID, Graph, Point, RowRole};
use crate::trace::Mark;

/// Kept free on the left of a function that has arrows.
pub const ARROW_ROOM: i32 = 40;
const FLATTEST_BOW: i32 = 22;
/// A line's arrows arrive this far above its middle, and leave this far below.
const SPREAD: i32 = 3;

impl Graph {
    /// A link to something that is folded away is left out, and so is a bow that would end where it starts.
    pub(in crate::scene) fn route(&self, links: &[[Id; 2]], analysis: Option<Analysis>) -> Vec<FactArrow> {
        let anchors = self.anchors();
        // A memory phi goes by its block's id, but its arrows are not about the edge.
        let edges =
            self.edges.iter().filter(|it| it.mark != Mark::Removed && analysis != Some(Analysis::MemorySsa));
        let edges: FxHashMap<[u32; 2], &String> = edges.map(|it| ([it.from, it.to], &it.path)).collect();
        let arrow = |link: &[Id; 2]| {
            let [from, to] = link.map(Id::as_u32);
            let start = anchors.get(&from)?.moved(Point::new(0, SPREAD));
            let end = anchors.get(&to)?.moved(Point::new(-2, -SPREAD));
            let edge = edges.get(&[from, to]).copied().cloned();
            let is_edge = edge.is_some();
            let path = edge.or_else(|| (from != to).then(|| bow(start, end)))?;
            Some(FactArrow { from, to, is_edge, ends: [start, end], path })
        };
        links.iter().filter_map(arrow).collect()
    }

    /// The left end of each block's title, of each instruction's first row, and of each argument's.
    fn anchors(&self) -> FxHashMap<u32, Point> {
        let mut anchors = FxHashMap::default();
        for row in self.signature.rows.iter().filter(|row| row.role == RowRole::Code) {
            let left = Point::new(self.signature.rect.x + GRID.padding / 2, row.y + GRID.row_height / 2);
            anchors.extend(row.tokens.iter().filter_map(|token| Some((token.id?, left))));
        }
        for block in &self.blocks {
            anchors.insert(block.id, block.rect.corner().moved(Point::new(0, GRID.title_height / 2)));
            for row in block.rows.iter().rev().filter(|row| matches!(row.role, RowRole::Code | RowRole::Fact))
            {
                anchors.extend(row.id.map(|id| (id, Point::new(block.rect.x, row.y + GRID.row_height / 2))));
            }
        }
        anchors
    }
}

/// The longer a bow, the wider, so that it passes round the shorter ones.
fn bow(from: Point, to: Point) -> String {
    let depth = (FLATTEST_BOW + (from.y - to.y).abs() / 5).min(ARROW_ROOM * 5 / 3);
    let x = from.x.min(to.x) - depth;
    format!("M{} {}C{x} {} {x} {} {} {}", from.x, from.y, from.y, to.y, to.x, to.y)
}
