//! Parses and prints LLVM IR as text, and says what is wrong with a text that cannot be read.

mod debug_schema;
mod demangle;
mod diagnostic;
mod lexer;
pub mod log;
mod log_marks;
mod newer_floats;
mod numbers;
mod parser;
mod printer;
mod profile_editor;
mod repair;
mod scanner;
mod source_map;
mod spelling;
mod upgrade;

pub use demangle::demangled;
pub use diagnostic::{Diagnostic, nearest};
pub use parser::{MAX_SOURCE_BYTES, Parsed, parse};
pub use printer::*;
pub use profile_editor::ProfileEditor;
#[cfg(not(target_family = "wasm"))]
pub use repair::choosing_dump;
pub use repair::{advice_for_other_language, decode, is_c, is_one_escaped_line, repair, unwrapped};
pub use source_map::SourceMap;
pub use spelling::flag_words;
