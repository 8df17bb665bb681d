//! Peephole rules for integers: a table of them, their notation, the matcher, and the test of a user's rule.
//! `docs/rules.md` is the manual.
//!
//! ```text
//! mul %x, C → shl %x, log2(C) if is_power_of_2(C)
//! ```

mod case;
mod constants;
mod matcher;
mod parser;
mod rule;
mod trial;
mod widths;

#[cfg(all(test, not(target_family = "wasm")))]
mod proof;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use constants::Bindings;
pub use matcher::*;
pub use parser::parse_line;
pub use rule::*;
pub use trial::{RULE_TEST_FUEL, RuleVerdict, numbers_fit, test_rule};

/// The rules of `table.rules`, by the operator at the root of their patterns and then in the order of the file.
static TABLE: LazyLock<FxHashMap<Operator, Vec<Rule>>> = LazyLock::new(|| {
    let mut table: FxHashMap<Operator, Vec<Rule>> = FxHashMap::default();
    for rule in parser::parse_rules(include_str!("table.rules")).expect("the table is well-formed") {
        table.entry(rule.root_operator()).or_default().push(rule);
    }
    table
});

pub fn rules_for(operator: Operator) -> &'static [Rule] {
    TABLE.get(&operator).map_or(&[], Vec::as_slice)
}
