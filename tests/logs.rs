//! Logs of LLVM's own runs: the timeline, and stepping inside a pass.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::{Outcome, c_programs, has_llvm, llvm, scratch, stepopt};

const PROGRAM: &str = r#"
int printf(const char *, ...);
static int scaled(int x, int k, int unused) { return x * k; }
__attribute__((noinline)) static int kept(int x, int unused) { return printf("%d", x); }
int total(int *a, int n, int k) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i] * scaled(k, k, n);
  for (int j = 0; j < n; j++);
  printf("done\n");
  return s + kept(s, n);
}"#;

const WHOLE: &str = "-print-changed -print-module-scope";

/// Compiles at -O2. The log is on standard error, and the result on standard output.
fn clang(source: &str, llvm_flags: &str, more: &[&str]) -> Outcome {
    let mut flags = vec!["-O2", "-w", "-S", "-emit-llvm", "-x", "c", "-", "-o", "-"];
    flags.extend(llvm_flags.split(' ').flat_map(|flag| ["-mllvm", flag]));
    llvm("clang", &[&flags, more].concat(), source)
}

fn named_log(llvm_flags: &str) -> String {
    clang(PROGRAM, llvm_flags, &["-fno-discard-value-names", "-Rpass=.*"]).stderr
}

/// Lists the instructions of a module, without what a log of single functions lacks.
fn code(module: &str) -> Vec<String> {
    let stripped = llvm("opt", &["-S", "-passes=strip", "-strip-debug"], module).success();
    let bare = |line: &str| line.split(", !").next().unwrap().split(" #").next().unwrap().to_owned();
    let mut lines = Vec::from_iter(stripped.lines().filter(|line| line.starts_with("  ")).map(bare));
    lines.sort();
    lines
}

/// Gives the number and the words of each step.
fn steps(told: &str) -> Vec<(usize, String)> {
    let mut steps: Vec<(usize, String)> = Vec::new();
    for line in told.lines() {
        match line.split_once(". ").and_then(|(number, title)| Some((number.trim().parse().ok()?, title))) {
            Some((number, title)) => steps.push((number, title.into())),
            None => steps.last_mut().into_iter().for_each(|(_, words)| *words += line),
        }
    }
    steps
}

fn first_step(log: &str, pass: &str) -> (usize, String) {
    let all = steps(&stepopt(&["--explain"], log).success());
    all.into_iter().find(|(_, words)| words.starts_with(pass)).unwrap_or_else(|| panic!("no {pass}"))
}

#[test]
fn every_kind_of_log_ends_at_clangs_result() {
    if !has_llvm() {
        return;
    }
    let result = scratch("log-result").join("result.ll");
    let kinds = [
        WHOLE,
        "-print-after-all",
        "-print-after-all -print-module-scope",
        "-print-before-all",
        "-print-changed=quiet",
    ];
    for kind in kinds {
        for more in [&["-g", "-fno-discard-value-names"][..], &[]] {
            let compiled = clang(PROGRAM, kind, more);
            let told =
                stepopt(&["--explain", "-verify-each", "-o", result.to_str().unwrap()], &compiled.stderr);
            assert_eq!(
                told.stderr.contains("add -print-module-scope"),
                !kind.contains("module-scope"),
                "{kind}"
            );
            assert!(!told.stderr.contains("could not be read"), "{kind}: {}", told.stderr);
            assert!(steps(&told.success()).len() > 30, "{kind}");
            assert_eq!(
                code(&std::fs::read_to_string(&result).unwrap()),
                code(&compiled.stdout),
                "{kind} {more:?}"
            );
        }
    }
}

#[test]
fn llvm_accepts_each_step_and_the_check_finds_no_fault() {
    if !has_llvm() {
        return;
    }
    let (_, source) = c_programs("tests/strength").into_iter().find(|(name, _)| name == "structs").unwrap();
    let log = clang(&source, WHOLE, &[]).stderr;
    let folder = scratch("log-steps");
    let report = stepopt(&["--check", "--steps", folder.to_str().unwrap()], log).success();
    assert!(report.contains(", 0 differing"), "{report}");
    for step in (0..100).step_by(7) {
        llvm("opt", &["-disable-output", folder.join(format!("{step:04}.ll")).to_str().unwrap()], "")
            .success();
    }
}

#[test]
fn a_loop_is_put_back_or_its_change_waits_for_the_next_dump() {
    if !has_llvm() {
        return;
    }
    let log = named_log("-print-changed");
    assert!(first_step(&log, "IndVarSimplifyPass").1.contains("@total "));
    let told = stepopt(&["--explain"], &log);
    assert!(told.stderr.contains("With -print-module-scope each has a step of its own"));
    assert!(told.success().contains("no full dump after LoopRotatePass"));
}

#[test]
fn remarks_stand_at_their_passes() {
    if !has_llvm() {
        return;
    }
    let log = named_log(WHOLE);
    assert!(first_step(&log, "InlinerPass").1.contains("'scaled' inlined into 'total'"));
    assert!(first_step(&log, "LoopDeletionPass").1.contains("Loop deleted"));
}

#[test]
fn a_log_that_is_cut_off_anywhere_opens_as_far_as_it_goes() {
    if !has_llvm() {
        return;
    }
    let log = named_log(WHOLE);
    let whole = steps(&stepopt(&["--explain"], &log).success());
    for end in (log.len() / 8..log.len()).step_by(log.len() / 23) {
        let part = steps(&stepopt(&["--explain", "-verify-each"], &log[..end]).success());
        let without_heading = |(number, words): &(usize, String)| {
            (*number, words.split("LLVM on @").next().unwrap().to_owned())
        };
        assert!(
            !part.is_empty()
                && part.iter().map(without_heading).eq(whole[..part.len()].iter().map(without_heading)),
            "{end}"
        );
    }
}

#[test]
fn a_log_as_people_save_it_gives_the_same_steps() {
    if !has_llvm() {
        return;
    }
    let log = named_log("-print-changed");
    let told = stepopt(&["--explain"], &log).success();
    let quoted = String::from_iter(log.lines().map(|line| format!("> {line}\n")));
    for saved in [
        log.replace('\n', "\r\n"),
        log.replace('\n', "\r"),
        format!("\u{feff}{log}"),
        format!("$ clang -O2 a.c\n```\n{log}```\n"),
        quoted,
    ] {
        assert_eq!(stepopt(&["--explain"], saved).success(), told);
    }
}

#[test]
fn a_dump_that_is_no_ir_ends_the_run_with_a_note() {
    let dump = |pass: &str, body: &str| {
        format!("; *** IR Dump After {pass} on f ***\ndefine i32 @f() {{\n  {body}\n}}\n")
    };
    let log =
        [dump("A", "ret i32 1"), dump("B", "ret i32 2"), dump("C", "rte i32 3"), dump("D", "ret i32 4")]
            .concat();
    let told = stepopt(&["--explain"], log);
    assert!(told.stderr.contains("shown up to C on f"), "{}", told.stderr);
    assert_eq!(steps(&told.success()).len(), 1);
}

#[test]
fn stepping_inside_says_whether_ours_ends_at_llvms_code() {
    if !has_llvm() {
        return;
    }
    let log = named_log(WHOLE);
    let inside = |pass| {
        stepopt(&["--explain", "-verify-each", "--inside", &first_step(&log, pass).0.to_string()], &log)
    };
    let sroa = inside("SROAPass").success();
    assert!(
        sroa.contains("Find the variables to promote") && sroa.contains("The same code as LLVM's"),
        "{sroa}"
    );
    assert!(!sroa.contains("on @scaled"), "LLVM's turn was for one function");
    assert!(inside("LoopRotatePass").success().contains("Copy the test in front of the loop"));
    // LLVM widens the counter, and ours does not.
    assert!(inside("IndVarSimplifyPass").success().contains("Where LLVM's result differs"));
    assert!(inside("GlobalOptPass").refusal().contains("no pass here can stand for GlobalOptPass"));
}

#[test]
fn a_changed_flag_or_operand_is_not_the_same_code() {
    let dump = |pass: &str, sum: &str| {
        format!(
            "; *** IR Dump After {pass} on f ***\ndefine i32 @f(i32 %a, i32 %b) {{\n{sum}\n  ret i32 %s\n}}\n"
        )
    };
    for (result, is_same) in
        [("sub i32 %a, %b", true), ("sub nsw i32 %a, %b", false), ("sub i32 %b, %a", false)]
    {
        let log = dump("A", "  %dead = add i32 %a, 1\n  %s = sub i32 %a, %b")
            + &dump("DCEPass", &format!("  %s = {result}"));
        let told = stepopt(&["--explain", "--inside=1"], log).success();
        assert_eq!(told.contains("The same code as LLVM's"), is_same, "{told}");
    }
}

#[test]
fn a_function_goes_with_the_inliner_that_discards_it_and_a_deleted_loop_blames_no_later_pass() {
    if !has_llvm() {
        return;
    }
    let source = "static int cost(int a, int b) { return a * b; }
        int total(int a, int n) { int sum = 0; for (int i = 0; i < n; i++) sum += cost(a, i); return sum; }";
    let log = clang(source, &format!("{WHOLE} -print-after=loop-deletion"), &[]).stderr;
    let told = stepopt(&["--explain"], log).success();
    let mut removals = told.lines().filter(|line| line.contains("@cost is removed"));
    assert!(removals.next().is_some_and(|line| line.contains("replaces a call")), "{told}");
    assert_eq!(removals.next(), None);
    assert_eq!(told.matches("LoopDeletionPass").count(), 1, "{told}");
}
