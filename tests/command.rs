//! The command's flags, files and exit status.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::fs::{read_to_string, write};
use std::io::Write;
use std::process::{Command, Stdio};

use common::{scratch, stepopt};

const LOOP: &str = "\
define void @f(i1 %flag, ptr %p) {
entry:
  %slot = alloca i32
  store i32 1, ptr %slot
  br label %loop
loop:
  %value = load i32, ptr %slot
  br i1 %flag, label %then, label %latch
then:
  store volatile i32 %value, ptr %p
  br label %latch
latch:
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
";
const PASSES: &str = "-passes=mem2reg,simple-loop-unswitch<nontrivial>";

#[test]
fn flags_are_spelt_as_for_opt() {
    let wanted = stepopt(&["-S", "-passes=mem2reg"], LOOP).success();
    assert!(!wanted.contains("alloca"));
    let spellings: [&[&str]; 4] = [
        &["--S", "--passes=mem2reg", "-"],
        &["-passes", "function(mem2reg),verify", "-o", "-"],
        &["-p", "mem2reg", "-verify-each", "-o=-"],
        &["-p=mem2reg", "-verify-memoryssa", "-verify-dom-info", "--verify-loop-info=true"],
    ];
    for flags in spellings {
        assert_eq!(stepopt(flags, LOOP).success(), wanted, "{flags:?}");
    }
}

#[test]
fn a_flag_of_a_pass_applies_wherever_it_stands() {
    let is_unswitched = |flags: &[&str]| stepopt(flags, LOOP).success().contains("loop.us:");
    assert!(is_unswitched(&[PASSES]));
    assert!(!is_unswitched(&["-unswitch-threshold=0", PASSES]));
    assert!(!is_unswitched(&[PASSES, "--unswitch-threshold", "0"]));
    assert!(is_unswitched(&["-enable-nontrivial-unswitch", "-passes=simple-loop-unswitch"]));
}

#[test]
fn reads_and_writes_files() {
    let folder = scratch("reads_and_writes_files");
    let (input, output) = (folder.join("in.ll"), folder.join("out.ll"));
    write(&input, LOOP).unwrap();
    assert_eq!(stepopt(&["-S", input.to_str().unwrap(), "-o", output.to_str().unwrap()], "").success(), "");
    let written = read_to_string(output).unwrap();
    assert!(written.contains("in.ll\"\n") && written.contains("%slot = alloca i32, align 4"), "{written}");
    assert_eq!(stepopt(&["-disable-output", PASSES], LOOP).success(), "");
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_output_alone() {
    let output = scratch("a_refusal").join("out.ll");
    write(&output, "precious").unwrap();
    let cases: [(&[&str], &[u8], &str); 10] = [
        (&["-passes=mem2rag"], LOOP.as_bytes(), "mem2reg"),
        (&["-unswitch-treshold=1"], LOOP.as_bytes(), "did you mean `-unswitch-threshold`?"),
        (&["-mem2reg"], LOOP.as_bytes(), "did you mean `-passes=mem2reg`?"),
        (&["-unswitch-threshold=many"], LOOP.as_bytes(), "whole number"),
        (&["-passes"], LOOP.as_bytes(), "`-passes` needs a value"),
        (&["missing.ll"], b"", "cannot read `missing.ll`"),
        (&["a.ll", "b.ll"], b"", "one input file"),
        (&[], b"BC\xC0\xDE\x35\x14", "bitcode"),
        (&[], b"\xFF\xFEd\0", "UTF-16"),
        (&["--explain"], b"define void @f() { ret i32 0 }", "<stdin>:1:20"),
    ];
    for (flags, input, cause) in cases {
        let message = stepopt(&[&["-o", output.to_str().unwrap()], flags].concat(), input).refusal();
        assert!(message.contains(cause), "{flags:?}: {message}");
        assert_eq!(read_to_string(&output).unwrap(), "precious");
    }
}

#[test]
fn steps_run_from_the_input_to_the_result() {
    let folder = scratch("steps_run").join("new");
    let flag = format!("--steps={}", folder.display());
    let read = |name: &str| read_to_string(folder.join(name)).unwrap();
    let index = || serde_json::from_str::<serde_json::Value>(&read("steps.json")).unwrap();

    let result = stepopt(&[PASSES, &flag], LOOP).success();
    let count = index()["stepCount"].as_u64().unwrap();
    assert_eq!(index()["version"], 1);
    assert_eq!(index()["stages"][0]["pass"], "mem2reg");
    assert_eq!(index()["stages"][1]["steps"].as_array().unwrap().last().unwrap()["number"], count);
    assert_eq!(read("0000.ll"), stepopt(&[], LOOP).success());
    assert_eq!(read(&format!("{count:04}.ll")), result);
    assert_eq!(result, stepopt(&[PASSES], LOOP).success());

    write(folder.join("notes.txt"), "mine").unwrap();
    stepopt(&[&flag], LOOP).success();
    let mut left: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, ["0000.ll", "notes.txt", "steps.json"]);
}

#[test]
fn explains_steps_and_refusals() {
    let explanation = stepopt(&[PASSES, "--explain"], LOOP).success();
    assert!(
        explanation.starts_with("mem2reg on @f\n") && explanation.contains("Clone the loop"),
        "{explanation}"
    );
    let refusal = stepopt(&[PASSES, "--explain", "-unswitch-threshold=1"], LOOP).success();
    assert!(
        refusal.contains("Left alone: %loop")
            && refusal.contains("below 1 (threshold; see -unswitch-threshold)"),
        "{refusal}"
    );
}

#[test]
fn a_graph_or_a_link_takes_the_place_of_the_module() {
    let output = scratch("a_graph").join("out.ll");
    let graph = stepopt(&[PASSES, "--dot", "-o", output.to_str().unwrap()], LOOP).success();
    assert!(graph.starts_with("digraph") && graph.contains("loop.us"), "{graph}");
    assert!(read_to_string(output).unwrap().contains("loop.us:"));

    let local = stepopt(&[PASSES, "--link"], LOOP).success();
    let fragment = local.strip_prefix("http://127.0.0.1:4173/#").unwrap();
    assert_eq!(fragment.lines().count(), 1);
    let hosted = stepopt(&[PASSES, "--link=https://example.org/opt/"], LOOP).success();
    assert_eq!(hosted, format!("https://example.org/opt/#{fragment}"));
    assert_eq!(stepopt(&[PASSES, "--link=https://example.org/opt/#old#older"], LOOP).success(), hosted);
}

#[test]
fn an_analysis_is_printed_beside_the_files_that_are_asked_for() {
    let folder = scratch("an_analysis");
    let output = folder.join("out.ll");
    let steps = format!("--steps={}", folder.join("steps").display());
    let analysis = stepopt(&[PASSES, "--print=block-freq"], LOOP).success();
    assert!(analysis.contains("%loop.us: ") && !analysis.contains("define"), "{analysis}");

    let flags = [PASSES, "--print=block-freq", "-o", output.to_str().unwrap()];
    assert_eq!(stepopt(&flags, LOOP).success(), analysis);
    assert_eq!(read_to_string(&output).unwrap(), stepopt(&[PASSES], LOOP).success());
    assert_eq!(stepopt(&[PASSES, "--print=block-freq", &steps], LOOP).success(), analysis);
    assert!(folder.join("steps/steps.json").is_file());
}

#[test]
fn the_manual_has_every_flag_that_help_lists() {
    let help = stepopt(&["--help"], "").success();
    let (own_flags, _) = help.split_once("Passes, with").unwrap();
    let manual = read_to_string("docs/command.md").unwrap();
    let usages = own_flags.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
    let flags: Vec<&str> = usages
        .flat_map(|usage| usage.split([' ', ',', '=', '[']))
        .filter(|word| word.starts_with('-'))
        .collect();
    assert!(flags.contains(&"--fuel") && flags.contains(&"-verify-scev"), "{flags:?}");
    for flag in flags {
        assert!(manual.contains(flag), "{flag}");
    }
}

#[test]
fn help_lists_the_passes_and_their_flags() {
    let help = stepopt(&["--help"], "").success();
    for wanted in ["--steps=DIR", "mem2reg", "simple-loop-unswitch<nontrivial>", "-unswitch-threshold=50"] {
        assert!(help.contains(wanted), "{wanted}");
    }
    assert_eq!(stepopt(&["-version"], "").success(), format!("stepopt {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stepopt"));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(LOOP.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}
