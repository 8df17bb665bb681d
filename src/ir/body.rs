//! A function's body holds the arenas of its definitions, their order, and their use lists.
//!
//! Nothing leaves an arena. Removing a block or an instruction takes it out of the order, which lets
//! the journal put it back. Only instructions that are in a block count as users.

use std::collections::VecDeque;
use std::iter::successors;
use std::mem;
use std::ops::{Index, Range};

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap};
use smallvec::SmallVec;

use super::edge_log::{ChangedEdge, EdgeLog};
use super::{Arg, Attachments, Block, Id, Inst, Instruction, Name, Opcode, Operands, Payload, Type, Value};

/// What identifies an instruction, block or argument from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub id: Id,
    /// The original, if this is a clone.
    pub origin: Option<Id>,
    pub name: Name,
}

/// An insertion point for an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Before(Inst),
    EndOf(Block),
}

/// An insertion point for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockAt {
    Before(Block),
    End,
}

/// A use list has one entry for each operand that names the value, oldest first.
type Users = SmallVec<[Inst; 4]>;

#[derive(Clone, Debug)]
struct InstSlot {
    identity: Identity,
    users: Users,
}

/// Where a line stands. Links have a table of their own, so that a walk over a function touches little memory.
#[derive(Clone, Copy, Debug)]
struct Link {
    block: PackedOption<Block>,
    previous: PackedOption<Inst>,
    next: PackedOption<Inst>,
    /// These two repeat what most walks pick their lines by.
    opcode: Opcode,
    is_numbered: bool,
}

#[derive(Clone, Debug)]
struct BlockSlot {
    identity: Identity,
    users: Users,
    is_placed: bool,
    previous: PackedOption<Block>,
    next: PackedOption<Block>,
    first: PackedOption<Inst>,
    last: PackedOption<Inst>,
}

#[derive(Clone, Debug)]
struct ArgSlot {
    identity: Identity,
    ty: Type,
    users: Users,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    args: PrimaryMap<Arg, ArgSlot>,
    blocks: PrimaryMap<Block, BlockSlot>,
    insts: PrimaryMap<Inst, InstSlot>,
    instructions: PrimaryMap<Inst, Instruction>,
    links: PrimaryMap<Inst, Link>,
    first_block: PackedOption<Block>,
    last_block: PackedOption<Block>,
    /// How many instructions are in blocks, not counting debug records.
    size: usize,
    edge_log: EdgeLog,
}

impl Index<Inst> for Body {
    type Output = Instruction;

    fn index(&self, inst: Inst) -> &Instruction {
        &self.instructions[inst]
    }
}

/// These methods only read the body.
impl Body {
    pub fn args(&self) -> impl ExactSizeIterator<Item = Arg> + use<> {
        self.args.keys()
    }

    pub fn arg_type(&self, arg: Arg) -> Type {
        self.args[arg].ty
    }

    pub fn entry(&self) -> Block {
        self.first_block.expect("a body has a block")
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> + Clone {
        successors(self.first_block.expand(), |&block| self.blocks[block].next.expand())
    }

    /// Returns the `count` blocks that `is_wanted` accepts, in the order of the text. The search spreads from
    /// `near`, which is one of them, so it is quick if they stand close together.
    pub fn blocks_near(
        &self,
        near: Block,
        count: usize,
        is_wanted: impl Fn(Block) -> bool,
    ) -> VecDeque<Block> {
        let mut found = VecDeque::from([near]);
        let mut before = self.blocks[near].previous.expand();
        let mut after = self.blocks[near].next.expand();
        while found.len() < count && (before.is_some() || after.is_some()) {
            if let Some(block) = before {
                if is_wanted(block) {
                    found.push_front(block);
                }
                before = self.blocks[block].previous.expand();
            }
            if let Some(block) = after {
                found.extend(Some(block).filter(|&block| is_wanted(block)));
                after = self.blocks[block].next.expand();
            }
        }
        found
    }

    /// Returns an upper bound on the index of a block, for side tables.
    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    /// Returns an upper bound on the index of an instruction, for side tables.
    pub fn inst_capacity(&self) -> usize {
        self.insts.len()
    }

    pub fn has_block(&self, block: Block) -> bool {
        self.blocks[block].is_placed
    }

    pub fn has_inst(&self, inst: Inst) -> bool {
        self.links[inst].block.is_some()
    }

    /// This is quicker than looking at the instruction.
    #[inline(always)]
    pub fn opcode(&self, inst: Inst) -> Opcode {
        self.links[inst].opcode
    }

    /// Returns the lines of `block`, which are its instructions and its debug records.
    pub fn lines(&self, block: Block) -> impl Iterator<Item = Inst> + Clone {
        successors(self.blocks[block].first.expand(), |&inst| self.next_line(inst))
    }

    /// Returns the lines of every block in a vector, so that the caller can edit while it iterates.
    pub fn all_lines(&self) -> Vec<Inst> {
        self.blocks().flat_map(|block| self.lines(block)).collect()
    }

    pub fn last_line(&self, block: Block) -> Option<Inst> {
        self.blocks[block].last.expand()
    }

    #[inline(always)]
    pub fn next_line(&self, inst: Inst) -> Option<Inst> {
        self.links[inst].next.expand()
    }

    pub fn previous_line(&self, inst: Inst) -> Option<Inst> {
        self.links[inst].previous.expand()
    }

    pub fn insts(&self, block: Block) -> impl Iterator<Item = Inst> + Clone {
        self.lines(block).filter(|&inst| !self.opcode(inst).is_debug_record())
    }

    /// Returns the number of instructions.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Returns the lines whose opcode `is_wanted` accepts, in the order of their making and with removed ones included.
    /// This is much quicker than a walk through the blocks.
    pub fn lines_ever(&self, is_wanted: impl Fn(Opcode) -> bool) -> impl Iterator<Item = Inst> {
        self.links.iter().filter(move |(_, link)| is_wanted(link.opcode)).map(|(line, _)| line)
    }

    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + Clone {
        self.lines(block).take_while(|&inst| self.opcode(inst) == Opcode::Phi)
    }

    pub fn first_non_phi(&self, block: Block) -> Inst {
        self.insts(block).find(|&inst| self.opcode(inst) != Opcode::Phi).expect("a block has a terminator")
    }

    pub fn terminator(&self, block: Block) -> Inst {
        self.blocks[block].last.expect("a block has a terminator")
    }

    pub fn block_of(&self, inst: Inst) -> Block {
        self.links[inst].block.expect("the instruction is in a block")
    }

    /// Returns one successor for each edge, in the terminator's order.
    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + Clone {
        self[self.terminator(block)].blocks()
    }

    /// Returns one predecessor for each edge, newest first as in LLVM. The order depends on the edits made so
    /// far.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        let users = self.blocks[block].users.iter().rev();
        users.filter(|&&user| self.opcode(user) != Opcode::Phi).map(|&user| self.block_of(user))
    }

    /// Returns the instructions and debug records that mention a local value, once for each mention.
    pub fn mentions(&self, value: impl Into<Value>) -> &[Inst] {
        match value.into() {
            Value::Inst(inst) => &self.insts[inst].users,
            Value::Block(block) => &self.blocks[block].users,
            Value::Arg(arg) => &self.args[arg].users,
            Value::Const(_) | Value::Metadata(_) => &[],
        }
    }

    /// Returns the instructions that use a local value, once for each use.
    pub fn users(&self, value: impl Into<Value>) -> impl DoubleEndedIterator<Item = Inst> + Clone {
        self.mentions(value).iter().copied().filter(|&user| !self.opcode(user).is_debug_record())
    }

    pub fn is_used(&self, value: impl Into<Value>) -> bool {
        self.users(value).next().is_some()
    }

    /// Returns `None` for a value that is not local to the function.
    pub fn identity(&self, value: impl Into<Value>) -> Option<Identity> {
        match value.into() {
            Value::Inst(inst) => Some(self.insts[inst].identity),
            Value::Block(block) => Some(self.blocks[block].identity),
            Value::Arg(arg) => Some(self.args[arg].identity),
            Value::Const(_) | Value::Metadata(_) => None,
        }
    }

    /// Returns whether the name of `local` is a number. This is quicker than looking at the name.
    pub fn is_numbered(&self, local: impl Into<Value>) -> bool {
        match local.into() {
            Value::Inst(inst) => self.links[inst].is_numbered,
            other => matches!(self.name(other), Name::Number(_)),
        }
    }

    pub fn name(&self, value: impl Into<Value>) -> Name {
        self.identity(value).map_or(Name::Void, |identity| identity.name)
    }

    /// Returns every argument, block and line that is in the function now, in the order of the text.
    pub fn locals(&self) -> impl Iterator<Item = Value> {
        let following = |&local: &Value| {
            let (block, line) = match local {
                Value::Inst(line) => (self.block_of(line), self.links[line].next),
                _ => local.as_block().map(|block| (block, self.blocks[block].first))?,
            };
            line.map(Value::Inst).or_else(|| self.blocks[block].next.map(Value::Block))
        };
        self.args().map(Value::Arg).chain(successors(self.first_block.map(Value::Block), following))
    }

    pub fn after(&self, inst: Inst) -> At {
        self.next_line(inst).map_or(At::EndOf(self.block_of(inst)), At::Before)
    }

    pub fn start_of(&self, block: Block) -> At {
        self.lines(block).next().map_or(At::EndOf(block), At::Before)
    }

    /// Returns the first insertion point in `block` for an ordinary instruction: after its phis and its
    /// exception pad.
    pub fn after_phis(&self, block: Block) -> At {
        let first = self.first_non_phi(block);
        if self.opcode(first).is_exception_pad() {
            return self.after(first);
        }
        let earlier = successors(Some(first), |&line| self.links[line].previous.expand());
        At::Before(earlier.take_while(|&line| self.opcode(line) != Opcode::Phi).last().unwrap_or(first))
    }

    pub fn before_terminator(&self, block: Block) -> At {
        At::Before(self.terminator(block))
    }

    pub fn after_block(&self, block: Block) -> BlockAt {
        self.blocks[block].next.expand().map_or(BlockAt::End, BlockAt::Before)
    }

    /// Returns a number that grows whenever a block or an edge may have changed.
    pub fn graph_revision(&self) -> u64 {
        self.edge_log.revision
    }

    /// Returns the edges that were added or removed after `revision`, if that is recent enough to tell.
    pub fn edges_changed_since(&self, revision: u64) -> Option<Vec<ChangedEdge>> {
        self.edge_log.since(revision)
    }

    /// Returns the blocks that were made after [`Self::block_capacity`] gave `capacity`, and are still there.
    pub fn blocks_made_since(&self, capacity: usize) -> impl Iterator<Item = Block> {
        (capacity..self.blocks.len()).map(Block::new).filter(|&block| self.has_block(block))
    }
}

/// These methods change the body. A module lends out no `&mut Body`, so only the parser and the journal get
/// here. Each change returns what is needed to undo it.
impl Body {
    pub fn create_arg(&mut self, identity: Identity, ty: Type) -> Arg {
        self.args.push(ArgSlot { identity, ty, users: Users::new() })
    }

    /// Overwrites the id of `local`. This serves a module that was parsed separately and then paired with
    /// another.
    pub(super) fn set_id(&mut self, local: Value, id: Id) {
        match local {
            Value::Inst(inst) => self.insts[inst].identity.id = id,
            Value::Block(block) => self.blocks[block].identity.id = id,
            Value::Arg(arg) => self.args[arg].identity.id = id,
            Value::Const(_) | Value::Metadata(_) => {}
        }
    }

    /// Makes room for more blocks and instructions, which are large and slow to move.
    pub fn reserve(&mut self, blocks: usize, insts: usize) {
        self.insts.reserve(insts);
        self.instructions.reserve(insts);
        self.links.reserve(insts);
        self.blocks.reserve(blocks);
    }

    /// Creates a block that is not yet in the function.
    pub fn create_block(&mut self, identity: Identity) -> Block {
        self.blocks.push(BlockSlot {
            identity,
            users: Users::new(),
            is_placed: false,
            previous: None.into(),
            next: None.into(),
            first: None.into(),
            last: None.into(),
        })
    }

    /// Creates an instruction that is not yet in a block.
    pub fn create_inst(&mut self, identity: Identity, instruction: Instruction) -> Inst {
        let opcode = instruction.opcode;
        let is_numbered = matches!(identity.name, Name::Number(_));
        self.links.push(Link {
            block: None.into(),
            previous: None.into(),
            next: None.into(),
            opcode,
            is_numbered,
        });
        self.instructions.push(instruction);
        self.insts.push(InstSlot { identity, users: Users::new() })
    }

    /// Inserts, moves or (with `None`) removes a block. Its instructions stay in it.
    pub fn place_block(&mut self, block: Block, at: Option<BlockAt>) -> Option<BlockAt> {
        self.edge_log.revision += 1;
        let was_at = self.has_block(block).then(|| self.after_block(block));
        if was_at.is_some() {
            self.link_blocks(self.blocks[block].previous, self.blocks[block].next);
        }
        self.blocks[block].is_placed = at.is_some();
        let (previous, next) = match at {
            Some(BlockAt::Before(next)) => (self.blocks[next].previous, next.into()),
            Some(BlockAt::End) => (self.last_block, None.into()),
            None => return was_at,
        };
        self.link_blocks(previous, block.into());
        self.link_blocks(block.into(), next);
        was_at
    }

    /// Puts an instruction that is in no block at the end of `block`.
    pub fn append_inst(&mut self, inst: Inst, block: Block) {
        let previous = self.blocks[block].last;
        let link = &mut self.links[inst];
        *link = Link { block: block.into(), previous, next: None.into(), ..*link };
        let opcode = link.opcode;
        match previous.expand() {
            Some(previous) => self.links[previous].next = inst.into(),
            None => self.blocks[block].first = inst.into(),
        }
        self.blocks[block].last = inst.into();
        self.size += usize::from(!opcode.is_debug_record());
        let operands = 0..self[inst].operands.len();
        self.update_use_lists(inst, operands.clone(), true);
        if opcode.is_terminator() {
            self.log_edges(inst, operands);
        }
    }

    /// Inserts, moves or (with `None`) removes an instruction.
    pub fn place_inst(&mut self, inst: Inst, at: Option<At>) -> Option<At> {
        let was_at = self.has_inst(inst).then(|| self.after(inst));
        if let (None, Some(At::EndOf(block))) = (was_at, at) {
            self.append_inst(inst, block);
            return None;
        }
        if was_at.is_some() != at.is_some() {
            self.update_use_lists(inst, 0..self[inst].operands.len(), at.is_some());
            if !self.opcode(inst).is_debug_record() {
                self.size = if at.is_some() { self.size + 1 } else { self.size - 1 };
            }
        }
        if was_at.is_some() {
            self.unlink_lines(inst, inst);
        }
        match at {
            Some(at) => self.link_lines(inst, inst, at),
            None => self.links[inst].block = None.into(),
        }
        was_at
    }

    /// Moves the lines from `first` to `last`, which follow each other in one block.
    pub fn move_lines(&mut self, first: Inst, last: Inst, at: At) -> At {
        let was_at = self.after(last);
        self.unlink_lines(first, last);
        self.link_lines(first, last, at);
        was_at
    }

    fn unlink_lines(&mut self, first: Inst, last: Inst) {
        if self.opcode(last).is_terminator() {
            self.log_edges(last, 0..self[last].operands.len());
        }
        self.link_insts(self.block_of(first), self.links[first].previous, self.links[last].next);
    }

    fn link_lines(&mut self, first: Inst, last: Inst, at: At) {
        let (block, previous, next) = match at {
            At::Before(next) => (self.block_of(next), self.links[next].previous, next.into()),
            At::EndOf(block) => (block, self.blocks[block].last, None.into()),
        };
        self.link_insts(block, previous, first.into());
        self.link_insts(block, last.into(), next);
        let mut line = first;
        while line != last {
            self.links[line].block = block.into();
            line = self.next_line(line).expect("the last line follows the first");
        }
        self.links[last].block = block.into();
        if self.opcode(last).is_terminator() {
            self.log_edges(last, 0..self[last].operands.len());
        }
    }

    /// Logs the edges among the given operands of `terminator`, if that is in a block.
    fn log_edges(&mut self, terminator: Inst, operands: Range<usize>) {
        if let Some(from) = self.links[terminator].block.expand() {
            let operands = &self.instructions[terminator].operands[operands];
            self.edge_log.note(from, operands.iter().filter_map(|it| it.as_block()), self.blocks.len());
        }
    }

    pub(super) fn start_edge_log(&mut self) {
        self.edge_log.start();
    }

    /// Replaces the operands in `range` by `operands`, of any number.
    pub fn splice_operands(&mut self, inst: Inst, range: Range<usize>, operands: &[Value]) -> Operands {
        let removed = Operands::from_slice(&self[inst].operands[range.clone()]);
        let moves_an_edge = self.opcode(inst).is_terminator()
            && removed.iter().chain(operands).any(|operand| operand.as_block().is_some());
        if moves_an_edge {
            self.log_edges(inst, range.clone());
        }
        let is_placed = self.has_inst(inst);
        if is_placed {
            self.update_use_lists(inst, range.clone(), false);
        }
        let list = &mut self.instructions[inst].operands;
        if range.len() == operands.len() {
            list[range.clone()].copy_from_slice(operands);
        } else {
            list.drain(range.clone());
            list.insert_from_slice(range.start, operands);
        }
        if is_placed {
            self.update_use_lists(inst, range.start..range.start + operands.len(), true);
        }
        if moves_an_edge {
            self.log_edges(inst, range.start..range.start + operands.len());
        }
        removed
    }

    /// Replaces the contents of `inst` but keeps its identity, and returns the old contents.
    pub fn rewrite(&mut self, inst: Inst, mut instruction: Instruction) -> Instruction {
        let operands = mem::take(&mut instruction.operands);
        let old_operands = if operands == self[inst].operands {
            operands
        } else {
            self.splice_operands(inst, 0..self[inst].operands.len(), &operands)
        };
        self.links[inst].opcode = instruction.opcode;
        let slot = &mut self.instructions[inst];
        instruction.operands = mem::replace(&mut slot.operands, old_operands);
        mem::replace(slot, instruction)
    }

    /// The parser needs this, since it learns some details of an instruction only at the end of the text.
    pub fn payload_mut(&mut self, inst: Inst) -> &mut Payload {
        &mut self.instructions[inst].payload
    }

    /// Gives an instruction that has never been in a block its operands.
    pub(super) fn set_first_operands(&mut self, inst: Inst, operands: Operands) {
        self.instructions[inst].operands = operands;
    }

    pub fn metadata_mut(&mut self, inst: Inst) -> &mut Attachments {
        &mut self.instructions[inst].metadata
    }

    /// Makes two blocks neighbours. `None` stands for the start or the end of the function.
    fn link_blocks(&mut self, previous: PackedOption<Block>, next: PackedOption<Block>) {
        match previous.expand() {
            Some(block) => self.blocks[block].next = next,
            None => self.first_block = next,
        }
        match next.expand() {
            Some(block) => self.blocks[block].previous = previous,
            None => self.last_block = previous,
        }
    }

    /// Makes two lines neighbours. `None` stands for the start or the end of `block`.
    fn link_insts(&mut self, block: Block, previous: PackedOption<Inst>, next: PackedOption<Inst>) {
        match previous.expand() {
            Some(inst) => self.links[inst].next = next,
            None => self.blocks[block].first = next,
        }
        match next.expand() {
            Some(inst) => self.links[inst].previous = previous,
            None => self.blocks[block].last = previous,
        }
    }

    /// Adds `user` to the use lists of the given operands, or removes it if `in_use` is false.
    fn update_use_lists(&mut self, user: Inst, operands: Range<usize>, in_use: bool) {
        for &operand in &self.instructions[user].operands[operands] {
            let users = match operand {
                Value::Inst(inst) => &mut self.insts[inst].users,
                Value::Block(block) => &mut self.blocks[block].users,
                Value::Arg(arg) => &mut self.args[arg].users,
                Value::Const(_) | Value::Metadata(_) => continue,
            };
            if in_use {
                users.push(user);
            } else if users.last() == Some(&user) {
                users.pop();
            } else if let Some(position) = users.iter().rposition(|&other| other == user) {
                users.remove(position);
            }
        }
    }
}

impl Arg {
    pub fn position(self) -> usize {
        self.index()
    }
}
