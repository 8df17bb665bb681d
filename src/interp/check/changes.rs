//! Finds the blocks that differ between two versions. The inputs must reach those blocks, or a test says
//! nothing about them.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::Versions;
use super::executable::{Throwers, executable_blocks};
use crate::analysis::{OrderedMap, OrderedSet};
use crate::interp::program::base_global;
use crate::interp::random::Random;
use crate::ir::{Block, Function, Global, Module};
use crate::text::{TokenClass, Tokenizer, operand};

/// A block of one version.
pub type BlockRef = (Global, Block);

/// For each side, the blocks that the other does not have as they are, and that some run could enter.
pub struct Changes {
    pub blocks: [OrderedSet<BlockRef>; 2],
    /// For each side, the functions that differ in any way.
    pub functions: [OrderedSet<Global>; 2],
}

/// A function's header and blocks as text. A block is known by its name, so one that is only renumbered
/// counts as changed. That asks for more coverage than need be, never for less.
struct Listing {
    function: Global,
    header: String,
    blocks: OrderedMap<String, Block>,
}

impl Changes {
    /// Compares the two versions. `functions` gives the functions of a side that may differ, each with the
    /// name that its counterpart has too.
    pub fn between(
        versions: &mut dyn Versions,
        functions: impl Fn(usize, &Module) -> Vec<(String, Global)>,
    ) -> Self {
        let listings = [0, 1].map(|side| {
            let module = versions.module(side);
            let mut lister = Lister { tokenizer: Tokenizer::new(module), initializers: FxHashMap::default() };
            let listed =
                functions(side, module).into_iter().map(|(name, it)| (name, lister.list(module.body_of(it))));
            OrderedMap::from_iter(listed)
        });
        let mut changes = Self { blocks: Default::default(), functions: Default::default() };
        for side in [0, 1] {
            let module = versions.module(side);
            let mut throwers = Throwers::default();
            for (name, listing) in &listings[side] {
                let counterpart = listings[1 - side].get(name);
                let is_new = |text: &String| {
                    counterpart.is_none_or(|counterpart| !counterpart.blocks.contains_key(text))
                };
                let changed: Vec<Block> =
                    listing.blocks.iter().filter(|(text, _)| is_new(text)).map(|(_, &it)| it).collect();
                if changed.is_empty()
                    && counterpart.is_some_and(|counterpart| counterpart.header == listing.header)
                {
                    continue;
                }
                changes.functions[side].insert(listing.function);
                let live = executable_blocks(module.body_of(listing.function), &mut throwers);
                changes.blocks[side].extend(
                    changed.into_iter().filter(|it| live.contains(it)).map(|it| (listing.function, it)),
                );
            }
        }
        changes
    }

    /// Returns the changed blocks of the functions that `counts` accepts.
    pub fn within(&self, counts: impl Fn(usize, Global) -> bool) -> [OrderedSet<BlockRef>; 2] {
        [0, 1].map(|side| {
            self.blocks[side].iter().copied().filter(|&(function, _)| counts(side, function)).collect()
        })
    }
}

struct Lister<'a> {
    tokenizer: Tokenizer<'a>,
    /// A number that stands for the text of each variable's initializer.
    initializers: FxHashMap<Global, u64>,
}

impl Lister<'_> {
    fn list(&mut self, f: Function) -> Listing {
        let mut blocks = OrderedMap::default();
        for block in f.blocks() {
            let mut text = operand(f, block).to_string();
            for inst in f.insts(block) {
                text.extend(
                    self.tokenizer.instruction(f, inst).iter().map(|it| without_numbers(&it.class, &it.text)),
                );
                for global in f[inst].operands.iter().filter_map(|&it| base_global(f.module, it)) {
                    _ = write!(text, " {}", self.initializer(f, global));
                }
            }
            blocks.insert(text, block);
        }
        let header = self.tokenizer.header(f).iter().map(|it| without_numbers(&it.class, &it.text)).collect();
        Listing { function: f.global, header, blocks }
    }

    /// Hashes the initializer of `global`, since a block that prints `@.str` has changed if the string has.
    fn initializer(&mut self, f: Function, global: Global) -> u64 {
        let Some(constant) = f.module[global].as_variable().and_then(|it| it.initializer) else { return 0 };
        let hash = || Random(0).with_text(&operand(f, constant).to_string()).next();
        *self.initializers.entry(global).or_insert_with(hash)
    }
}

/// Drops the numbers from a token, since each module numbers its metadata and its attribute groups for
/// itself.
fn without_numbers<'a>(class: &TokenClass, text: &'a str) -> &'a str {
    match class {
        TokenClass::Noise | TokenClass::Metadata => text.split(['!', '#']).next().unwrap_or(""),
        _ => text,
    }
}
