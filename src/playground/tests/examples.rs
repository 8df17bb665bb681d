//! Each lesson of the first release does what its text says. Its header states that as claims about the result, the kinds of the
//! steps and the reasons: `+text` must occur among them, and `-text` must not.

use super::*;
use crate::playground::header::Header;

fn transcript(source: &str, stages: &[Stage]) -> String {
    let mut run = record(source, stages).unwrap_or_else(|problems| panic!("{problems:?}\n{source}"));
    let trace = run.trace();
    let codes =
        trace.steps.iter().map(|it| it.kind).chain(trace.decisions.iter().map(|it| it.decision.reason));
    Vec::from_iter(codes).join(" ") + "\n" + &run.module_text(usize::MAX)
}

fn holds(claims: &str, transcript: &str) -> bool {
    claims.split(" | ").all(|claim| transcript.contains(&claim[1..]) == claim.starts_with('+'))
}

#[test]
fn every_example_and_its_exercise_do_what_they_say() {
    let mut faults = Vec::new();
    for file in lesson_files() {
        let (lesson, header) = (Lesson::read(&file).unwrap().unwrap(), Header::of(&file));
        assert!(!lesson.watch.is_empty() && !lesson.exercise.is_empty(), "{} lacks a text", lesson.title);
        assert!(lesson.source.starts_with("; "), "{} lacks its C", lesson.title);
        let mut edited = lesson.source.clone();
        for edit in header.all("try-edit").map(|field| &field.value) {
            let (old, new) = edit.split_once(" =>").unwrap();
            edited = edited.replacen(old, new.trim(), 1);
        }
        let stages =
            header.field("try-pipeline").map_or(lesson.stages.clone(), |it| parse_stages(it).unwrap());
        let (plain, tried) = (transcript(&lesson.source, &lesson.stages), transcript(&edited, &stages));
        let [expected, expected_after] = ["expect", "try-expect"].map(|key| header.field(key).unwrap());
        let has_its_steps = lesson.notes.iter().all(|[kind, _]| plain.contains(kind));
        if !holds(expected, &plain) || holds(expected_after, &plain) || !has_its_steps {
            faults.push(format!("{}: {expected}, and not yet {expected_after}\n{plain}", lesson.title));
        }
        if !holds(expected_after, &tried) {
            faults.push(format!("{}, tried: {expected_after}\n{tried}", lesson.title));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
