//! Instructions: an opcode, a list of operands and a typed payload.

use bitflags::bitflags;
use smallvec::SmallVec;

use super::*;

bitflags! {
    /// The one-word modifiers of an instruction.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const NUW = 1;
        const NSW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const SAMESIGN = 1 << 5;
        const INBOUNDS = 1 << 6;
        const NUSW = 1 << 7;
        const NNAN = 1 << 8;
        const NINF = 1 << 9;
        const REASSOC = 1 << 10;
        const NSZ = 1 << 11;
        const ARCP = 1 << 12;
        const CONTRACT = 1 << 13;
        const AFN = 1 << 14;
        const VOLATILE = 1 << 15;
        const WEAK = 1 << 16;
        const INALLOCA = 1 << 17;
        const SWIFTERROR = 1 << 18;
        /// On a `landingpad`.
        const CLEANUP = 1 << 19;
        /// On a `catchswitch`.
        const UNWINDS_TO_CALLER = 1 << 20;

        /// The promises whose breach makes the result poison.
        const POISON_GENERATING = (1 << 10) - 1;
        const FAST = 0x7f << 8;
    }
}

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
    /// Loads, stores, fences and atomic updates.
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
    /// In bytes; zero for a fence.
    pub align: u64,
    pub ordering: Option<AtomicOrdering>,
    pub failure_ordering: Option<AtomicOrdering>,
    pub operation: Option<RmwOperation>,
    pub sync_scope: Option<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallData {
    pub signature: Type,
    /// As LLVM prints it; `None` is the C convention.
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: Opcode,
    /// The type of the result.
    pub ty: Type,
    pub operands: Operands,
    pub flags: Flags,
    pub payload: Payload,
    pub metadata: Attachments,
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

    /// A terminator's successors, or a phi's incoming blocks: one for each edge.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = Block> + Clone {
        self.operands.iter().filter_map(|operand| operand.as_block())
    }

    /// A phi's entries.
    pub fn incoming(&self) -> impl DoubleEndedIterator<Item = (Value, Block)> + Clone {
        pairs(&self.operands)
    }

    pub fn incoming_from(&self, predecessor: Block) -> Option<Value> {
        self.incoming().find_map(|(value, block)| (block == predecessor).then_some(value))
    }

    /// A switch's cases, without the default.
    pub fn cases(&self) -> impl DoubleEndedIterator<Item = (Value, Block)> + Clone {
        pairs(&self.operands[2..])
    }

    pub fn as_jump(&self) -> Option<Block> {
        match (self.opcode, &self.operands[..]) {
            (Opcode::Br, &[Value::Block(target)]) => Some(target),
            _ => None,
        }
    }

    /// A conditional branch's condition and its targets, the true one first.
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

    /// A call's arguments; none for any other instruction.
    pub fn arguments(&self) -> &[Value] {
        &self.operands[..self.as_call().map_or(0, |call| call.argument_count as usize)]
    }

    pub fn memory_access(&self) -> Option<&MemoryAccess> {
        match &self.payload {
            Payload::Memory(access) => Some(access),
            _ => None,
        }
    }

    /// The address that a load, store or atomic update goes through.
    pub fn address(&self) -> Option<Value> {
        match self.opcode {
            Opcode::Load | Opcode::CmpXchg | Opcode::AtomicRmw => Some(self.operands[0]),
            Opcode::Store => Some(self.operands[1]),
            _ => None,
        }
    }

    /// The address of a load or store that is neither volatile nor atomic.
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

fn pairs(operands: &[Value]) -> impl DoubleEndedIterator<Item = (Value, Block)> + Clone {
    operands.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
}
