//! The C programs in `tests/programs`, compiled by clang, transformed by us and judged by LLVM.
//! `PROGRAMS` names another folder of them.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::fs;
use std::path::Path;

use common::functions::fingerprints;
use common::recording::Recording;
use common::{has_llvm, llvm, stepopt};

const UNSWITCH: &str = "-passes=loop-mssa(simple-loop-unswitch<nontrivial>)";
const UNOPTIMIZED: &[&str] = &["-O1", "-Xclang", "-disable-llvm-passes", "-fno-discard-value-names"];

/// Each program's name and IR.
fn compile(flags: &[&str]) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(std::env::var("PROGRAMS").unwrap_or("tests/programs".into()));
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let programs =
        files.filter(|file| file.extension().is_some_and(|extension| extension == "c")).map(|file| {
            let arguments = [flags, &["-S", "-emit-llvm", "-x", "c", "-", "-o", "-"]].concat();
            (
                file.file_stem().unwrap().display().to_string(),
                llvm("clang", &arguments, fs::read(&file).unwrap()).success(),
            )
        });
    programs.collect()
}

fn prepared(ir: &str) -> String {
    llvm("opt", &["-S", "-passes=mem2reg,loop-mssa(licm)"], ir).success()
}

#[test]
fn from_plain_clang_every_step_prints_the_same() {
    if !has_llvm() {
        return;
    }
    let preset = "-passes=strip-optnone,mem2reg,licm,loop-mssa(simple-loop-unswitch<nontrivial>)";
    for (name, ir) in compile(&["-O0", "-g"]) {
        let expected = llvm("lli", &["-O0"], &ir).success();
        let run = Recording::new(&format!("program-{name}"), &[preset], &ir);
        let is_unswitched = run.steps().any(|step| step["anchor"]["kind"] == "unswitch.split");
        assert!(is_unswitched || !name.starts_with("unswitch"), "{name}");
        for (step, module) in run.changed_modules() {
            // lli verifies the module, and with this flag its debug information too.
            assert_eq!(
                llvm("lli", &["-O0", "-disable-auto-upgrade-debug-info"], module).success(),
                expected,
                "{name}, {step}"
            );
        }
    }
}

#[test]
fn a_ledgers_total_is_where_llvms_decision_flips() {
    if !has_llvm() {
        return;
    }
    let mut checked = 0;
    for (name, ir) in compile(UNOPTIMIZED) {
        let on_x86 = prepared(&ir);
        let generic: String = on_x86
            .lines()
            .filter(|line| !line.starts_with("target "))
            .map(|line| format!("{line}\n"))
            .collect();
        for ir in [on_x86, generic] {
            let run = Recording::new(&format!("ledger-{name}"), &[UNSWITCH, "-unswitch-threshold=1"], &ir);
            let copies = |function: &str, threshold: i64| {
                let after = llvm("opt", &["-S", UNSWITCH, &format!("-unswitch-threshold={threshold}")], &ir)
                    .success();
                common::functions::functions(&after)[function].contains(".us")
            };
            for function in fingerprints(&ir).keys() {
                let ledgers = run.decisions().filter(|decision| decision["function"] == **function);
                let Some(total) =
                    ledgers.filter_map(|decision| decision["ledgers"][0]["total"].as_i64()).min()
                else {
                    continue;
                };
                assert_eq!(
                    (copies(function, total), copies(function, total + 1)),
                    (false, true),
                    "{name} @{function} at {total}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked >= 8, "only {checked} ledgers");
}

#[test]
fn a_ledger_adds_up() {
    if !has_llvm() {
        return;
    }
    for (name, ir) in compile(UNOPTIMIZED) {
        let run = Recording::new(&format!("sum-{name}"), &[UNSWITCH], &prepared(&ir));
        for ledger in run.decisions().flat_map(|decision| decision["ledgers"].as_array().unwrap()) {
            let column = |part: &str, key: &'static str| {
                ledger[part].as_array().unwrap().iter().map(move |line| line[key].as_f64().unwrap())
            };
            assert_eq!(
                column("rows", "amount").sum::<f64>() * column("factors", "factor").product::<f64>(),
                ledger["total"],
                "{name}"
            );
        }
    }
}

/// `ir` with weights, different each time, on every branch and switch.
fn with_weights(ir: &str) -> String {
    let mut weights = (1..).map(|n| format!(", i32 {}", n * 37 % 101));
    let mut targets = 0;
    let weigh = |line: &str| {
        let continues_switch = line.starts_with("    ") || line == "  ]";
        targets = line.matches("label %").count() + if continues_switch { targets } else { 0 };
        let is_test = line.starts_with("  br i1") || line == "  ]";
        let prof =
            format!(", !prof !{{!\"branch_weights\"{}}}", weights.by_ref().take(targets).collect::<String>());
        format!("{line}{}\n", if is_test { &prof } else { "" })
    };
    ir.lines().map(weigh).collect()
}

#[test]
fn branch_weights_come_out_as_llvms() {
    if !has_llvm() {
        return;
    }
    for (name, ir) in compile(UNOPTIMIZED) {
        let ir =
            with_weights(&llvm("opt", &["-S", "-passes=mem2reg,simplifycfg,loop-mssa(licm)"], ir).success());
        let (ours, theirs) =
            (stepopt(&["-S", UNSWITCH], &ir).success(), llvm("opt", &["-S", UNSWITCH], &ir).success());
        assert!(ours.contains("branch_weights") || !ours.contains("br i1"), "{name}");
        assert_eq!(fingerprints(&ours), fingerprints(&theirs), "{name}");
    }
}
