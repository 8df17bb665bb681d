//! The interpreter's C and C++ libraries, judged by `lli` and `opt`. `tests/running.rs` runs the C programs.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::fs;

use common::{Outcome, compile_c, has_llvm, llvm, scratch, stepopt};

fn run(module: &str) -> Outcome {
    stepopt(&["--run"], module)
}

fn compile_cpp(source: &str, level: &str) -> String {
    llvm("clang++", &[level, "-S", "-emit-llvm", "-x", "c++", "-", "-o", "-"], source).success()
}

#[test]
fn cpp_programs_print_what_they_do_under_lli() {
    if !has_llvm() {
        return;
    }
    for source in [include_str!("running/library/streams.cpp"), include_str!("running/library/strings.cpp")] {
        for level in ["-O0", "-O2"] {
            let module = compile_cpp(source, level);
            let ours = run(&module);
            let theirs = llvm("lli", &["-O0"], &module);
            assert_eq!(ours.stderr, theirs.stderr, "at {level}");
            assert_eq!(ours.success(), theirs.success(), "at {level}");
        }
    }
}

/// A module whose `main` has this body.
fn with_main(declarations: &str, body: &str) -> String {
    format!("{declarations}\ndefine i32 @main() {{\n%slot = alloca [32 x i8], align 8\n{body}\nret i32 0\n}}")
}

#[test]
fn what_is_not_modelled_stops_the_run_unless_the_stream_is_the_programs_own() {
    let declarations = "@_ZSt4cout = external global i8
        declare ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St8_Setbase(ptr, i32)
        declare ptr @_ZNSolsEi(ptr, i32)
        declare void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1Ev(ptr)
        declare void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE13shrink_to_fitEv(ptr)";
    let manipulator =
        "call ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St8_Setbase(ptr @_ZSt4cout, i32 8)";
    let member = "call void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1Ev(ptr %slot)
        call void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE13shrink_to_fitEv(ptr %slot)";
    for (body, part) in [(manipulator, "<iostream>"), (member, "std::string")] {
        let outcome = run(&with_main(declarations, body));
        assert_eq!(outcome.status, Some(125));
        assert!(outcome.stderr.contains(&format!("a part of {part} that is not")), "{}", outcome.stderr);
    }
    let outcome = run(&with_main(declarations, "call ptr @_ZNSolsEi(ptr %slot, i32 7)"));
    assert!(outcome.stderr.starts_with("event: @_ZNSolsEi("), "{}", outcome.stderr);
    assert_eq!(outcome.success(), "");
}

#[test]
fn the_headers_of_other_systems_run() {
    if !has_llvm() {
        return;
    }
    let source = include_str!("running/library/headers.c");
    let systems = [
        ("arm64-apple-macos", "-5 8 16807"),
        ("x86_64-apple-macos", "-5 8 16807"),
        ("x86_64-pc-windows-msvc", "-5 4 41"),
        ("i686-pc-windows-msvc", "-5 4 41"),
        ("x86_64-w64-mingw32", "-5 4 41"),
    ];
    for (target, numbers) in systems {
        for level in ["-O0", "-O2"] {
            let outcome = run(&compile_c(source, &["-target", target, level]));
            let expected = format!("{numbers} -1099511627776\n12345 1234\n34 1010 0110 A\n");
            assert_eq!(outcome.stdout, expected, "{target} at {level}: {}", outcome.stderr);
            assert!(outcome.stderr.starts_with("oops\nAssertion `!errno' failed.\n"), "{}", outcome.stderr);
        }
    }
}

#[test]
fn a_misuse_of_the_library_ends_the_run() {
    let declarations = "@text = constant [3 x i8] c\"hi\\00\"
        @longer = constant [8 x i8] c\"another\\00\"
        declare i32 @memcmp(ptr, ptr, i64)
        declare i64 @div(i32, i32)
        declare ptr @__strcpy_chk(ptr, ptr, i64)
        declare ptr @_Znwm(i64)";
    let cases = [
        (
            "call i32 @memcmp(ptr @text, ptr @longer, i64 4)",
            "reads out of bounds: 4 bytes at offset 0 of @text",
        ),
        ("call i64 @div(i32 1, i32 0)", "divides by zero"),
        ("call i64 @div(i32 -2147483648, i32 -1)", "which overflows"),
        ("call ptr @__strcpy_chk(ptr %slot, ptr @longer, i64 7)", "buffer overflow detected"),
        ("call ptr @_Znwm(i64 -1)", "throws an exception"),
    ];
    for (body, expected) in cases {
        let outcome = run(&with_main(declarations, body));
        assert!(outcome.status != Some(0) && outcome.stderr.contains(expected), "{}", outcome.stderr);
    }
}

#[test]
fn a_function_of_another_type_is_not_the_librarys() {
    let outcome = run(&with_main("declare i32 @div(i32, i32)", "call i32 @div(i32 1, i32 0)"));
    assert!(outcome.stderr.starts_with("event: @div(1, 0)"), "{}", outcome.stderr);
}

#[test]
fn intrinsics_with_two_results_work_lane_by_lane() {
    let body = "%parts = call {<2 x float>, <2 x i32>} @llvm.frexp(<2 x float> <float poison, float 0.125>)
        %exponents = extractvalue {<2 x float>, <2 x i32>} %parts, 1
        %exponent = extractelement <2 x i32> %exponents, i32 1
        ret i32 %exponent
        never:";
    assert_eq!(run(&with_main("", body)).status, Some(256 - 2));
}

/// The newer functions are not in every glibc, so `opt`, which folds them, is the judge.
#[test]
fn what_llvm_makes_of_library_calls_tests_the_same() {
    if !has_llvm() {
        return;
    }
    let source = include_str!("running/library/rewritten.c");
    let folder = scratch("rewritten");
    let before = compile_c(source, &["-O2", "-w", "-Xclang", "-disable-llvm-passes"]);
    let files = ["before.ll", "after.ll"].map(|name| folder.join(name).display().to_string());
    fs::write(&files[0], &before).unwrap();
    fs::write(&files[1], llvm("opt", &["-S", "-O2"], &before).success()).unwrap();
    let verdicts = stepopt(&["--compare", &files[0], &files[1]], "").stdout;
    let functions = before.lines().filter(|line| line.starts_with("define dso_local")).count();
    assert_eq!(verdicts.lines().filter(|line| line.contains(": same")).count(), functions, "{verdicts}");
}

/// `SAMPLES` is the number of arguments of each kind for each function.
#[test]
fn maths_seldom_differs_from_glibc_in_the_last_place() {
    if !has_llvm() {
        return;
    }
    let samples: usize = std::env::var("SAMPLES").map_or(1000, |count| count.parse().unwrap());
    let module =
        compile_c(include_str!("running/library/samples.c"), &["-O1", &format!("-DSAMPLES={samples}")]);
    let ours = run(&module).success();
    let theirs = llvm("lli", &["-O0"], &module).success();
    assert_eq!(ours.lines().count(), theirs.lines().count());
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        let (title, ours) = ours.split_once(':').unwrap();
        let results = |line: &str| -> Vec<u64> {
            line.split_whitespace().map(|bits| u64::from_str_radix(bits, 16).unwrap()).collect()
        };
        let pairs = results(ours).into_iter().zip(results(&theirs[title.len() + 1..]));
        let distances: Vec<u64> = pairs.map(|(a, b)| a.abs_diff(b)).filter(|&it| it > 0).collect();
        println!("{title}: {} of {samples} differ", distances.len());
        // glibc's own results for `float` are further from the true ones.
        let allowed = if title.starts_with("float") { samples / 10 } else { samples / 100 };
        assert!(distances.len() <= allowed && distances.iter().all(|&it| it == 1), "{title}: {distances:?}");
    }
}

/// Compiles the program that reads standard input to a file, which leaves standard input free.
fn reading_program(test: &str) -> String {
    let file = scratch(test).join("input.ll");
    fs::write(&file, compile_c(include_str!("running/library/input.c"), &["-O0"])).unwrap();
    file.display().to_string()
}

#[test]
fn standard_input_is_read_as_under_lli() {
    if !has_llvm() {
        return;
    }
    // The first byte picks the way of reading: `S` is `sscanf` by every format, and a small letter `scanf` by one.
    let inputs = [
        "",
        "S",
        "S \r\n",
        "S12 -34 +56",
        "S0x1F 017 0X7fz",
        "S-1 -7 -ff",
        "S08 09 0",
        "S4294967297 99999999999999999999 -99999999999999999999",
        "S300 70000 5",
        "S1234567890abc def\n",
        "S1,2 ;3",
        "S5 %6",
        "S]x-ab12",
        "Sx 9",
        "S1.5 -2.5e3 .125",
        "S1e40 1e-400 0x1.8p1",
        "Sinf -Infinity nan",
        "S- 1",
        "S. 1",
        "Sin 1",
        "Sinfin 1",
        "S7",
        "a",
        "a1\r\n2\r\n3\r\n",
        "a1 2 3",
        "a1 2",
        "a1 x 3",
        "a1 -x",
        "b0x10 010 09",
        "f123456789",
        "g1",
        "h1,2  x",
        "ja\n b\n",
        "kab",
        "lone two\r\n",
        "mbeef and more\nnext",
        "o1.5x",
        "o.x",
        "oinfx nax",
        "ry",
        "L",
        "Lab\r\nlonger than five\n\nend",
        "L12345",
        "U",
        "U12 x",
        "R",
        "Rabcd",
        "Rabcdef",
        "Rabcdefgh",
    ];
    let program = reading_program("standard-input");
    for input in inputs {
        let ours = stepopt(&["--run", &program], input).success();
        assert_eq!(ours, llvm("lli", &["-O0", &program], input).success(), "{input:?}");
    }
}

#[test]
fn the_start_of_a_longer_number_stays_read() {
    if !has_llvm() {
        return;
    }
    // The C standard wants a mismatch here, so these are the results of glibc 2.36 and not of the machine's library.
    let program = reading_program("broken-numbers");
    for (input, expected) in [
        ("b1 2 0xg", "%i%i%i gives 3: 1 2 0 end=0 rest=67 end=1\n"),
        ("o2e+ 0x 3", "%f%lf%g gives 1: 40000000 0 0 end=0 rest=2033 end=1\n"),
    ] {
        assert_eq!(stepopt(&["--run", &program], input).success(), expected);
    }
}

#[test]
fn the_profile_and_the_run_read_the_same_input() {
    if !has_llvm() {
        return;
    }
    let program = reading_program("profiled-input");
    let ours = stepopt(&["--profile", "--run", &program], "a1 2 3\n").success();
    assert_eq!(ours, llvm("lli", &["-O0", &program], "a1 2 3\n").success());
}
