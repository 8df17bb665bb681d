//! A copy of the module that the user has edited by hand, against the input and the passes' result.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::launch::{Launch, function_named};
use super::measure::{Lab, Measured};
use super::{AttemptReport, AttemptRequest, EDIT_EFFORT, MOST_EDITS_CHECKED, RunReport, RunRequest};
use crate::analysis::OrderedMap;
use crate::interp::{Effort, Finding, check_modules, check_rewrites};
use crate::ir::{Function, Global, Module};
use crate::playground::scene_spec::in_pixels;
use crate::playground::{Run, problem};
use crate::scene::{SceneSpec, Speller, function_name, versions_scene};
use crate::trace::{Wording, match_locals};
use crate::verify;

impl Run {
    /// Tests that each function of the input does in `other` what it does here.
    pub fn compare_with(&mut self, other: &mut Run) -> Vec<Finding> {
        check_modules([self.trace().seek(0), other.trace().seek(0)], None, Effort::THOROUGH, usize::MAX)
            .findings
    }

    /// Tests that each `@tgt` of the input does what its `@src` does.
    pub fn compare_rewrites(&mut self) -> Vec<Finding> {
        check_rewrites(self.trace().seek(0), Effort::THOROUGH)
    }
}

impl Lab<'_> {
    pub fn attempt(&mut self, request: &AttemptRequest) -> AttemptReport {
        let mut edited = match verify::read(&request.text, None) {
            Ok(parsed) => parsed.module,
            Err(found) => {
                let problems = found.into_iter().map(|it| problem(&request.text, it)).collect();
                return AttemptReport { problems, ..AttemptReport::default() };
            }
        };
        let last = self.run.clamped(usize::MAX);
        let run = self.launch(&RunRequest { step: 0, ..request.run.clone() }).ok().map(|launch| {
            let input = self.measured(&launch, 0);
            let own = input.as_ref().map(|input| {
                let launch = Launch { fuel: fuel_for_copy(input).min(launch.fuel), ..launch.clone() };
                Rc::new(Measured::of(&edited, &launch, &self.run.scenes.provenance, &Speller::default()))
            });
            let result = self.measured(&launch, last).filter(|_| !request.is_answer);
            let runs = Vec::from_iter([input, result, own].into_iter().flatten());
            // The copy shares no ids with the input yet, so these would say nothing.
            RunReport { headlines: Vec::new(), counts: None, path: Vec::new(), ..self.report(launch, &runs) }
        });
        let [from_result, from_input] =
            [last, 0].map(|step| differing(self.run.trace().seek(step), &mut edited));
        let check = (!request.is_answer).then(|| {
            check_modules([self.run.trace().seek(0), &edited], None, EDIT_EFFORT, MOST_EDITS_CHECKED)
        });
        let is_result = from_result.is_empty();
        let is_input = from_input.is_empty();
        let (step, changed) = if request.is_against_result { (last, from_result) } else { (0, from_input) };
        let base = self.run.trace().seek(step);
        let twins = twins(base, &edited);
        let asked = request.drawn.as_deref().and_then(|name| function_named(base, name)).map(|f| f.global);
        let ran = run.as_ref().and_then(|run| function_named(base, &run.function)).map(|f| f.global);
        let mut candidates =
            asked.into_iter().chain(changed.into_iter().flatten()).chain(ran).chain(twins.keys().copied());
        let scene = candidates.find_map(|old| Some((old, *twins.get(&old)?))).map(|(old, new)| {
            let spec = SceneSpec {
                detail: request.detail,
                room: request.room.map(in_pixels),
                reveal: Some(request.reveal.clone()),
                ..SceneSpec::default()
            };
            versions_scene(base.body_of(old), &mut edited, new, spec)
        });
        let functions = twins.keys().map(|&function| function_name(base, function)).collect();
        AttemptReport { problems: Vec::new(), check, is_result, is_input, functions, scene, run }
    }
}

/// An edit by hand often makes a loop endless. So that typing stays quick, the copy is stopped once it has run
/// far longer than the input.
fn fuel_for_copy(input: &Measured) -> u64 {
    const LEAST: u64 = 1_000_000;
    const TIMES_THE_INPUT: u64 = 10;
    if input.is_out_of_fuel { LEAST } else { LEAST.max(TIMES_THE_INPUT * input.fuel_used) }
}

/// For each function of `old`, the one of the same name in `new`.
fn twins(old: &Module, new: &Module) -> OrderedMap<Global, Global> {
    let by_name: OrderedMap<String, Global> =
        new.functions().map(|f| (function_name(new, f.global), f.global)).collect();
    old.functions().filter_map(|f| Some((f.global, *by_name.get(&function_name(old, f.global))?))).collect()
}

/// The functions of `old` that `new` lacks or words otherwise. `None` stands for one that only `new` has.
fn differing(old: &Module, new: &mut Module) -> Vec<Option<Global>> {
    let twins = twins(old, new);
    let pairs: Vec<_> = {
        let wordings = [Wording::new(old), Wording::new(new)];
        twins.iter().map(|(&a, &b)| (b, match_locals([old.body_of(a), new.body_of(b)], &wordings))).collect()
    };
    for (function, ids) in pairs {
        new.adopt_ids(function, ids);
    }
    let [old_wording, new_wording] = [Wording::new(old), Wording::new(new)];
    // Blocks may stand in any order.
    let text = |f: Function, wording: &Wording| {
        let block = |block| {
            (
                f.identity(block).map(|it| it.id),
                Vec::from_iter(f.insts(block).map(|inst| wording.line(f, inst))),
            )
        };
        (wording.header(f), f.blocks().map(block).collect::<BTreeMap<_, _>>())
    };
    let differs = |f: &Function| {
        twins
            .get(&f.global)
            .is_none_or(|&twin| text(*f, &old_wording) != text(new.body_of(twin), &new_wording))
    };
    let added = (new.functions().count() > twins.len()).then_some(None);
    old.functions().filter(differs).map(|f| Some(f.global)).chain(added).collect()
}
