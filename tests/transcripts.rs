//! Golden transcripts: for each example and each lesson of the first release, every step and every decision, in order and in full.
//!
//! A change to a pass's order or wording shows up as a change to a file in `tests/transcripts/`. After
//! `BLESS=1 cargo test --test transcripts` has rewritten the files, `git diff` is the review.

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use common::ir_files;
use common::recording::Recording;
use serde_json::Value;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn step_entry(step: &Value) -> String {
    let kind = text(&step["anchor"]["kind"]);
    let function = text(&step["anchor"]["function"]);
    let title = text(&step["title"]);
    format!("Step {} in @{function} [{kind}]: {title}\n  {}\n", step["number"], text(&step["text"]))
}

fn decision_entry(decision: &Value) -> String {
    let function = text(&decision["function"]);
    let reason = text(&decision["reason"]);
    let verdict = text(&decision["verdict"]);
    let subject = text(&decision["subject"]["text"]);
    let mut entry = format!("Decision in @{function} [{reason}]: {verdict}, {subject}\n");
    entry += &format!("  {}\n", text(&decision["text"]));
    for ledger in decision["ledgers"].as_array().unwrap() {
        let limit = &ledger["limit"]["amount"];
        entry += &format!("  {}: {} against {limit}\n", text(&ledger["title"]), ledger["total"]);
    }
    if let Some(remedy) = decision["remedy"]["label"].as_str() {
        entry += &format!("  Remedy: {remedy}\n");
    }
    entry
}

fn transcript(name: &str, example: &str) -> String {
    let pipeline = example.lines().find_map(|line| line.strip_prefix("; pipeline: ")).unwrap();
    let recording = Recording::new(&format!("transcript-{name}"), &[&format!("-passes={pipeline}")], example);
    // A decision comes after the step that it names, and before the next.
    let mut entries = Vec::new();
    for step in recording.steps() {
        entries.push(((step["number"].as_u64(), None), step_entry(step)));
    }
    for decision in recording.decisions() {
        entries.push(((decision["step"].as_u64(), decision["index"].as_u64()), decision_entry(decision)));
    }
    entries.sort();
    let entries: Vec<String> = entries.into_iter().map(|(_, entry)| entry).collect();
    format!("Pipeline: {pipeline}\n\n{}", entries.join("\n"))
}

#[test]
fn every_example_has_its_transcript() {
    let blesses = std::env::var_os("BLESS").is_some();
    let mut unclaimed: BTreeSet<PathBuf> =
        folder().read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    let mut faults = Vec::new();
    for (source, prefix) in [("www/examples", ""), ("www/lessons/released", "lesson-")] {
        for example in ir_files(source) {
            let name = example.file_stem().unwrap().to_str().unwrap();
            let file = folder().join(format!("{prefix}{name}.txt"));
            unclaimed.remove(&file);
            let expected = fs::read_to_string(&file).unwrap_or_default();
            let actual = transcript(name, &fs::read_to_string(&example).unwrap());
            if blesses {
                fs::write(&file, actual).unwrap();
            } else if actual != expected {
                let diff = similar::TextDiff::from_lines(&expected, &actual);
                faults.push(diff.unified_diff().header(&file.to_string_lossy(), "this run").to_string());
            }
        }
    }
    assert!(faults.is_empty(), "{}\nIf this is meant, run the test again with BLESS=1.", faults.join("\n"));
    assert!(unclaimed.is_empty(), "these transcripts have no example: {unclaimed:?}");
}
