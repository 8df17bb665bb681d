//! Outlines, lessons and the steps that links name.

use super::*;
use crate::link::StepAnchor;
use crate::scene::Size;

fn lesson_with(pass: &str) -> Lesson {
    lessons().into_iter().find(|lesson| lesson.stages[0].pass == pass).unwrap()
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
    let outcome =
        Session::default().run("; 🙂é\ndefine void @f() { br label %nowhere }", &[], Notation::Llvm, None);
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
        let outcome =
            Session::default().run("", &[serde_json::from_str(stage).unwrap()], Notation::Llvm, None);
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
    let Lesson { title, stages, watch, source, .. } = Lesson::read(file).unwrap().unwrap();
    assert_eq!([title, stages[0].pass.clone(), watch, source], ["T", "licm", "a: b c", "; code\ndefine"]);
    assert!(Lesson::read("; title: T\n\n; pipeline: licm").unwrap_err().contains("pipeline"));
}

#[test]
fn a_text_with_a_header_brings_its_lesson_and_a_bad_header_only_warns() {
    let run = |header: &str| {
        Session::default().run(&format!("{header}\ndeclare void @f()"), &[], Notation::Llvm, None)
    };
    let lesson =
        run("; title: T\n; pipeline: dce\n; try: x\n; note 2: a: b\n; note dce.remove: c").lesson.unwrap();
    assert_eq!(
        (&lesson.exercise[..], lesson.notes.concat()),
        ("x", ["2", "a: b", "dce.remove", "c"].map(String::from).into())
    );
    let spoilt = run("; title: T\n; pipeline: dcee");
    assert!(spoilt.outline.is_some() && spoilt.warnings[0].contains("did you mean `dce`"));
    assert_eq!(run("; ModuleID = 'a.c'").warnings, [""; 0]);
}

#[test]
fn a_search_finds_whole_names_first_and_heeds_a_sigil() {
    let mut run =
        run("define void @_Z4nextv(i32 %nexts) {\nnext:\n  %Nextish = add i32 1, 2\n  ret void\n}", "");
    let mut find = |query| {
        Vec::from_iter(run.search(0, query, "").into_iter().map(|it| format!("{} {}", it.kind, it.name)))
    };
    assert_eq!(find("next"), ["function @next", "block %next", "argument %nexts", "value %Nextish"]);
    assert_eq!(find("@_z4"), ["function @_Z4nextv"]);
}

#[test]
fn every_stage_is_timed_even_where_two_share_a_walk_over_the_loops() {
    thread_local!(static TICKS: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    let clock = || TICKS.replace(TICKS.get() + 1.0);
    let source = include_str!("../../../www/lessons/released/01-branch.ll");
    let stages = crate::playground::parse_stages("dce,loop-mssa(licm,simple-loop-unswitch)").unwrap();
    let times = Session::with_clock(clock).run(source, &stages, Notation::Llvm, None).stage_milliseconds;
    assert!(times.len() == 3 && times.iter().all(|&time| time > 0.0), "{times:?}");
    assert_eq!(times.iter().sum::<f64>(), TICKS.get() - 1.0);
    assert!(Session::default().run(source, &stages, Notation::Llvm, None).stage_milliseconds.is_empty());
}

#[test]
fn a_header_of_notes_alone_takes_effect_in_any_case() {
    let read = |header: &str| Lesson::read(&format!("{header}\ndeclare void @f()")).unwrap();
    let lesson = read("; Note 2: a\n; NOTE dce.remove: b").unwrap();
    assert_eq!(lesson.notes.concat(), ["2", "a", "dce.remove", "b"]);
    assert!(lesson.stages.is_empty());
    assert_eq!(read("; NOTE: generated\n; Note that x is odd: it matters"), None);
}

#[test]
fn a_missing_operand_is_reported_on_its_own_line() {
    let cut_lines = [
        "%x = add i32 %a,",
        "%x = add i32 %a",
        "%x = add i32",
        "%x = add",
        "%x =",
        "%x = load i32,",
        "%x = load i32, ptr",
        "%x = icmp eq i32 %a,",
        "%x = zext i32 %a to",
        "%x = select i1 true, i32 1, i32",
        "%x = phi i32 [ 0,",
        "store i32 %a, ptr",
        "call i32 @f(i32",
        "br label",
        "br i1 true, label %entry,",
        "ret i32",
        "ret",
    ];
    let next_lines =
        ["%y = add i32 %a, 1", "%a = add i64 1, 1", "store i32 0, ptr null", "ret i32 0", "next:", "}"];
    for cut in cut_lines {
        // An opcode may stand on the line after its name, so there a `store` or a `ret` is no new instruction.
        for next in next_lines.into_iter().filter(|next| !cut.ends_with('=') || next.starts_with('%')) {
            let source =
                format!("define i32 @f(i32 %a) {{\nentry:\n  {cut} ; here\n\n  {next}\n  ret i32 0\n}}");
            let problem = &Session::default().run(&source, &[], Notation::Llvm, None).diagnostics[0];
            assert_eq!(problem.place.unwrap().line, 3, "{cut} / {next}: {}", problem.message);
            let says_what_is_missing = problem.message.starts_with("expected") || cut == "ret";
            assert!(says_what_is_missing, "{cut} / {next}: {}", problem.message);
        }
    }
}
