//! Keeps `types.d.ts` equal to the Rust types that cross the boundary. `BLESS=1 cargo test` rewrites it.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::interp::CheckReport;
use crate::link::Link;
use crate::playground::{
    AlignmentRequest, Catalog, DecodedFile, FoundStep, Hit, Outcome, SceneRequest, Sides,
};
use crate::playground::{AttemptReport, AttemptRequest, BranchWeights, RunReport, RunRequest};
use crate::scene::{AlignedTable, TextDiff};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path; `Vec` and the like do not.
        if T::output_path().is_some() {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            match self.by_name.insert(T::ident(&self.config), text.clone()) {
                None => T::visit_dependencies(self),
                Some(other) => assert_eq!(other, text, "two types have one name"),
            }
        }
    }
}

#[test]
fn declarations_are_up_to_date() {
    let mut all = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    <(Catalog, FoundStep, Link, Outcome, SceneRequest, Sides, TextDiff)>::visit_generics(&mut all);
    super::lessons::Crossing::visit_generics(&mut all);
    <(Hit, DecodedFile, AlignedTable, AlignmentRequest)>::visit_generics(&mut all);
    <(AttemptReport, AttemptRequest, BranchWeights, RunReport, RunRequest, CheckReport)>::visit_generics(
        &mut all,
    );
    let mut text = String::from("// Generated from the Rust types by `BLESS=1 cargo test`. Do not edit.\n");
    for line in all.by_name.values().flat_map(|declaration| [""].into_iter().chain(declaration.lines())) {
        text.extend([line.trim_end(), "\n"]);
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/types.d.ts");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "types.d.ts is stale: run `BLESS=1 cargo test`");
}
