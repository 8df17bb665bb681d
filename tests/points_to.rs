//! Random programs shuffle pointers about, and then print what each one points to. Both analyses must have foreseen it.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::dice::Dice;
use common::stepopt;

/// Each holds a pointer to one of them, so that any pointer can be followed for ever.
const OBJECTS: [&str; 7] = ["%a", "%b", "%c", "%d", "@g", "@h", "%heap"];

const PRELUDE: &str = r#"
@g = global ptr @h
@h = global ptr @h
@callee = global ptr @second
@format = constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)

define ptr @follow(ptr %p) {
  %next = load ptr, ptr %p
  ret ptr %next
}

define ptr @second(ptr %p, ptr %q) {
  ret ptr %q
}

define void @copy(ptr byval(ptr) %from, ptr %to) {
  %held = load ptr, ptr %from
  store ptr %held, ptr %to
  ret void
}

define void @report(i1 %holds, i32 %pointer, i32 %target) {
  br i1 %holds, label %yes, label %no
yes:
  call i32 (ptr, ...) @printf(ptr @format, i32 %pointer, i32 %target)
  ret void
no:
  ret void
}
"#;

fn random_program(dice: &mut Dice) -> String {
    let mut text = format!("{PRELUDE}define i32 @main() {{\n%heap = call ptr @malloc(i64 8)\n");
    text.extend(OBJECTS[..4].iter().map(|slot| format!("{slot} = alloca ptr\n")));
    text.extend(
        OBJECTS[..4].iter().chain([&"%heap"]).map(|object| format!("store ptr {object}, ptr {object}\n")),
    );
    let mut pointers = Vec::from_iter(OBJECTS.map(String::from));
    for step in 0..2 + dice.below(10) {
        let [p, q] = [(); 2].map(|()| pointers[dice.below(pointers.len())].clone());
        let t = format!("%t{step}");
        let statement = match dice.below(11) {
            0 | 1 => format!("{t} = load ptr, ptr {p}"),
            2 => format!("{t} = call ptr @follow(ptr {p})"),
            3 => format!("{t}.f = load ptr, ptr @callee\n{t} = call ptr {t}.f(ptr {p}, ptr {q})"),
            4 => format!("{t}.c = icmp eq ptr {p}, @g\n{t} = select i1 {t}.c, ptr {p}, ptr {q}"),
            5 => format!("{t}.i = ptrtoint ptr {p} to i64\n{t} = inttoptr i64 {t}.i to ptr"),
            6 => format!("call void @llvm.memmove.p0.p0.i64(ptr {p}, ptr {q}, i64 8, i1 false)"),
            7 => format!("call void @copy(ptr byval(ptr) {q}, ptr {p})"),
            _ => format!("store ptr {q}, ptr {p}"),
        };
        pointers.extend(statement.contains(&format!("{t} =")).then_some(t));
        text += &format!("{statement}\n");
        for (pointer, holder) in OBJECTS.iter().enumerate() {
            let held = format!("%held{step}.{pointer}");
            text += &format!("{held} = load ptr, ptr {holder}\n");
            for (target, object) in OBJECTS.iter().enumerate() {
                text += &format!("{held}.{target} = icmp eq ptr {held}, {object}\n");
                text += &format!("call void @report(i1 {held}.{target}, i32 {pointer}, i32 {target})\n");
            }
        }
    }
    text + "ret i32 0\n}\n"
}

fn edges(analysis: &str, program: &str) -> BTreeMap<String, BTreeSet<String>> {
    let printed = stepopt(&[&format!("--print={analysis}")], program).success();
    let edge = |line: &str| {
        let (pointer, targets) = line.split_once(" -> ").unwrap();
        (pointer.to_owned(), targets.split(' ').map(String::from).collect())
    };
    printed.lines().map(edge).collect()
}

fn printed_name(object: &str) -> String {
    match object {
        "%heap" => "malloc(@main:%heap)".into(),
        _ if object.starts_with('%') => format!("@main:{object}"),
        _ => object.into(),
    }
}

#[test]
fn every_pointer_that_a_run_sees_is_in_both_results() {
    let mut seen = 0;
    let mut coarser = 0;
    let mut dice = Dice::new();
    for program in (0..80).map(|_| random_program(&mut dice)) {
        let [andersen, steensgaard] = ["andersen", "steensgaard"].map(|analysis| edges(analysis, &program));
        for line in stepopt(&["--run"], &program).success().lines() {
            let (pointer, target) = line.split_once(' ').unwrap();
            let [pointer, target] =
                [pointer, target].map(|index| printed_name(OBJECTS[index.parse::<usize>().unwrap()]));
            assert!(andersen[&pointer].contains(&target), "{pointer} pointed to {target} in\n{program}");
            seen += usize::from(pointer != target);
        }
        for (pointer, targets) in &andersen {
            assert!(targets.is_subset(&steensgaard[pointer]), "{pointer} in\n{program}");
        }
        coarser += usize::from(andersen != steensgaard);
    }
    assert!(seen > 500 && coarser > 10, "{seen} pointers were seen, and {coarser} results differ");
}

#[test]
fn andersen_keeps_apart_what_steensgaard_merges() {
    let program = "define void @f() {\n%a = alloca i8\n%b = alloca i8\n%p = alloca ptr\n%q = alloca ptr\n\
                   store ptr %a, ptr %p\nstore ptr %b, ptr %p\nstore ptr %b, ptr %q\nret void\n}";
    assert_eq!(edges("andersen", program)["@f:%q"].len(), 1);
    assert_eq!(edges("steensgaard", program)["@f:%q"].len(), 2);
}

#[test]
fn unknown_code_can_return_whatever_it_has_been_given() {
    let program = "declare ptr @unknown(ptr)\ndefine i32 @main() {\n%given = alloca i8\n%kept = alloca i8\n%p = alloca ptr\n\
                   %q = alloca ptr\nstore ptr %kept, ptr %q\n%r = call ptr @unknown(ptr %given)\nstore ptr %r, ptr %p\nret i32 0\n}";
    assert_eq!(edges("andersen", program)["@main:%p"], ["@main:%given", "outside"].map(String::from).into());
}
