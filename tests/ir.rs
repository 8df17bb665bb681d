//! Reading and printing IR. `tests/ir/current` is written as LLVM 22 prints it, and `tests/ir/older` is not.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::fs::read_to_string;

use common::{has_llvm, ir_files, llvm, stepopt};

fn printed(source: impl AsRef<[u8]>) -> String {
    stepopt(&["-S"], source).success()
}

fn without_comments(text: &str) -> Vec<&str> {
    text.lines()
        .filter(|line| !line.starts_with(';'))
        .map(|line| line.split("; preds").next().unwrap())
        .collect()
}

#[track_caller]
fn assert_same_lines(ours: &[&str], wanted: &[&str], what: impl std::fmt::Debug) {
    for (ours, wanted) in ours.iter().zip(wanted) {
        assert_eq!(ours, wanted, "{what:?}");
    }
    assert_eq!(ours.len(), wanted.len(), "{what:?}");
}

#[test]
fn current_ir_comes_back_as_it_is() {
    for file in ir_files("tests/ir/current") {
        let source = read_to_string(&file).unwrap();
        assert_same_lines(&Vec::from_iter(printed(&source).lines()), &Vec::from_iter(source.lines()), file);
    }
}

#[test]
fn older_ir_is_upgraded_once_and_for_all() {
    for file in ir_files("tests/ir/older") {
        let upgraded = printed(read_to_string(&file).unwrap());
        assert_eq!(printed(&upgraded), upgraded, "{file:?}");
    }
}

#[test]
fn prints_what_llvm_prints() {
    if !has_llvm() {
        return;
    }
    for file in [ir_files("tests/ir/current"), ir_files("tests/ir/older")].concat() {
        let source = read_to_string(&file).unwrap();
        let wanted = llvm("opt", &["-S"], &source).success();
        assert_same_lines(&without_comments(&printed(&source)), &without_comments(&wanted), file);
    }
}

/// Declares each intrinsic of the table, with some types that fit, and without attributes.
#[test]
fn intrinsics_get_the_names_and_attributes_that_llvm_gives_them() {
    if !has_llvm() {
        return;
    }
    let mut source = String::new();
    let rows = include_str!("../src/ir/intrinsics.txt").lines().filter_map(|line| line.split_once("): "));
    // A type that follows from the others cannot be made up here.
    for (signature, names) in rows.filter(|(signature, _)| !signature.contains(['_', '{', '#'])) {
        let (result, params) = signature.split_once(" (").unwrap();
        let params = params.split_terminator(", ").map(|param| param.split(' ').next().unwrap());
        let patterns: Vec<&str> = result.rsplit(' ').take(1).chain(params).collect();
        let example = |pattern| match pattern {
            "int" | "any" => Some("i16"),
            "fp" => Some("float"),
            "vec" => Some("<2 x i64>"),
            "anyptr" => Some("ptr"),
            _ => None,
        };
        let overloads: Vec<&str> = patterns.iter().copied().filter_map(example).collect();
        let spell = |pattern| match str::strip_prefix(pattern, '=') {
            Some(index) => overloads[index.parse::<usize>().unwrap()],
            None => example(pattern).unwrap_or(pattern),
        };
        let types: Vec<&str> = patterns.iter().copied().map(spell).collect();
        let (prefix, names) = names.split_at(names.find(". ").map_or(0, |dot| dot + 1));
        for name in names.split_whitespace() {
            source += &format!("declare {} @llvm.{prefix}{name}({})\n", types[0], types[1..].join(", "));
        }
    }
    assert!(source.lines().count() > 200);
    let wanted = llvm("opt", &["-S"], &source).success();
    assert_same_lines(&without_comments(&printed(&source)), &without_comments(&wanted), "intrinsics");
}

#[test]
fn a_triple_brings_the_data_layout_that_llvm_infers() {
    if !has_llvm() {
        return;
    }
    let triples = "x86_64 x86_64-linux x86_64-- x86_64-apple-macosx10.14 x86_64-pc-win32 x86_64-w64-mingw32 \
        x86_64-linux-gnux32 i686-pc-linux-gnu i386-apple-darwin i686-windows i686-pc-windows-gnu aarch64 \
        aarch64_be-linux arm64-apple-ios aarch64-pc-windows-msvc thumbv7-none-linux-android19 arm-none-eabi \
        armv7-apple-ios thumbv7-windows armeb-linux-gnueabi powerpc64le-linux powerpc64-ibm-aix ppc64-linux \
        riscv32 riscv64-linux-gnu wasm32-wasi wasm32-unknown-emscripten wasm64 nvptx64-nvidia-cuda s390x-linux \
        loongarch64 mips mipsel mips64 mips64el avr amdgcn-amd-amdhsa";
    for triple in triples.split_whitespace() {
        let flags = ["-S", "-mtriple", triple];
        let (ours, wanted) = (stepopt(&flags, "").success(), llvm("opt", &flags, "").success());
        assert_eq!(without_comments(&ours), without_comments(&wanted));
    }
}

#[test]
fn line_ends_a_byte_order_mark_and_latin_1_change_nothing() {
    let clean = "@s = global [1 x i8] c\"\\E9\" ; a comment\ndefine void @f() {\nentry:\n  ret void\n}\n";
    let latin_1: Vec<u8> =
        clean.replace("\\E9", "é").replace("comment", "café").chars().map(|c| c as u8).collect();
    let variants = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        latin_1,
    ];
    for variant in variants {
        assert_eq!(printed(variant), printed(clean));
    }
}

#[test]
fn dropping_debug_information_is_not_silent() {
    let outcome = stepopt(&["-S"], include_str!("ir/older/unversioned-debug-info.ll"));
    assert!(outcome.stderr.contains("Debug Info Version"), "{}", outcome.stderr);
    assert!(!outcome.success().contains("!DI"));

    let contradictory = include_str!("ir/older/debug-calls.ll").replace("unit: !0, ", "");
    let outcome = stepopt(&["-S"], contradictory);
    assert!(outcome.stderr.contains("@f is in no compile unit"), "{}", outcome.stderr);
    assert!(!outcome.success().contains("#dbg_"));
}

/// The source of each case in `refused.txt`, and the pieces of its message.
fn refused_cases() -> impl Iterator<Item = (String, Vec<&'static str>)> {
    include_str!("ir/refused.txt").split("\n=== ").skip(1).map(|case| {
        let (message, source) = case.split_once('\n').unwrap();
        let is_body = source.starts_with(' ') || source.lines().next().unwrap().ends_with(':');
        let wrapped = format!("define void @f(i32 %a, i1 %c, ptr %p) {{\n{source}\n}}\n");
        (if is_body { wrapped } else { source.into() }, message.split(" … ").collect())
    })
}

#[test]
fn errors_give_the_cause_and_the_place() {
    let failures: Vec<String> = refused_cases()
        .filter_map(|(source, pieces)| {
            let (index, line) =
                source.lines().enumerate().find(|(_, line)| line.ends_with("; here")).unwrap();
            let message = stepopt(&["-S"], &source).stderr;
            let place = format!("<stdin>:{}:", index + 1);
            let is_right = pieces.iter().chain(&[line, &place]).all(|piece| message.contains(piece));
            (!is_right).then(|| format!("wanted {pieces:?} at {place}, but got:\n{message}"))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn llvm_refuses_what_is_refused_here() {
    if !has_llvm() {
        return;
    }
    for (source, _) in refused_cases() {
        assert_ne!(llvm("opt", &["-disable-output"], &source).status, Some(0), "{source}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str, inner: &str, close: &str| {
        [&open.repeat(100_000), inner, &close.repeat(100_000)].concat()
    };
    let structs: String = (0..10_000).map(|n| format!("%s{n} = type {{ %s{} }}\n", n + 1)).collect();
    let sources = [
        format!("@g = external global {}", deep("[1 x ", "i8", "]")),
        format!("@g = global ptr {}", deep("getelementptr (i8, ptr ", "@g", ", i8 1)")),
        format!("!0 = {}", deep("!{", "", "}")),
        format!("!0 = {}", deep("!DILocation(scope: ", "null", ")")),
        structs + "%s10000 = type {}",
    ];
    for source in sources {
        assert!(stepopt(&["-S"], source).refusal().contains("levels deep"));
    }
    let doubling: String = (0..64).map(|n| format!("%s{n} = type {{ %s{0}, %s{0} }}\n", n + 1)).collect();
    assert!(stepopt(&["-S"], doubling + "%s64 = type {}").refusal().contains("fields in all"));
}

#[test]
fn long_chains_need_no_stack() {
    const LENGTH: usize = 100_000;
    let blocks: String = (0..LENGTH).map(|n| format!("b{n}:\n  br label %b{}\n", n + 1)).collect();
    let nodes: String = (0..LENGTH).map(|n| format!("!{n} = !{{!{}}}\n", n + 1)).collect();
    let source = format!(
        "define void @f() {{\n{blocks}b{LENGTH}:\n  ret void, !chain !0\n}}\n{nodes}!{LENGTH} = !{{}}\n"
    );
    assert!(printed(source).ends_with(&format!("!{LENGTH} = !{{}}\n")));
}
