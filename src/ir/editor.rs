//! The editor is the only way to change a function. It keeps use lists correct, names unique and the journal
//! complete.

use std::ops::{Deref, Range};

use super::module::Change;
use super::naming::Namer;
use super::{
    Arg, At, Block, BlockAt, Body, ConstantKind, Function, Global, GlobalData, Id, Identity, Inst,
    Instruction, Metadata, MetadataKind, Module, Name, NewName, Operands, Type, Value,
};

/// How something that is put into a function relates to what was there before.
#[derive(Clone, Copy)]
pub enum Lineage {
    New,
    CloneOf(Id),
    /// It has been moved from another function, and keeps its identity.
    Moved(Identity),
}

pub struct Editor<'a> {
    pub module: &'a mut Module,
    global: Global,
}

impl Module {
    /// Returns an editor for `function`, which must have a body.
    pub fn edit(&mut self, function: Global) -> Editor<'_> {
        self.body_mut(function).start_edge_log();
        Editor { module: self, global: function }
    }

    /// Adds a function without blocks, to be filled with code from `source`. Its new unnamed values are
    /// numbered on from those of `source`, so that what moves in can keep its number.
    pub fn add_function(&mut self, data: GlobalData, source: Global) -> Global {
        let namer = self.edit(source).namer().successor();
        let global = self.reserve_global(data);
        self.namers[global] = Some(Box::new(namer));
        self.append_global(global, Some(Body::default()));
        global
    }
}

impl Deref for Editor<'_> {
    type Target = Body;

    fn deref(&self) -> &Body {
        self.module.bodies[self.global].as_ref().expect("only a function with a body is edited")
    }
}

impl Editor<'_> {
    pub fn function(&self) -> Function<'_> {
        self.module.body_of(self.global)
    }

    pub fn reserve(&mut self, blocks: usize, insts: usize) {
        self.module.body_mut(self.global).reserve(blocks, insts);
        self.namer().reserve(blocks + insts);
    }

    /// Inserts an empty block. It needs a terminator before anything looks at the graph.
    pub fn insert_block(&mut self, at: BlockAt, name: NewName) -> Block {
        self.add_block(at, name, Lineage::New)
    }

    /// Inserts an empty block whose origin is `original`.
    pub fn clone_block(&mut self, original: Block, at: BlockAt, suffix: &str) -> Block {
        self.add_block(at, NewName::After(original.into(), suffix), self.clone_of(original))
    }

    pub fn move_block(&mut self, block: Block, at: BlockAt) {
        if at != BlockAt::Before(block) {
            self.commit(Change::PlaceBlock(block, Some(at)));
        }
    }

    /// Removes a block with all that is in it.
    pub fn remove_block(&mut self, block: Block) {
        while let Some(line) = self.last_line(block) {
            self.remove(line);
        }
        self.commit(Change::PlaceBlock(block, None));
    }

    pub fn insert(&mut self, at: At, name: NewName, instruction: Instruction) -> Inst {
        self.add_inst(at, name, instruction, Lineage::New)
    }

    /// Inserts `instruction` as a copy of `original`, from which it may differ.
    pub fn insert_clone(&mut self, original: Inst, at: At, name: NewName, instruction: Instruction) -> Inst {
        self.add_inst(at, name, instruction, self.clone_of(original))
    }

    pub fn move_inst(&mut self, inst: Inst, at: At) {
        if at != At::Before(inst) {
            self.commit(Change::PlaceInst(inst, Some(at)));
        }
    }

    /// Moves `first` and all lines after it to another block. This is one entry in the journal, however long.
    pub fn move_rest_of_block(&mut self, first: Inst, at: At) {
        let last = self.last_line(self.block_of(first)).expect("the block holds a line");
        self.commit(Change::MoveLines { first, last, at });
    }

    /// Removes `inst`. Its remaining users, which can only be dead code or debug records, get poison in its
    /// place.
    pub fn remove(&mut self, inst: Inst) {
        self.take_out(inst);
        if !self.mentions(inst).is_empty() {
            let poison = self.poison(self[inst].ty);
            self.replace_all_uses(inst.into(), poison);
        }
    }

    /// Removes `inst` and leaves its users as they are. The caller must see to those.
    pub fn take_out(&mut self, inst: Inst) {
        self.commit(Change::PlaceInst(inst, None));
    }

    pub fn set_operand(&mut self, inst: Inst, index: usize, value: impl Into<Value>) {
        self.splice_operands(inst, index..index + 1, &[value.into()]);
    }

    pub fn splice_operands(&mut self, inst: Inst, range: Range<usize>, operands: &[Value]) {
        let start = range.start as u32;
        let len = range.len() as u32;
        self.commit(Change::Splice { inst, start, len, operands: Operands::from_slice(operands) });
    }

    /// Makes `user` mention `new` wherever it mentions `old`.
    pub fn replace_operand(&mut self, user: Inst, old: impl Into<Value>, new: impl Into<Value>) {
        let old = old.into();
        let new = new.into();
        for index in 0..self[user].operands.len() {
            if self[user].operands[index] == old {
                self.set_operand(user, index, new);
            }
        }
    }

    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        while let Some(&user) = self.mentions(old).last() {
            self.replace_operand(user, old, new);
        }
    }

    /// Replaces every use of `inst` by `value`, and removes `inst`.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        self.replace_all_uses(inst.into(), value);
        self.remove(inst);
    }

    /// Changes anything about an instruction but its identity.
    pub fn update(&mut self, inst: Inst, change: impl FnOnce(&mut Instruction)) {
        let mut instruction = self[inst].clone();
        change(&mut instruction);
        if instruction != self[inst] {
            self.commit(Change::Rewrite(inst, Box::new(instruction)));
        }
    }

    pub fn set_metadata(&mut self, inst: Inst, kind: MetadataKind, node: Option<Metadata>) {
        if self[inst].metadata.get(kind) != node {
            self.update(inst, |instruction| instruction.metadata.set(kind, node));
        }
    }

    pub fn add_incoming(&mut self, phi: Inst, value: Value, from: Block) {
        let end = self[phi].operands.len();
        self.splice_operands(phi, end..end, &[value, from.into()]);
    }

    /// Keeps the entries of `phi` whose block `keep` accepts. It is asked once for each, in order.
    pub fn retain_incoming(&mut self, phi: Inst, mut keep: impl FnMut(Block) -> bool) {
        let kept: Vec<bool> = self[phi].blocks().map(&mut keep).collect();
        for entry in (0..kept.len()).rev().filter(|&entry| !kept[entry]) {
            self.splice_operands(phi, 2 * entry..2 * entry + 2, &[]);
        }
    }

    /// Returns the poison of type `ty`. Tokens have no poison, so they get `none`.
    pub fn poison(&mut self, ty: Type) -> Value {
        let kind = if ty == Type::TOKEN { ConstantKind::Zero } else { ConstantKind::Poison };
        self.module.constants.intern(ty, kind).into()
    }

    /// Adds an argument. This is allowed only while the function is being built, since arguments are not
    /// journalled.
    pub fn add_arg(&mut self, ty: Type, name: NewName, lineage: Lineage) -> Arg {
        let name = self.reserve_name(name);
        let identity = self.identity_for(name, lineage);
        self.module.body_mut(self.global).create_arg(identity, ty)
    }

    pub fn add_block(&mut self, at: BlockAt, name: NewName, lineage: Lineage) -> Block {
        let name = self.reserve_name(name);
        let identity = self.identity_for(name, lineage);
        let block = self.module.body_mut(self.global).create_block(identity);
        self.commit(Change::PlaceBlock(block, Some(at)));
        block
    }

    pub fn add_inst(&mut self, at: At, name: NewName, instruction: Instruction, lineage: Lineage) -> Inst {
        let inst = self.create_inst(name, instruction, lineage);
        self.commit(Change::PlaceInst(inst, Some(at)));
        inst
    }

    /// Makes an instruction that is in no block yet, so that others can name it before its own operands exist.
    pub fn create_inst(&mut self, name: NewName, instruction: Instruction, lineage: Lineage) -> Inst {
        let name = if instruction.ty == Type::VOID { Name::Void } else { self.reserve_name(name) };
        let identity = self.identity_for(name, lineage);
        self.module.body_mut(self.global).create_inst(identity, instruction)
    }

    /// Gives an instruction from [`Self::create_inst`] its operands, and inserts it.
    pub fn place_created(&mut self, inst: Inst, operands: Operands, at: At) {
        self.module.body_mut(self.global).set_first_operands(inst, operands);
        self.commit(Change::PlaceInst(inst, Some(at)));
    }

    fn clone_of(&self, original: impl Into<Value>) -> Lineage {
        self.identity(original).map_or(Lineage::New, |identity| Lineage::CloneOf(identity.id))
    }

    fn identity_for(&mut self, name: Name, lineage: Lineage) -> Identity {
        match lineage {
            Lineage::New => self.module.fresh_identity(name),
            Lineage::CloneOf(origin) => Identity { origin: Some(origin), ..self.module.fresh_identity(name) },
            Lineage::Moved(identity) => Identity { name, ..identity },
        }
    }

    /// Returns a name as near to `requested` as possible, which nothing else will get.
    pub fn reserve_name(&mut self, requested: NewName) -> Name {
        let text_of = |name| match name {
            Name::Text(symbol) => &self.module.symbols[symbol],
            _ => &[],
        };
        let suffixed = |name, suffix: &str| [text_of(name), suffix.as_bytes()].concat();
        let text = match requested {
            NewName::Reserved(name) => return name,
            NewName::Unnamed => Vec::new(),
            NewName::Text(text) => text.into(),
            NewName::After(value, suffix) => {
                return self.reserve_name(NewName::Like(self.name(value), suffix));
            }
            NewName::Like(name @ Name::Text(_), suffix) => suffixed(name, suffix),
            NewName::Like(..) => Vec::new(),
            NewName::Suffixed(value, suffix) => suffixed(self.name(value), suffix),
            NewName::Kept(name) => {
                return if self.namer().claim(name) {
                    name
                } else {
                    self.reserve_name(NewName::Like(name, ""))
                };
            }
        };
        self.namer();
        let namer = self.module.namers[self.global].as_mut().expect("the names have just been noted");
        namer.unique(text, &mut self.module.symbols)
    }

    /// Returns the function's namer. Most functions never need one, so it is built only when a name is
    /// first needed or removed.
    pub(super) fn namer(&mut self) -> &mut Namer {
        let Module { namers, bodies, .. } = &mut *self.module;
        let body = || bodies[self.global].as_ref().expect("only a function with a body is edited");
        namers[self.global].get_or_insert_with(|| Box::new(Namer::new(body())))
    }

    fn commit(&mut self, change: Change) {
        if let Change::PlaceInst(_, None) | Change::PlaceBlock(_, None) = change {
            self.namer();
        }
        self.module.commit(self.global, change);
    }
}
