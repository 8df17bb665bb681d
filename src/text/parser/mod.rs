//! A recursive-descent parser. It reads the text once: a name that is used before its definition
//! gets a handle at once, and [`Parser::finish`] checks that every such promise was kept.
//!
//! The parser refuses only what it cannot build. Whether the result makes sense is for the verifier.

mod attributes;
mod calls;
mod constants;
mod cursor;
mod debug_nodes;
mod debug_records;
mod expressions;
mod globals;
mod instructions;
mod locals;
mod memory;
mod metadata;
mod top_level;
mod types;

use logos::{Lexer, Logos};

use super::lexer::Lexeme;
use super::source_map::Span;
use super::upgrade::Draft;
use super::{Diagnostic, Dumps, SourceMap};
use crate::ir::Module;

/// A module takes about ten times the memory of its text.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;
/// How deep types, constants and inline metadata may nest. It bounds every recursion over them.
const MAX_NESTING: u32 = 128;
/// After this many undefined names, more would not help.
const MAX_PROBLEMS: usize = 20;

#[derive(Clone, Debug)]
pub struct Parsed {
    pub module: Module,
    pub source_map: SourceMap,
    /// What was dropped or mended on reading, and why.
    pub warnings: Vec<String>,
    /// The text that was read in place of the source, if that had to be mended.
    pub mended: Option<String>,
    /// If the source holds several dumps.
    pub dumps: Option<Dumps>,
}

/// Reads a module and brings its older spellings up to date. It is not verified. `triple` takes the
/// place of the module's own.
pub fn parse(source: &str, triple: Option<&str>) -> Result<Parsed, Vec<Diagnostic>> {
    let mut parser = Parser::new(source, triple);
    match parser.whole_module().and_then(|()| parser.finish()) {
        Ok(()) if parser.problems.is_empty() => {
            let Parser { module, globals, nodes, source_map, .. } = parser;
            let mut draft = Draft { module, globals: globals.listed };
            draft.upgrade_intrinsics(globals.undeclared_intrinsics);
            draft.upgrade_access_tags(&nodes.access_tags);
            draft.upgrade_module_flags();
            let warnings =
                Vec::from_iter(nodes.has_debug_info.then(|| draft.drop_unusable_debug_info()).flatten());
            let module = draft.into_module();
            return Ok(Parsed { module, source_map, warnings, mended: None, dumps: None });
        }
        Ok(()) => {}
        Err(problem) => parser.problems.push(*problem),
    }
    parser.problems.sort_by_key(|problem| problem.span.start);
    Err(parser.problems)
}

/// The error is boxed to keep the successful path small.
type Parse<T> = Result<T, Box<Diagnostic>>;

struct Parser<'s> {
    source: &'s str,
    lexer: Lexer<'s, Lexeme>,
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
            lexer: Lexeme::lexer(source),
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
            type_names: Default::default(),
            globals: Default::default(),
            groups: Default::default(),
            nodes: Default::default(),
            schemas: Default::default(),
            locals: Default::default(),
        };
        parser.advance();
        parser
    }

    /// Resolves what had to wait for the end of the text.
    fn finish(&mut self) -> Parse<()> {
        self.finish_types()?;
        self.finish_globals()?;
        self.finish_metadata();
        self.finish_groups();
        self.finish_alignments();
        Ok(())
    }
}
