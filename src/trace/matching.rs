//! Pairs the locals of two functions that were read from two texts, and so share no identity.
//!
//! Locals of the same name are paired first, and the rest by structure. The number of an unnamed value does not count
//! as a name, since one more line renumbers all that follow it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::lcs::align;
use crate::analysis::OrderedMap;
use crate::ir::{Block, Function, Id, Inst, Instruction, Module, Name, Value};
use crate::text::{Token, TokenClass, Tokenizer};

/// Spells a module's lines as text that can be compared with another module's.
pub struct Wording<'a>(Tokenizer<'a>);

impl<'a> Wording<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self(Tokenizer::new(module))
    }

    pub fn header(&self, f: Function) -> String {
        Self::join(f, self.0.header(f), true)
    }

    /// Spells `inst` with an id in place of each local.
    pub fn line(&self, f: Function, inst: Inst) -> String {
        Self::join(f, self.0.instruction(f, inst), true)
    }

    /// Spells `inst` with a blank in place of each local.
    fn form(&self, f: Function, inst: Inst) -> String {
        Self::join(f, self.0.instruction(f, inst), false)
    }

    fn join(f: Function, tokens: Vec<Token>, has_ids: bool) -> String {
        let local = |value: Value| match f.identity(value).filter(|_| has_ids) {
            Some(identity) => format!("%{}", identity.id.as_u32()),
            None => "%".into(),
        };
        let words = tokens.into_iter().map(|Token { class, text }| match class {
            TokenClass::Value(value) => local(value),
            TokenClass::Label(block) => local(block.into()),
            // Each module numbers its metadata and its attribute groups for itself.
            TokenClass::Noise | TokenClass::Metadata => text.split(['!', '#']).next().unwrap_or("").into(),
            _ => text,
        });
        words.collect()
    }
}

/// Gives each local of `new` the id of its partner in `old`, or else an id that `old`'s module has not used.
pub fn match_locals([old, new]: [Function; 2], wordings: &[Wording; 2]) -> Vec<(Value, Id)> {
    let partners = pair_locals(
        [old, new],
        |side, inst| FxBuildHasher.hash_one(wordings[side].form([old, new][side], inst)),
        |_, _| true,
    );
    let mut unused = (old.module.next_id().as_u32()..).map(Id::from_u32);
    let mut id_for = |local| match partners.get(&local) {
        Some(&partner) => old.identity(partner).map(|identity| identity.id),
        None => unused.next(),
    };
    new.locals().filter_map(|local| Some((local, id_for(local)?))).collect()
}

/// Finds the partner in `old` of each local of `new`, where the two are in one module. Unless `may_rename`, a local
/// that has a name is paired only with its namesake.
pub fn pair_versions([old, new]: [Function; 2], may_rename: bool) -> OrderedMap<Value, Value> {
    let form = |side: usize, inst: Inst| {
        let Instruction { opcode, ty, operands, .. } = &[old, new][side].body[inst];
        FxBuildHasher.hash_one((
            opcode,
            ty,
            Vec::from_iter(operands.iter().map(|operand| operand.as_const())),
        ))
    };
    let can_pair = |a: Value, b: Value| match (old.name(a), new.name(b)) {
        (Name::Number(_), Name::Number(_)) => true,
        (Name::Void, other) | (other, Name::Void) => other == Name::Void,
        (a_name, b_name) => may_rename || a_name == b_name,
    };
    pair_locals([old, new], form, can_pair)
}

/// `form` gives equal numbers to lines that read alike but for their locals.
fn pair_locals(
    sides: [Function; 2],
    form: impl Fn(usize, Inst) -> u64,
    can_pair: impl Fn(Value, Value) -> bool,
) -> OrderedMap<Value, Value> {
    let forms =
        [0, 1].map(|side| sides[side].all_lines().into_iter().map(|inst| (inst, form(side, inst))).collect());
    let can_pair = &can_pair;
    let mut matcher =
        Matcher { sides, forms, can_pair, partners: OrderedMap::default(), taken: FxHashSet::default() };
    matcher.by_name();
    for (old, new) in sides[0].args().zip(sides[1].args()) {
        matcher.pair(old, new);
    }
    matcher.blocks_by_structure();
    matcher.lines_by_structure();
    matcher.partners
}

/// Side 0 is the old function, and side 1 the new.
struct Matcher<'a> {
    sides: [Function<'a>; 2],
    forms: [FxHashMap<Inst, u64>; 2],
    can_pair: &'a dyn Fn(Value, Value) -> bool,
    /// This maps a new local to its old partner.
    partners: OrderedMap<Value, Value>,
    taken: FxHashSet<Value>,
}

impl Matcher<'_> {
    /// Pairs two locals if neither has a partner yet, and returns whether it did.
    fn pair(&mut self, old: impl Into<Value>, new: impl Into<Value>) -> bool {
        let old = old.into();
        let new = new.into();
        let are_free = self.is_free(0, old) && self.is_free(1, new) && (self.can_pair)(old, new);
        if are_free {
            self.taken.insert(old);
            self.partners.insert(new, old);
        }
        are_free
    }

    fn is_free(&self, side: usize, local: Value) -> bool {
        if side == 0 { !self.taken.contains(&local) } else { !self.partners.contains_key(&local) }
    }

    /// Pairs the free locals whose key no other free one on their side has.
    fn pair_unique<Key: Eq + std::hash::Hash>(&mut self, key: impl Fn(&Self, usize, Value) -> Option<Key>) {
        let mut holders: OrderedMap<Key, [Vec<Value>; 2]> = OrderedMap::default();
        for side in 0..2 {
            for local in self.sides[side].locals().filter(|&local| self.is_free(side, local)) {
                if let Some(key) = key(self, side, local) {
                    holders.entry(key).or_default()[side].push(local);
                }
            }
        }
        for [old, new] in holders.into_values() {
            if let (&[old], &[new]) = (&old[..], &new[..]) {
                self.pair(old, new);
            }
        }
    }

    fn by_name(&mut self) {
        self.pair_unique(|matcher, side, local| {
            let f = matcher.sides[side];
            let Name::Text(name) = f.name(local) else { return None };
            Some((std::mem::discriminant(&local), f.module.symbols[name].to_vec()))
        });
    }

    /// Pairs blocks that have the same lines, and then the corresponding successors of paired blocks.
    fn blocks_by_structure(&mut self) {
        let [old, new] = self.sides;
        self.pair(old.entry(), new.entry());
        self.pair_unique(|matcher, side, local| {
            let lines = matcher.sides[side].body.insts(local.as_block()?);
            Some(lines.map(|inst| matcher.forms[side][&inst]).collect::<Vec<_>>())
        });
        let mut next = 0;
        while let Some((&new_local, &old_local)) = self.partners.get_index(next) {
            next += 1;
            if let (Value::Block(from), Value::Block(twin)) = (old_local, new_local)
                && old.successors(from).count() == new.successors(twin).count()
            {
                for (old, new) in old.successors(from).zip(new.successors(twin)) {
                    self.pair(old, new);
                }
            }
        }
    }

    /// Pairs lines of the same form within paired blocks, then anywhere, and last lines with the same opcode.
    fn lines_by_structure(&mut self) {
        let blocks = self.partners.iter().filter_map(|(new, old)| Some([old.as_block()?, new.as_block()?]));
        let blocks: Vec<[Block; 2]> = blocks.collect();
        for &blocks in blocks.iter() {
            self.align_lines(blocks, |matcher, side, inst| matcher.forms[side][&inst]);
        }
        self.pair_unique(|matcher, side, local| {
            let inst = local.as_inst().filter(|&inst| !matcher.sides[side][inst].opcode.is_terminator())?;
            Some(matcher.forms[side][&inst])
        });
        for &blocks in &blocks {
            self.align_lines(blocks, |matcher, side, inst| matcher.sides[side][inst].opcode as u64);
        }
    }

    fn align_lines(&mut self, blocks: [Block; 2], key: impl Fn(&Self, usize, Inst) -> u64) {
        let free = |side: usize| {
            self.sides[side].body.lines(blocks[side]).filter(|&it| self.is_free(side, it.into())).collect()
        };
        let lines: [Vec<Inst>; 2] = [0, 1].map(free);
        let [old, new] =
            [0, 1].map(|side| Vec::from_iter(lines[side].iter().map(|&inst| key(self, side, inst))));
        for (old, new) in align(&old, &new).into_iter().filter_map(|(old, new)| old.zip(new)) {
            self.pair(lines[0][old], lines[1][new]);
        }
    }
}
