//! The list of intrinsics without effects is LLVM's. `BLESS=1` writes it anew.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod common;

use std::collections::BTreeSet;
use std::process::Command;

use common::{has_llvm, llvm, scratch};

const LIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/analysis/harmless_intrinsics.txt");

/// The shortest start of `name` that no harmful intrinsic shares, whatever types follow that one's name.
fn shortest_start(name: &str, harmful: &BTreeSet<&str>) -> String {
    let extends_a_harmful = name.match_indices('.').any(|(dot, _)| harmful.contains(&name[..dot]));
    let is_unshared =
        |start: &&str| harmful.range(*start..).next().is_none_or(|next| !next.starts_with(start));
    let mut starts = (name.find('.').map_or(name.len(), |dot| dot + 2)..=name.len()).map(|end| &name[..end]);
    starts.find(is_unshared).filter(|_| !extends_a_harmful).map_or(format!("{name}$"), str::to_owned)
}

#[test]
fn the_harmless_intrinsics_are_llvms() {
    if !has_llvm() {
        return;
    }
    let program = scratch("intrinsics").join("list");
    let building = ["-x", "c", "-", "-l:libLLVM-22.so", "-o", program.to_str().unwrap()];
    llvm("clang", &building, include_str!("intrinsics/list.c")).success();
    let listing = String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap();
    let is_harmless = |(_, it): &(&str, &str)| {
        ["willreturn", "nounwind", "memory("].iter().all(|word| it.contains(word)) && !it.contains("write")
    };
    let rows = listing.lines().map(|line| line["llvm.".len()..].split_once(' ').unwrap());
    let (harmless, harmful): (Vec<_>, Vec<_>) = rows.partition(is_harmless);
    let harmful = harmful.into_iter().map(|(name, _)| name).collect();
    let starts: BTreeSet<String> =
        harmless.iter().map(|(name, _)| shortest_start(name, &harmful) + "\n").collect();
    let expected = String::from_iter(starts);
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(LIST, &expected).unwrap();
    }
    assert!(harmless.len() > 5000 && std::fs::read_to_string(LIST).unwrap() == expected, "run with BLESS=1");
}
