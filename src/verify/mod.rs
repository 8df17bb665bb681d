//! The verifier tells whether a module is a valid program.
//!
//! It refuses what a pass could get wrong or trip over, and nothing that LLVM accepts. Passes may
//! assume all that it checks.

/// Ends the check with a message unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(format!($($message)+).into());
        }
    };
}

mod calls;
mod control_flow;
mod dominance;
mod exceptions;
mod globals;
mod typing;

#[cfg(all(test, not(target_family = "wasm")))]
mod tests;

use std::fmt;

use crate::ir::{Function, Global, Inst, MetadataKind, Module, Value};
use crate::text::log::{Condenser, Log, cut_before};
use crate::text::{self, Diagnostic, Parsed, parse};
use dominance::Dominance;

/// The result of one check. The error states the broken rule in words that a student can follow.
type Check = Result<(), String>;

#[derive(Clone, Debug)]
pub struct Violation {
    global: Global,
    /// The block or instruction to blame.
    local: Option<Value>,
    message: String,
    /// The location in words, for a module that has no text to point into.
    location: String,
}

impl Violation {
    fn at(function: Function, local: impl Into<Value>, message: String) -> Self {
        let local = local.into();
        let location = match local {
            Value::Inst(inst) => format!("{}, at `{}`", function.label(), text::instruction(function, inst)),
            _ => format!("{}, at {}", function.label(), text::operand(function, local)),
        };
        Self { global: function.global, local: Some(local), message, location }
    }

    fn diagnostic(self, source: &str, Parsed { module, source_map, .. }: &Parsed) -> Diagnostic {
        let identity = self.local.and_then(|local| module.function(self.global)?.identity(local));
        let span =
            identity.and_then(|identity| source_map.local(identity.id)).or(source_map.global(self.global));
        Diagnostic::new(source, span.unwrap_or_default(), self.message)
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "in {}: {}", self.location, self.message)
    }
}

/// Parses and verifies `source`. If that fails, it repairs what pasting may have done to the text, and tries
/// again. `triple` overrides the module's target.
pub fn read(source: &str, triple: Option<&str>) -> Result<Parsed, Vec<Diagnostic>> {
    let mut parsed = read_with_repairs(source, triple)?;
    parsed.log = Log::take_from(&mut parsed.module, source, &parsed.source_map);
    Ok(parsed)
}

/// Finishes condensing a log. Where a dump turns out to be no valid IR, the log ends before it.
pub fn condensed(condenser: Condenser) -> Option<String> {
    /// The parser stops at its first error, and what is cut off may have defined something. So one cut may not do.
    const MOST_CUTS: usize = 4;
    let mut source = condenser.finish()?;
    for _ in 0..MOST_CUTS {
        let Err(problems) = read_with_repairs(&source, None) else { break };
        let first = problems.iter().min_by_key(|problem| problem.span.start)?;
        let Some(shorter) = cut_before(&source, first.span.start, &first.message) else { break };
        source = shorter;
    }
    Some(source)
}

fn read_with_repairs(source: &str, triple: Option<&str>) -> Result<Parsed, Vec<Diagnostic>> {
    if source.len() > text::MAX_SOURCE_BYTES {
        let message = format!("the text is larger than the limit of {} MiB", text::MAX_SOURCE_BYTES >> 20);
        return Err(vec![Diagnostic::new(source, 0..0, message)]);
    }
    let problems = match parse_and_verify(source, triple) {
        Ok(parsed) => return Ok(parsed),
        Err(problems) => problems,
    };
    let repair = text::repair(source);
    if let Some(advice) = text::advice_for_other_language(&repair.text) {
        return Err(vec![Diagnostic::new(source, problems[0].span.clone(), advice)]);
    }
    if repair.notes.is_empty() {
        return Err(problems);
    }
    let in_source = |it: Diagnostic| Diagnostic {
        help: it.help,
        ..Diagnostic::new(source, repair.origins.of(it.span), it.message)
    };
    let mut parsed = parse_and_verify(&repair.text, triple)
        .map_err(|all| Vec::from_iter(all.into_iter().map(in_source)))?;
    parsed.source_map.translate(|span| repair.origins.of(span));
    let warnings = [repair.notes, parsed.warnings].concat();
    Ok(Parsed { warnings, mended: Some(repair.text), dumps: repair.dumps, ..parsed })
}

fn parse_and_verify(source: &str, triple: Option<&str>) -> Result<Parsed, Vec<Diagnostic>> {
    /// One problem is reported for each faulty global, up to this many.
    const MAX_PROBLEMS: usize = 20;
    let parsed = parse(source, triple)?;
    // With `\n` for line ends, the comment that a module starts with would swallow all of it.
    if parsed.module.globals().next().is_none() && text::is_one_escaped_line(source) {
        return Err(vec![Diagnostic::new(
            source,
            0..0,
            "this is one long comment, with `\\n` for its line ends",
        )]);
    }
    let violations = violations(&parsed.module, &Vec::from_iter(parsed.module.globals()));
    let problems: Vec<_> = violations
        .into_iter()
        .take(MAX_PROBLEMS)
        .map(|violation| violation.diagnostic(source, &parsed))
        .collect();
    if problems.is_empty() { Ok(parsed) } else { Err(problems) }
}

/// Returns the first violation in each of `globals` that has one.
pub fn violations(module: &Module, globals: &[Global]) -> Vec<Violation> {
    let verify = |global| verify_global(module, global).err();
    let mut found = Vec::new();
    let later = module.work_from_both_ends(globals, |global| found.extend(verify(global)), verify);
    found.extend(later.into_iter().flatten());
    found
}

fn verify_global(module: &Module, global: Global) -> Result<(), Violation> {
    globals::check(module, global).map_err(|message| Violation {
        global,
        local: None,
        message,
        location: format!("@{}", module.symbols.spell(module[global].name)),
    })?;
    module.function(global).map_or(Ok(()), verify_function)
}

/// Verifies one function, in time that does not depend on the rest of its module.
pub fn verify_function(function: Function) -> Result<(), Violation> {
    // The blocks are checked first, since the dominator tree needs proper edges.
    control_flow::check_blocks(function)?;
    let dominance = Dominance::new(function);
    for block in function.blocks() {
        control_flow::check_phis(function, block)?;
        for line in function.lines(block) {
            check_line(function, &dominance, line)
                .map_err(|message| Violation::at(function, line, message))?;
        }
    }
    Ok(())
}

fn check_line(function: Function, dominance: &Dominance, line: Inst) -> Check {
    let instruction = &function[line];
    typing::check(function, instruction)?;
    if let Some(profile) = instruction.metadata.get(MetadataKind::PROF) {
        control_flow::check_weights(function, instruction, profile)?;
    }
    if instruction.as_call().is_some() {
        calls::check(function, line)?;
    }
    if instruction.opcode.is_terminator() || instruction.opcode.is_exception_pad() {
        exceptions::check(function, line)?;
    }
    dominance.check(line)
}
