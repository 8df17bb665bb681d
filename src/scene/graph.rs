//! One function of a scene: its blocks and edges on one side of a step, measured and laid out.

use rustc_hash::FxHashMap;

use super::GRID;
use super::edges::{Exit, path};
use super::flow::Flow;
use super::layout::{self, Arc, Digraph, Layout, Node, PlacedLoop, STUB};
use super::overlay::ARROW_ROOM;
use super::style::{Cut, Style};
use super::wrap::{columns, shorten};
use super::{
    BlockBox, Comparison, Edge, EdgeLabel, Fold, Graph, LoopBox, Point, Rect, Relevance, Row, Side, Signature,
};
use crate::ir::{Global, Id};
use crate::trace::Mark;

/// Between a function's frame and what is in it.
const MARGIN: i32 = 14;
/// Above the first row and below the last.
const ROW_MARGIN: i32 = 4;
/// The columns kept free beside a block's name: for a word such as "removed", for the sign that it is
/// folded, and for its gauge's bar.
const TAG_COLUMNS: usize = 9;
const FOLDED_COLUMNS: usize = 3;
const BAR_COLUMNS: usize = 9;
/// How many blocks a neighbourhood has, unless the step is about more.
const NEIGHBOURS: usize = 24;
const LABEL_INDENT: i32 = 5;

/// The blocks that one box shows.
enum Members {
    /// It has the lines of each, in this order. Most boxes have only one block.
    InARow(Vec<Id>),
    /// It is a folded loop or a group, and has no lines.
    Folded(Vec<Id>),
}

impl Comparison<'_> {
    /// The function must be there on that side.
    pub(super) fn graph(&self, function: Global, side: Side, style: Style, corner: Point) -> Graph {
        let mut flow = self.flow(function, side);
        let chains = if self.joins_chains { flow.join_chains() } else { FxHashMap::default() };
        let is_hidden = |block: Id| self.cuts.get(&block) == Some(&Cut::Hidden);
        let fold = if flow.blocks.iter().any(|&it| is_hidden(it)) { Fold::Excerpt } else { style.fold };
        let reachable = flow.reachable();
        let block_count = flow.blocks.len();
        let mut stood_for = flow.fold_loops(&self.spec.folded_loops);
        let block_count = block_count - stood_for.values().map(|blocks| blocks.len() - 1).sum::<usize>();
        let all_edges: Vec<[Id; 2]> = flow.edges.iter().map(|&(from, exit, _)| [from, exit.to]).collect();
        match fold {
            _ if self.spec.is_slide => flow.retain(|block| !is_hidden(block)),
            Fold::Excerpt => flow.retain(|block| self.block_matters(function, block)),
            Fold::Neighbourhood => {
                let is_at_cursor = |block| {
                    let place = self.spec.line.zip(self.provenance.lines_of_local(block));
                    place.is_some_and(|(line, lines)| (lines.first..=lines.last).contains(&line))
                };
                flow.keep_neighbourhood(|it| self.block_matters(function, it) || is_at_cursor(it), NEIGHBOURS)
            }
            Fold::Whole | Fold::Skeleton => {}
        }
        let loose_ends: Vec<[Id; 2]> =
            all_edges.into_iter().filter(|ends| ends.iter().any(|it| !flow.blocks.contains(it))).collect();
        let hidden_blocks = block_count - flow.blocks.len();
        let may_group =
            |block| self.cuts.get(&block) == Some(&Cut::Grouped) && !stood_for.contains_key(&block);
        let groups = flow.group(|block| may_group(block).then(|| self.diff.block(block)));
        stood_for.extend(groups.members.clone());
        let block = |&id: &Id| {
            let chain_of = |block: &Id| chains.get(block).cloned().unwrap_or_else(|| vec![*block]);
            let members = match stood_for.get(&id) {
                Some(blocks) => Members::Folded(blocks.iter().flat_map(chain_of).collect()),
                None => Members::InARow(chain_of(&id)),
            };
            self.block(function, id, reachable.contains(&id), side, style, members)
        };
        let mut blocks: Vec<BlockBox> = flow.blocks.iter().map(block).collect();
        let mut edges: Vec<Edge> =
            flow.edges.iter().map(|&(from, exit, mark)| self.edge(from, exit, mark, side)).collect();
        for (edge, &(from, exit, _)) in edges.iter_mut().zip(&flow.edges) {
            if groups.members.contains_key(&from) || groups.merged_edges.contains(&[from, exit.to]) {
                edge.label = None;
            }
        }
        let group_of = |block: Id| {
            groups.members.iter().find(|(_, all)| all.contains(&block)).map_or(block, |(&it, _)| it)
        };
        for ends in loose_ends {
            match ends.map(|block| flow.blocks.get_index_of(&group_of(block))) {
                [Some(from), None] => blocks[from].has_hidden_successors = true,
                [None, Some(to)] => blocks[to].has_hidden_predecessors = true,
                _ => {}
            }
        }
        let layout = self.lay_out(function, &flow, &blocks, &edges, fold);
        fade_unexecuted(&mut blocks, &edges);
        let links = self.facts(side).links.get(&function).map_or(&[][..], Vec::as_slice);
        let indent = if links.is_empty() { 0 } else { ARROW_ROOM };
        let left = corner.x + indent;

        // The signature stands above the entry, as far as the graph's width allows.
        let rows = self.signature_rows(function, side, style.columns);
        let size = measure(&rows, 0, 0);
        let entry = layout.nodes.first().map_or(Rect::default(), |node| node.rect);
        let width = size.width.max(layout.width + 2 * MARGIN);
        let top = corner.y + MARGIN / 2;
        let offset = Point::new(left + (width - layout.width) / 2, top + size.height + MARGIN / 2);
        let x = (offset.x + entry.x + (entry.width - size.width) / 2).clamp(left, left + width - size.width);
        let mut signature = Signature { rect: size.moved(Point::new(x, top)), rows };
        stack(&mut signature.rows, top);

        for (block, node) in blocks.iter_mut().zip(&layout.nodes) {
            (block.rect, block.loop_depth) = (node.rect.moved(offset), node.loop_depth);
            stack(&mut block.rows, block.rect.y + GRID.title_height);
        }
        for (edge, route) in edges.iter_mut().zip(&layout.routes) {
            edge.points = route.points.iter().map(|point| point.moved(offset)).collect();
            (edge.path, edge.is_back) = (path(&edge.points), route.is_back);
            if let Some(label) = &mut edge.label {
                label.at = edge.points[0].moved(Point::new(LABEL_INDENT, STUB / 2));
            }
        }
        // An excerpt may hold only part of a loop.
        let loops = if fold.omits_blocks() { &[] } else { &layout.loops[..] };
        let height = offset.y - corner.y + layout.height + if blocks.is_empty() { 0 } else { MARGIN };
        let graph = Graph {
            function: self.names[&function].clone(),
            mark: self.diff.function(function),
            is_bystander: self
                .spec
                .functions
                .iter()
                .any(|it| (it.function, it.relevance) == (function, Relevance::Bystander)),
            fold,
            hidden_blocks,
            frame: Rect { x: corner.x, y: corner.y, width: indent + width, height },
            signature,
            loops: self.loop_boxes(function, &flow, loops, offset),
            edges,
            blocks,
            arrows: Vec::new(),
        };
        Graph { arrows: graph.route(links, self.spec.analysis), ..graph }
    }

    fn lay_out(
        &self,
        function: Global,
        flow: &Flow,
        blocks: &[BlockBox],
        edges: &[Edge],
        fold: Fold,
    ) -> Layout {
        if blocks.is_empty() {
            return Layout::default();
        }
        let mut digraph = flow.digraph();
        for ((node, block), &id) in digraph.nodes.iter_mut().zip(blocks).zip(&flow.blocks) {
            let side = self.sides[&function].side(id).expect("every block of the run has its side");
            *node = Node { width: block.rect.width, height: block.rect.height, side };
        }
        // On a slide no text is smaller than the rows'.
        let label_fifths = if self.spec.is_slide { 5 } else { 4 };
        for (arc, edge) in digraph.arcs.iter_mut().zip(edges) {
            let width =
                |label: &EdgeLabel| label.text.chars().count() as i32 * GRID.char_width * label_fifths / 5;
            arc.label_width = edge.label.as_ref().map_or(0, |label| LABEL_INDENT + width(label));
        }
        // A deleted block loses its edges where its neighbours have moved to another function.
        let is_stray = |node: usize| {
            let block = &blocks[node];
            block.mark == Mark::Removed
                && edges.iter().all(|edge| edge.from != block.id && edge.to != block.id)
        };
        chain_pieces(&mut digraph, |node| fold.omits_blocks() || is_stray(node));
        layout::lay_out(&digraph)
    }

    fn loop_boxes(&self, function: Global, flow: &Flow, loops: &[PlacedLoop], offset: Point) -> Vec<LoopBox> {
        if loops.is_empty() {
            return Vec::new();
        }
        let depths = [Side::Before, Side::After].map(|side| self.flow(function, side).loop_depths());
        let loop_box = |placed: &PlacedLoop| {
            let header = flow.blocks[placed.header];
            let mark = match depths.each_ref().map(|depths| depths.get(&header)) {
                _ if self.diff.block(header) == Mark::Moved => Mark::Kept,
                [_, None] => Mark::Removed,
                [None, _] if self.diff.block(header) == Mark::Cloned => Mark::Cloned,
                [None, _] => Mark::Added,
                [old, new] if old != new => Mark::Moved,
                _ => Mark::Kept,
            };
            LoopBox { header: header.as_u32(), depth: placed.depth, rect: placed.rect.moved(offset), mark }
        };
        loops.iter().map(loop_box).collect()
    }

    /// The block has its size, but no place yet.
    fn block(
        &self,
        function: Global,
        id: Id,
        is_reachable: bool,
        side: Side,
        style: Style,
        members: Members,
    ) -> BlockBox {
        let is_folded = style.fold == Fold::Skeleton && !self.block_matters(function, id)
            || self.spec.folded_blocks.contains(&id.as_u32())
            || self.cuts.get(&id) >= Some(&Cut::Name)
            || matches!(members, Members::Folded(_));
        let stands_for = match &members {
            Members::InARow(blocks) if blocks.len() == 1 => 0,
            Members::InARow(blocks) | Members::Folded(blocks) => blocks.len(),
        };
        let (Members::InARow(members) | Members::Folded(members)) = members;
        let name = shorten(&self.listed(id).name);
        let mark = self.diff.block(id);
        let hides_a_change =
            mark == Mark::Kept && members.iter().any(|&it| self.diff.block(it) != Mark::Kept);
        let mark = if hides_a_change { Mark::Changed } else { mark };
        let unfolded = members.iter().filter(|_| !is_folded);
        let mut rows = Vec::from_iter(unfolded.flat_map(|&block| self.block_rows(block, side, style)));
        if self.cuts.get(&id) == Some(&Cut::Name) && stands_for == 0 {
            rows.extend(self.row_of_sets(id, side));
        }
        let hides_what_matters = stands_for > 0
            && !self.spec.is_program_only
            && members.iter().any(|&it| self.block_matters(function, it));
        let hides_the_focus = is_folded && self.lines(id).iter().any(|line| self.is_in_focus(line.id));
        let gauge = self.heat(side).blocks.get(&id).cloned();
        // A picture without marks has no tags, and needs only room for the handle that folds the block.
        let tag_columns = if self.spec.is_program_only { FOLDED_COLUMNS } else { TAG_COLUMNS };
        let spare_columns = if is_folded || stands_for > 0 { 0 } else { tag_columns };
        let title_columns = name.chars().count()
            + if is_folded { FOLDED_COLUMNS } else { 0 }
            + if stands_for == 0 { 0 } else { format!(": {stands_for} blocks").len() }
            + gauge.as_ref().map_or(spare_columns, |it| BAR_COLUMNS + it.text.chars().count());
        let lines = |&block: &Id| self.diff.before.lines(block).iter().chain(self.diff.after.lines(block));
        BlockBox {
            id: id.as_u32(),
            origin: self.provenance.origin(id).map(Id::as_u32),
            family: self.provenance.family(id).as_u32(),
            rect: measure(&rows, title_columns, GRID.title_height),
            name,
            mark,
            in_focus: self.is_in_focus(id) || hides_the_focus || hides_what_matters,
            is_reachable: is_reachable || (side == Side::Merged && mark == Mark::Removed),
            is_faint: false,
            is_folded,
            stands_for,
            loop_depth: 0,
            rows,
            gauge,
            source: self.provenance.lines_of_local(id),
            c_lines: self.provenance.c_lines_of(members.iter().flat_map(lines).copied()),
            has_hidden_predecessors: false,
            has_hidden_successors: false,
        }
    }

    /// The edge has its label, but no route yet.
    fn edge(&self, from: Id, exit: &Exit, mark: Mark, side: Side) -> Edge {
        let gauge = self.heat(side).edges.get(&(from, exit.to)).cloned();
        let text = format!("{} {}", exit.label, gauge.as_ref().map_or("", |gauge| &gauge.text));
        let is_executable =
            self.remarks.executable.get(&[from, exit.to]).copied().filter(|_| side != Side::Before);
        let from = from.as_u32();
        let to = exit.to.as_u32();
        let text = text.trim();
        Edge {
            key: format!("{from}>{to}"),
            from,
            to,
            kind: exit.kind,
            mark,
            is_planned: exit.is_planned,
            is_executable,
            is_back: false,
            points: Vec::new(),
            path: String::new(),
            label: (!text.is_empty()).then(|| EdgeLabel { text: text.into(), at: Point::default() }),
            gauge,
        }
    }
}

fn fade_unexecuted(blocks: &mut [BlockBox], edges: &[Edge]) {
    let mut is_executed: FxHashMap<u32, bool> = FxHashMap::default();
    for edge in edges {
        *is_executed.entry(edge.to).or_default() |= edge.is_executable != Some(false);
    }
    for block in blocks.iter_mut() {
        block.is_faint = is_executed.get(&block.id) == Some(&false);
    }
}

/// Hangs each such node that nothing before it leads to below its forerunner, by an arc that is not drawn.
fn chain_pieces(graph: &mut Digraph, may_hang: impl Fn(usize) -> bool) {
    let mut is_hung = vec![false; graph.nodes.len()];
    for arc in graph.arcs.iter().filter(|arc| arc.from < arc.to) {
        is_hung[arc.to] = true;
    }
    let loose = (1..graph.nodes.len()).filter(|&node| !is_hung[node] && may_hang(node));
    graph.arcs.extend(loose.map(|to| Arc { from: to - 1, to, label_width: 0, is_ghost: true }));
}

fn measure(rows: &[Row], title_columns: usize, title_height: i32) -> Rect {
    let widest = rows.iter().map(|row| columns(&row.tokens)).fold(title_columns, usize::max);
    let width = widest as i32 * GRID.char_width + 2 * GRID.padding;
    let body = if rows.is_empty() { 0 } else { rows.len() as i32 * GRID.row_height + 2 * ROW_MARGIN };
    Rect { x: 0, y: 0, width, height: title_height + body }
}

fn stack(rows: &mut [Row], top: i32) {
    for (index, row) in (0..).zip(rows) {
        row.y = top + ROW_MARGIN + index * GRID.row_height;
    }
}
