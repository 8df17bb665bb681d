//! A recursive-descent parser. It reads the text once: a name that is used before its definition gets a
//! handle at once, and [`Parser::finish`] checks that every such forward reference was defined. Two forms
//! that LLVM 22 does not read need a second reading: see [`older`] and [`unordered_numbers`].
//!
//! The parser refuses only what it cannot build. Whether the result makes sense is for the verifier to say.

mod attributes;
mod calls;
mod constants;
mod cursor;
mod cut_short;
mod debug_nodes;
mod debug_records;
mod expressions;
mod globals;
mod instructions;
mod locals;
mod memory;
mod metadata;
mod newer;
mod older;
mod older_expressions;
mod scope;
mod top_level;
mod types;
mod unordered_numbers;

use super::lexer::Lexeme;
use super::log::Log;
use super::source_map::Span;
use super::upgrade::Draft;
use super::{Diagnostic, SourceMap};
use crate::ir::{Module, Sort};

/// A module takes about ten times the memory of its text.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;
/// How deep types, constants and inline metadata may nest. It bounds every recursion over them.
const MAX_NESTING: u32 = 128;
const TYPICAL_LINE_LENGTH: usize = 40;
/// After this many undefined names, more would not help.
const MAX_PROBLEMS: usize = 20;

#[derive(Clone, Debug)]
pub struct Parsed {
    pub module: Module,
    /// The positions are those in the source, even if it had to be repaired.
    pub source_map: SourceMap,
    /// Each of these says what was dropped or repaired on reading, and why.
    pub warnings: Vec<String>,
    /// The text that was read in place of the source, if that had to be repaired.
    pub mended: Option<String>,
    /// The titles of the dumps to choose from, if the source holds several.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the page shows all dumps as a timeline"))]
    pub dumps: Vec<String>,
    /// What LLVM's passes made of the module, if the source is a condensed log.
    pub log: Option<Log>,
}

/// Reads a module and brings its older spellings up to date. It is not verified. `triple` takes the
/// place of the module's own.
pub fn parse(source: &str, triple: Option<&str>) -> Result<Parsed, Vec<Diagnostic>> {
    let mut parser = Parser::new(source, triple);
    parser.read();
    if parser.may_have_older_calls(!parser.problems.is_empty()) {
        let mut again = Parser::new(source, triple);
        again.older.calls_name_the_callees_type = true;
        again.read();
        // The reading that gets further is taken to be the one that the text means.
        if again.span.start >= parser.span.start {
            parser = again;
        }
    }
    if !parser.problems.is_empty() {
        return Err(parser.problems);
    }
    let Parser { module, globals, nodes, source_map, notes, .. } = parser;
    let mut warnings: Vec<String> = notes.into_iter().map(String::from).collect();
    let mut draft = Draft { module, globals: globals.listed };
    draft.upgrade_intrinsics(globals.undeclared_intrinsics);
    draft.upgrade_access_tags(&nodes.access_tags);
    draft.upgrade_module_flags();
    if nodes.has_debug_info {
        warnings.extend(draft.drop_unusable_debug_info(nodes.has_foreign_fields));
    }
    Ok(Parsed {
        module: draft.into_module(),
        source_map,
        warnings,
        mended: None,
        dumps: Vec::new(),
        log: None,
    })
}

/// The error is boxed to keep the successful path small.
type Parse<T> = Result<T, Box<Diagnostic>>;

struct Parser<'s> {
    source: &'s str,
    /// The part of the source that may be read. It is all of it, except in [`cut_short`].
    readable: &'s str,
    /// The token that is next to be consumed.
    token: Lexeme,
    text: &'s str,
    span: Span,
    previous: Lexeme,
    previous_span: Span,
    nesting: u32,

    triple_override: Option<&'s str>,
    module: Module,
    source_map: SourceMap,
    /// Errors after which reading could go on.
    problems: Vec<Diagnostic>,
    /// Each of these sentences names something that was read here but that LLVM 22 does not read.
    notes: Vec<&'static str>,

    older: older::Older,
    type_names: types::TypeNames,
    globals: globals::Globals,
    groups: attributes::Groups,
    nodes: metadata::Nodes,
    schemas: debug_nodes::Schemas,
    locals: locals::Locals,
}

impl<'s> Parser<'s> {
    fn new(source: &'s str, triple_override: Option<&'s str>) -> Self {
        let mut parser = Self {
            source,
            readable: source,
            token: Lexeme::End,
            text: "",
            span: Span::default(),
            previous: Lexeme::End,
            previous_span: Span::default(),
            nesting: 0,
            triple_override,
            module: Module::default(),
            source_map: SourceMap::default(),
            problems: Vec::new(),
            notes: Vec::new(),
            older: Default::default(),
            type_names: Default::default(),
            globals: Default::default(),
            groups: Default::default(),
            nodes: Default::default(),
            schemas: Default::default(),
            locals: Default::default(),
        };
        parser.source_map.locals.resize(source.len() / TYPICAL_LINE_LENGTH);
        parser.advance();
        parser
    }

    /// Parses the whole text, and leaves any errors in `problems`.
    fn read(&mut self) {
        if let Err(problem) = self.whole_module().and_then(|()| self.finish()) {
            self.problems.push(*problem);
        }
        self.problems.order_by_key(|problem| problem.span.start);
    }

    fn note(&mut self, note: &'static str) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Resolves what had to wait for the end of the text.
    fn finish(&mut self) -> Parse<()> {
        self.finish_types()?;
        self.module.keep_struct_layouts();
        self.finish_globals()?;
        self.finish_older_calls()?;
        self.finish_metadata();
        self.finish_groups();
        self.finish_alignments();
        Ok(())
    }
}
