//! Both ends of a step, with what the pass said about it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Sides;
use super::listing::{Line, ListedBlock, Listing, id_of};
use super::{Grid, Point, Provenance, Rect, Scene, Shot, Token};
use crate::ir::{Function, Global, Id};
use crate::trace::{Annotation, Diff, Mark, Story};

pub const GRID: Grid = Grid { font_size: 15, char_width: 9, row_height: 20, padding: 16, title_height: 24 };
const BETWEEN_FUNCTIONS: i32 = 48;

pub struct Comparison<'a> {
    pub(super) shot: Shot,
    /// One for each of the shot's functions.
    pub(super) names: Vec<String>,
    pub(super) diff: Diff,
    pub(super) old: Listing,
    pub(super) new: Listing,
    pub(super) remarks: Remarks,
    pub(super) provenance: &'a Provenance,
    pub(super) sides: &'a FxHashMap<Global, Sides<Id>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
    /// What is there after the step, and as ghosts what has gone.
    Merged,
}

/// A step's focus and annotations, by identity.
#[derive(Default)]
pub(super) struct Remarks {
    pub focus: FxHashSet<Id>,
    pub notes: FxHashMap<Id, Vec<String>>,
    pub planned_lines: FxHashMap<Id, Vec<String>>,
}

impl Remarks {
    pub fn of(function: Function, story: &Story) -> Self {
        let focus = story.focus.iter().filter_map(|&local| Some(function.identity(local)?.id)).collect();
        let mut remarks = Self { focus, ..Self::default() };
        for annotation in &story.annotations {
            let (lists, id, text) = match annotation {
                Annotation::BlockNote(block, text) => (&mut remarks.notes, id_of(function, *block), text),
                Annotation::InstNote(inst, text) => (&mut remarks.notes, id_of(function, *inst), text),
                Annotation::PlannedLine(block, text) => {
                    (&mut remarks.planned_lines, id_of(function, *block), text)
                }
                Annotation::PlannedEdge { .. } => continue,
            };
            lists.entry(id).or_default().push(text.clone());
        }
        remarks
    }
}

impl Comparison<'_> {
    pub fn scene(&self, side: Side) -> Scene {
        let mut scene = Scene { width: 0, height: 0, grid: GRID, graphs: Vec::new(), focus: None };
        for (&function, name) in self.shot.functions.iter().zip(&self.names) {
            let left = scene.graphs.last().map_or(0, |graph| graph.frame.right() + BETWEEN_FUNCTIONS);
            let Some(graph) = self.graph(function, name, side, Point::new(left, 0)) else { continue };
            (scene.width, scene.height) = (graph.frame.right(), scene.height.max(graph.frame.bottom()));
            scene.graphs.push(graph);
        }
        // Each box, whether it is in focus, and whether it has changed.
        let boxes = scene.graphs.iter().flat_map(|graph| {
            let blocks = graph.blocks.iter().map(|block| {
                (
                    block.rect,
                    block.in_focus || block.rows.iter().any(|row| row.in_focus),
                    block.mark != Mark::Kept,
                )
            });
            let (signature, has_changed) = (&graph.signature, graph.mark != Mark::Kept);
            blocks.chain([(
                signature.rect,
                has_changed || signature.rows.iter().any(|row| row.in_focus),
                has_changed,
            )])
        });
        let in_focus = boxes.clone().filter_map(|(rect, in_focus, _)| in_focus.then_some(rect));
        let changed = boxes.filter_map(|(rect, _, has_changed)| has_changed.then_some(rect));
        scene.focus = in_focus.reduce(Rect::union).or_else(|| changed.reduce(Rect::union));
        scene
    }

    /// The block as it is after the step or, failing that, before.
    pub(super) fn listed(&self, block: Id) -> &ListedBlock {
        self.new.blocks.get(&block).unwrap_or_else(|| &self.old.blocks[&block])
    }

    /// A line's tokens before and after the step; none where it is not there.
    pub(super) fn versions(&self, old: Option<&Line>, new: Option<&Line>, mark: Mark) -> [Vec<Token>; 2] {
        match (old, new) {
            (Some(old), Some(new)) if matches!(mark, Mark::Changed | Mark::Moved) => {
                old.contrast(new, self.shot.detail)
            }
            _ => [old, new].map(|line| line.map_or_else(Vec::new, |line| line.tokens(self.shot.detail))),
        }
    }

    pub(super) fn is_hidden(&self, line: Id) -> bool {
        !self.shot.detail
            && self.new.lines.get(&line).unwrap_or_else(|| &self.old.lines[&line]).is_debug_record
    }

    pub(super) fn is_in_focus(&self, id: Id) -> bool {
        self.remarks.focus.contains(&id)
    }
}
