//! Reads the text of `-passes=`, in `opt`'s nested form or as a flat list.

use indexmap::{IndexMap, IndexSet};

use super::counterparts::counterpart;
use super::stage::Stage;
use super::standard::{O2_NAME, O2_PASSES};
use super::tree::{Adaptor, Leaf, Pipeline, Scope};
use crate::pass::Level;
use crate::passes::{PASSES, pass_named};
use crate::text::nearest;
use crate::trace::{Excess, MAX_PASSES};

/// The passes of `opt` that do nothing.
const NO_OPS: [&str; 5] = ["no-op-module", "no-op-cgscc", "no-op-function", "no-op-loopnest", "no-op-loop"];
/// LLVM's own pipelines nest five deep.
const MAX_DEPTH: usize = 64;

/// A word of the pipeline, as in `gvn<no-pre>` or `repeat<2>`.
struct Element<'a> {
    text: &'a str,
    name: &'a str,
    parameters: Vec<&'a str>,
}

#[derive(Default)]
struct Parser<'a> {
    leaves: Vec<Leaf>,
    /// The adaptors whose parentheses are open, each with whether it was written as `loop-mssa`.
    open: Vec<(Scope, bool)>,
    adaptors_seen: usize,
    /// For each pass or adaptor, the parameters that were given to it and have no effect here.
    without_effect: IndexMap<&'a str, IndexSet<&'a str>>,
}

impl Pipeline {
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::parse_with_warnings(text).map(|(pipeline, _)| pipeline)
    }

    /// Parses a pipeline. The warnings name what `text` asks of `opt` that has no effect here.
    pub fn parse_with_warnings(text: &str) -> Result<(Self, Vec<String>), String> {
        let mut parser = Parser::default();
        parser.read(text)?;
        if !parser.open.is_empty() {
            return Err("the pipeline has a `(` that is never closed".into());
        }
        parser.wrap_bare_list();
        let warnings = parser.warnings();
        Ok((Self::from_leaves(parser.leaves)?, warnings))
    }
}

impl Adaptor {
    /// Reads what stands before an opening parenthesis, as in `function` or `repeat<2>`.
    pub fn parse(text: &str) -> Result<Self, String> {
        Element::parse(text)?.as_adaptor()
    }
}

impl<'a> Parser<'a> {
    fn read(&mut self, text: &'a str) -> Result<(), String> {
        for piece in text.split_inclusive([',', '(', ')']) {
            let element = Element::parse(piece.trim_end_matches([',', '(', ')']).trim())?;
            if piece.ends_with('(') {
                self.open_adaptor(&element)?;
            } else if element.text == O2_NAME {
                self.read(O2_PASSES)?;
            } else if !element.text.is_empty() {
                self.add_pass(&element)?;
            }
            if piece.ends_with(')') && self.open.pop().is_none() {
                return Err("the pipeline has a `)` that closes nothing".into());
            }
        }
        Ok(())
    }

    fn open_adaptor(&mut self, element: &Element<'a>) -> Result<(), String> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("the pipeline is nested more than the limit of {MAX_DEPTH} deep"));
        }
        let adaptor = element.as_adaptor()?;
        let is_in_loop = self.open.iter().any(|(scope, _)| scope.adaptor == Adaptor::Each(Level::Loop));
        let lends_memory_ssa = element.name == "loop-mssa";
        if lends_memory_ssa && is_in_loop {
            return Err("`loop-mssa(…)` cannot stand inside a loop pipeline".into());
        }
        // An adaptor's other parameters say when `opt` drops analyses or looks at indirect calls again.
        if !matches!(adaptor, Adaptor::Repeat(_)) {
            self.note_without_effect(element.name, &element.parameters);
        }
        self.open.push((Scope { adaptor, id: self.adaptors_seen }, lends_memory_ssa));
        self.adaptors_seen += 1;
        Ok(())
    }

    fn add_pass(&mut self, element: &Element<'a>) -> Result<(), String> {
        // The result is always verified, and analyses are computed when needed, so these ask for nothing new.
        if matches!(element.name, "verify" | "require" | "invalidate") || NO_OPS.contains(&element.text) {
            return Ok(());
        }
        if self.leaves.len() == MAX_PASSES {
            return Err(Excess::Passes.into());
        }
        let mut stage = Stage::new(pass_named(element.name).ok_or_else(|| element.unknown_pass())?);
        let without_effect = stage.set_parameters(&element.parameters)?;
        self.note_without_effect(element.name, &without_effect);
        if self.open.iter().any(|&(_, lends_memory_ssa)| lends_memory_ssa) {
            stage.lend_memory_ssa();
        }
        self.leaves.push(Leaf { stage, path: self.open.iter().map(|&(scope, _)| scope).collect() });
        Ok(())
    }

    /// Wraps a bare list as `opt` does. `opt` puts a list that begins with a bare pass into the adaptor of that pass,
    /// so `inline,sccp` means `cgscc(inline,sccp)`. For function passes that cannot change the result, and they stay
    /// apart here, so that each takes its steps without a break. So does a list that `opt` would refuse.
    fn wrap_bare_list(&mut self) {
        let Some(first) = self.leaves.first().filter(|first| first.path.is_empty()) else { return };
        let level = first.stage.pass.level();
        let fits = |leaf: &Leaf| {
            let is_further_out = |scope: &Scope| matches!(scope.adaptor, Adaptor::Each(it) if it < level);
            leaf.stage.pass.level() >= level && !leaf.path.iter().any(is_further_out)
        };
        if !matches!(level, Level::Cgscc | Level::Loop) || !self.leaves.iter().all(fits) {
            return;
        }
        let has_memory_ssa = level == Level::Loop && self.leaves.iter().any(|it| it.stage.has_memory_ssa());
        for leaf in &mut self.leaves {
            leaf.path.insert(0, Scope { adaptor: Adaptor::Each(level), id: self.adaptors_seen });
            if has_memory_ssa {
                leaf.stage.lend_memory_ssa();
            }
        }
    }

    fn note_without_effect(&mut self, name: &'a str, parameters: &[&'a str]) {
        if !parameters.is_empty() {
            self.without_effect.entry(name).or_default().extend(parameters);
        }
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (name, parameters) in &self.without_effect {
            let parameters = Vec::from_iter(parameters.iter().copied()).join(";");
            warnings.push(format!("`{name}<{parameters}>`: what stands in the brackets has no effect here"));
        }
        warnings
    }
}

impl<'a> Element<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        let Some((name, rest)) = text.split_once('<') else {
            return Ok(Self { text, name: text, parameters: Vec::new() });
        };
        let Some(parameters) = rest.strip_suffix('>') else {
            return Err(format!("`{text}` lacks its `>`; parameters are separated by `;`"));
        };
        let parameters = parameters.split(';').map(str::trim).filter(|it| !it.is_empty()).collect();
        Ok(Self { text, name, parameters })
    }

    fn as_adaptor(&self) -> Result<Adaptor, String> {
        let name = self.name;
        let parameters = self.parameters.join(";");
        let refuse = |wanted| Err(format!("`{name}(…)` takes {wanted}, not `<{parameters}>`"));
        let is_for_functions = |parameter: &&str| matches!(*parameter, "eager-inv" | "no-rerun");
        match (name, parameters.parse::<usize>()) {
            ("repeat", Ok(count @ 1..)) => Ok(Adaptor::Repeat(count)),
            ("repeat", _) => refuse("a number above 0, as in repeat<2>(…)"),
            ("devirt", Ok(_)) => Ok(Adaptor::Each(Level::Cgscc)),
            ("devirt", _) => refuse("a number"),
            ("function", _) if self.parameters.iter().all(is_for_functions) => {
                Ok(Adaptor::Each(Level::Function))
            }
            ("function", _) => refuse("only eager-inv and no-rerun"),
            ("module" | "cgscc" | "loop" | "loop-mssa", _) if !parameters.is_empty() => {
                refuse("no parameter")
            }
            ("module", _) => Ok(Adaptor::Each(Level::Module)),
            ("cgscc", _) => Ok(Adaptor::Each(Level::Cgscc)),
            ("loop" | "loop-mssa", _) => Ok(Adaptor::Each(Level::Loop)),
            _ => Err(format!(
                "`{name}(…)` is none of module(…), cgscc(…), function(…), loop(…), loop-mssa(…) and repeat<N>(…)"
            )),
        }
    }

    fn unknown_pass(&self) -> String {
        let Self { text, name, .. } = self;
        if let Some(advice) = counterpart(text) {
            return format!("there is no pass `{text}` here; {advice}");
        }
        let known: Vec<&str> = PASSES.iter().map(|pass| pass.name).collect();
        match nearest(name, known.iter().copied()) {
            Some(meant) => format!("there is no pass `{name}`; did you mean `{meant}`?"),
            None => format!("there is no pass `{name}` here. The passes are: {}", known.join(", ")),
        }
    }
}
