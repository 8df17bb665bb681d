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
    for file in ir_files("www/examples") {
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
    for (before, after, why) in [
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
