//! Running, an attempt by hand, and weights in the user's text.

use super::record;
use crate::interp::Agreement;
use crate::playground::*;
use crate::trace::Mark;

const COUNT: &str = "; Shouts or says.
define void @count(i32 %n, i1 %loud) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %loud, label %then, label %latch ; the test
then:
  call void @shout(i32 %i)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
declare void @shout(i32)
";

fn unswitched() -> Run {
    super::run(COUNT, "simple-loop-unswitch<nontrivial>")
}

fn typed(step: usize, arguments: [&str; 2]) -> RunRequest {
    let typed = TypedArguments {
        function: "count".into(),
        arguments: arguments.map(Into::into).into(),
        surroundings: String::new(),
    };
    RunRequest { step, typed: vec![typed], ..RunRequest::default() }
}

#[test]
fn a_run_sets_the_input_beside_the_step() {
    let report = unswitched().measure(&typed(usize::MAX, ["3", "true"])).unwrap();
    let counts =
        Vec::from_iter(report.measurements.iter().map(|it| (it.branches, it.calls, it.has_same_output)));
    assert_eq!(counts, [(6, 3, true), (4, 3, true)]);
    assert_eq!(report.measurements[1].output, "@shout(0)\n@shout(1)\n@shout(2)\n");
    assert_eq!(report.headlines, ["The branch on %loud ran 3 times; now it runs once."]);
    let visits = report.path.iter().filter(|stop| stop.name == "%loop.us");
    assert_eq!(Vec::from_iter(visits.map(|stop| &*stop.values[0].1)), ["0", "1", "2"]);

    let report = unswitched().measure(&typed(0, ["3", "maybe"])).unwrap();
    assert!(report.measurements.is_empty());
    assert_eq!(report.parameters[1].problem.as_deref(), Some("expected true or false, not `maybe`"));
}

#[test]
fn every_example_runs_to_its_end_on_the_arguments_that_it_is_given() {
    for lesson in super::lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        let report = run.measure(&RunRequest { step: usize::MAX, ..RunRequest::default() }).unwrap();
        let first = &report.measurements[0];
        for it in &report.measurements {
            assert!(
                it.trouble.is_none() && it.has_same_output && it.result == first.result,
                "{}: {it:?}",
                lesson.title
            );
        }
    }
}

/// The rows and blocks that are not kept, and the verdict.
fn attempt(run: &mut Run, text: &str, is_against_result: bool) -> (Vec<Mark>, Agreement, bool) {
    let report =
        run.attempt(&AttemptRequest { text: text.into(), is_against_result, ..AttemptRequest::default() });
    let blocks = report.scene.unwrap().graphs.remove(0).blocks;
    let marks =
        blocks.iter().flat_map(|block| block.rows.iter().map(|row| row.mark)).filter(|&it| it != Mark::Kept);
    (marks.collect(), report.check.unwrap().findings[0].agreement, report.is_result)
}

#[test]
fn an_attempt_is_paired_by_name_and_then_by_structure() {
    let mut run = unswitched();
    let renamed = ["loop", "latch", "then", "next", "more"].iter().fold(COUNT.to_owned(), |text, name| {
        text.replace(&format!("%{name}"), &format!("%my.{name}"))
            .replace(&format!("\n{name}:"), &format!("\nmy.{name}:"))
    });
    assert_eq!(attempt(&mut run, &renamed, false), (vec![], Agreement::Same, false));
    let (marks, agreement, _) = attempt(&mut run, &renamed.replace("icmp slt", "icmp sle"), false);
    assert_eq!((marks.len(), marks[1], agreement), (2, Mark::Changed, Agreement::Differs));
    let result = run.module_text(usize::MAX);
    assert_eq!(attempt(&mut run, &result, true), (vec![], Agreement::Same, true));
    assert!(attempt(&mut run, &result, false).0.contains(&Mark::Added));
}

#[test]
fn a_line_that_renumbers_the_others_is_the_only_change() {
    let old =
        "define i32 @f(i32 %0) {\n%2 = add i32 %0, 1\n%3 = mul i32 %2, 3\nbr label %4\n4:\nret i32 %3\n}";
    let new = "define i32 @f(i32 %0) {\n%2 = xor i32 %0, 5\n%3 = add i32 %0, 1\n%4 = mul i32 %3, 3\nbr label %5\n5:\nret i32 %4\n}";
    assert_eq!(
        attempt(&mut super::run(old, "mem2reg"), new, false),
        (vec![Mark::Added], Agreement::Same, false)
    );
}

#[test]
fn an_attempt_with_another_entry_block_or_other_parameters_is_still_judged() {
    let mut run = unswitched();
    let (marks, agreement, _) =
        attempt(&mut run, &COUNT.replace("entry:", "first:\n  br label %entry\nentry:"), false);
    assert_eq!((marks, agreement), (vec![Mark::Added], Agreement::Same));
    assert_eq!(
        attempt(&mut run, &COUNT.replace("i1 %loud)", "i1 %loud, ptr %p)"), true).1,
        Agreement::Differs
    );
    let report =
        run.attempt(&AttemptRequest { text: COUNT.replace("@count", "@other"), ..AttemptRequest::default() });
    assert!(report.scene.is_none() && report.run.unwrap().measurements[2].trouble.is_some());
}

#[test]
fn two_runs_that_were_cut_off_have_the_same_output_as_far_as_both_got() {
    // The wide lines use the fuel up quickly.
    let endless = "declare i32 @printf(ptr, ...)
        @format = constant [7 x i8] c\"%900d\\0A\\00\"
        define void @f() {
          br label %again
        again:
          UNUSED
          call i32 (ptr, ...) @printf(ptr @format, i32 1)
          br label %again
        }";
    let mut run = super::run(&endless.replace("UNUSED", &"add i32 1, 2\n".repeat(200)), "dce");
    let report = run.measure(&RunRequest { step: usize::MAX, ..RunRequest::default() });
    let measurements = report.unwrap().measurements;
    assert!(
        measurements[0].calls < measurements[1].calls && measurements.iter().all(|it| it.has_same_output)
    );
}

#[test]
fn weights_are_spliced_into_the_text_and_leave_no_litter() {
    let mut run = unswitched();
    let path = run.measure(&typed(0, ["1", "true"])).unwrap().path;
    let branch = run.weights(0, path[1].block).unwrap();
    assert_eq!(branch.ways, [("true → %then".into(), 50), ("false → %latch".into(), 50)]);
    let once = with_weights(COUNT, branch.id, &[1, 99]).unwrap();
    let expected = COUNT.replace(" ; the test", ", !prof !0 ; the test")
        + "\n!0 = !{!\"branch_weights\", i32 1, i32 99}\n";
    assert_eq!(once, expected);
    let twice = with_weights(&once, branch.id, &[5, 6]).unwrap();
    assert_eq!(twice, expected.replace("!0", "!1").replace("i32 1, i32 99", "i32 5, i32 6"));
    assert_eq!(with_weights(&twice, branch.id, &[]).unwrap().trim_end(), COUNT.trim_end());
    assert!(run.weights(0, path[0].block).is_err() && with_weights(COUNT, branch.id, &[1]).is_err());
}

#[test]
fn a_profile_keeps_the_comments_and_replaces_an_older_one() {
    let first = with_profile(COUNT, &typed(0, ["3", "true"])).unwrap();
    assert!(
        first.starts_with("; Shouts or says.\ndefine void @count(i32 %n, i1 %loud) !prof !0 {"),
        "{first}"
    );
    assert!(first.contains(", !prof !1 ; the test") && first.contains("i32 4, i32 1}"), "{first}");
    let second = with_profile(&first, &typed(0, ["8", "false"])).unwrap();
    assert_eq!(second.lines().count(), first.lines().count(), "{second}");
    assert!(second.contains("i32 1, i32 9}") && !second.contains("i32 4, i32 1}"), "{second}");
    assert!(with_profile(COUNT, &typed(0, ["3", "poison"])).unwrap_err().contains("branches on poison"));
}

#[test]
fn a_text_that_had_to_be_mended_loses_nothing_to_a_profile() {
    let undeclared = COUNT.replace("declare void @shout(i32)\n", "");
    let profiled = with_profile(&undeclared, &typed(0, ["3", "true"])).unwrap();
    assert!(profiled.starts_with("; Shouts or says.") && profiled.contains("branch_weights"), "{profiled}");
    let fenced = format!("Try this:\n```llvm\n{COUNT}```\n");
    assert!(with_profile(&fenced, &typed(0, ["3", "true"])).unwrap_err().contains("plain IR"));
}

fn memory_of(report: &RunReport) -> Vec<String> {
    let rows = report.memory.rows.iter();
    rows.map(|row| format!("{}: {} to {}", row.location, row.at_start, row.at_end.join(" | "))).collect()
}

fn call(function: &str, arguments: &[&str]) -> RunRequest {
    let arguments = arguments.iter().map(ToString::to_string).collect();
    let typed = TypedArguments { function: function.into(), arguments, surroundings: String::new() };
    RunRequest { function: Some(function.into()), typed: vec![typed], ..RunRequest::default() }
}

#[test]
fn a_run_lists_the_memory_that_it_has_changed_by_its_types() {
    let source = "@count = global i16 7
        @points = global [2 x { i8, double }] zeroinitializer
        @last = global ptr null
        define void @f(ptr %a, ptr %one, ptr %same, ptr %gone) {
          %second = getelementptr i32, ptr %a, i64 1
          store i32 -5, ptr %second
          store float 2.5, ptr %one
          store i32 9, ptr %same
          store i16 8, ptr @count
          store double 0.5, ptr getelementptr (i8, ptr @points, i64 24)
          store ptr %second, ptr @last
          call void @free(ptr %gone)
          ret void
        }
        declare void @free(ptr)";
    let report =
        super::run(source, "dce").measure(&call("f", &["[1, 2, 3]", "[1]", "[9]", "i8 [4]"])).unwrap();
    let expected = [
        "%a[1]: 2 to -5",
        "*%one: 1.0 to 2.5",
        "*%gone: 4 to freed",
        "@count: 7 to 8",
        "*(@points+24): 0.0 to 0.5",
        "@last: null to → %a+4",
    ];
    assert_eq!(memory_of(&report), expected);
}

#[test]
fn a_source_runs_beside_its_target_and_the_memory_that_differs_comes_first() {
    let function = |name: &str, last: i32| {
        format!(
            "define void @{name}(ptr %p) {{
               store i32 0, ptr %p
               %q = getelementptr i32, ptr %p, i64 1
               store i32 {last}, ptr %q
               ret void
             }}\n"
        )
    };
    let source = function("src", 2) + &function("tgt", 3);
    let report = super::run(&source, "dce").measure(&call("src", &["[1, 2]"])).unwrap();
    assert_eq!(report.rewrite, Some(["src".into(), "tgt".into()]));
    assert_eq!(memory_of(&report), ["%p[1]: 2 to 2 | 3", "%p[0]: 1 to 0 | 0"]);
}

#[test]
fn a_run_that_is_out_of_fuel_says_how_far_it_got_and_goes_on_with_more() {
    let mut run = unswitched();
    let mut with_fuel =
        |fuel| run.measure(&RunRequest { fuel: Some(fuel), ..typed(0, ["100", "false"]) }).unwrap();
    assert_eq!(with_fuel(50).progress.map(|it| it.done), Some(50));
    let whole = with_fuel(5000);
    assert!(whole.progress.is_none() && whole.measurements[0].result == "void");
}

#[test]
fn every_slider_of_the_examples_tips_its_ledger() {
    let mut sliders = 0;
    for lesson in super::lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        for (stage, outline) in run.outline().stages.into_iter().enumerate() {
            for decision in outline.decisions {
                let Some(place) = decision.ledgers.iter().position(|it| it.limit.option.is_some()) else {
                    continue;
                };
                let Some(SliderRange { option, least, most }) = run.slider_range(decision.index, place)
                else {
                    continue;
                };
                let outcomes = |value: i64| {
                    let mut stages = lesson.stages.clone();
                    stages[stage].options.insert(option.into(), crate::link::OptionValue::Number(value));
                    let decisions =
                        record(&lesson.source, &stages).unwrap().outline().stages.remove(stage).decisions;
                    let own = decisions
                        .into_iter()
                        .filter(|it| it.subject.source_line == decision.subject.source_line);
                    let ledgers =
                        own.flat_map(|it| it.ledgers).filter(|it| it.title == decision.ledgers[place].title);
                    Vec::from_iter(ledgers.map(|it| it.is_within_limit))
                };
                assert_ne!(
                    outcomes(least),
                    outcomes(most),
                    "{}: {option} from {least} to {most}",
                    lesson.title
                );
                assert!(!option.ends_with("percent") || [least, most] == [0, 100]);
                sliders += 1;
            }
        }
    }
    assert!(sliders >= 20, "only {sliders} ledgers have a slider");
}

#[test]
fn a_ledger_that_its_option_cannot_tip_has_no_slider() {
    let source = "define internal i32 @small(i32 %x) inlinehint {
          ret i32 %x
        }
        define i32 @caller(i32 %x) {
          %y = call i32 @small(i32 %x)
          ret i32 %y
        }";
    let mut run = super::run(source, "inline");
    let outline = run.outline();
    let decision = outline.stages[0].decisions.iter().find(|it| !it.ledgers.is_empty()).unwrap();
    assert!(decision.ledgers[0].limit.option.is_some());
    assert!(run.slider_range(decision.index, 0).is_none());
}
