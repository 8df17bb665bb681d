//! One function of a scene: its blocks and edges on one side of a step, measured and laid out.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::comparison::GRID;
use super::edges::{Exit, path};
use super::layout::{self, Arc, Digraph, Node, PlacedLoop, STUB};
use super::listing::Listing;
use super::wrap::{columns, shorten};
use super::{BlockBox, Comparison, Edge, EdgeLabel, Graph, LoopBox, Point, Rect, Row, Side, Signature};
use crate::ir::{Global, Id};
use crate::trace::Mark;

/// Between a function's frame and what is in it.
const MARGIN: i32 = 20;
/// Above the first row and below the last.
const ROW_MARGIN: i32 = 4;
/// The columns kept free beside a block's name, for a word such as "removed".
const BADGE_COLUMNS: usize = 9;
const LABEL_INDENT: i32 = 5;

/// A function's blocks, the entry first, and its edges.
struct Flow<'a> {
    blocks: IndexSet<Id, FxBuildHasher>,
    /// Each with the block that it leaves, and what the step did to it.
    edges: Vec<(Id, &'a Exit, Mark)>,
    side: Side,
}

impl Flow<'_> {
    /// The nodes have no size yet.
    fn digraph(&self) -> Digraph {
        let index = |block: Id| self.blocks.get_index_of(&block).expect("an edge joins blocks of its side");
        let arc = |&(from, exit, mark): &(Id, &Exit, Mark)| Arc {
            from: index(from),
            to: index(exit.to),
            label_width: match exit.label.chars().count() as i32 {
                0 => 0,
                count => LABEL_INDENT + count * GRID.char_width * 4 / 5,
            },
            is_ghost: self.side == Side::Merged && mark == Mark::Removed,
        };
        Digraph {
            nodes: vec![Node::default(); self.blocks.len()],
            arcs: self.edges.iter().map(arc).collect(),
        }
    }

    /// By header.
    fn loop_depths(&self) -> FxHashMap<Id, u32> {
        layout::loop_depths(&self.digraph())
            .into_iter()
            .map(|(header, depth)| (self.blocks[header], depth))
            .collect()
    }

    fn reachable(&self) -> Vec<bool> {
        let mut graph = self.digraph();
        graph
            .arcs
            .iter_mut()
            .zip(&self.edges)
            .for_each(|(arc, (_, exit, _))| arc.is_ghost |= exit.is_planned);
        layout::reachable(&graph)
    }
}

impl Comparison<'_> {
    /// `None` where the function is not there on that side.
    pub(super) fn graph(&self, function: Global, name: &str, side: Side, corner: Point) -> Option<Graph> {
        let flow = self.flow(function, side);
        let mut blocks: Vec<BlockBox> = flow
            .blocks
            .iter()
            .zip(flow.reachable())
            .map(|(&id, is_reachable)| self.block(id, is_reachable, side))
            .collect();
        let mut digraph = flow.digraph();
        for ((node, block), &id) in digraph.nodes.iter_mut().zip(&blocks).zip(&flow.blocks) {
            let side = self.sides[&function].side(id).expect("every block of the run has its side");
            *node = Node { width: block.rect.width, height: block.rect.height, side };
        }
        let layout = layout::lay_out(&digraph);

        // The signature stands above the entry, as far as the graph's width allows.
        let rows = self.signature_rows(function, name, side);
        let (entry, size) = (layout.nodes.first()?.rect, measure(&rows, 0, 0));
        let width = layout.width.max(size.width);
        let inner = corner.moved(Point::new(MARGIN, MARGIN));
        let offset = inner.moved(Point::new((width - layout.width) / 2, size.height + MARGIN / 2));
        let x = (offset.x + entry.x + (entry.width - size.width) / 2)
            .clamp(inner.x, inner.x + width - size.width);
        let mut signature = Signature { rect: size.moved(Point::new(x, inner.y)), rows };
        stack(&mut signature.rows, inner.y);

        for (block, node) in blocks.iter_mut().zip(&layout.nodes) {
            (block.rect, block.loop_depth) = (node.rect.moved(offset), node.loop_depth);
            stack(&mut block.rows, block.rect.y + GRID.title_height);
        }
        let edges = flow.edges.iter().zip(layout.routes).map(|(&(from, exit, mark), route)| {
            let points = route.points.iter().map(|point| point.moved(offset)).collect();
            edge(from, exit, mark, points, route.is_back)
        });
        let depths = [Side::Before, Side::After].map(|side| self.flow(function, side).loop_depths());
        let loop_box = |placed: &PlacedLoop| {
            let header = flow.blocks[placed.header];
            let mark = match depths.each_ref().map(|depths| depths.get(&header)) {
                [_, None] => Mark::Removed,
                [None, _] if self.diff.block(header) == Mark::Cloned => Mark::Cloned,
                [None, _] => Mark::Added,
                [old, new] if old != new => Mark::Moved,
                _ => Mark::Kept,
            };
            LoopBox { header: header.as_u32(), depth: placed.depth, rect: placed.rect.moved(offset), mark }
        };
        Some(Graph {
            function: name.into(),
            mark: self.diff.function(function),
            frame: Rect {
                x: corner.x,
                y: corner.y,
                width: width + 2 * MARGIN,
                height: offset.y - corner.y + layout.height + MARGIN,
            },
            signature,
            loops: layout.loops.iter().map(loop_box).collect(),
            edges: edges.collect(),
            blocks,
        })
    }

    fn flow(&self, function: Global, side: Side) -> Flow<'_> {
        let (before, after) = (self.diff.before.blocks(function), self.diff.after.blocks(function));
        let [old, new] =
            [(&self.old, before), (&self.new, after)].map(|(listing, blocks)| edges_of(listing, blocks));
        let [old_by_ends, new_by_ends] = [&old, &new].map(|edges| -> FxHashMap<(Id, Id), &Exit> {
            edges
                .iter()
                .filter(|(_, exit)| !exit.is_planned)
                .map(|&(from, exit)| ((from, exit.to), exit))
                .collect()
        });
        let mark =
            |from: Id, exit: &Exit| match [&old_by_ends, &new_by_ends].map(|it| it.get(&(from, exit.to))) {
                _ if exit.is_planned => Mark::Kept,
                [_, None] => Mark::Removed,
                [None, _] if self.diff.block(from) == Mark::Cloned => Mark::Cloned,
                [None, _] => Mark::Added,
                [old, new] if old != new => Mark::Changed,
                _ => Mark::Kept,
            };
        let [old, new] =
            [old, new].map(|edges| edges.into_iter().map(|(from, exit)| (from, exit, mark(from, exit))));
        let (blocks, edges) = match side {
            Side::Before => (before.iter().copied().collect(), old.collect()),
            Side::After => (after.iter().copied().collect(), new.collect()),
            Side::Merged => {
                let ghosts = old.filter(|&(_, _, mark)| mark == Mark::Removed);
                (after.iter().chain(before).copied().collect(), new.chain(ghosts).collect())
            }
        };
        Flow { blocks, edges, side }
    }

    /// The block has its size, but no place yet.
    fn block(&self, id: Id, is_reachable: bool, side: Side) -> BlockBox {
        let (name, rows) = (shorten(&self.listed(id).name), self.block_rows(id, side));
        let mark = self.diff.block(id);
        BlockBox {
            id: id.as_u32(),
            origin: self.provenance.origin(id).map(Id::as_u32),
            family: self.provenance.family(id).as_u32(),
            rect: measure(&rows, name.chars().count() + BADGE_COLUMNS, GRID.title_height),
            name,
            mark,
            in_focus: self.is_in_focus(id),
            is_reachable: is_reachable || (side == Side::Merged && mark == Mark::Removed),
            loop_depth: 0,
            rows,
            source: self.provenance.lines_of_local(id),
        }
    }
}

fn edges_of<'a>(listing: &'a Listing, blocks: &[Id]) -> Vec<(Id, &'a Exit)> {
    blocks
        .iter()
        .flat_map(|&block| listing.blocks[&block].exits.iter().map(move |exit| (block, exit)))
        .collect()
}

fn edge(from: Id, exit: &Exit, mark: Mark, points: Vec<Point>, is_back: bool) -> Edge {
    let (from, to) = (from.as_u32(), exit.to.as_u32());
    let at = points[0].moved(Point::new(LABEL_INDENT, STUB / 2));
    Edge {
        key: format!("{from}>{to}"),
        from,
        to,
        kind: exit.kind,
        mark,
        is_planned: exit.is_planned,
        is_back,
        path: path(&points),
        points,
        label: (!exit.label.is_empty()).then(|| EdgeLabel { text: exit.label.clone(), at }),
    }
}

fn measure(rows: &[Row], title_columns: usize, title_height: i32) -> Rect {
    let widest = rows.iter().map(|row| columns(&row.tokens)).fold(title_columns, usize::max);
    let width = widest as i32 * GRID.char_width + 2 * GRID.padding;
    Rect { x: 0, y: 0, width, height: title_height + rows.len() as i32 * GRID.row_height + 2 * ROW_MARGIN }
}

fn stack(rows: &mut [Row], top: i32) {
    for (index, row) in (0..).zip(rows) {
        row.y = top + ROW_MARGIN + index * GRID.row_height;
    }
}
