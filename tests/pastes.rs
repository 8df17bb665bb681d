//! IR as people really paste it gives the same code as clean IR, and a note of what was mended.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::functions::functions;
use common::{has_llvm, llvm, stepopt};

const FUNCTION: &str = r#"define i32 @first(ptr %list, i32 %n) {
entry:
  %less = add i32 %n, -1 ; “minus” one – or so
  %item = getelementptr i32, ptr %list, i32 %less
  %value = load i32, ptr %item
  call fastcc void @"take it"(i32 noundef %value, <2 x float> zeroinitializer, ptr @name)
  %count = call noundef range(i32 0, 9) i32 (ptr, ...) @printf(ptr @name, i32 %value)
  ret i32 %count
}
"#;
const REST: &str = r#"@name = constant [8 x i8] c"“a b\00\00"
declare fastcc void @"take it"(i32, <2 x float>, ptr)
declare i32 @printf(ptr, ...)
"#;

fn clean() -> String {
    format!("{FUNCTION}{REST}")
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    (1..).zip(text.lines()).map(|(number, line)| change(number, line) + "\n").collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn each_form_gives_the_same_code_and_a_note() {
    let dump = |pass: &str| format!("; *** IR Dump After {pass} on first ***\n{FUNCTION}");
    let filtered = clean()
        .replace("%item\n", "%item, !tbaa !7\n    #dbg_value(i32 %n, !3, !DIExpression(), !4)\n")
        .replace("%n) {", "%n) #0 !dbg !2 {");
    let texts = [
        (FUNCTION.to_owned(), "declared from their uses: @\"take it\", @name, @printf"),
        (dump("A") + &dump("B"), "2 dumps"),
        (dump("A").replacen("; ", "", 1), "a dump: After A"),
        (filtered, "metadata is missing"),
        (format!("Try:\n```c\nint x;\n```\nIt gives:\n```llvm\n{}```\nOdd, no?", clean()), "Markdown fence"),
        (each_line(&format!("~~~\n{}~~~", clean()), |_, line| format!("> {line}")), "`>`"),
        (each_line(&clean(), |_, line| format!("+{line}")), "`+`"),
        (
            "--- a\n+++ b\n@@ -0,0 +1 @@\n".to_owned() + &each_line(&clean(), |_, line| format!("+{line}")),
            "diff",
        ),
        (format!("Hi all,\nwhy is this slow?\n\n{}\nThanks!", clean()), "before or after"),
        (format!("\\begin{{verbatim}}\n{}\\end{{verbatim}}\x1a", clean()), "before or after"),
        (each_line(&clean(), |number, line| format!("{number:6}\t{line}")), "line numbers"),
        (each_line(&clean(), |number, line| format!("{number} | {line}")), "line numbers"),
        (format!("$ opt -S in.ll\n{}", clean()), "prompt"),
        (clean().replace("define", "\x1b[1;32mdefine\x1b[0m"), "colour"),
        (clean().replace("\n  ", "\n\u{a0}\u{2003}"), "spaces"),
        (clean().replace("%less", "%le\u{200b}ss"), "Zero-width"),
        (clean().replace("\"take it\"", "“take it”"), "Curly"),
        (clean().replace("-1", "−1").replace("...", "…"), "Dashes"),
        (FUNCTION.replace('\n', "\r"), "declared"),
        (clean().replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"), "entities"),
        (format!("`{}`\n", clean().trim_end()), "quoted"),
    ];
    let files = [
        (utf16(&format!("\u{feff}{}", clean()), u16::to_le_bytes), "UTF-16"),
        (utf16(&format!("\u{feff}{}", clean()), u16::to_be_bytes), "UTF-16"),
        ([b"; caf\xE9\n", clean().as_bytes()].concat(), "not UTF-8"),
    ];
    let expected = stepopt(&["-S"], clean());
    assert_eq!(expected.stderr, "");
    for (paste, note) in texts.map(|(text, note)| (text.into_bytes(), note)).into_iter().chain(files) {
        let outcome = stepopt(&["-S"], paste);
        assert!(outcome.stderr.contains(note), "{note}: {}", outcome.stderr);
        let result = outcome.success();
        assert_eq!(functions(&result.replace(" #0 {", " {")), functions(&expected.stdout), "{note}");
        assert!(
            !result.contains("constant") || result.contains(r#"c"\E2\80\9Ca b"#),
            "{note}: a string has changed"
        );
        assert!(result.contains("declare fastcc void @\"take it\"(i32, <2 x float>, ptr)"), "{note}");
    }
}

#[test]
fn an_encoding_that_would_have_to_be_guessed_is_refused_by_name() {
    let marked = format!("\u{feff}{}", clean());
    let utf32 = |text: &str, bytes: fn(u32) -> [u8; 4]| text.chars().map(u32::from).flat_map(bytes).collect();
    let files: [Vec<u8>; 6] = [
        utf16(&clean(), u16::to_le_bytes),
        utf16(&clean(), u16::to_be_bytes),
        utf32(&clean(), u32::to_le_bytes),
        utf32(&clean(), u32::to_be_bytes),
        utf32(&marked, u32::to_le_bytes),
        utf32(&marked, u32::to_be_bytes),
    ];
    for file in files {
        let message = stepopt(&["-S"], file).refusal();
        assert!(message.contains("UTF-32, UTF-16 without a byte order mark"), "{message}");
    }
}

#[test]
fn the_bytes_of_a_string_constant_need_not_be_utf8() {
    let printed = stepopt(&["-S"], b"@s = constant [5 x i8] c\"caf\xE9\0\"").success();
    assert!(printed.contains(r#"c"caf\E9\00""#), "{printed}");
}

#[test]
fn an_entity_in_a_string_stays_unless_the_text_is_escaped() {
    let fenced =
        stepopt(&["-S"], "```\n@s = constant [4 x i8] c\"&lt;\"\ndefine void @f() { ret void }\n```");
    assert!(fenced.success().contains("c\"&lt;\""));
    let escaped = stepopt(&["-S"], "@s = constant [5 x i8] c&quot;&amp;lt;&lt;&quot;");
    assert!(escaped.success().contains("c\"&lt;<\""));
}

#[test]
fn the_user_picks_a_dump() {
    let dump = |n| format!("; *** IR Dump After Pass{n} on f ***\ndefine i32 @f() {{\n  ret i32 {n}\n}}\n");
    let log = [dump(1), "; *** IR Dump After LICMPass on loop ***\n; Preheader:\nentry:\n".into(), dump(2)]
        .concat();
    let unpicked = stepopt(&["-S"], &log);
    assert!(
        unpicked.stderr.contains("--dump=2  After Pass2 on f") && unpicked.success().contains("ret i32 1")
    );
    assert!(stepopt(&["-S", "--dump=2"], &log).success().contains("ret i32 2"));
    assert!(stepopt(&["-S"], log + "; dump: 2\n").success().contains("ret i32 2"));
}

#[test]
fn an_error_in_a_mended_text_points_into_the_users() {
    let message =
        stepopt(&["-S"], format!("```\n{}```\n", clean().replace("ret i32 %count", "ret i32 %cuont")))
            .refusal();
    assert!(message.contains("<stdin>:9:11") && message.contains("did you mean `%count`?"), "{message}");
}

#[test]
fn a_slip_in_a_whole_module_is_not_mended() {
    let message = stepopt(&["-S"], clean().replacen("@printf", "@pritnf", 1)).refusal();
    assert!(message.contains("did you mean `@printf`?"), "{message}");
}

#[test]
fn a_slip_in_a_defined_functions_name_is_not_declared() {
    let calling = |name: &str| format!("define void @count() {{ call void @{name}() ret void }}");
    for slip in ["cuont", "coutn", "counts", "mount", "ccount"] {
        assert!(stepopt(&["-S"], calling(slip)).refusal().contains("did you mean `@count`?"), "{slip}");
    }
    let compiled = calling("mount").replace("define", "define dso_local");
    assert!(stepopt(&["-S"], compiled).success().contains("declare void @mount()"));
    assert!(stepopt(&["-S"], calling("counter")).success().contains("declare void @counter()"));
}

/// Each is long enough that it would never end, if every repeat had the reader look at all the others.
#[test]
fn repeated_junk_is_refused() {
    for unit in [
        "-1",
        "...",
        "-1.0",
        "/* ",
        "define void @fN() {\n",
        "call void @gN( ",
        "%struct.sN, ",
        "@a<b::c ",
        "\\'",
        "R\"(",
        "r#",
        "x: ",
        "define void @f() {}\nok> N\n}",
    ] {
        let junk: String = (0..50_000).map(|n| unit.replace('N', &n.to_string())).collect();
        assert!(stepopt(&["-S"], junk).refusal().starts_with("error: "), "{unit}");
    }
}

#[test]
fn other_languages_get_the_command_that_makes_ir() {
    for (text, command) in [
        (&b"int twice(int x) {\n  return x + x; // double\n}"[..], "`clang -O1"),
        (b"#include <vector>\nint n(std::vector<int> v) { return v.size(); }", "`clang++ -O1"),
        (b"```rust\npub fn twice(x: i32) -> i32 { x + x }\n```", "`rustc --crate-type"),
        (b"twice:\n  lea eax, [rdi + rdi]\n  mov ecx, eax\n  ret", "assembly"),
        (b"BC\xC0\xDE\x35\x14", "`llvm-dis"),
        (
            b"; *** IR Dump After LICMPass on loop ***\n; Preheader:\nentry:\n  br label %loop",
            "-print-module-scope",
        ),
    ] {
        let message = stepopt(&["-S"], text).refusal();
        assert!(message.contains(command), "{command}: {message}");
    }
}

/// Each function of real C++, as `-print-after-all` shows it: without its types, comdats, callees and metadata.
#[test]
fn every_function_of_a_real_module_can_be_read_alone() {
    if !has_llvm() {
        return;
    }
    let source = "struct Node { int key; Node *next[2]; ~Node(); }; void show(const char *, Node);
        thread_local int depth;
        inline int walk(Node *n, int i) { Node copy = *n->next[i]; show(\"at\", copy); return n->key + depth; }
        int start(Node *n) { return walk(n, 1) + walk(n, 0); }";
    let module =
        llvm("clang", &["-g", "-O0", "-S", "-emit-llvm", "-x", "c++", "-", "-o", "-"], source).success();
    let bodies: Vec<&str> =
        module.split("\ndefine ").skip(1).map(|rest| rest.split_once("\n}").unwrap().0).collect();
    assert!(bodies.len() >= 3);
    for body in bodies {
        let result = stepopt(&["-S", "--preset=unswitch-O0"], format!("define {body}\n}}\n")).success();
        llvm("opt", &["-disable-output"], result).success();
    }
}
