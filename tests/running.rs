//! `--run` and `--profile`, judged by `lli` and `opt`.
//! `PROGRAMS` names a further folder of C programs, and `CSMITH` asks for that many of csmith's.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use common::{Outcome, c_programs, compile_c, has_llvm, llvm, scratch, stepopt};

const LEVELS: [&str; 2] = ["-O0", "-O2"];

fn run(flags: &[&str], module: &str) -> Outcome {
    stepopt(&[&["--run"], flags].concat(), module)
}

#[test]
fn programs_print_what_they_do_under_lli() {
    if !has_llvm() {
        return;
    }
    let further = std::env::var("PROGRAMS").unwrap_or("tests/programs".into());
    for (name, source) in [c_programs("tests/running"), c_programs(&further)].concat() {
        for level in LEVELS {
            let module = compile_c(&source, &[level]);
            let (ours, theirs) = (run(&[], &module), llvm("lli", &["-O0"], &module));
            assert_eq!((ours.stderr, ours.status), (theirs.stderr, theirs.status), "{name} at {level}");
            ours.stdout
                .lines()
                .zip(theirs.stdout.lines())
                .for_each(|(a, b)| assert_eq!(a, b, "{name} at {level}"));
            assert_eq!(ours.stdout, theirs.stdout, "{name} at {level}");
        }
    }
}

#[test]
fn variadic_calls_and_narrow_pointers_work_on_other_targets() {
    if !has_llvm() {
        return;
    }
    let source = "int printf(const char *, ...);
        struct pair { long long wide; char narrow; };
        static double sum(int n, ...) {
          __builtin_va_list list; __builtin_va_start(list, n);
          double total = __builtin_va_arg(list, int);
          total += __builtin_va_arg(list, double); total += __builtin_va_arg(list, long long);
          return total + *__builtin_va_arg(list, char *);
        }
        static int table[1000];
        int main(void) {
          struct pair pair = {1LL << 40, 2}; table[999] = 0x01020304;
          printf(\"%g %d\", sum(4, 1, 0.5, pair.wide >> 38, &pair.narrow), *(char *)&table[999]);
        }";
    let targets = [
        "i686-linux-gnu",
        "wasm32",
        "aarch64-linux-gnu",
        "arm64-apple-macos",
        "x86_64-windows",
        "riscv64",
        "mips64",
    ];
    for target in targets {
        let output = run(&[], &compile_c(source, &["-target", target])).success();
        assert_eq!(output, if target == "mips64" { "7.5 1" } else { "7.5 4" }, "{target}");
    }
}

#[test]
fn csmiths_programs_print_what_they_do_under_lli() {
    // It leaves a file where it runs, whatever it is asked.
    let folder = scratch("csmith");
    if !has_llvm() || Command::new("csmith").current_dir(&folder).arg("--version").output().is_err() {
        return assert!(std::env::var_os("CI").is_none(), "CI may skip no test");
    }
    let wanted: usize = std::env::var("CSMITH").map_or(3, |count| count.parse().unwrap());
    let (mut compared, mut endless, mut too_wide) = (0, 0, 0);
    for seed in (1..).map(|seed: u32| seed.to_string()).take(2 * wanted + 5) {
        // With packed structs, csmith stores through misaligned pointers, and the interpreter says so.
        let csmith = Command::new("csmith")
            .current_dir(&folder)
            .args(["--no-argc", "--no-packed-struct", "--seed", &seed])
            .output();
        let source = String::from_utf8(csmith.unwrap().stdout).unwrap();
        let modules = LEVELS.map(|level| compile_c(&source, &[level, "-w", "-I/usr/include/csmith"]));
        // Some never end. It is for lli to say which.
        let file = folder.join("program.ll");
        fs::write(&file, &modules[0]).unwrap();
        let judged = Command::new("timeout").args(["5", "lli-22", "-O0"]).arg(&file).output().unwrap();
        if !judged.status.success() {
            endless += 1;
            continue;
        }
        let runs = modules.map(|module| run(&["--fuel=100000000000"], &module));
        // A row of bit-fields can make integers of more than 128 bits, which must be refused by name.
        let width = |run: &Outcome| {
            run.stderr.split("computes with i").nth(1)?.split(',').next()?.parse::<u32>().ok()
        };
        if runs.iter().any(|run| width(run) > Some(128)) {
            too_wide += 1;
            continue;
        }
        for (ours, level) in runs.iter().zip(LEVELS) {
            assert_eq!(
                (ours.stdout.as_bytes(), &*ours.stderr),
                (&judged.stdout[..], ""),
                "seed {seed} at {level}"
            );
        }
        compared += 1;
        if compared == wanted {
            return println!(
                "{compared} programs agree at {LEVELS:?}; left out: {endless} endless, {too_wide} too wide"
            );
        }
    }
    panic!("only {compared} programs ended");
}

#[test]
fn undefined_behavior_stops_the_run_and_names_the_instruction() {
    let cases = [
        ("%q = sdiv i32 1, 0", "`%q = sdiv i32 1, 0` in block %entry of @main divides by zero"),
        ("%q = srem i32 -2147483648, -1", "which overflows"),
        (
            "%x = add nsw i8 127, 1\n%c = icmp eq i8 %x, 0\nbr i1 %c, label %on, label %on\non:",
            "branches on poison",
        ),
        ("%c = load i1, ptr %slot\nbr i1 %c, label %on, label %on\non:", "branches on undef"),
        (
            "store i64 0, ptr %slot, align 4",
            "writes out of bounds: 8 bytes at offset 0 of a stack slot, whose size is 4",
        ),
        ("%p = getelementptr i8, ptr @text, i64 -1\nload i8, ptr %p", "1 byte at offset -1 of @text"),
        ("%p = getelementptr inbounds i32, ptr %slot, i64 2\nload i8, ptr %p", "reads through poison"),
        ("%p = getelementptr i8, ptr %block, i64 1\nload i16, ptr %p, align 2", "not a multiple of 2"),
        ("load i8, ptr null", "reads through a null pointer"),
        ("store i8 0, ptr @text", "writes to @text, which is constant"),
        ("call void @free(ptr %block)\nload i8, ptr %block", "reads memory that has been freed"),
        ("call void @free(ptr %block)\ncall void @free(ptr %block)", "frees memory that has been freed"),
        ("call void @free(ptr %slot)", "frees an address that malloc did not give"),
        ("%p = call ptr @escape()\nload i8, ptr %p", "a stack slot of a call that has returned"),
        ("call void @llvm.lifetime.end.p0(ptr %slot)\nstore i8 0, ptr %slot", "whose lifetime has ended"),
        ("call i32 @puts(ptr @text)", "looking for the end of a string"),
        ("call void @work(i32 noundef undef)", "passes undef where noundef is promised"),
        ("call void @llvm.assume(i1 false)", "assumes what is false"),
        ("call void null()", "calls a null pointer"),
        ("call i32 @escape()", "calls @escape with the wrong type"),
        ("unreachable\nnever:", "`unreachable` in block %entry of @main is reached"),
    ];
    for (body, expected) in cases {
        let message = stopped(&[], body);
        assert!(
            message.contains("@main has undefined behavior: ") && message.contains(expected),
            "{message}"
        );
    }
}

#[test]
fn limits_and_what_cannot_be_run_are_named() {
    let cases = [
        ("br label %again\nagain:\nbr label %again\nnever:", "is still running after 2,000,000 instructions"),
        ("call void @descend()", "nests its calls too deeply"),
        ("call ptr @malloc(i64 100000000)", "needs more than 64 MiB"),
        ("%x = add i256 1, 2", "computes with i256"),
        ("%x = fadd x86_fp80 0xK00000000000000000000, 0xK00000000000000000000", "computes with x86_fp80"),
        ("%x = call i64 @llvm.readcyclecounter()", "calls @llvm.readcyclecounter, which is not supported"),
        ("call void @register(ptr @escape)", "hands @escape to @register"),
    ];
    for (body, expected) in cases {
        let message = stopped(&["--fuel=2000000"], body);
        assert!(message.contains(expected), "{message}");
    }
}

/// The message of a `main` with this body, which must not finish.
fn stopped(flags: &[&str], body: &str) -> String {
    let module = format!(
        "@text = constant [2 x i8] c\"hi\"
        declare ptr @malloc(i64)
        declare void @free(ptr)
        declare i32 @puts(ptr)
        declare void @work(i32)
        declare void @register(ptr)
        define ptr @escape() {{\n%local = alloca i8\nret ptr %local\n}}
        define void @descend() {{\ncall void @descend()\nret void\n}}
        define i32 @main() {{
        entry:
          %slot = alloca i32
          %block = call ptr @malloc(i64 4)
          {body}
          ret i32 0
        }}"
    );
    let outcome = run(flags, &module);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(125), ""), "{body}: {}", outcome.stderr);
    outcome.stderr
}

#[test]
fn a_snippet_runs_on_typed_arguments_and_its_calls_are_events() {
    let module = "declare i32 @work(i32, ptr)
        declare i64 @strlen(ptr)
        define i64 @f(ptr %numbers, i64 %index, ptr %text) {
          %at = getelementptr inbounds i32, ptr %numbers, i64 %index
          %number = load i32, ptr %at
          call i32 @work(i32 %number, ptr %at)
          %length = call i64 @strlen(ptr %text)
          ret i64 %length
        }";
    let flags = ["--entry=f", r#"--args=[-5..5], 2, "a, \"b\"""#];
    let outcome = run(&flags, module);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(6), ""));
    assert!(outcome.stderr.starts_with("event: @work(-3, %numbers+8) → "), "{}", outcome.stderr);
    assert!(outcome.stderr.ends_with("only declared: @work\n@f returns 6\n"), "{}", outcome.stderr);
    assert_eq!(run(&flags, module).stderr, outcome.stderr);
    for (flag, expected) in [
        ("-S", "@f takes arguments; give them as in `--args="),
        ("--entry=ff", "did you mean `--entry=f`?"),
        ("--args=[1], 2", "for %text: expected an array"),
        ("--args=[1, x], 2, null", "for %numbers: expected a whole number, not `x"),
        ("--args=[4294967296], 2, null", "4294967296 does not fit in i32"),
        ("--args=[0; 99999999999], 2, null", "at most 1048576 items"),
        ("--args=null, 2, null, 4", "expected nothing more"),
        ("--explain", "output alone"),
    ] {
        let message = run(&[flag], module).refusal();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn characters_fields_and_pointers_into_other_arguments_are_read() {
    let sum = "define i32 @f(i8 %a, i8 %b, ptr %p, ptr %q) {
        %inner = load ptr, ptr %q
        %c = load i8, ptr %inner
        %ab = add i8 %a, %b
        %abc = add i8 %ab, %c
        %r = zext i8 %abc to i32
        ret i32 %r
        }";
    for (arguments, status) in [
        (r"' ', ',', null, [i8 [1]]", 32 + 44 + 1),
        (r"'\n', '\'', i8 [1, 2, 3], [%p+2]", 10 + 39 + 3),
        (r#"']', '\0', {-1: i8 9, 8: ptr "a"}, %p+8"#, 93 + 97),
        (r"0, 0, [%q[0]], [i8 [7]]", 7),
    ] {
        let arguments = arguments.replace("[i8 [", "ptr [i8 [").replace("[%", "ptr [%");
        let outcome = run(&[&format!("--args={arguments}")], sum);
        assert_eq!(outcome.status, Some(status), "{arguments}: {}", outcome.stderr);
    }
    assert!(run(&["--args='ab', 0, null, null"], sum).refusal().contains("one character"));
    assert!(run(&["--args=0, 0, %r, null"], sum).refusal().contains("for %p: %r is no pointer to memory"));
}

#[test]
fn output_is_written_as_it_comes() {
    let endless = "declare i32 @putchar(i32)
        define i32 @main() {\ncall i32 @putchar(i32 97)\nbr label %again\nagain:\nbr label %again\n}";
    let file = scratch("streaming").join("endless.ll");
    fs::write(&file, endless).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_stepopt"));
    let mut child =
        command.args(["--run", "--fuel=1000000000000"]).arg(file).stdout(Stdio::piped()).spawn().unwrap();
    let mut first = [0];
    child.stdout.as_mut().unwrap().read_exact(&mut first).unwrap();
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first == *b"a" && is_running);
}

#[test]
fn the_program_is_not_blamed_for_what_the_interpreter_made_up() {
    for (declarations, body, expected) in [
        (
            "declare ptr @get()",
            "%p = call ptr @get()\n%q = getelementptr i8, ptr %p, i64 999\nload i8, ptr %q",
            "stands in for",
        ),
        ("@p = external global ptr", "%p = load ptr, ptr @p\nload i8, ptr %p", "made up for @p"),
        ("@n = external global i32", "%n = load i32, ptr @n\nsdiv i32 1, %n", "made up for @n"),
        (
            "@a = external global [0 x i8]",
            "load i8, ptr getelementptr (i8, ptr @a, i64 5000)",
            "stands in for",
        ),
        (
            "@a = global [20000000 x i32] zeroinitializer",
            "store i32 1, ptr @a",
            "needs 77 MiB, and a run has 64 MiB",
        ),
    ] {
        let outcome = run(&[], &format!("{declarations}\ndefine i32 @main() {{\n{body}\nret i32 0\n}}"));
        let is_fair = outcome.stderr.contains(expected) && !outcome.stderr.contains("undefined behavior");
        assert!(outcome.status == Some(125) && is_fair, "{outcome:#?}");
    }
}

#[test]
fn llvm_outlines_a_cold_region_from_our_profile() {
    if !has_llvm() {
        return;
    }
    let programs = c_programs(&std::env::var("PROGRAMS").unwrap_or("tests/programs".into()));
    let cold: Vec<_> = programs.into_iter().filter(|(name, _)| name.ends_with("cold-region")).collect();
    assert!(!cold.is_empty());
    for (name, source) in cold {
        let unoptimized =
            compile_c(&source, &["-O1", "-Xclang", "-disable-llvm-passes", "-fno-discard-value-names"]);
        let module = llvm("opt", &["-S", "-passes=mem2reg,simplifycfg"], unoptimized).success();
        let outlined = |module: &str| {
            let result = llvm("opt", &["-S", "-passes=partial-inliner"], module).success();
            result
                .lines()
                .filter(|line| line.starts_with("define internal") && line.contains(".if.then"))
                .count()
        };
        let profiled = stepopt(&["--profile"], &module).success();
        assert_eq!((outlined(&module), outlined(&profiled)), (0, 2), "{name}");
        // A second profile replaces the first.
        assert_eq!(stepopt(&["--profile"], &profiled).success(), profiled, "{name}");
    }
}

#[test]
fn a_profile_holds_the_counts_of_the_run() {
    let module = "define i32 @main() {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %latch ]
          switch i32 %i, label %latch [ i32 1, label %latch i32 50, label %never ]
        never:
          br i1 true, label %latch, label %latch, !prof !{!\"branch_weights\", i32 4, i32 4}
        latch:
          %early = icmp ult i32 %i, 3
          %unused = select i1 %early, i32 1, i32 2
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, 10
          br i1 %more, label %loop, label %exit
        exit:
          ret i32 0
        }
        define void @idle() { ret void }";
    let profiled = stepopt(&["--profile"], module).success();
    let nodes: Vec<&str> =
        profiled.lines().filter(|line| line.contains("_weights") || line.contains("_count")).collect();
    let expected = [
        r#"!"function_entry_count", i64 1}"#,
        r#"!"branch_weights", i32 10, i32 2, i32 1}"#,
        r#"!"branch_weights", i32 4, i32 8}"#,
        r#"!"branch_weights", i32 10, i32 2}"#,
        r#"!"function_entry_count", i64 0}"#,
    ];
    assert!(
        nodes.len() == 5 && nodes.iter().zip(expected).all(|(node, end)| node.ends_with(end)),
        "{profiled}"
    );
    assert!(
        profiled.contains(r#"!{!"TotalCount", i64 23}"#) && profiled.contains("!{i32 500000, i64 9, i32 2}"),
        "{profiled}"
    );
    let message = stepopt(&["--profile", "--fuel=5"], module).refusal();
    assert!(message.contains("there is no profile, since @main is still running"), "{message}");
}

/// `tests/web.rs` expects the same of the page's engine.
#[test]
fn maths_nans_and_addresses_do_not_depend_on_the_host() {
    let module = include_str!("running/portable.ll");
    let expected = module.lines().find_map(|line| line.strip_prefix("; prints: "));
    assert_eq!(Some(&*run(&[], module).success()), expected);
}
