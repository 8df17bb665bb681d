//! Declares the functions, variables, types and comdats that a piece of a module uses but does not contain.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Repair;
use super::tokens::{Token, first_type, group_length, items, spelt, tokens};
use super::typos::KnownNames;
use crate::text::lexer::Lexeme;
use crate::text::log_marks::is_partial_log;

/// At most this many tokens of a `getelementptr` are read to find the depth of its indices.
const MAX_ADDRESS_TOKENS: usize = 64;

pub(super) fn declare(repair: &mut Repair) {
    let text = repair.text.clone();
    let lines: Vec<Vec<Token>> =
        text.split(['\n', '\r']).map(tokens).filter(|line| !line.is_empty()).collect();
    let mut defined_globals = DefinedGlobals::of(&lines);
    // A pass may have added a global that no dump of a single function shows.
    if is_partial_log(&text) {
        defined_globals.has_declarations = false;
        defined_globals.has_variables = false;
    }
    let is_bodies_alone = !defined_globals.has_declarations && !defined_globals.has_variables;
    let structs = if is_bodies_alone { structs(&lines) } else { Additions::new() };
    for (what, added) in [
        ("These are not in the text, and were declared from their uses", globals(&lines, &defined_globals)),
        ("The fields of these types are not in the text, and were made up", structs),
        ("These comdats are not in the text, and were added", comdats(&lines)),
    ] {
        if !added.is_empty() {
            repair.notes.push(format!("{what}: {}.", listed(&added)));
            for line in added.values() {
                repair.text.extend(["\n", line]);
            }
        }
    }
}

/// For each name, the line that defines it.
type Additions = IndexMap<String, String>;

fn listed(added: &Additions) -> String {
    const MAX_LISTED: usize = 6;
    let more =
        added.len().checked_sub(MAX_LISTED).filter(|&more| more > 0).map(|more| format!("and {more} more"));
    added.keys().take(MAX_LISTED).cloned().chain(more).collect::<Vec<_>>().join(", ")
}

/// Returns the function or variable that `line` defines or declares.
fn defined_by<'a>(line: &[Token<'a>]) -> Option<&'a str> {
    let defines = matches!(line[0].text, "define" | "declare") || is_variable(line);
    line.iter().find(|token| defines && token.kind == Lexeme::Global).map(|name| name.text)
}

fn is_variable(line: &[Token]) -> bool {
    matches!(line, [name, equals, ..] if name.kind == Lexeme::Global && equals.kind == Lexeme::Equals)
}

/// The globals that a text has.
struct DefinedGlobals<'a> {
    /// The names, without their sigils and quotes.
    names: FxHashSet<&'a str>,
    for_typos: KnownNames<'a>,
    has_declarations: bool,
    has_variables: bool,
}

impl<'a> DefinedGlobals<'a> {
    fn of(lines: &[Vec<Token<'a>>]) -> Self {
        let names: FxHashSet<&str> = lines.iter().filter_map(|line| defined_by(line)).collect();
        // A compiler makes no typos, and `@xmalloc` may well call `@malloc`.
        let shows_a_compiler =
            |it: &Token| it.kind == Lexeme::AttributeGroup || matches!(it.text, "dso_local" | "noundef");
        let is_handwritten = !lines.iter().flatten().any(shows_a_compiler);
        Self {
            for_typos: KnownNames::new(names.iter().copied().filter(|_| is_handwritten)),
            names: names.into_iter().map(bare).collect(),
            has_declarations: lines.iter().any(|line| line[0].text == "declare"),
            has_variables: lines.iter().any(|line| is_variable(line)),
        }
    }

    /// Returns whether `name` was left out with the rest of its kind. If others of its kind are there, it is
    /// a typo, unless a compiler made the name: a filter hides the functions of C++'s and Rust's libraries.
    fn lacks(&self, name: &str, is_accessed: bool) -> bool {
        if self.names.contains(bare(name)) || name.starts_with("@llvm.") {
            return false;
        }
        let is_generated = bare(name).starts_with("_Z") || name.contains("::") || name.contains(['(', ' ']);
        let has_its_kind = self.has_declarations || is_accessed && self.has_variables;
        is_generated || !has_its_kind && !self.for_typos.has_one_near(name)
    }
}

fn bare(name: &str) -> &str {
    name[1..].trim_matches('"')
}

fn globals(lines: &[Vec<Token>], defined_globals: &DefinedGlobals) -> Additions {
    let mut added = Additions::new();
    // A line may hold several calls.
    for line in lines.iter().flat_map(|line| line.chunk_by(|_, next| !starts_a_call(next))) {
        let is_thread_local = line.iter().any(|token| token.text.starts_with("@llvm.threadlocal.address"));
        let first_address = match line.iter().find(|it| matches!(it.text, "load" | "store" | "getelementptr"))
        {
            Some(opcode) if opcode.text == "store" => items(line).first().map_or(0, |value| value.len()),
            Some(_) => 0,
            None => line.len(),
        };
        let callee = line.windows(2).position(|pair| pair[0].kind == Lexeme::Global && pair[1].text == "(");
        for (at, Token { text: name, .. }) in
            line.iter().enumerate().filter(|(_, token)| token.kind == Lexeme::Global)
        {
            let declaration = callee.filter(|&it| it == at).and_then(|it| declaration_for_call(line, it));
            let is_new =
                added.get(*name).is_none_or(|known| declaration.is_some() && !known.starts_with("declare"));
            if is_new && defined_globals.lacks(name, at >= first_address) {
                let variable = || {
                    format!(
                        "{name} = external {}global i8",
                        if is_thread_local { "thread_local " } else { "" }
                    )
                };
                added.insert((*name).to_owned(), declaration.unwrap_or_else(variable));
            }
        }
    }
    added
}

fn starts_a_call(token: &Token) -> bool {
    matches!(token.text, "call" | "invoke")
}

/// Returns a declaration for the global at index `callee`, if that is what `line` calls.
fn declaration_for_call(line: &[Token], callee: usize) -> Option<String> {
    let arguments = &line[callee + 1..];
    let before = starts_a_call(&line[0]).then(|| &line[..callee])?;
    let convention = before.iter().find(|token| token.kind == Lexeme::Word && token.text.ends_with("cc"));
    let (mut result, mut signature) = first_type(before)?;
    if let [function @ .., star] = signature
        && star.kind == Lexeme::Star
    {
        // Before LLVM 3.7, a variadic callee's type was written with a `*`. Any other is the result's.
        let is_variadic = group_length(function) == function.len() && spelt(function).ends_with("... )");
        (result, signature) = if is_variadic { (result, function) } else { ("ptr".into(), &[][..]) };
    }
    let parameters = if signature.is_empty() {
        let arguments = items(arguments.get(1..group_length(arguments) - 1)?);
        let types: Option<Vec<String>> = arguments.into_iter().map(|it| Some(first_type(it)?.0)).collect();
        format!("({})", types?.join(", "))
    } else {
        spelt(signature)
    };
    Some(format!(
        "declare {} {result} {}{parameters}",
        convention.map_or("", |it| it.text),
        line[callee].text
    ))
}

/// Makes up a definition for each struct type that is used but not defined. It gets as many fields as the
/// addresses into it need, each large enough for any scalar.
fn structs(lines: &[Vec<Token>]) -> Additions {
    let defined: FxHashSet<&str> = lines
        .iter()
        .filter(|line| line.get(1).is_some_and(|it| it.text == "="))
        .map(|line| line[0].text)
        .collect();
    let is_type = |name: &str| {
        let name_alone = name.trim_start_matches(['%', '"']);
        !defined.contains(name)
            && (["struct.", "class.", "union."].iter().any(|it| name_alone.starts_with(it))
                || name.contains("::"))
    };
    // For each type, the depth of indices into each of its fields.
    let mut depths: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for line in lines {
        let address = line.iter().position(|it| it.text == "getelementptr");
        for (at, token) in
            line.iter().enumerate().filter(|(_, it)| it.kind == Lexeme::Local && is_type(it.text))
        {
            let fields = depths.entry(token.text).or_insert_with(|| vec![0]);
            let operands = items(&line[at..line.len().min(at + MAX_ADDRESS_TOKENS)]);
            let field = operands.get(3).and_then(|index| index.get(1)?.text.parse::<u8>().ok());
            if let Some(field) = field.filter(|_| address.is_some_and(|it| it < at)).map(usize::from) {
                let indices = operands[4..]
                    .iter()
                    .take_while(|it| it.first().is_some_and(|ty| ty.kind == Lexeme::CommonType));
                fields.resize(fields.len().max(field + 1), 0);
                fields[field] = fields[field].max(indices.count());
            }
        }
    }
    let field = |&depth: &usize| format!("{}i128{}", "[16 x ".repeat(depth), "]".repeat(depth));
    let definition = |(name, fields): (&str, Vec<usize>)| {
        (
            name.to_owned(),
            format!("{name} = type {{ {} }}", fields.iter().map(field).collect::<Vec<_>>().join(", ")),
        )
    };
    depths.into_iter().map(definition).collect()
}

fn comdats(lines: &[Vec<Token>]) -> Additions {
    let used = lines.iter().filter_map(|line| {
        let at = line
            .iter()
            .position(|token| token.text == "comdat")
            .filter(|_| line[0].kind != Lexeme::Comdat)?;
        let named =
            line[at..].iter().take(3).find(|token| token.kind == Lexeme::Comdat).map(|token| token.text);
        Some(format!("${}", &named.or(defined_by(line))?[1..]))
    });
    let defined: FxHashSet<&str> = lines.iter().map(|line| line[0].text).collect();
    let is_missing = |name: &String| !defined.contains(name.as_str());
    used.filter(is_missing).map(|name| (name.clone(), format!("{name} = comdat any"))).collect()
}
