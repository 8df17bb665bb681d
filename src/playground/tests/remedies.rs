//! A remedy is offered only where it helps.

use super::*;

fn example(title: &str) -> String {
    lessons().into_iter().find(|lesson| lesson.title == title).unwrap().source
}

/// The labels of all that is offered. Each leads to a run whose pass is no longer idle.
fn offers(source: &str, pipeline: &str) -> Vec<String> {
    let outline = run(source, pipeline).outline_with_remedies();
    let stage = &outline.stages[outline.idle_stage.expect("the pass does nothing")];
    let taken = stage.decisions.iter().filter_map(|it| it.remedy.clone()).map(|remedy| {
        let mut helped = record(remedy.source.as_deref().unwrap_or(source), &remedy.stages).unwrap();
        assert_eq!(helped.outline().idle_stage, None, "{}", remedy.label);
        remedy.label
    });
    taken.collect()
}

#[test]
fn a_chain_leads_from_plain_clang_output_to_a_clone() {
    assert_eq!(
        offers(&example("Straight from clang -O0"), "simple-loop-unswitch"),
        ["Remove optnone, run mem2reg, run licm and turn nontrivial on"]
    );
}

#[test]
fn an_option_that_is_not_enough_comes_with_the_next() {
    let offered = offers(&lessons()[0].source, "simple-loop-unswitch<unswitch-threshold=0>");
    assert!(offered[0].starts_with("Turn nontrivial on and set unswitch-threshold to "), "{offered:?}");
}

#[test]
fn a_hint_that_does_not_help_is_not_offered() {
    // The function is optnone, but it has no loop either.
    assert_eq!(offers(&example("Why nothing happens at -O0"), "simple-loop-unswitch<nontrivial>"), [""; 0]);
}

#[test]
fn noinline_is_removed() {
    assert_eq!(offers(&example("Three ways to be left alone"), "partial-inliner"), ["Remove noinline"]);
}

#[test]
fn a_profile_is_made() {
    let source = "define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @check(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}
define void @check(i32 %t) {
entry:
  %is = icmp ult i32 %t, 5
  br i1 %is, label %rare, label %rest
rare:
  call void @note(i32 1)
  br label %rest
rest:
  call void @note(i32 %t)
  br label %done
done:
  ret void
}
declare void @note(i32)";
    assert_eq!(offers(source, "partial-inliner<skip-partial-inlining-cost-analysis>")[0], "Make a profile");
}
