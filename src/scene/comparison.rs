//! Both ends of a step, with what the pass said about it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::arrange;
use super::heat::Heat;
use super::layout::Sides;
use super::line::Line;
use super::listing::{ListedBlock, Listing};
use super::names::id_of;
use super::overlay::Facts;
use super::statements::Statements;
use super::style::{Cut, Style};
use super::wrap::COLUMNS;
use super::{GRID, Graph, Point, Provenance, Rect, Scene, SceneSpec, ShownFunction, Speller, Token};
use crate::ir::{Block, Function, Global, Id, Module};
use crate::trace::{Annotation, Diff, LineDiff, Mark, Step};

pub struct Comparison<'a> {
    pub(super) spec: SceneSpec,
    pub(super) names: FxHashMap<Global, String>,
    /// There is one style for each function of the spec.
    pub(super) styles: Vec<Style>,
    /// On a slide, blocks are cut down one by one.
    pub(super) cuts: FxHashMap<Id, Cut>,
    /// Blocks that always run one after the other share a box, so that a slide has room for their lines.
    pub(super) joins_chains: bool,
    pub(super) diff: Diff,
    pub(super) statements: Statements,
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
    pub executable: FxHashMap<[Id; 2], bool>,
}

impl Remarks {
    pub fn of(module: &Module, step: &Step, speller: &Speller) -> Self {
        let mut remarks = Self::default();
        for (function, focus, annotations) in step.remarks() {
            let Some(f) = module.function(function) else { continue };
            remarks.focus.extend(focus.iter().filter_map(|&local| Some(f.identity(local)?.id)));
            for annotation in annotations {
                let (id, text) = match annotation {
                    Annotation::BlockNote(block, text) => (id_of(f, *block), text),
                    Annotation::InstNote(inst, text) => (id_of(f, *inst), text),
                    Annotation::PlannedPhi { block, name, entries } => {
                        let line = planned_phi(f, speller, name, entries);
                        remarks
                            .planned_lines
                            .entry(id_of(f, *block))
                            .or_default()
                            .push(speller.phrase(module, &line));
                        continue;
                    }
                    &Annotation::EdgeNote { from, to, is_executable } => {
                        remarks.executable.insert([id_of(f, from), id_of(f, to)], is_executable);
                        continue;
                    }
                    Annotation::PlannedEdge { .. } => continue,
                };
                remarks.notes.entry(id).or_default().push(speller.phrase(module, text));
            }
        }
        remarks
    }
}

fn planned_phi(f: Function, speller: &Speller, name: &str, entries: &[(String, Block)]) -> String {
    if speller.is_textbook() {
        format!("{name} = φ({})", Vec::from_iter(entries.iter().map(|(value, _)| &value[..])).join(", "))
    } else {
        let entries =
            entries.iter().map(|(value, from)| format!("[ {value}, {} ]", speller.operand(f, *from)));
        format!("{name} = phi {}", Vec::from_iter(entries).join(", "))
    }
}

impl Comparison<'_> {
    pub fn scene(&self, side: Side) -> Scene {
        let is_there = |(shown, _): &(&ShownFunction, Style)| match side {
            Side::Before => self.diff.function(shown.function) != Mark::Added,
            Side::After => self.diff.function(shown.function) != Mark::Removed,
            Side::Merged => true,
        };
        let drawn: Vec<_> =
            self.spec.functions.iter().zip(self.styles.iter().copied()).filter(is_there).collect();
        let mut graphs: Vec<Graph> = drawn
            .iter()
            .map(|&(shown, style)| self.graph(shown.function, side, style, Point::default()))
            .collect();
        let sizes = drawn.iter().zip(&graphs).map(|((_, style), graph)| (style.depth, graph.frame.size()));
        let arrangement = arrange(&Vec::from_iter(sizes), self.spec.room);
        if drawn.len() > 1 {
            for (index, (graph, &(shown, style))) in graphs.iter_mut().zip(&drawn).enumerate() {
                let frame = arrangement.frame(index);
                let corner = frame.corner().moved(Point::new((frame.width - graph.frame.width) / 2, 0));
                *graph = Graph { frame, ..self.graph(shown.function, side, style, corner) };
            }
        }
        let functions: Vec<Global> = drawn.iter().map(|(shown, _)| shown.function).collect();
        Scene {
            width: arrangement.size.width,
            height: arrangement.size.height,
            grid: GRID,
            calls: self.call_edges(&functions, &graphs, &arrangement, side),
            omitted: self.spec.omitted.iter().map(|function| self.names[function].clone()).collect(),
            focus: self.focus(&functions, &graphs),
            findings: self.facts(side).findings.clone(),
            is_squeezed: self.styles.iter().any(|style| style.columns < COLUMNS),
            graphs,
        }
    }

    /// Beside a pass's result, a function that is deleted does not draw the camera.
    fn focus(&self, functions: &[Global], graphs: &[Graph]) -> Option<Rect> {
        let results =
            functions.iter().zip(graphs).filter(|(function, _)| self.spec.results.contains(function));
        match results.map(|(_, graph)| graph.frame).reduce(Rect::union) {
            Some(frames) if graphs.len() > 1 => {
                focus_of(graphs.iter().filter(|graph| graph.mark != Mark::Removed)).or(Some(frames))
            }
            _ => focus_of(graphs.iter()),
        }
    }

    pub(super) fn heat(&self, side: Side) -> &Heat {
        if side == Side::Before { &self.old.heat } else { &self.new.heat }
    }

    pub(super) fn facts(&self, side: Side) -> &Facts {
        if side == Side::Before { &self.old.facts } else { &self.new.facts }
    }

    /// The block as it is after the step or, failing that, before.
    pub(super) fn listed(&self, block: Id) -> &ListedBlock {
        self.new.blocks.get(&block).unwrap_or_else(|| &self.old.blocks[&block])
    }

    /// A line's tokens before and after the step; none where it is not there.
    pub(super) fn versions(&self, old: Option<&Line>, new: Option<&Line>, mark: Mark) -> [Vec<Token>; 2] {
        match (old, new) {
            (Some(old), Some(new)) if matches!(mark, Mark::Changed | Mark::Moved) => {
                old.contrast(new, mark == Mark::Changed, self.spec.detail)
            }
            _ => [old, new].map(|line| line.map_or_else(Vec::new, |line| line.tokens(self.spec.detail))),
        }
    }

    /// Lists the lines of a block that have a row. A statement has changed if any instruction in it has.
    pub(super) fn lines(&self, block: Id) -> Vec<LineDiff> {
        let mut lines = self.diff.lines(block);
        lines.retain(|line| !self.statements.has_no_line(line.id) && !self.is_hidden(line.id));
        for line in lines.iter_mut().filter(|line| line.mark == Mark::Kept) {
            if self.statements.parts_of(line.id).iter().any(|&part| self.diff.line(part) != Mark::Kept) {
                line.mark = Mark::Changed;
            }
        }
        lines
    }

    /// Gives the lines of the C that the statement `root` comes from.
    pub(super) fn c_lines(&self, root: Id) -> Vec<u32> {
        self.provenance.c_lines_of(self.statements.parts_of(root).iter().copied().chain([root]))
    }

    fn is_hidden(&self, line: Id) -> bool {
        !self.spec.detail
            && self.new.lines.get(&line).unwrap_or_else(|| &self.old.lines[&line]).is_debug_record
    }

    pub(super) fn is_in_focus(&self, id: Id) -> bool {
        self.statements.parts_of(id).iter().chain([&id]).any(|it| self.remarks.focus.contains(it))
    }

    pub(super) fn is_revealed(&self, id: Id) -> bool {
        self.spec.reveal.as_ref().is_none_or(|ids| ids.contains(&id.as_u32()))
    }
}

/// All that is in focus or, failing that, all that has changed.
fn focus_of<'a>(graphs: impl Iterator<Item = &'a Graph> + Clone) -> Option<Rect> {
    // Each box, whether it is in focus, and whether it has changed.
    let boxes = graphs.flat_map(|graph| {
        let blocks = graph.blocks.iter().map(|block| {
            (
                block.rect,
                block.in_focus || block.rows.iter().any(|row| row.in_focus),
                block.mark != Mark::Kept,
            )
        });
        let signature = &graph.signature;
        let has_changed = graph.mark != Mark::Kept;
        blocks.chain([(
            signature.rect,
            has_changed || signature.rows.iter().any(|row| row.in_focus),
            has_changed,
        )])
    });
    let in_focus = boxes.clone().filter_map(|(rect, in_focus, _)| in_focus.then_some(rect));
    let changed = boxes.filter_map(|(rect, _, has_changed)| has_changed.then_some(rect));
    in_focus.reduce(Rect::union).or_else(|| changed.reduce(Rect::union))
}
