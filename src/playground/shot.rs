//! Turns what the page asks for into a shot: which functions, and how much each has to do with the step.

use super::SceneRequest;
use super::block_anchor::ids_of;
use crate::ir::Global;
use crate::scene::{GRID, Overlay, Part, Projector, Shot, Size, function_name};
use crate::trace::Trace;

/// A graph draws no more functions than this, and names the rest. A text diff has room for all.
pub const MOST_DRAWN: usize = 7;

/// `request.step` must be in the run.
pub fn shot(projector: &mut Projector, request: &SceneRequest, most_functions: usize) -> Shot {
    let steps = [request.step.saturating_sub(1), request.step];
    let mut present = rustc_hash::FxHashSet::default();
    for step in steps {
        present.extend(projector.trace.seek(step).functions().map(|function| function.global));
    }
    let Projector { trace, casting, functions, .. } = &*projector;
    let name = |function: Global| function_name(trace.module(), function);

    // The input shows where the story begins.
    let told = request.step.max(1).min(trace.steps.len());
    let touched = casting.touched(told).iter().filter(|function| present.contains(function));
    let mut parts: Vec<(Global, Part)> = touched.map(|&function| (function, Part::Involved)).collect();
    if told > 0 {
        let bystanders = casting.bystanders(told, |function| present.contains(&function));
        // The first picture and the last show the whole story.
        let is_at_an_end = request.step == 0 || request.step == trace.steps.len();
        let part = if is_at_an_end { Part::Involved } else { Part::Bystander };
        parts.extend(bystanders.into_iter().map(|function| (function, part)));
    }
    if parts.is_empty() {
        parts.extend(opening_function(trace, functions).map(|function| (function, Part::Lead)));
    }

    // The function that is asked for leads. Where it has no part in the step, it is shown alone.
    let mut namesakes =
        functions.iter().filter(|&&it| request.function.as_ref().is_some_and(|asked| *asked == name(it)));
    if let Some(&first) = namesakes.clone().next() {
        let asked = namesakes.find(|function| present.contains(function)).copied().unwrap_or(first);
        match parts.iter().position(|&(function, _)| function == asked) {
            Some(at) => parts[..=at].rotate_right(1),
            None => parts = Vec::from_iter(present.contains(&asked).then_some((asked, Part::Lead))),
        }
    }
    for (index, (function, part)) in parts.iter_mut().enumerate() {
        if request.unfolded_functions.contains(&name(*function)) {
            *part = Part::Unfolded;
        } else if index == 0 {
            *part = Part::Lead;
        }
    }
    let omitted = parts.split_off(parts.len().min(most_functions));

    let probabilities = request.heat.then_some(Overlay::Probabilities);
    Shot {
        steps,
        cast: casting.line_up(parts),
        omitted: omitted.into_iter().map(|(function, _)| function).collect(),
        is_program_only: false,
        detail: request.detail,
        reveal: Some([request.reveal.clone(), ids_of(trace.module(), &request.unfolded_blocks)].concat()),
        line: request.line,
        folded_blocks: ids_of(trace.module(), &request.folded_blocks),
        folded_loops: ids_of(trace.module(), &request.folded_loops),
        room: request.room.map(in_pixels),
        overlay: request.counts.clone().map(Overlay::Counts).or(probabilities),
        analysis: request.analysis,
        visits: request.visits,
    }
}

/// The function that the input is shown by: where the story begins or, if there is none, the likeliest place.
pub fn opening_function(trace: &Trace, functions: &[Global]) -> Option<Global> {
    let first_step = trace.steps.first().map(|step| step.function);
    let decided = trace.decisions.iter().min_by_key(|recorded| recorded.decision.ledgers.is_empty());
    first_step.or(decided.map(|decision| decision.function)).or(functions.first().copied())
}

/// `room` is in multiples of the font size.
pub fn in_pixels(room: Size) -> Size {
    let [width, height] = [room.width, room.height].map(|ems| ems.saturating_mul(GRID.font_size));
    Size { width, height }
}
