//! A region: its edges and values that cross its border, and what keeps it from being extracted.

use crate::analysis::{DomTree, OrderedSet};
use crate::ir::*;

/// An exit's number must fit the 16 bits that the new function returns.
const MAX_EXITS: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Region {
    pub header: Block,
    /// Their order decides the order of the parameters, and of the exits.
    pub blocks: OrderedSet<Block>,
}

#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub blame: Inst,
    /// Continues "The region cannot be extracted, because …".
    pub why: &'static str,
}

impl Region {
    /// The first of `blocks` is the header, and must be reachable. Unreachable blocks stay behind.
    pub fn new(dom: &DomTree, blocks: impl IntoIterator<Item = Block>) -> Self {
        let blocks: OrderedSet<Block> = blocks.into_iter().filter(|&block| dom.is_reachable(block)).collect();
        Self { header: blocks[0], blocks }
    }

    pub fn contains(&self, block: Block) -> bool {
        self.blocks.contains(&block)
    }

    pub fn holds(&self, body: &Body, inst: Inst) -> bool {
        self.contains(body.block_of(inst))
    }

    pub fn insts(&self, body: &Body) -> impl Iterator<Item = Inst> + Clone {
        self.blocks.iter().flat_map(|&block| body.insts(block))
    }

    /// The blocks outside that it branches to.
    pub fn exits(&self, body: &Body) -> OrderedSet<Block> {
        let successors = self.blocks.iter().flat_map(|&block| body.successors(block));
        successors.filter(|&successor| !self.contains(successor)).collect()
    }

    /// The values from outside that it uses, in the order of their first use.
    pub fn inputs(&self, body: &Body) -> OrderedSet<Value> {
        let is_input = |operand: &Value| match *operand {
            Value::Inst(inst) => !self.holds(body, inst),
            operand => operand.as_arg().is_some(),
        };
        self.insts(body).flat_map(|inst| &body[inst].operands).copied().filter(is_input).collect()
    }

    /// Its values that are used outside.
    pub fn outputs(&self, body: &Body) -> Vec<Inst> {
        self.insts(body).filter(|&inst| body.users(inst).any(|user| !self.holds(body, user))).collect()
    }

    /// With `takes_varargs`, the region may read the function's variable arguments.
    pub fn obstacle(&self, f: Function, takes_varargs: bool) -> Option<Obstacle> {
        let blamed = |blame, why: Option<&'static str>| Some(Obstacle { blame, why: why? });
        let mut insts = f.blocks().flat_map(|block| f.body.insts(block));
        let uses_varargs = |&inst: &Inst| {
            matches!(f.intrinsic(inst), Some(Intrinsic::VaStart | Intrinsic::VaEnd)) && !self.holds(&f, inst)
        };
        let stray_varargs =
            if takes_varargs && f.signature().variadic { insts.find(uses_varargs) } else { None };
        let too_many_exits = self.exits(&f).len() > MAX_EXITS;
        (self.blocks.iter().find_map(|&block| blamed(f.first_non_phi(block), self.block_obstacle(f, block))))
            .or_else(|| {
                self.insts(&f).find_map(|inst| {
                    blamed(inst, inst_obstacle(f, inst, &|it| self.holds(&f, it), takes_varargs))
                })
            })
            .or_else(|| blamed(stray_varargs?, Some("the variable arguments are also handled outside it")))
            .or_else(|| blamed(f.terminator(self.header), too_many_exits.then_some("it has too many exits")))
    }

    fn block_obstacle(&self, f: Function, block: Block) -> Option<&'static str> {
        if f.has_address_taken(block) {
            Some("a blockaddress names one of its blocks")
        } else if block == self.header {
            let is_pad = f[f.first_non_phi(block)].opcode.is_exception_pad();
            is_pad.then_some("it starts with an exception pad, which no call can enter")
        } else {
            f.predecessors(block).any(|from| !self.contains(from)).then_some("it has a second entry")
        }
    }
}

/// What keeps `inst` from leaving its function together with all that `holds` accepts.
pub fn inst_obstacle(
    f: Function,
    inst: Inst,
    holds: &impl Fn(Inst) -> bool,
    takes_varargs: bool,
) -> Option<&'static str> {
    let instruction = &f[inst];
    let is_outside = |value: &Value| match *value {
        Value::Inst(inst) => !holds(inst),
        value => value.as_arg().is_some(),
    };
    let is_output = f.users(inst).any(|user| !holds(user));
    let is_pad = |block: Block| f[f.first_non_phi(block)].opcode.is_exception_pad();
    let constants = instruction.operands.iter().filter_map(|operand| operand.as_const());
    let mut parts = constants.flat_map(|constant| f.module.constants.parts(constant));
    let is_token = |&value: &Value| f.type_of(value) == Type::TOKEN;
    Some(match (instruction.opcode, f.intrinsic(inst)) {
        (Opcode::Alloca, _) => "it holds an alloca, whose memory would be gone once the new function returns",
        (_, Some(Intrinsic::VaStart)) if !takes_varargs => "it reads the function's variable arguments",
        (_, Some(Intrinsic::EhTypeIdFor)) => "llvm.eh.typeid.for has a meaning only in its own function",
        (_, Some(Intrinsic::StackSave)) if is_output => "it saves the stack pointer for code outside it",
        (_, Some(Intrinsic::StackRestore)) if is_outside(&instruction.operands[0]) => {
            "it restores a stack pointer that was saved outside it"
        }
        (_, Some(Intrinsic::Deoptimize)) => "llvm.experimental.deoptimize returns from its own function",
        _ if reads_own_frame(f, inst) => "it asks about the stack frame of its own function",
        _ if instruction.as_call().is_some_and(|call| call.tail == Some(TailKind::MustTail)) => {
            "a musttail call must stay the last act of its own function"
        }
        _ if f.call_has(inst, Attr::ReturnsTwice) => {
            "a call that returns twice would come back into a function that has already returned"
        }
        _ if parts.any(|part| matches!(f.module.constants[part].kind, ConstantKind::BlockAddress { .. })) => {
            "it takes the address of a block"
        }
        (opcode, _)
            if opcode != Opcode::Phi
                && instruction.blocks().any(|to| !holds(f.terminator(to)) && is_pad(to)) =>
        {
            "it unwinds to a pad outside it"
        }
        _ if is_output && is_token(&inst.into())
            || instruction.operands.iter().any(|it| is_token(it) && is_outside(it)) =>
        {
            "a token crosses its border, and tokens cannot be passed to a function"
        }
        (opcode, _)
            if is_output
                && (opcode == Opcode::CallBr
                    || f[f.terminator(f.block_of(inst))].opcode == Opcode::CatchSwitch) =>
        {
            "there is no place to store one of its results"
        }
        _ => return None,
    })
}

/// In another function these would give another answer.
fn reads_own_frame(f: Function, inst: Inst) -> bool {
    const FAMILIES: [&str; 5] =
        ["returnaddress", "addressofreturnaddress", "frameaddress", "sponentry", "localescape"];
    let stem = f
        .intrinsic(inst)
        .and(f.called_function(inst))
        .and_then(|it| f.module.global_name(it).strip_prefix(b"llvm."));
    stem.is_some_and(|stem| FAMILIES.iter().any(|family| stem.starts_with(family.as_bytes())))
}
