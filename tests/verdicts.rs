//! The check on C: it catches the classic mistakes, lets LLVM's `-O2` pass, and notices damage to our own results.
//! `FULL=1` tries every mutant and gives the C++ its usual fuel, and wants `--release`.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::collections::BTreeMap;
use std::fs;

use common::{Outcome, c_programs, compile_c, has_llvm, llvm, scratch, stepopt};

const RIGHT: &str = include_str!("verdicts/right.c");
const UNOPTIMIZED: [&str; 5] = ["-w", "-O1", "-Xclang", "-disable-llvm-passes", "-fno-discard-value-names"];
/// These use `long double`, or write to a file.
const UNDECIDED: [&str; 2] = ["log_to", "wide_float"];
/// A tenth of the usual, since the tests run on an unoptimized build.
const LITTLE_FUEL: &str = "--fuel=2000000";

fn is_long_form() -> bool {
    std::env::var_os("FULL").is_some()
}

fn compare(name: &str, before: &str, after: &str, flags: &[&str]) -> Outcome {
    let original = scratch(name).join("original.ll");
    fs::write(&original, before).unwrap();
    stepopt(&[&["--compare", original.to_str().unwrap(), "-"], flags].concat(), after)
}

fn opt(passes: &str, module: &str) -> String {
    llvm("opt", &["-S", passes], module).success()
}

/// The name of the function that `line` starts to define, if other modules can call it.
fn exported(line: &str) -> Option<&str> {
    let is_exported = line.starts_with("define")
        && !line.contains(" internal ")
        && !line.contains(" available_externally ");
    line.split_once('@').filter(|_| is_exported)?.1.split('(').next()
}

#[test]
fn each_wrong_transformation_is_caught() {
    if !has_llvm() {
        return;
    }
    let mut parts = include_str!("verdicts/wrong.txt").split("\n\n");
    let prelude = parts.next().unwrap();
    let mut count = 0;
    for case in parts {
        let [title, before, after] = Vec::from_iter(case.lines())[..] else { panic!("{case}") };
        let [before, after] = [before, after]
            .map(|code| opt("-passes=mem2reg", &compile_c(&format!("{prelude}\n{code}"), &UNOPTIMIZED)));
        let outcome = compare("wrong-c", &before, &after, &[]);
        assert!(
            outcome.status == Some(1) && outcome.stdout.contains("differs on this input"),
            "{title}: {outcome:#?}"
        );
        count += 1;
    }
    assert!(count > 60);
}

#[test]
fn what_llvm_makes_of_ordinary_functions_is_the_same() {
    if !has_llvm() {
        return;
    }
    let before = compile_c(RIGHT, &UNOPTIMIZED);
    let after = opt("-O2", &before);
    let names = Vec::from_iter(before.lines().filter_map(exported));
    assert!(names.len() > 60);
    for name in names {
        let outcome = compare("right-c", &before, &after, &[&format!("--entry={name}"), LITTLE_FUEL]);
        assert_eq!(outcome.status, Some(if UNDECIDED.contains(&name) { 2 } else { 0 }), "{outcome:#?}");
    }
}

#[test]
fn few_functions_of_pointer_heavy_cpp_are_undecided() {
    if !has_llvm() {
        return;
    }
    let flags = [&UNOPTIMIZED[..], &["-S", "-emit-llvm", "-x", "c++", "-", "-o", "-"]].concat();
    let before = llvm("clang", &flags, include_str!("verdicts/containers.cpp")).success();
    let after = stepopt(&["-passes=mem2reg"], &before).success();
    let verdicts =
        compare("cpp", &before, &after, &[if is_long_form() { "-S" } else { "--fuel=20000" }]).stdout;
    let [same, undecided] = [": same on", ": cannot tell"].map(|words| verdicts.matches(words).count());
    println!("{undecided} of {} functions are undecided", same + undecided);
    assert!(!verdicts.contains(": differs") && same > 3 * undecided, "{verdicts}");
}

/// Each way to damage the line at `index`, with its kind.
fn mutations(lines: &[&str], index: usize) -> Vec<(&'static str, Vec<String>)> {
    let line = lines[index];
    let with = |change: &dyn Fn(&mut Vec<String>)| {
        let mut copy = Vec::from_iter(lines.iter().map(|line| line.to_string()));
        change(&mut copy);
        copy
    };
    let mut mutants = Vec::new();
    if line.starts_with("  store ") {
        mutants.push(("a dropped store", with(&|lines| _ = lines.remove(index))));
    }
    let mut block = (0..index).rev().take_while(|&above| lines[above].starts_with("  "));
    let call = block.find(|&above| lines[above].contains("call ") && !lines[above].contains("@llvm."));
    if let Some(call) = call.filter(|_| line.contains(" = load ")) {
        mutants.push(("a load moved over a call", with(&|lines| lines[call..=index].rotate_right(1))));
    }
    let ordered = [
        "sub", "fsub", "sdiv", "udiv", "fdiv", "srem", "urem", "shl", "lshr", "ashr", "icmp s", "icmp u",
        "fcmp ol", "fcmp og",
    ];
    if ordered.iter().any(|operation| line.contains(&format!(" = {operation}")))
        && let Some((head, right)) = line.split_once(", ")
        && let Some((head, left)) = head.rsplit_once(' ')
    {
        mutants.push(("swapped operands", with(&|lines| lines[index] = format!("{head} {right}, {left}"))));
    }
    mutants
}

/// The instructions of `name` after `-O2`, without names and metadata. `None` if LLVM refuses the module.
fn optimized_body(module: &str, name: &str) -> Option<Vec<String>> {
    let outcome = llvm("opt", &["-S", "-passes=default<O2>,strip"], module);
    let lines = outcome.stdout.lines().skip_while(|line| exported(line) != Some(name)).skip(1);
    let body = lines
        .take_while(|line| *line != "}")
        .map(|line| line.split([';', '!', '#']).next().unwrap().to_owned());
    (outcome.status == Some(0)).then(|| body.collect())
}

/// A mutant counts as a change unless LLVM's `-O2` makes the same code of it, so some that count are harmless.
#[test]
fn mutants_of_our_own_results_are_caught() {
    if !has_llvm() {
        return;
    }
    let stride = if is_long_form() { 1 } else { 12 };
    let passes = "-passes=mem2reg,instsimplify,simplifycfg,early-cse,loop-rotate,licm,simple-loop-unswitch<nontrivial>,gvn,dce";
    // For each kind, how many were the same, differed and were undecided.
    let mut tally: BTreeMap<&str, [u32; 3]> = BTreeMap::new();
    let mut number = 0_usize;
    for source in c_programs("tests/programs").into_iter().map(|(_, source)| source).chain([RIGHT.to_owned()])
    {
        let result = stepopt(&[passes], compile_c(&source, &UNOPTIMIZED)).success();
        let lines = Vec::from_iter(result.lines());
        let mut function = None;
        for (index, line) in lines.iter().enumerate() {
            if line.starts_with("define") {
                function = exported(line).filter(|name| !UNDECIDED.contains(name));
            }
            let Some(name) = function else { continue };
            for (kind, mutant) in mutations(&lines, index) {
                number += 1;
                let mutant = mutant.join("\n");
                if !number.is_multiple_of(stride)
                    || optimized_body(&mutant, name)
                        .is_none_or(|it| Some(it) == optimized_body(&result, name))
                {
                    continue;
                }
                let outcome = compare("mutant", &result, &mutant, &[&format!("--entry={name}")]);
                tally.entry(kind).or_default()[outcome.status.unwrap() as usize] += 1;
                if outcome.status != Some(1) {
                    print!("{kind}: {line}\n  {}", outcome.stdout);
                }
            }
        }
    }
    println!("same, differs, cannot tell: {tally:#?}");
    let caught: u32 = tally.values().map(|[_, differing, _]| differing).sum();
    let all: u32 = tally.values().flatten().sum();
    assert!(all >= 15 && 100 * caught >= 90 * all, "{caught} of {all}");
}
