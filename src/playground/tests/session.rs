//! Outlines, remedies, lessons and the steps that links name.

use super::*;
use crate::link::StepAnchor;
use crate::scene::Size;

fn lesson_with(pass: &str) -> Lesson {
    lessons().into_iter().find(|lesson| lesson.stages[0].pass == pass).unwrap()
}

fn outline(source: &str, stages: &[Stage]) -> Outline {
    Session::default().run(source, stages).outline.unwrap()
}

fn clones_a_loop(outline: &Outline) -> bool {
    steps(outline).iter().any(|step| step.anchor.kind == "unswitch.clone-loop")
}

#[test]
fn optnone_suggests_the_preset_that_gets_past_it() {
    let source = lesson_with("strip-optnone").source;
    let skipped = outline(&source, &parse_stages("mem2reg,simple-loop-unswitch<nontrivial>").unwrap());
    assert_eq!(skipped.step_count, 0);
    assert_eq!(skipped.stages[1].decisions[0].remedy.as_ref().unwrap().stages[0].pass, "strip-optnone");

    let preset = catalog().presets.into_iter().find(|it| Some(it.id) == skipped.suggested_preset).unwrap();
    let done = outline(&source, &preset.stages);
    assert_eq!((&steps(&done)[0].anchor.kind[..], done.suggested_preset), ("strip-optnone.remove", None));
    assert!(clones_a_loop(&done));
}

#[test]
fn remedies_lead_from_a_refusal_to_a_clone() {
    let source = &lessons()[0].source;
    let mut stages = parse_stages("simple-loop-unswitch<unswitch-threshold=0>").unwrap();
    for label in ["Turn nontrivial on", "Set unswitch-threshold to "] {
        let refused = outline(source, &stages);
        assert!(!clones_a_loop(&refused));
        let remedy = refused.stages[0].decisions.iter().find_map(|it| it.remedy.clone()).unwrap();
        assert!(remedy.label.starts_with(label), "{}", remedy.label);
        stages = remedy.stages;
    }
    assert!(clones_a_loop(&outline(source, &stages)));
}

#[test]
fn what_a_decision_points_at_is_in_its_scene() {
    for lesson in lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        for decision in run.outline().stages.into_iter().flat_map(|stage| stage.decisions) {
            let rows =
                decision.ledgers.iter().flat_map(|ledger| ledger.rows.iter().chain(&ledger.limit.rows));
            let listed = rows.filter_map(|row| row.instruction.clone()).step_by(4);
            for Mention { function, id, .. } in listed.chain([decision.subject]).chain(decision.blame) {
                let Some(id) = id else { continue };
                // So little room that all else is folded.
                let room = Some(Size { width: 20, height: 20 });
                let request =
                    SceneRequest { function: Some(function), reveal: vec![id], room, ..at(decision.step) };
                let mut blocks = run.scene(&request).graphs.into_iter().flat_map(|graph| graph.blocks);
                let is_drawn = blocks.any(|it| it.id == id || it.rows.iter().any(|row| row.id == Some(id)));
                assert!(is_drawn, "{}: {}", lesson.title, decision.text);
            }
        }
    }
}

#[test]
fn a_link_finds_its_step_or_the_nearest() {
    let lesson = lesson_with("strip-optnone");
    let mut run = record(&lesson.source, &lesson.stages).unwrap();
    let steps = steps(&run.outline());
    for step in &steps {
        assert_eq!(run.find_step(&step.anchor), FoundStep { step: step.number, notice: None });
    }
    let clone = steps.iter().rfind(|step| step.anchor.kind == "unswitch.clone-loop").unwrap();
    let first_of_stage = steps.iter().find(|step| step.anchor.stage == clone.anchor.stage).unwrap().number;
    let gone = [
        (StepAnchor { ordinal: 99, ..clone.anchor.clone() }, clone.number),
        (StepAnchor { kind: "gone".into(), ..clone.anchor.clone() }, first_of_stage),
        (StepAnchor { function: "gone".into(), ..clone.anchor.clone() }, first_of_stage),
        (StepAnchor { stage: 99, ..clone.anchor.clone() }, steps.len()),
    ];
    for (anchor, nearest) in gone {
        let found = run.find_step(&anchor);
        assert_eq!((found.step, found.notice.is_some()), (nearest, true));
    }
}

#[test]
fn a_problem_is_placed_in_utf16_units() {
    let outcome = Session::default().run("; 🙂é\ndefine void @f() { br label %nowhere }", &[]);
    assert_eq!(outcome.diagnostics[0].place, Some(Place { line: 2, column: 29, from: 34, to: 42 }));
}

#[test]
fn stages_from_a_link_are_checked() {
    let stages = [
        (r#"{"pass": "gvn2"}"#, "no pass `gvn2`"),
        (r#"{"pass": "mem2reg", "options": {"fast": true}}"#, "no option `fast`"),
        (r#"{"pass": "simple-loop-unswitch", "options": {"unswitch-threshold": true}}"#, "whole number"),
        (r#"{"pass": "simple-loop-unswitch", "options": {"unswitch-threshold": 9000000000}}"#, "32 bits"),
    ];
    for (stage, complaint) in stages {
        let outcome = Session::default().run("", &[serde_json::from_str(stage).unwrap()]);
        assert!(outcome.diagnostics[0].message.contains(complaint), "{:?}", outcome.diagnostics);
    }
}

#[test]
fn a_module_without_bodies_has_an_empty_scene() {
    let request = SceneRequest { function: Some("f".into()), ..at(7) };
    assert_eq!(run("declare void @f()", "mem2reg").scene(&request).graphs, []);
}

#[test]
fn a_lesson_header_has_continuations_and_ignores_what_it_does_not_know() {
    let file = "; title: T\r\n; level: 3\n;   hard\n; pipeline: licm\n; watch: a: b\n;   c\n\n; code\ndefine";
    let Lesson { title, stages, watch, source, .. } = Lesson::read(file).unwrap();
    assert_eq!([title, stages[0].pass.clone(), watch, source], ["T", "licm", "a: b c", "; code\ndefine"]);
    assert!(Lesson::read("; title: T\n\n; pipeline: licm").unwrap_err().contains("pipeline"));
}
