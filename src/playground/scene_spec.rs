//! Turns what the page asks for into the spec of a scene: which functions, and how much each has to do with the step.

use rustc_hash::FxHashSet;

use super::SceneRequest;
use super::block_anchor::ids_of;
use crate::ir::{Global, Inst};
use crate::scene::{GRID, Overlay, Relevance, SceneBuilder, SceneSpec, Size, function_name};
use crate::trace::Trace;

/// A graph draws no more functions than this, and names the rest. A text diff has room for all.
pub const MOST_DRAWN: usize = 7;

/// `request.step` must be in the run.
pub fn scene_spec(scenes: &mut SceneBuilder, request: &SceneRequest, most_functions: usize) -> SceneSpec {
    let steps = [request.step.saturating_sub(1), request.step];
    let [before, after]: [FxHashSet<Global>; 2] =
        steps.map(|step| scenes.trace.seek(step).functions().map(|function| function.global).collect());
    let present: FxHashSet<Global> = before.union(&after).copied().collect();
    // A pass ends its work on one function by discarding its clone, or else with its last step.
    let is_conclusion = !before.is_subset(&after) || ends_stage(&scenes.trace, request.step);
    let results = if is_conclusion { results_of_stage(&mut scenes.trace, request.step) } else { Vec::new() };
    let SceneBuilder { trace, functions_by_step, functions, .. } = &*scenes;
    let name = |function: Global| function_name(trace.module(), function);

    // The input shows what the first step is about.
    let told = request.step.max(1).min(trace.steps.len());
    let touched = functions_by_step.touched(told).iter().filter(|function| present.contains(function));
    let mut shown: Vec<(Global, Relevance)> =
        touched.map(|&function| (function, Relevance::Involved)).collect();
    if told > 0 {
        let bystanders = functions_by_step.bystanders(told, |function| present.contains(&function));
        // The first picture and a conclusion show all functions that the pass works on.
        let is_at_an_end = request.step == 0 || is_conclusion;
        let relevance = if is_at_an_end { Relevance::Involved } else { Relevance::Bystander };
        shown.extend(bystanders.into_iter().map(|function| (function, relevance)));
    }
    if shown.is_empty() {
        shown.extend(opening_function(trace, functions).map(|function| (function, Relevance::Lead)));
    }

    // The function that is asked for leads. Where it has no part in the step, it is shown alone.
    let mut namesakes =
        functions.iter().filter(|&&it| request.function.as_ref().is_some_and(|asked| *asked == name(it)));
    if let Some(&first) = namesakes.clone().next() {
        let asked = namesakes.find(|function| present.contains(function)).copied().unwrap_or(first);
        match shown.iter().position(|&(function, _)| function == asked) {
            Some(at) => shown[..=at].rotate_right(1),
            None => shown = Vec::from_iter(present.contains(&asked).then_some((asked, Relevance::Lead))),
        }
    }
    for (index, (function, relevance)) in shown.iter_mut().enumerate() {
        if request.unfolded_functions.contains(&name(*function)) {
            *relevance = Relevance::Unfolded;
        } else if index == 0 {
            *relevance = Relevance::Lead;
        }
    }
    let omitted = shown.split_off(shown.len().min(most_functions));

    let probabilities = request.heat.then_some(Overlay::Probabilities);
    SceneSpec {
        steps,
        functions: functions_by_step.line_up(shown),
        omitted: omitted.into_iter().map(|(function, _)| function).collect(),
        is_program_only: false,
        results,
        kept_in_view: FxHashSet::default(),
        detail: request.detail,
        is_text: false,
        is_slide: request.is_slide,
        reveal: Some([request.reveal.clone(), ids_of(trace.module(), &request.unfolded_blocks)].concat()),
        line: request.line,
        folded_blocks: ids_of(trace.module(), &request.folded_blocks),
        folded_loops: ids_of(trace.module(), &request.folded_loops),
        room: request.room.map(in_pixels),
        overlay: request.counts.clone().map(Overlay::Counts).or(probabilities),
        analysis: request.analysis,
        fact: request.fact,
    }
}

fn ends_stage(trace: &Trace, step: usize) -> bool {
    step > 0 && trace.steps.get(step).is_none_or(|next| next.stage != trace.steps[step - 1].stage)
}

/// The functions that the pass of `step` has made, or given other instructions, up to there. The step must not be
/// zero.
fn results_of_stage(trace: &mut Trace, step: usize) -> Vec<Global> {
    let stage = trace.steps[step - 1].stage;
    let start = trace.steps[..step].iter().rposition(|it| it.stage != stage).map_or(0, |index| index + 1);
    let edited = trace.module().edited_between(trace.position_after(start), trace.position_after(step));
    let [old, new]: [Vec<Option<Vec<Inst>>>; 2] = [start, step].map(|step| {
        let module = trace.seek(step);
        let lines =
            |&global| Some(module.function(global).filter(|_| module.has_global(global))?.all_lines());
        edited.iter().map(lines).collect()
    });
    let is_result = |&index: &usize| new[index].is_some() && new[index] != old[index];
    (0..edited.len()).filter(is_result).map(|index| edited[index]).collect()
}

/// The function that the input is shown by: what the first step is about or, if there is none, the likeliest place.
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
