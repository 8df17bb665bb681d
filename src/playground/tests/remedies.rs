//! A remedy is offered only where it helps.

use super::*;

fn example(title: &str) -> String {
    lessons().into_iter().find(|lesson| lesson.title == title).unwrap().source
}

/// The labels of all that is offered. Each that suffices leads to a run whose pass is no longer idle.
fn offers(source: &str, pipeline: &str) -> Vec<String> {
    let outline = Trials::default().outline_with_remedies(&mut run(source, pipeline), Budget::THOROUGH);
    let stage = &outline.stages[outline.idle_stage.expect("the pass does nothing")];
    let taken = stage.decisions.iter().filter_map(|it| it.remedy.clone()).map(|remedy| {
        let mut helped = record(remedy.source.as_deref().unwrap_or(source), &remedy.stages).unwrap();
        assert_eq!(helped.outline().idle_stage.is_none(), remedy.suffices, "{}", remedy.label);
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
fn removing_optnone_is_offered_where_no_chain_helps() {
    // The function is optnone, but it has no loop either.
    let offered = offers(&example("Why nothing happens at -O0"), "simple-loop-unswitch<nontrivial>");
    assert_eq!(offered, ["Remove optnone"]);
}

/// `for (int i = 0; i < 100; i++) if (FLAG) a[i] = 0;` as `clang -O0` has it. The loop's blocks end in `name`.
fn clearing_loop(name: &str, flag: &str) -> String {
    format!(
        "  store i32 0, ptr %i
  br label %cond.{name}
cond.{name}:
  %i.{name} = load i32, ptr %i
  %more.{name} = icmp slt i32 %i.{name}, 100
  br i1 %more.{name}, label %body.{name}, label %end.{name}
body.{name}:
  %flag.{name} = load i32, ptr {flag}
  %set.{name} = icmp ne i32 %flag.{name}, 0
  br i1 %set.{name}, label %then.{name}, label %next.{name}
then.{name}:
  %element.{name} = getelementptr inbounds [100 x i32], ptr @a, i32 0, i32 %i.{name}
  store i32 0, ptr %element.{name}
  br label %next.{name}
next.{name}:
  %sum.{name} = add nsw i32 %i.{name}, 1
  store i32 %sum.{name}, ptr %i
  br label %cond.{name}
end.{name}:
"
    )
}

fn function_around(attributes: &str, body: &str) -> String {
    format!(
        "@a = global [100 x i32] zeroinitializer
@flag = global i32 0
@format = constant [3 x i8] c\"%d\\00\"
declare i32 @scanf(ptr, ...)
define void @f() {attributes} {{
  %i = alloca i32
  %local = alloca i32
  call i32 (ptr, ...) @scanf(ptr @format, ptr %local)
{body}  ret void
}}"
    )
}

#[test]
fn a_flag_in_a_global_or_filled_by_scanf_gets_the_chain_with_licm() {
    for flag in ["@flag", "%local"] {
        let source = function_around("noinline optnone", &clearing_loop("only", flag));
        let offered = offers(&source, "simple-loop-unswitch<nontrivial>");
        assert_eq!(offered, ["Remove optnone, run mem2reg and run licm"], "{flag}");
    }
}

#[test]
fn a_pass_that_ran_too_early_is_run_again() {
    // Until mem2reg has run, the store through %base might change the flag.
    let prologue = "  %slot = alloca ptr\n  store ptr @a, ptr %slot\n  %base = load ptr, ptr %slot\n";
    let the_loop = clearing_loop("only", "@flag").replace("ptr @a", "ptr %base");
    let source = function_around("", &format!("{prologue}{the_loop}"));
    assert_eq!(offers(&source, "licm,mem2reg,simple-loop-unswitch<nontrivial>"), ["Run licm first"]);
}

#[test]
fn a_chain_is_not_offered_for_a_loop_that_it_does_not_help() {
    // The second loop writes the array that holds its flag.
    let loops = clearing_loop("first", "@flag") + &clearing_loop("second", "@a");
    assert_eq!(
        offers(&function_around("", &loops), "simple-loop-unswitch<nontrivial>"),
        ["Run mem2reg and run licm"]
    );
}

#[test]
fn a_chain_holds_no_pass_that_changes_nothing() {
    let body =
        "(i32 %x) {\n %a = add i32 %x, 1\n %b = mul i32 %a, %x\n %c = xor i32 %b, %a\n ret i32 %c\n}\n";
    let offered = offers(&format!("define i32 @f{body}define i32 @g{body}"), "iroutliner");
    assert_eq!(offered, ["Turn ir-outlining-no-cost on"; 2]);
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
