//! Fits several functions to the window at a size that can be read: by wrapping their lines sooner, by
//! stacking them, and by folding away what the step is not about.

use rustc_hash::FxHashMap;

use super::columns::arrange;
use super::style::{NARROW, NARROWEST, Style};
use super::{Comparison, Fold, Point, Relevance, ShownFunction, Side, Size};
use crate::ir::{Global, Id, Sort};
use crate::trace::{LineDiff, Mark};

/// The folds in the order in which they are resorted to. Each keeps those before it.
const FOLDS: [(Relevance, Fold); 5] = [
    (Relevance::Bystander, Fold::Excerpt),
    (Relevance::Involved, Fold::Skeleton),
    (Relevance::Involved, Fold::Excerpt),
    (Relevance::Lead, Fold::Skeleton),
    (Relevance::Lead, Fold::Excerpt),
];
/// Line lengths, with the depth of calls from which on functions share a column. The best comes first.
const SHAPES: [(usize, usize); 5] =
    [(NARROW, usize::MAX), (NARROWEST, usize::MAX), (NARROW, 1), (NARROWEST, 1), (NARROW, 0)];
/// Wrapping cannot save a function that is this many times too wide.
const MOST_EXCESS: f64 = 1.6;
/// A function with more blocks opens on the neighbourhood of the step.
const LARGE_FUNCTION: usize = 60;
/// A fit that is nearly as good as the best is good enough.
const TOLERANCE: f64 = 0.95;

impl Comparison<'_> {
    /// Chooses how each function is drawn, which then holds on every side of the step. Bystanders leave
    /// where there is no room for them beside all of the leading function.
    pub fn fitted(mut self) -> Self {
        let Some(room) = self.spec.room else { return self };
        if self.spec.is_slide {
            return self.fitted_to_slide(room);
        }
        if self.spec.functions.len() > 1 {
            let scale;
            (self.styles, scale) = self.choose_styles(room);
            let is_cut = |(it, style): (&ShownFunction, &Style)| {
                style.fold != Fold::Whole && self.claim_to_room(it) == Some(Relevance::Lead)
            };
            let is_crowded = scale < TOLERANCE || self.spec.functions.iter().zip(&self.styles).any(is_cut);
            if is_crowded && self.spec.functions.iter().any(|shown| shown.relevance == Relevance::Bystander) {
                self.spec.functions.retain(|shown| shown.relevance != Relevance::Bystander);
                return self.fitted();
            }
        } else if let [shown] = self.spec.functions[..] {
            self.styles = vec![self.choose_wrapping(shown, room)];
        }
        self
    }

    /// A function that is alone is folded only if it is large. Its lines are wrapped sooner if that makes it fit.
    fn choose_wrapping(&self, shown: ShownFunction, room: Size) -> Style {
        let usual = Style::whole(&shown);
        if self.diff.after.blocks(shown.function).len() > LARGE_FUNCTION {
            // An analysis is about the whole function.
            let is_whole = shown.relevance == Relevance::Unfolded || self.spec.analysis.is_some();
            return if is_whole { usual } else { Style { fold: Fold::Neighbourhood, ..usual } };
        }
        let excess = |style| {
            f64::from(self.graph(shown.function, Side::Merged, style, Point::default()).frame.width)
                * TOLERANCE
                / f64::from(room.width)
        };
        let is_worth_trying = (1.0..MOST_EXCESS).contains(&excess(usual));
        let mut narrower = [NARROW, NARROWEST].into_iter().map(|columns| Style { columns, ..usual });
        narrower.find(|&style| is_worth_trying && excess(style) <= 1.0).unwrap_or(usual)
    }

    /// Gives a style for each function, and the scale at which they then fit.
    fn choose_styles(&self, room: Size) -> (Vec<Style>, f64) {
        let functions = &self.spec.functions;
        let mut sizes: FxHashMap<(Global, Fold, usize), Size> = FxHashMap::default();
        let mut scale = |styles: &[Style]| {
            let size = |(&ShownFunction { function, .. }, &style): (&ShownFunction, &Style)| {
                let measure = || self.graph(function, Side::Merged, style, Point::default()).frame.size();
                (style.depth, *sizes.entry((function, style.fold, style.columns)).or_insert_with(measure))
            };
            arrange(&Vec::from_iter(functions.iter().zip(styles).map(size)), Some(room))
                .size
                .scale_to_fit(room)
        };

        let claims: Vec<Option<Relevance>> =
            functions.iter().map(|shown| self.claim_to_room(shown)).collect();
        let candidate = |fold_count: usize, (columns, deepest): (usize, usize)| -> Vec<Style> {
            let style = |(shown, relevance): (&ShownFunction, &Option<Relevance>)| {
                let resort = FOLDS[..fold_count].iter().rfind(|(folded, _)| Some(*folded) == *relevance);
                let fold =
                    if relevance.is_none() { Fold::Excerpt } else { resort.map_or(Fold::Whole, |it| it.1) };
                Style { fold, columns, depth: shown.depth.min(deepest) }
            };
            functions.iter().zip(&claims).map(style).collect()
        };
        // Every shape is tried before anything that the step is about gets folded.
        let mut candidates = Vec::new();
        for fold_count in [0..=1, 2..=3, 4..=5] {
            candidates.extend(
                SHAPES.iter().flat_map(|&shape| fold_count.clone().map(move |it| candidate(it, shape))),
            );
        }
        let enough = TOLERANCE * candidates.iter().map(|it| scale(it)).fold(0.0, f64::max);
        let mut styles =
            candidates.into_iter().find(|it| scale(it) >= enough).expect("the best is good enough");

        // The last resort may have freed more room than was needed.
        let mut by_claim: Vec<usize> =
            (0..functions.len()).filter(|&index| claims[index].is_some()).collect();
        by_claim.order_by_key(|&index| std::cmp::Reverse(claims[index]));
        for index in by_claim {
            let folded = std::mem::replace(&mut styles[index].fold, Fold::Whole);
            if scale(&styles) < enough {
                styles[index].fold = folded;
            }
        }
        let scale = scale(&styles);
        (styles, scale)
    }

    /// None for a function that is folded however much room there is: one that is deleted, or that only
    /// stands by while its copy is worked on.
    fn claim_to_room(&self, &ShownFunction { function, relevance, .. }: &ShownFunction) -> Option<Relevance> {
        let blocks = self.diff.after.blocks(function);
        let is_copied = |other: &ShownFunction| {
            let entry = self.diff.after.blocks(other.function).first();
            entry.and_then(|&entry| self.provenance.origin(entry)).as_ref() == blocks.first()
        };
        match (relevance, self.diff.function(function)) {
            (Relevance::Unfolded, _) => Some(relevance),
            (_, Mark::Removed) => None,
            _ if self.spec.results.contains(&function) && blocks.len() <= LARGE_FUNCTION => {
                Some(Relevance::Unfolded)
            }
            (_, Mark::Added) => Some(Relevance::Lead),
            (Relevance::Bystander, _) if self.spec.functions.iter().any(is_copied) => None,
            (Relevance::Lead, _) if !blocks.iter().any(|&it| self.block_matters(function, it)) => {
                Some(Relevance::Involved)
            }
            _ => Some(relevance),
        }
    }

    /// Whether the block stays when its function is folded.
    pub(super) fn block_matters(&self, function: Global, block: Id) -> bool {
        // In a function that is copied or deleted as a whole, no block stands out for being so.
        let stands_out = match (self.diff.function(function), self.diff.block(block)) {
            (Mark::Removed, _) => return self.is_revealed(block),
            (Mark::Added, Mark::Cloned) | (_, Mark::Kept) => false,
            _ => true,
        };
        stands_out
            || self.is_pointed_at(block)
            || self.spec.kept_in_view.contains(&block)
            || self.remarks.planned_lines.contains_key(&block)
            || self
                .lines(block)
                .iter()
                .any(|line| self.is_pointed_at(line.id) || self.calls_a_shown_function(line))
    }

    /// Whether the line stays when its block is shortened.
    pub(super) fn line_matters(&self, block: Id, line: &LineDiff) -> bool {
        // In a block that is new or gone as a whole, no line stands out for being so.
        let shared_mark = Some(self.diff.block(block)).filter(|&mark| mark != Mark::Changed);
        (line.mark != Mark::Kept && Some(line.mark) != shared_mark)
            || self.is_pointed_at(line.id)
            || self.calls_a_shown_function(line)
    }

    /// By the pass, or by the user.
    pub(super) fn is_pointed_at(&self, id: Id) -> bool {
        // Beside sets, a note only names a line, and does so at every step.
        let is_noted = self.remarks.notes.contains_key(&id) && !self.new.facts.are_sets_of_the_step;
        self.is_in_focus(id) || self.is_revealed(id) || is_noted
    }

    fn calls_a_shown_function(&self, line: &LineDiff) -> bool {
        let callee = self.new.lines.get(&line.id).or(self.old.lines.get(&line.id)).and_then(|it| it.callee);
        self.spec.functions.len() > 1
            && self.spec.functions.iter().any(|shown| Some(shown.function) == callee)
    }
}
