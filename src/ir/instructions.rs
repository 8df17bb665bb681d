//! An instruction consists of an opcode, a list of operands and a typed payload.

use smallvec::SmallVec;

use super::{
    AtomicOrdering, Attachments, AttrList, Block, Flags, FloatPredicate, IntPredicate, Metadata, Opcode,
    RmwOperation, Symbol, TailKind, Type, Value,
};

/// What an instruction says besides its operands and flags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Payload {
    None,
    ICmp(IntPredicate),
    FCmp(FloatPredicate),
    Alloca {
        allocated: Type,
        align: u64,
    },
    /// Loads, stores, fences and atomic updates have this payload.
    Memory(MemoryAccess),
    GetElementPtr {
        source: Type,
    },
    /// The path of an `extractvalue` or `insertvalue`.
    Indices(Box<[u32]>),
    Call(Box<CallData>),
    Debug(DebugRecord),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MemoryAccess {
    /// The alignment in bytes. It is zero for a fence.
    pub align: u64,
    pub ordering: Option<AtomicOrdering>,
    pub failure_ordering: Option<AtomicOrdering>,
    pub operation: Option<RmwOperation>,
    pub sync_scope: Option<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallData {
    pub signature: Type,
    /// The calling convention as LLVM prints it, or `None` for the C convention.
    pub convention: Option<Symbol>,
    pub tail: Option<TailKind>,
    pub attributes: AttrList,
    pub argument_count: u32,
    /// Each operand bundle's tag and number of operands.
    pub bundles: Vec<(Symbol, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DebugRecord {
    /// The variable, or the label.
    pub variable: Metadata,
    pub expression: Option<Metadata>,
    /// Whether the location is written as a `!DIArgList`.
    pub is_list: bool,
    /// An assignment's `!DIAssignID` and address expression.
    pub assignment: Option<(Metadata, Metadata)>,
}

pub type Operands = SmallVec<[Value; 3]>;

#[derive(Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: Opcode,
    /// The type of the result.
    pub ty: Type,
    pub operands: Operands,
    pub flags: Flags,
    pub payload: Payload,
    pub metadata: Attachments,
}

/// A derived clone would copy the operands one by one.
impl Clone for Instruction {
    fn clone(&self) -> Self {
        let operands = Operands::from_slice(&self.operands);
        Self { operands, payload: self.payload.clone(), metadata: self.metadata.clone(), ..*self }
    }
}

impl Instruction {
    pub fn new(opcode: Opcode, ty: Type, operands: impl IntoIterator<Item = Value>) -> Self {
        let operands = operands.into_iter().collect();
        Self {
            opcode,
            ty,
            operands,
            flags: Flags::empty(),
            payload: Payload::None,
            metadata: Attachments::default(),
        }
    }

    pub fn jump(target: Block) -> Self {
        Self::new(Opcode::Br, Type::VOID, [target.into()])
    }

    pub fn branch(condition: Value, if_true: Block, if_false: Block) -> Self {
        Self::new(Opcode::Br, Type::VOID, [condition, if_true.into(), if_false.into()])
    }

    pub fn phi(ty: Type, entries: impl IntoIterator<Item = (Value, Block)>) -> Self {
        Self::new(Opcode::Phi, ty, entries.into_iter().flat_map(|(value, block)| [value, block.into()]))
    }

    pub fn icmp(predicate: IntPredicate, left: Value, right: Value) -> Self {
        Self { payload: Payload::ICmp(predicate), ..Self::new(Opcode::ICmp, Type::I1, [left, right]) }
    }

    /// Returns a terminator's successors, or a phi's incoming blocks: one for each edge.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = Block> + Clone {
        self.operands.iter().filter_map(|operand| operand.as_block())
    }

    /// Returns a phi's entries.
    pub fn incoming(&self) -> impl DoubleEndedIterator<Item = (Value, Block)> + Clone {
        value_block_pairs(&self.operands)
    }

    pub fn incoming_from(&self, predecessor: Block) -> Option<Value> {
        self.incoming().find_map(|(value, block)| (block == predecessor).then_some(value))
    }

    /// Returns a switch's cases, without the default.
    pub fn cases(&self) -> impl DoubleEndedIterator<Item = (Value, Block)> + Clone {
        value_block_pairs(&self.operands[2..])
    }

    pub fn as_jump(&self) -> Option<Block> {
        match (self.opcode, &self.operands[..]) {
            (Opcode::Br, &[Value::Block(target)]) => Some(target),
            _ => None,
        }
    }

    /// Returns a conditional branch's condition and its targets, the true one first.
    pub fn as_branch(&self) -> Option<(Value, [Block; 2])> {
        match (self.opcode, &self.operands[..]) {
            (Opcode::Br, &[condition, Value::Block(yes), Value::Block(no)]) => Some((condition, [yes, no])),
            _ => None,
        }
    }

    pub fn as_call(&self) -> Option<&CallData> {
        match &self.payload {
            Payload::Call(call) => Some(call),
            _ => None,
        }
    }

    pub fn callee(&self) -> Option<Value> {
        self.as_call().and(self.operands.last().copied())
    }

    /// Returns a call's arguments. Any other instruction has none.
    pub fn arguments(&self) -> &[Value] {
        &self.operands[..self.as_call().map_or(0, |call| call.argument_count as usize)]
    }

    pub fn memory_access(&self) -> Option<&MemoryAccess> {
        match &self.payload {
            Payload::Memory(access) => Some(access),
            _ => None,
        }
    }

    /// Returns the address that a load, store or atomic update goes through.
    pub fn address(&self) -> Option<Value> {
        match self.opcode {
            Opcode::Load | Opcode::CmpXchg | Opcode::AtomicRmw => Some(self.operands[0]),
            Opcode::Store => Some(self.operands[1]),
            _ => None,
        }
    }

    /// Returns the address of a load or store that is neither volatile nor atomic.
    pub fn plain_access(&self) -> Option<Value> {
        self.address().filter(|_| !self.is_volatile() && self.ordering().is_none())
    }

    pub fn is_volatile(&self) -> bool {
        self.flags.contains(Flags::VOLATILE)
    }

    pub fn ordering(&self) -> Option<AtomicOrdering> {
        self.memory_access()?.ordering
    }
}

fn value_block_pairs(operands: &[Value]) -> impl DoubleEndedIterator<Item = (Value, Block)> + Clone {
    operands.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
}
