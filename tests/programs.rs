//! The C programs in `tests/programs`, compiled by clang, transformed by us and judged by LLVM.
//! `PROGRAMS` names another folder of them.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::functions::fingerprints;
use common::recording::Recording;
use common::{has_llvm, ir_files, llvm, stepopt};
use serde_json::Value;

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
    for (name, ir) in compile(&["-O0", "-g"]) {
        let (preset, sign_of_work) = match name.split('-').next().unwrap() {
            "unswitch" => ("--preset=unswitch-O0", "unswitch.split"),
            "outline" => ("--preset=outline-O0", "outline.redirect-calls"),
            _ => ("--preset=partial-inline-O0", "partial.discard-clone"),
        };
        let ir = if name.contains("cold") { stepopt(&["--profile"], ir).success() } else { ir };
        let expected = llvm("lli", &["-O0"], &ir).success();
        let run = Recording::new(&format!("program-{name}"), &[preset], &ir);

        assert!(run.steps().any(|step| step["anchor"]["kind"] == sign_of_work), "{name}");
        for (step, module) in run.changed_modules() {
            // lli verifies the module, and with this flag its debug information too.
            let printed = llvm("lli", &["-O0", "-disable-auto-upgrade-debug-info"], module).success();
            assert_eq!(printed, expected, "{name}, {step}");
        }
    }
}

#[test]
fn debug_information_stays_valid_when_code_changes_its_function() {
    if !has_llvm() {
        return;
    }
    let flags = [
        "-S",
        "-verify-each",
        "-passes=mem2reg,simplifycfg,partial-inliner,loop-simplify,loop-extract,iroutliner,inline,globaldce",
        "-skip-partial-inlining-cost-analysis",
        "-ir-outlining-no-cost",
    ];
    for (name, ir) in compile(&[UNOPTIMIZED, &["-g"]].concat()) {
        let [before, after] = [ir.clone(), stepopt(&flags, ir).success()]
            .map(|ir| llvm("lli", &["-O0", "-disable-auto-upgrade-debug-info"], ir).success());
        assert_eq!(before, after, "{name}");
    }
}

/// The programs after LLVM's `preparation`, and any IR that lies beside them or among the examples.
fn inputs(preparation: &str) -> Vec<(String, String)> {
    let prepare = |(name, ir)| (name, llvm("opt", &["-S", preparation], ir).success());
    let files = ir_files("www/lessons/released")
        .into_iter()
        .chain(std::env::var("PROGRAMS").map_or(Vec::new(), |it| ir_files(&it)));
    let read =
        |file: PathBuf| (file.file_name().unwrap().display().to_string(), fs::read_to_string(file).unwrap());
    compile(UNOPTIMIZED).into_iter().map(prepare).chain(files.map(read)).collect()
}

/// The two numbers of each of LLVM's remarks that has a number after `first` and one after `second`.
fn remarked(ir: &str, flags: &[&str], [first, second]: [&str; 2]) -> Vec<[i64; 2]> {
    let asking =
        ["-disable-output", "-pass-remarks=.*", "-pass-remarks-missed=.*", "-pass-remarks-analysis=.*"];
    let number_after = |remark: &str, words: &str| {
        remark.split_once(words)?.1.split(|c: char| c != '-' && !c.is_ascii_digit()).next()?.parse().ok()
    };
    let remarks = llvm("opt", &[flags, &asking].concat(), ir).stderr;
    remarks.lines().filter_map(|it| Some([number_after(it, first)?, number_after(it, second)?])).collect()
}

/// Ledger number `index` of each decision with this reason.
fn ledgers<'a>(run: &'a Recording, reason: &'a str, index: usize) -> impl Iterator<Item = &'a Value> {
    run.decisions().filter(move |decision| decision["reason"] == reason).map(move |it| &it["ledgers"][index])
}

fn total_and_limit(ledger: &Value) -> [i64; 2] {
    [&ledger["total"], &ledger["limit"]["amount"]].map(|number| number.as_i64().unwrap())
}

#[test]
fn the_partial_inliners_ledgers_weights_and_attributes_are_llvms() {
    if !has_llvm() {
        return;
    }
    let mut checked = 0;
    for (name, ir) in inputs("-passes=lower-expect,mem2reg,simplifycfg") {
        // With the penalty, LLVM also says what the overhead is.
        for penalty in ["-partial-inlining-extra-penalty=0", "-partial-inlining-extra-penalty=900"] {
            let flags = ["-passes=partial-inliner", penalty];
            let run = Recording::new(&format!("remarks-{name}"), &flags, &ir);
            for (reason, index, words) in [
                ("partial.pays", 0, ["with cost=", "(threshold="]),
                ("partial.too-costly", 0, ["too costly to inline (cost=", "threshold="]),
                ("partial.too-slow", 1, ["overhead=", "savings="]),
                ("partial.no-smaller", 0, ["outlined function = ", "Original Size = "]),
            ] {
                let ours: Vec<[i64; 2]> = ledgers(&run, reason, index).map(total_and_limit).collect();
                assert_eq!(ours, remarked(&ir, &flags, words), "{name} {reason}");
                checked += ours.len();
            }
            let [ours, theirs] = [(&run.result, &[][..]), (&ir, &flags[..])]
                .map(|(ir, flags)| fingerprints(&llvm("opt", &[&["-S"], flags].concat(), ir).success()));
            assert_eq!(ours, theirs, "{name}");
        }
    }
    assert!(checked >= 20, "only {checked} ledgers");
}

#[test]
fn the_outliners_ledgers_are_llvms() {
    if !has_llvm() {
        return;
    }
    let mut checked = 0;
    for (name, ir) in inputs("-passes=mem2reg") {
        let flags = ["-passes=iroutliner"];
        let run = Recording::new(&format!("gains-{name}"), &flags, &ir);
        for (reason, words) in [
            ("outline.smaller", [": outlined ", "decrease of "]),
            ("outline.no-smaller", ["not outline ", "increase of "]),
        ] {
            let regions_and_change = |ledger: &Value| {
                let [cost, benefit] = total_and_limit(ledger);
                [ledger["limit"]["rows"].as_array().unwrap().len() as i64, (cost - benefit).abs()]
            };
            let mut ours: Vec<[i64; 2]> = ledgers(&run, reason, 0).map(regions_and_change).collect();
            let mut theirs = remarked(&ir, &flags, words);
            // LLVM also prices a group that is down to one region.
            theirs.retain(|&[regions, _]| regions > 1);
            ours.sort();
            theirs.sort();
            assert_eq!(ours, theirs, "{name} {reason}");
            checked += ours.len();
        }
    }
    assert!(checked >= 100, "only {checked} ledgers");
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
