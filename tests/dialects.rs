//! IR of other versions and tools means what it meant there, or gets an error that names the cause.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::{has_llvm, llvm, stepopt};

const MODULE: &str = r#"; it's café 🙂
@text = constant [6 x i8] c"a\\n'\0A\00"
define ptr @"f g"() {
  ret ptr @text
}
"#;

#[test]
fn each_dialect_is_read_as_what_it_means() {
    for case in include_str!("ir/dialects.txt").split("\n=== ").skip(1) {
        let (warning, texts) = case.split_once('\n').unwrap();
        let (text, meaning) = texts.split_once("\n---\n").unwrap();
        let wanted = stepopt(&["-S"], meaning);
        assert_eq!(wanted.stderr, "", "{meaning}");
        for text in [text.to_owned(), text.replace('\n', "\r\n")] {
            let outcome = stepopt(&["-S"], &text);
            assert!(outcome.stderr.contains(warning), "{text}\n{}", outcome.stderr);
            assert_eq!(outcome.success(), wanted.stdout, "{text}");
        }
        if has_llvm() {
            llvm("opt", &["-disable-output"], wanted.stdout).success();
        }
    }
}

#[test]
fn a_quoted_string_is_read_as_its_text() {
    let json = |text: &str| serde_json::to_string(text).unwrap();
    let lines = |separator: &str, end: &str| {
        MODULE.lines().map(|line| json(&format!("{line}{end}"))).collect::<Vec<_>>().join(separator)
    };
    let python = MODULE.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n");
    let wanted = stepopt(&["-S"], MODULE).success();
    for text in [
        json(MODULE),
        json(&json(MODULE)),
        json(MODULE).trim_matches('"').into(),
        json(MODULE).replace("define ", "define\u{a0}"),
        json(MODULE).replace('é', "\\u00e9").replace('🙂', "\\ud83d\\ude42"),
        json(&MODULE.replace('\n', "\r\n")),
        format!("{{\"name\": \"a\", \"ir\": {}, \"ok\": true}}", json(MODULE)),
        format!("Here's what I get:\n```json\n{}\n```", json(MODULE)),
        format!("$1 = {}", json(MODULE)),
        format!(">>> str(module)\n'{python}'\n>>> "),
        format!("b'{}'", python.replace('é', "\\xc3\\xa9")),
        format!("@cache\ndef ir():\n    return r\"\"\"\n{MODULE}\"\"\"\nprint(ir())"),
        format!("ir = '''\\\n{}'''", MODULE.replace('\\', "\\\\")),
        format!("#include <stdio.h>\nconst char *ir =\n  {};", lines("\n  ", "\n")),
        format!("String ir = {};", lines(" +\n", "\n")),
        format!("[{}]", lines(", ", "")),
        format!("auto ir = R\"IR({MODULE})IR\";"),
        format!("let ir = r#\"{MODULE}\"#;"),
        format!("const ir = `\n{}`;", MODULE.replace('\\', "\\\\")),
        format!("\"{MODULE}\""),
    ] {
        let outcome = stepopt(&["-S"], &text);
        assert!(outcome.stderr.contains("quote"), "{text}\n{}", outcome.stderr);
        assert_eq!(outcome.success(), wanted, "{text}");
    }
}

#[test]
fn an_error_points_at_the_users_own_characters() {
    for text in [
        r#"{"ir": "define void @\"f\"() {\n  store i8 0, ptr %oops\n  ret void\n}"}"#,
        "define void @f(int)() {\n  call void @g<int>(int)(ptr @a::b, ptr %oops)\n  ret void\n}",
        "ready> Compiled: define void @f() { store i8 0, ptr %oops\n  ret void\n}",
        "> define void @f() {\n> \u{a0}\u{a0}store\u{200b} &lt;1 x i8&gt; undef, ptr %oops\n> ret void\n> }",
    ] {
        let before = text.split_once("%oops").unwrap().0;
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let message = stepopt(&["-S"], text).refusal();
        assert!(message.contains(&format!("<stdin>:{line}:{column}\n")), "{message}");
        assert!(message.contains(" ^^^^^") && !message.contains("^^^^^^"), "{message}");
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    let function = |name: &str, body: &str| format!("define void @{name}() {{\n{body}\nret void\n}}\n");
    for (text, cause) in [
        (function("A::~A()", "") + &function("A::~A()", "%x = alloca i8"), "demangling"),
        (function("f", "%9 = alloca i8\n%2 = alloca i8\nalloca i8\nstore i8 0, ptr %3"), "do not rise"),
        (function("f", "%9 = alloca i8\n%2 = alloca i8\nbr label %10"), "do not rise"),
        (
            [function("f", ""), function("f", "%x = alloca i8"), function("g", "call void @f()")]
                .join("ok> next\n"),
            "`@f` is defined twice",
        ),
        (r#""define void @f() {\n  ret void\n""#.into(), "`}` at the end of the function"),
        (function("f", "store i8 0, ptr @g align 1"), "found `align`"),
        ("@x = global i8 0\n".to_owned() + &function("f", "store i8 0, ptr @y"), "named `@y`"),
        (
            "declare void (i32)* @g(i32)\n".to_owned()
                + &function("f", "%x = load i8* null\ncall void (i32)* @g(i32 1)"),
            "before LLVM 3.7",
        ),
    ] {
        let message = stepopt(&["-S"], &text).refusal();
        assert!(message.contains(cause), "{text}\n{message}");
    }
}

#[test]
fn a_profile_is_written_into_the_mended_text() {
    let text = r#""define i32 @main() {\n  br i1 true, label %\"a\", label %b\na:\n  ret i32 0\nb:\n  ret i32 1\n}""#;
    assert!(stepopt(&["--profile"], text).success().contains("label %b, !prof"));
}

#[test]
fn a_targets_intrinsic_may_be_called_at_several_types() {
    let text = "define void @f(<4 x i32> %a, <2 x i64> %b) {
        %x = call i32 @llvm.wasm.anytrue(<4 x i32> %a)
        %y = call i32 @llvm.wasm.anytrue(<2 x i64> %b)
        %z = call i32 @llvm.wasm.anytrue(<4 x i32> %a)
        %p = call target(\"a\") @llvm.ssa.copy(target(\"a\") poison)
        %q = call target(\"b\") @llvm.ssa.copy(target(\"b\") poison)
        ret void
    }";
    let printed = stepopt(&["-S"], text).success();
    assert_eq!(printed.matches("declare").count(), 4);
    if has_llvm() {
        let calls = |text: &str| {
            let read = llvm("opt", &["-S"], text).success();
            read.lines().filter(|line| line.contains("= call")).map(String::from).collect::<Vec<_>>()
        };
        assert_eq!(calls(&printed), calls(text));
    }
}

#[test]
fn an_address_space_may_have_a_name() {
    let text = "target datalayout = \"p5(private):32:32\"\n@g = addrspace(\"private\") global i8 0";
    assert!(stepopt(&["-S"], text).success().contains("@g = addrspace(5) global"));
}

/// As Compiler Explorer shows it: demangled, and without declarations, attributes and metadata.
#[test]
fn filtered_and_demangled_cxx_has_the_same_instructions() {
    if !has_llvm() {
        return;
    }
    let source = "struct V { int x; virtual int size() const; operator bool() const; int operator[](long);
          V &operator<<=(int); V *operator->(); int operator,(int); int operator%(int); };
        template <class T, int N> bool operator<(T, T (&)[N]);
        template <class T> auto twice(T t) -> decltype(t + t) { static T last = t; return last + t; }
        namespace { int hidden(int (*f)(int, ...)) { return f(1); } }
        int V::size() const { return x; }
        int use(V a, V (&b)[2]) {
          auto add = [&](int n) { return n + a[2]; };
          a <<= twice(1) + twice(2L);
          try { if (a < b) throw new V; } catch (V *) {}
          return add(a->x) + (a, 1) + a % 2 + hidden(nullptr) + bool(a);
        }";
    let module = llvm("clang", &["-S", "-emit-llvm", "-x", "c++", "-", "-o", "-"], source).success();
    let demangled = llvm("llvm-cxxfilt", &[], &module).success();
    let is_shown = |line: &&str| !["declare", "attributes", "!", "$"].iter().any(|it| line.starts_with(it));
    let shown = demangled.lines().filter(is_shown).collect::<Vec<_>>().join("\n");
    let result = stepopt(&["-S"], shown).success();
    llvm("opt", &["-disable-output"], &result).success();

    // Without quotes, attribute groups and metadata, each line is as it was.
    let instructions = |text: &str| -> Vec<String> {
        let lines = text.lines().filter(|line| line.starts_with("  "));
        lines
            .map(|line| {
                line.split(", !").next().unwrap().split(") #").next().unwrap().replace(['"', ')'], "")
            })
            .collect()
    };
    assert_eq!(instructions(&result), instructions(&demangled));
}
