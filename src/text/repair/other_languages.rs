//! Recognizes text that is not IR at all, and names the command that makes IR from it.

const FROM_C: &str = "-O1 -Xclang -disable-llvm-passes -fno-discard-value-names -S -emit-llvm";
pub(super) const BITCODE: &str =
    "this is bitcode, and only text is read; `llvm-dis file.bc` turns it into text";

/// Returns advice for a text that could not be parsed, or `None` if it looks like IR or like no known
/// language.
pub fn advice_for_other_language(source: &str) -> Option<String> {
    let lines = || source.lines().map(str::trim);
    let starts = |starts: &[&str]| lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
    let holds = |pieces: &[&str]| pieces.iter().any(|piece| source.contains(piece));
    if source.starts_with("BC") && source.chars().take(40).any(|c| c.is_control() && !c.is_whitespace()) {
        return Some(BITCODE.into());
    }
    if starts(&["define ", "declare ", "target ", "source_filename"]) {
        return None;
    }
    let instructions = ["mov", "push", "ldr", "stp", "addi\t", "addi ", "xor\t", "retq"];
    Some(if starts(&["; Preheader:", "; Loop:"]) {
        "this dump holds a loop's blocks without their function; add `-print-module-scope` to get whole ones"
            .into()
    } else if starts(&["fn ", "pub fn ", "pub struct ", "impl ", "use std", "#[derive"]) {
        "this looks like Rust, not LLVM IR; `rustc --crate-type=lib --emit=llvm-ir file.rs` makes IR from it"
            .into()
    } else if starts(&[
        "template",
        "namespace ",
        "class ",
        "using ",
        "#include <iostream",
        "#include <vector",
    ]) || holds(&["std::"])
    {
        format!("this looks like C++, not LLVM IR; `clang++ {FROM_C} file.cpp` makes IR from it")
    } else if starts(&["#include", "#define "])
        || holds(&["{"]) && holds(&[";"]) && !holds(&["@", " i32", "%0"])
    {
        format!("this looks like C, not LLVM IR; `clang {FROM_C} file.c` makes IR from it")
    } else if starts(&[".text", ".globl", ".cfi_", ".section", ".LBB"]) || starts(&instructions) {
        "this looks like assembly, not LLVM IR; add `-emit-llvm` to the `clang -S` that made it".into()
    } else {
        return None;
    })
}

/// Tells whether `source`, which is not IR, is C or C++ as far as its look says. Its mistakes are for clang to find.
pub fn is_c(source: &str) -> bool {
    let lines =
        || source.lines().map(|line| line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    let starts = |starts: &[&str]| lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
    // A label or an instruction without its function is still IR.
    let is_instruction = |line: &str| line.starts_with('%') && line.contains(" = ");
    let is_ir = lines().any(|line| {
        is_instruction(line)
            || line.contains("define ") && line.contains(" @") && !line.starts_with(['#', '/', '*'])
    }) || starts(&[
        "declare ",
        "target triple",
        "target datalayout",
        "source_filename",
        "; ModuleID",
        "; title:",
    ]);
    let is_other =
        starts(&["fn ", "pub fn ", "impl ", "use std", "#[derive", ".text", ".globl", ".cfi_", "{\""]);
    let has_function = source.contains('(') && source.contains(')') && source.contains('{');
    !is_ir && !is_other && (starts(&["#include", "#define "]) || has_function)
}
