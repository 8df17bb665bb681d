//! Fits a scene to a slide, which nobody can pan: all of it must be in view, and large enough for the last row.
//!
//! Blocks are cut down one at a time, the least relevant first, and no further than it takes.

use rustc_hash::FxHashMap;

use super::columns::arrange;
use super::style::{Cut, NARROW, NARROWEST, Style};
use super::{Comparison, Point, Relevance, Side, Size};
use crate::ir::{Global, Id, Sort};
use crate::trace::Mark;

/// Rather than hide what the step is about, the text may shrink to this share of its size.
const LEAST_SCALE: f64 = 0.8;
/// No slide has room for more blocks of one function, so the others are not even tried.
const MOST_BLOCKS: usize = 48;
/// Line lengths, each with the depth of calls from which on functions share a column.
const SHAPES: [(usize, usize); 4] =
    [(NARROW, usize::MAX), (NARROWEST, usize::MAX), (NARROWEST, 1), (NARROWEST, 0)];

/// A block, and how many edges away from it the nearest is that the step is about.
type Ranked = (Id, usize);

impl Comparison<'_> {
    pub(super) fn fitted_to_slide(mut self, room: Size) -> Self {
        self.spec.functions.retain(|shown| shown.relevance != Relevance::Bystander);
        // A step's marks belong to single blocks, so only a picture without any may join them.
        self.joins_chains = self.spec.is_program_only && !self.fits_whole(room);
        let ranked: Vec<Vec<Ranked>> =
            self.spec.globals().into_iter().map(|it| self.ranked_blocks(it)).collect();
        let excess = ranked.iter().flat_map(|blocks| blocks.iter().skip(MOST_BLOCKS));
        let always: Vec<(Id, Cut)> = excess.map(|&(block, _)| (block, Cut::Hidden)).collect();
        let mut blocks: Vec<Ranked> =
            ranked.iter().flat_map(|it| it.iter().take(MOST_BLOCKS)).copied().collect();
        blocks.order_by_key(|&(_, distance)| distance);
        blocks.reverse();

        let (cuts, harmless) = self.order_of_cuts(&blocks);
        // A picture that is about no block in particular is there to be read whole.
        let is_overview = self.spec.is_program_only || blocks.iter().all(|&(_, distance)| distance > 0);
        let at_full_size =
            if is_overview { None } else { self.fewest_cuts(&always, &cuts[..harmless], room, 1.0) };
        let count = at_full_size.or_else(|| self.fewest_cuts(&always, &cuts, room, LEAST_SCALE));
        let scale = self.try_cuts(&always, &cuts[..count.unwrap_or(cuts.len())], room);

        let least_relevant =
            (0..self.spec.functions.len()).rev().min_by_key(|&at| self.spec.functions[at].relevance);
        match least_relevant {
            Some(at) if scale < LEAST_SCALE && self.spec.functions.len() > 1 => {
                let dropped = self.spec.functions.remove(at);
                self.spec.omitted.push(dropped.function);
                self.fitted_to_slide(room)
            }
            _ => self,
        }
    }

    fn fits_whole(&mut self, room: Size) -> bool {
        self.joins_chains = false;
        let is_small = |function| self.flow(function, Side::Merged).blocks.len() <= MOST_BLOCKS;
        self.spec.globals().into_iter().all(is_small) && self.try_cuts(&[], &[], room) >= LEAST_SCALE
    }

    /// Lists the function's blocks, the nearest to the step first. Without any that matter, the entry counts as near.
    fn ranked_blocks(&self, function: Global) -> Vec<Ranked> {
        let mut flow = self.flow(function, Side::Merged);
        if self.joins_chains {
            flow.join_chains();
        }
        let matters = |&block: &Id| self.block_matters(function, block);
        let mut starts: Vec<Ranked> = flow.blocks.iter().copied().filter(matters).map(|it| (it, 0)).collect();
        // Among those that matter, the blocks with lines to read are the last to be cut.
        starts.order_by_key(|&(block, _)| !self.has_lines_that_matter(block));
        if starts.is_empty() {
            starts.extend(flow.blocks.first().map(|&entry| (entry, 1)));
        }
        flow.by_distance(starts)
    }

    fn has_lines_that_matter(&self, block: Id) -> bool {
        self.remarks.notes.contains_key(&block)
            || self.remarks.planned_lines.contains_key(&block)
            || self.lines(block).iter().any(|line| self.line_matters(block, line))
    }

    /// Lists all cuts in the order in which they are made, and says how many of them leave the step and its
    /// surroundings in view. `blocks` has the least relevant first.
    fn order_of_cuts(&self, blocks: &[Ranked]) -> (Vec<(Id, Cut)>, usize) {
        let those = |cut: Cut, is_chosen: &dyn Fn(Ranked) -> bool| -> Vec<(Id, Cut)> {
            blocks.iter().filter(|&&it| is_chosen(it)).map(|&(block, _)| (block, cut)).collect()
        };
        // The name and the mark say all about a block that is copied, moved or deleted as a whole.
        let is_marked_whole = |block| !matches!(self.diff.block(block), Mark::Kept | Mark::Changed);
        let harmless = [
            those(Cut::Name, &|(_, distance)| distance > 0),
            those(Cut::Lines, &|(block, distance)| distance == 0 && self.has_lines_that_matter(block)),
            those(Cut::Name, &|(block, _)| is_marked_whole(block) && !self.has_lines_that_matter(block)),
            those(Cut::Grouped, &|(_, distance)| distance > 0),
        ]
        .concat();
        let but_the_last =
            |cut| Vec::from_iter(blocks.iter().rev().skip(1).rev().map(|&(block, _)| (block, cut)));
        let others = [
            those(Cut::Name, &|(block, _)| !self.has_lines_that_matter(block)),
            those(Cut::Grouped, &|(block, _)| !self.has_lines_that_matter(block)),
            those(Cut::FewLines, &|_| true),
            those(Cut::Hidden, &|(_, distance)| {
                distance > 0 && blocks.last().is_some_and(|last| last.1 == 0)
            }),
            but_the_last(Cut::Name),
            but_the_last(Cut::Hidden),
        ]
        .concat();
        // A group has no room for its blocks' sets.
        let is_lossy = |&&(_, cut): &&(Id, Cut)| cut == Cut::Grouped && self.new.facts.are_sets_of_the_step;
        let count = harmless.iter().take_while(|cut| !is_lossy(cut)).count();
        ([harmless, others].concat(), count)
    }

    /// Finds by bisection how many of `cuts` it takes to reach `scale`, if all of them do.
    fn fewest_cuts(
        &mut self,
        always: &[(Id, Cut)],
        cuts: &[(Id, Cut)],
        room: Size,
        scale: f64,
    ) -> Option<usize> {
        if self.try_cuts(always, &[], room) >= scale {
            return Some(0);
        }
        if self.try_cuts(always, cuts, room) < scale {
            return None;
        }
        let mut too_few = 0;
        let mut enough = cuts.len();
        while enough - too_few > 1 {
            let count = too_few.midpoint(enough);
            if self.try_cuts(always, &cuts[..count], room) >= scale {
                enough = count
            } else {
                too_few = count
            }
        }
        Some(enough)
    }

    /// Makes these cuts and no others, chooses the best shape, and returns the scale at which the scene then fits.
    fn try_cuts(&mut self, always: &[(Id, Cut)], cuts: &[(Id, Cut)], room: Size) -> f64 {
        self.cuts = FxHashMap::default();
        for &(block, cut) in always.iter().chain(cuts) {
            let deepest = self.cuts.entry(block).or_insert(cut);
            *deepest = cut.max(*deepest);
        }
        let shapes = if self.spec.functions.len() > 1 { &SHAPES[..] } else { &SHAPES[..2] };
        let mut best = (0.0, Vec::new());
        for &(columns, deepest) in shapes {
            let style = |shown| Style {
                columns,
                depth: Style::whole(shown).depth.min(deepest),
                ..Style::whole(shown)
            };
            let styles: Vec<Style> = self.spec.functions.iter().map(style).collect();
            let size = |(function, &style): (Global, &Style)| {
                (style.depth, self.graph(function, Side::Merged, style, Point::default()).frame.size())
            };
            let sizes: Vec<_> = self.spec.globals().into_iter().zip(&styles).map(size).collect();
            let scale = arrange(&sizes, Some(room)).size.scale_to_fit(room);
            if scale > best.0 {
                best = (scale, styles);
            }
            if scale >= 1.0 {
                break;
            }
        }
        self.styles = best.1;
        best.0
    }
}
