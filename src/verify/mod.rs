//! The verifier: whether a module is a program.

use crate::text::{Diagnostic, Parsed, parse_for};

/// Parses and verifies. `triple` takes the place of the module's own.
pub fn read(source: &str, triple: Option<&str>) -> Result<Parsed, Vec<Diagnostic>> {
    parse_for(source, triple)
}
