//! The file tests in `tests/passes`. A file's `RUN` line gives the flags, and the comments above each
//! function say what must become of it:
//!
//! - `says:` these steps are taken and these reasons given;
//! - `has:`, `lacks:` the result holds this text, or does not;
//! - `unlike LLVM:` the result differs from LLVM's, for this reason. Any other must be the same code.
//!
//! `; makes @name` stands in for a function that the pass adds. A file with a `@main` is also run.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use common::functions::{fingerprints, functions, name_defined_by};
use common::recording::Recording;
use common::{has_llvm, ir_files, llvm, stepopt};

struct Case {
    name: String,
    source: String,
}

impl Case {
    fn all() -> Vec<Self> {
        let read = |file: &Path| Self {
            name: file.file_stem().unwrap().display().to_string(),
            source: fs::read_to_string(file).unwrap(),
        };
        ir_files("tests/passes").iter().map(|file| read(file)).collect()
    }

    fn flags(&self) -> Vec<&str> {
        self.source.lines().next().unwrap().split(' ').filter(|word| word.starts_with('-')).collect()
    }

    /// Each function that a comment starting with `directive` stands above, and the rest of the comment.
    fn expectations(&self, directive: &str) -> Vec<(String, &str)> {
        let lines: Vec<&str> = self.source.lines().collect();
        let expectation = |(index, line): (usize, &&'_ str)| -> Option<(String, usize)> {
            line.strip_prefix("; ")?.strip_prefix(directive)?;
            Some((
                name_defined_by(
                    lines[index..]
                        .iter()
                        .find(|line| line.starts_with("define ") || line.starts_with("; makes "))?,
                ),
                index,
            ))
        };
        let found = lines.iter().enumerate().filter_map(expectation);
        found.map(|(function, index)| (function, lines[index][2 + directive.len()..].trim())).collect()
    }
}

#[test]
fn each_function_becomes_what_its_comments_say() {
    for case in Case::all() {
        let run = Recording::new(&format!("says-{}", case.name), &case.flags(), &case.source);
        let steps = run.steps().map(|step| (&step["anchor"]["function"], &step["anchor"]["kind"]));
        let said: Vec<_> = steps
            .chain(run.decisions().map(|decision| (&decision["function"], &decision["reason"])))
            .collect();
        for (function, codes) in case.expectations("says:") {
            let of_function: Vec<_> = said
                .iter()
                .filter(|(of, _)| **of == function)
                .map(|(_, code)| code.as_str().unwrap())
                .collect();
            for code in codes.split(' ') {
                assert!(
                    of_function.contains(&code),
                    "{} @{function}: no {code} in {of_function:?}",
                    case.name
                );
            }
        }
        let results = functions(&run.result);
        for (directive, is_wanted) in [("has:", true), ("lacks:", false)] {
            for (function, text) in case.expectations(directive) {
                let result = &results[&function];
                assert_eq!(result.contains(text), is_wanted, "{}: {directive} {text}\n{result}", case.name);
            }
        }
        let unrecorded = stepopt(&[&["-S"], &case.flags()[..]].concat(), &case.source).success();
        assert_eq!(run.result, unrecorded, "{}: recording changed the result", case.name);
    }
}

#[test]
fn the_code_and_its_weights_are_llvms() {
    if !has_llvm() {
        return;
    }
    for case in Case::all().iter().filter(|case| case.source.starts_with("; RUN: opt ")) {
        let flags = [&["-S"], &case.flags()[..]].concat();
        let ours = stepopt(&flags, &case.source).success();
        let ours = fingerprints(&llvm("opt", &["-S", "-disable-upgrade-debug-info"], ours).success());
        let unlike = case.expectations("unlike LLVM:");
        for (function, theirs) in fingerprints(&llvm("opt", &flags, &case.source).success()) {
            if unlike.iter().any(|(listed, _)| *listed == function) {
                assert_ne!(ours[&function], theirs, "{} @{function} is like LLVM's after all", case.name);
            } else {
                assert_eq!(ours[&function], theirs, "{} @{function}", case.name);
            }
        }
    }
}

#[test]
fn llvm_accepts_every_step() {
    if !has_llvm() {
        return;
    }
    for case in Case::all() {
        let run = Recording::new(&format!("accepts-{}", case.name), &case.flags(), &case.source);
        for (step, module) in run.changed_modules() {
            let verdict = llvm("opt", &["-disable-output", "-disable-upgrade-debug-info"], module);
            assert_eq!(verdict.status, Some(0), "{} {step}: {}", case.name, verdict.stderr);
        }
    }
}

#[test]
fn a_program_prints_the_same_after_every_step() {
    if !has_llvm() {
        return;
    }
    for case in Case::all().iter().filter(|case| case.source.contains(" @main(")) {
        let expected = llvm("lli", &["-O0"], &case.source).success();
        let run = Recording::new(&format!("prints-{}", case.name), &case.flags(), &case.source);
        for (step, module) in run.changed_modules() {
            assert_eq!(llvm("lli", &["-O0"], module).success(), expected, "{} {step}", case.name);
        }
        // A wrong flag or lifetime marker shows only once an optimizer relies on it.
        let optimized = llvm("opt", &["-S", "-O2"], &run.result).success();
        assert_eq!(llvm("lli", &["-O0"], optimized).success(), expected, "{} at -O2", case.name);
    }
}

#[test]
fn an_abandoned_attempt_leaves_the_module_as_it_was() {
    let source = include_str!("passes/partial-costs.ll");
    let flags = ["-S", "-passes=partial-inliner", "-max-partial-inlining=0"];
    let run = Recording::new("abandoned", &flags, source);
    assert!(run.steps().any(|step| step["anchor"]["kind"] == "extract.move"));
    assert_eq!(run.result, stepopt(&["-S"], source).success());
}

#[test]
fn the_outliners_search_is_bounded() {
    let body: String = (1..=1100).map(|bits| format!("  store i{bits} 0, ptr null\n")).collect();
    let twins: String =
        ["f", "g"].map(|name| format!("define void @{name}() {{\n{body}  ret void\n}}\n")).concat();
    let told = stepopt(&["--explain", "-passes=iroutliner"], twins).success();
    assert!(told.contains("[outline.search-limit]") && told.contains("[outline.smaller]"));
}

/// A loop of `count` invariant tests, one after the other, each of which can double it.
fn many_candidates(count: usize) -> String {
    let parameters: Vec<String> = (0..count).map(|n| format!("i1 noundef %c{n}")).collect();
    let test = |n| {
        format!(
            "t{n}:\n br i1 %c{n}, label %a{n}, label %t{0}\na{n}:\n call void @work()\n br label %t{0}\n",
            n + 1
        )
    };
    let tests: String = (0..count).map(test).collect();
    format!(
        "declare void @work()\ndefine void @f({}) {{\nentry:\n br label %t0\n{tests}t{count}:\n br label %t0\n}}\n",
        parameters.join(", ")
    )
}

#[test]
fn the_multiplier_keeps_growth_bounded() {
    let flags = ["-S", "-passes=simple-loop-unswitch<nontrivial>"];
    let blocks = |flags: &[&str]| stepopt(flags, many_candidates(7)).success().matches("; preds").count();
    assert!(4 * blocks(&flags) < blocks(&[&flags[..], &["-enable-unswitch-cost-multiplier=false"]].concat()));
}

#[test]
fn growth_stops_even_without_the_multiplier() {
    let flags = [
        "--explain",
        "-passes=simple-loop-unswitch<nontrivial;no-enable-unswitch-cost-multiplier;unswitch-threshold=1000000>",
    ];
    assert!(stepopt(&flags, many_candidates(200)).success().contains("[unswitch.growth-limit]"));
}

#[test]
fn threading_stops_growing_whatever_the_threshold() {
    let ways = || 0..50;
    let cases = |to: &str| String::from_iter(ways().map(|n| format!("i32 {n}, label %{to}{n} ")));
    let blocks = String::from_iter(ways().map(|n| format!("from{n}:\n br label %test\nto{n}:\n ret void\n")));
    let source = format!(
        "define void @f(i32 %x, ptr %p) {{\nentry:\n switch i32 %x, label %test [{}]\n{blocks}test:\n{} switch i32 %x, label %to0 [{}]\n}}",
        cases("from"),
        " store i32 %x, ptr %p\n".repeat(500),
        cases("to")
    );
    let told =
        stepopt(&["--explain", "-passes=jump-threading<jump-threading-threshold=1000>"], source).success();
    assert!(told.contains("[threading.threaded]") && told.contains("[threading.growth-limit]"));
}

#[test]
fn a_slot_with_too_many_accesses_is_not_cut() {
    let stores = "  store i8 0, ptr %slot\n".repeat(1025);
    let source = format!("define void @f() {{\n  %slot = alloca [2 x i8]\n{stores}  ret void\n}}");
    assert!(stepopt(&["--explain", "-passes=sroa"], source).success().contains("[sroa.too-many-slices]"));
}

#[test]
fn an_analysis_refuses_sets_that_would_not_fit() {
    let links =
        String::from_iter((0..17_000).map(|n| {
            format!("b{n}:\n%p{n} = alloca ptr\nstore ptr %p{n}, ptr %p{n}\nbr label %b{}\n", n + 1)
        }));
    let source = format!("define void @f() {{\n{links}b17000:\nret void\n}}");
    let told = stepopt(&["--explain", "-passes=dominators,andersen"], &source).success();
    assert!(told.contains("[dataflow.too-large]") && told.contains("[pointers.too-large]"), "{told}");
    assert!(stepopt(&["--print=dominators"], &source).stderr.contains("@f is past the limit"));
}

#[test]
fn every_step_kind_and_reason_has_a_test() {
    let mut tested: BTreeSet<String> = [
        "unswitch.growth-limit",
        "outline.search-limit",
        "threading.growth-limit",
        "sroa.too-many-slices",
        "dataflow.too-large",
        "pointers.too-large",
        // Only a script has this step, so `tests/package/sandbox.test.ts` tests it.
        "dataflow.fault",
    ]
    .map(str::to_owned)
    .into();
    for case in Case::all() {
        tested.extend(
            case.expectations("says:").iter().flat_map(|(_, codes)| codes.split(' ')).map(str::to_owned),
        );
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut pending = vec![source.join("pass"), source.join("passes"), source.join("pipeline")];
    let mut in_source = BTreeSet::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let is_code = |text: &&str| {
            let is_word = |word: &str| {
                word.len() > 2
                    && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
            };
            text.split_once('.').is_some_and(|(pass, what)| is_word(pass) && is_word(what) && what.len() > 3)
        };
        let source = fs::read_to_string(path).unwrap();
        // The names of new values and of intrinsics look the same.
        let lines = source.lines().filter(|line| !line.contains("NewName::") && !line.contains("\"llvm."));
        in_source.extend(
            lines.flat_map(|line| line.split('"').skip(1).step_by(2)).filter(is_code).map(str::to_owned),
        );
    }
    assert_eq!(Vec::from_iter(in_source.symmetric_difference(&tested)), [""; 0]);
}

fn unswitching_told(source: &str) -> String {
    stepopt(&["--explain", "-passes=simple-loop-unswitch<nontrivial>"], source).success()
}

#[test]
fn a_price_names_what_multiplies_it() {
    let told = unswitching_told(
        "declare void @work(i32)
define void @f(i32 noundef %mode) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  switch i32 %mode, label %latch [ i32 1, label %one  i32 2, label %two ]
one:
  br label %latch
two:
  br label %latch
latch:
  br label %loop
}",
    );
    let price = "The whole loop costs 6, and only code that is duplicated counts. Unswitching the switch in %loop \
                 duplicates 4 of that. This is multiplied by 2 since there would be 2 extra versions of the loop. \
                 It comes to 8, which is below the threshold of 50.";
    assert!(told.contains(price), "{told}");
}

#[test]
fn a_frozen_condition_goes_by_the_name_of_its_freeze() {
    let told = unswitching_told(
        "declare void @work()
define void @f(i1 %flag) {
entry:
  br label %loop
loop:
  call void @work()
  br i1 %flag, label %then, label %latch
then:
  br label %latch
latch:
  br label %loop
}",
    );
    for sentence in [
        "%entry now branches on %flag.fr once",
        "In the copy %flag.fr is true",
        "In the original %flag.fr is false",
    ] {
        assert!(told.contains(sentence), "{sentence}\n{told}");
    }
}
