//! Finds functions, blocks and values by name.

use serde::Serialize;

use super::Run;
use crate::ir::{Name, Value};
use crate::scene::{demangled_local, function_name, id_of};
use crate::text;

const MOST_HITS: usize = 40;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hit {
    pub kind: &'static str,
    pub name: String,
    pub function: String,
    /// Of the block or the instruction. For a function or an argument, that of the entry.
    pub id: u32,
}

impl Run {
    /// In the module after `step`. Whole names come first, and of those the ones in the function `near`.
    pub fn search(&mut self, step: usize, query: &str, near: &str) -> Vec<Hit> {
        let step = self.clamped(step);
        let module = self.scenes.trace.seek(step);
        let speller = &self.scenes.speller;
        let query = with_plain_digits(query.trim()).to_lowercase();
        let bare = query.trim_start_matches(['%', '@']);
        let mut by_rank: [Vec<Hit>; 4] = Default::default();
        for f in module.functions() {
            let function = function_name(module, f.global);
            let mut consider = |kind, sigil: &str, name: &str, id| {
                let lowered = with_plain_digits(name).to_lowercase();
                let hits = &mut by_rank[2 * usize::from(lowered != bare) + usize::from(function != near)];
                let has_sigil = query.len() == bare.len() || query.starts_with(sigil);
                if has_sigil && lowered.contains(bare) && hits.len() < MOST_HITS {
                    hits.push(Hit { kind, name: format!("{sigil}{name}"), function: function.clone(), id });
                }
            };
            let readable = text::demangled(module.global_name(f.global));
            let readable = readable.filter(|it| it.to_lowercase().contains(bare));
            consider("function", "@", readable.as_ref().unwrap_or(&function), id_of(f, f.entry()).as_u32());
            for local in f.locals().filter(|&local| !bare.is_empty() && f.name(local) != Name::Void) {
                let (kind, drawn) = match local {
                    Value::Block(_) => ("block", local),
                    Value::Arg(_) => ("argument", f.entry().into()),
                    _ => ("value", local),
                };
                let readable = demangled_local(f, local).filter(|it| it.to_lowercase().contains(bare));
                let name = readable.unwrap_or_else(|| module.symbols.spell(f.name(local)).to_string());
                match speller.is_textbook() {
                    true => consider(kind, "", &speller.operand(f, local), id_of(f, drawn).as_u32()),
                    false => consider(kind, "%", &name, id_of(f, drawn).as_u32()),
                }
            }
        }
        by_rank.into_iter().flatten().take(MOST_HITS).collect()
    }
}

/// Nobody can type a subscript, so `i1` finds `i₁`.
fn with_plain_digits(name: &str) -> String {
    let plain = |character: char| match character {
        '₀'..='₉' => char::from(b'0' + (character as u32 - '₀' as u32) as u8),
        other => other,
    };
    name.chars().map(plain).collect()
}
