//! Demangles the names of C++ and Rust.

use cpp_demangle::{DemangleOptions, Symbol};

/// A name that is longer than this loses its type arguments.
const MAX_LENGTH_WITH_TYPES: usize = 36;
/// Back references let a short mangled name stand for a huge one.
const MAX_LENGTH: usize = 4096;

/// Returns the name as its author wrote it, without parameters but with any suffix that a pass added. Returns
/// `None` for a name that is not mangled.
pub fn demangled(name: &[u8]) -> Option<String> {
    let name = str::from_utf8(name).ok().filter(|name| name.starts_with("_Z") || name.starts_with("_R"))?;
    let mut text = Bounded(String::new());
    match rustc_demangle::try_demangle(name) {
        Ok(rust) => std::fmt::write(&mut text, format_args!("{rust:#}")).ok()?,
        Err(_) => {
            let (stem, suffix) = name.split_at(name.find('.').unwrap_or(name.len()));
            let options = DemangleOptions::new().no_params().no_return_type();
            Symbol::new(stem.as_bytes()).ok()?.structured_demangle(&mut text, &options).ok()?;
            text.0 += suffix;
        }
    }
    Some(if text.0.len() > MAX_LENGTH_WITH_TYPES { without_type_arguments(&text.0) } else { text.0 })
}

/// Replaces each list of type arguments by `<…>`. Rust's `<T as Trait>::f` and C++'s `operator<` keep their
/// brackets.
fn without_type_arguments(name: &str) -> String {
    let mut kept = String::new();
    let mut depth = 0;
    for character in name.chars() {
        let follows_a_name = kept
            .ends_with(|it: char| it.is_alphanumeric() || matches!(it, '_' | ':' | ']' | ')'))
            || kept.ends_with("< ");
        match character {
            '<' if depth > 0 || follows_a_name && !kept.ends_with("operator") => depth += 1,
            '>' if depth > 0 => {
                depth -= 1;
                if depth == 0 {
                    kept += "<…>";
                }
            }
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    if depth == 0 { kept } else { name.into() }
}

/// A string that refuses to grow beyond `MAX_LENGTH`.
struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0 += text;
        if self.0.len() > MAX_LENGTH { Err(std::fmt::Error) } else { Ok(()) }
    }
}

#[test]
fn names_read_as_in_their_source() {
    for (name, readable) in [
        ("_ZN5shape4areaEii", Some("shape::area")),
        ("_Z4workPi.1.body", Some("work.1.body")),
        ("_ZNSt6vectorIiSaIiEE17_M_realloc_insertEv", Some("std::vector<…>::_M_realloc_insert")),
        ("_ZN4core3fmt5write17h0123456789abcdefE", Some("core::fmt::write")),
        ("_RNvCs1234_5words5count", Some("words::count")),
        ("_Rest", None),
        ("main", None),
    ] {
        assert_eq!(demangled(name.as_bytes()).as_deref(), readable);
    }
}
