//! `--compare` and `--check`: they find what is wrong, and blame nothing that is right.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::fs;

use common::{Outcome, ir_files, scratch, stepopt};

fn compare(name: &str, before: &str, after: &str, flags: &[&str]) -> Outcome {
    let original = scratch(&format!("compare-{name}")).join("original.ll");
    fs::write(&original, before).unwrap();
    stepopt(&[&["--compare", original.to_str().unwrap(), "-"], flags].concat(), after)
}

/// Runs the cases of a file in `tests/running`, each of which must end with `status`. Gives their number.
fn compare_cases(cases: &str, status: i32) -> usize {
    let cases = cases.split("\n== ").skip(1).map(|case| {
        let mut lines = case.lines();
        let (title, expected) = (lines.next().unwrap(), lines.next().unwrap().strip_prefix("? ").unwrap());
        let [before, after] = ['+', '-'].map(|other| {
            let own = lines.clone().filter(|line| !line.is_empty() && !line.starts_with(other));
            own.map(|line| format!("{}\n", &line[1..])).collect::<String>()
        });
        let outcome = compare(title, &before, &after, &[]);
        assert!(outcome.status == Some(status) && outcome.stdout.contains(expected), "{title}: {outcome:#?}");
    });
    cases.count()
}

#[test]
fn each_wrong_transformation_gets_a_counterexample() {
    assert!(compare_cases(include_str!("running/wrong.txt"), 1) >= 10);
}

#[test]
fn a_result_may_be_more_defined_and_lie_elsewhere() {
    assert!(compare_cases(include_str!("running/right.txt"), 0) >= 10);
}

#[test]
fn no_step_of_an_example_raises_an_alarm_or_goes_untested() {
    let mut checks = 0;
    for file in ir_files("www/lessons/released") {
        let source = fs::read_to_string(&file).unwrap();
        let header = |key| source.lines().filter_map(move |line| line.strip_prefix(key)).map(str::trim);
        let pipeline = format!("-passes={}", header("; pipeline:").next().unwrap());
        let flags: Vec<&str> = header("; flags:").flat_map(str::split_whitespace).collect();
        let report = stepopt(&[&["--check", &pipeline], &flags[..]].concat(), &source).success();
        assert!(report.ends_with(" 0 undecided, 0 differing\n"), "{}\n{report}", file.display());
        checks += report.matches(": same on ").count();
    }
    assert!(checks > 50, "only {checks} checks");
}

#[test]
fn what_cannot_be_told_is_not_called_the_same() {
    let ends = "define void @f() {\n  ret void\n}";
    let spins = "define void @f() {\n  br label %again\nagain:\n  br label %again\n}";
    let counts =
        |store| format!("@count = internal global i32 0\ndefine void @f() {{\n{store}\nret void\n}}");
    for (before, after, why) in [
        (&counts("store i32 1, ptr @count")[..], &counts("")[..], "it leaves another value in @count"),
        (ends, spins, "it may never end"),
        (spins, ends, "the original is still running after 1,000 instructions"),
        ("define void @f() {\n  unreachable\n}", ends, "`unreachable` in block %0 of @f is reached"),
        ("define void @f() {\n  call void asm \"nop\", \"\"()\n  ret void\n}", ends, "is inline assembly"),
    ] {
        let outcome = compare("undecided", before, after, &["--fuel=1000"]);
        assert!(outcome.status == Some(2) && outcome.stdout.contains(why), "{outcome:#?}");
    }
}

#[test]
fn changed_code_that_no_input_reaches_is_not_called_the_same() {
    let with = |result: u32| {
        format!(
            "define i32 @f(i64 noundef %x) {{
             entry:
               %square = mul i64 %x, %x
               %mixed = lshr i64 %square, 29
               %hash = xor i64 %mixed, %square
               %is = icmp eq i64 %hash, 81985529216486895
               br i1 %is, label %rare, label %usual
             rare:
               ret i32 {result}
             usual:
               ret i32 0
             }}"
        )
    };
    let outcome = compare("unreached", &with(1), &with(2), &[]);
    assert!(
        outcome.status == Some(2) && outcome.stdout.contains("no input reached the changed block %rare"),
        "{outcome:#?}"
    );
    assert!(compare("unchanged", &with(1), &with(1), &[]).success().contains("covering 2 of 3 blocks"));
}

#[test]
fn an_internal_function_is_tested_through_its_callers_or_by_itself() {
    let module = |halving: &str, caller: &str| {
        format!("define internal i32 @half(i32 noundef %x) {{\n%r = {halving}\nret i32 %r\n}}\n{caller}")
    };
    let of_a_byte =
        "define i32 @f(i8 noundef %b) {\n%x = zext i8 %b to i32\n%r = call i32 @half(i32 %x)\nret i32 %r\n}";
    let of_six = "define i32 @main() {\n%r = call i32 @half(i32 6)\nret i32 %r\n}";
    let never = "define i32 @main() {\nret i32 0\n}";
    for (caller, status, words) in
        [(of_a_byte, 0, "@f: same"), (of_six, 2, "@half(%x = -1)"), (never, 1, "@half: differs")]
    {
        let outcome =
            compare("internal", &module("sdiv i32 %x, 2", caller), &module("ashr i32 %x, 1", caller), &[]);
        assert!(outcome.status == Some(status) && outcome.stdout.contains(words), "{outcome:#?}");
    }
}

#[test]
fn two_runs_that_are_both_cut_off_do_not_differ() {
    let printing = |more: &str| {
        format!(
            "declare i32 @putchar(i32)\ndefine void @f() {{\nbr label %again\nagain:\n{more}call i32 @putchar(i32 97)\nbr label %again\n}}"
        )
    };
    let outcome = compare("cut-off", &printing("%idle = add i32 1, 2\n"), &printing(""), &["--fuel=100000"]);
    assert!(outcome.status == Some(2) && outcome.stdout.contains("is still running"), "{outcome:#?}");
}

#[test]
fn one_file_with_src_and_tgt_is_a_comparison() {
    let pair = |suffix: &str, target: &str| {
        let function =
            |name, body| format!("define i8 @{name}{suffix}(i8 %x) {{\n%r = {body}\nret i8 %r\n}}\n");
        function("src", "mul i8 %x, 2") + &function("tgt", target)
    };
    assert!(stepopt(&["--compare"], pair("", "shl i8 %x, 1")).success().starts_with("@src: same on"));
    let outcome = stepopt(&["--compare"], pair("1", "shl i8 %x, 1") + &pair("2", "shl nsw i8 %x, 1"));
    assert!(outcome.status == Some(1) && outcome.stdout.contains("@src2: differs"), "{outcome:#?}");
    assert!(stepopt(&["--compare"], "define void @f() {\nret void\n}").refusal().contains("@src and @tgt"));
}

#[test]
fn a_missing_or_retyped_function_differs() {
    let original = "define i32 @f() {\n  ret i32 0\n}\ndefine i32 @g() {\n  ret i32 0\n}";
    let retyped = "define i32 @f() {\n  ret i32 0\n}\ndefine i64 @g() {\n  ret i64 0\n}";
    let outcome = compare("retyped", original, retyped, &[]);
    assert!(
        outcome.status == Some(1) && outcome.stdout.contains("@g: differs: its parameters"),
        "{outcome:#?}"
    );
    assert!(!compare("chosen", original, retyped, &["--entry=f"]).success().contains("@g"));
    let outcome = compare("missing", original, "declare i32 @f()", &[]);
    assert!(outcome.status == Some(1) && outcome.stdout.contains("no longer defined"), "{outcome:#?}");
}
