//! Which blocks differ between two versions, and so must be reached before a test says anything of them.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Versions;
use crate::analysis::{OrderedMap, OrderedSet, postorder, unanimous};
use crate::interp::program::base_global;
use crate::interp::random::Random;
use crate::ir::{Block, Datum, Function, Global, Inst, Module, Opcode, Value, fold};
use crate::text::{TokenClass, Tokenizer, operand};

/// A block of one version.
pub type Spot = (Global, Block);

/// For each side, the blocks that the other does not have as they are, and that some run could enter.
pub struct Changes {
    pub blocks: [OrderedSet<Spot>; 2],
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
    /// `functions` gives those of a side that may differ, each with the name that its twin has too.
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
            for (name, listing) in &listings[side] {
                let twin = listings[1 - side].get(name);
                let is_new = |text: &String| twin.is_none_or(|twin| !twin.blocks.contains_key(text));
                let changed: Vec<Block> =
                    listing.blocks.iter().filter(|(text, _)| is_new(text)).map(|(_, &it)| it).collect();
                if changed.is_empty() && twin.is_some_and(|twin| twin.header == listing.header) {
                    continue;
                }
                changes.functions[side].insert(listing.function);
                let live = executable_blocks(module.body_of(listing.function));
                changes.blocks[side].extend(
                    changed.into_iter().filter(|it| live.contains(it)).map(|it| (listing.function, it)),
                );
            }
        }
        changes
    }

    /// The changed blocks of the functions that `counts` accepts.
    pub fn within(&self, counts: impl Fn(usize, Global) -> bool) -> [OrderedSet<Spot>; 2] {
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

    /// A block that prints `@.str` has changed if the string has.
    fn initializer(&mut self, f: Function, global: Global) -> u64 {
        let Some(constant) = f.module[global].as_variable().and_then(|it| it.initializer) else { return 0 };
        let hash = || Random(0).with_text(&operand(f, constant).to_string()).next();
        *self.initializers.entry(global).or_insert_with(hash)
    }
}

/// Each module numbers its metadata and its attribute groups for itself.
fn without_numbers<'a>(class: &TokenClass, text: &'a str) -> &'a str {
    match class {
        TokenClass::Noise | TokenClass::Metadata => text.split(['!', '#']).next().unwrap_or(""),
        _ => text,
    }
}

/// The blocks that constant propagation cannot rule out, but for those that only lead to `unreachable`.
fn executable_blocks(f: Function) -> FxHashSet<Block> {
    let order: Vec<Block> =
        postorder([f.entry()], |block| f.body.successors(block)).into_iter().rev().collect();
    let mut edges: FxHashSet<(Block, Block)> = FxHashSet::default();
    let mut live = FxHashSet::from_iter([f.entry()]);
    // An instruction that is absent has not been seen to run, and `None` is one that varies.
    let mut values: FxHashMap<Inst, Option<Datum>> = FxHashMap::default();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &block in &order {
            if !live.contains(&block) {
                continue;
            }
            for inst in f.insts(block) {
                let known = |value: Value| match value {
                    Value::Inst(other) => values.get(&other).cloned().flatten(),
                    _ => f.datum(value).filter(Datum::is_defined),
                };
                let value = if f[inst].opcode == Opcode::Phi {
                    let taken = f[inst].incoming().filter(|&(_, from)| edges.contains(&(from, block)));
                    unanimous(taken.map(|(value, _)| known(value))).flatten()
                } else {
                    fold(f, inst, known)
                };
                if f[inst].opcode.is_terminator() {
                    let condition = f[inst].operands.first().and_then(|&it| known(it)?.bits());
                    for target in targets(f, inst, condition) {
                        has_changed |= edges.insert((block, target));
                        live.insert(target);
                    }
                }
                let is_lowered = values.get(&inst).is_some_and(|old| *old != value);
                has_changed |= is_lowered && values[&inst].is_some();
                values.insert(inst, value.filter(|_| !is_lowered));
            }
        }
    }
    live.retain(|&block| {
        f.insts(block).any(|inst| !matches!(f[inst].opcode, Opcode::Phi | Opcode::Unreachable))
    });
    live
}

/// Where a terminator can go if its first operand is `condition`.
fn targets(f: Function, terminator: Inst, condition: Option<u128>) -> Vec<Block> {
    let all: Vec<Block> = f[terminator].blocks().collect();
    match (f[terminator].opcode, condition) {
        (Opcode::Br, Some(bit)) => vec![all[usize::from(bit == 0)]],
        (Opcode::Switch, Some(number)) => {
            let case = f[terminator].cases().find(|&(value, _)| f.int(value) == Some(number));
            vec![case.map_or(all[0], |(_, target)| target)]
        }
        _ => all,
    }
}
