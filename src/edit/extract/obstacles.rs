//! Finds what ties code to its function, so that it cannot be extracted.

use super::Region;
use crate::analysis::{
    belongs_to_coroutine, belongs_to_frame, calls_intrinsic, closure, controls_convergence, has_bundle,
    returns_twice,
};
use crate::ir::*;

/// An exit's number must fit the 16 bits that the new function returns.
const MAX_EXITS: usize = 1 << 16;
const FUNCLET_PERSONALITIES: [&[u8]; 6] = [
    b"__CxxFrameHandler3",
    b"__C_specific_handler",
    b"_except_handler3",
    b"_except_handler4",
    b"ProcessCLRException",
    b"__gxx_wasm_personality_v0",
];
const MAY_DEOPTIMIZE: &str =
    "it may deoptimize, and what it records for that is the state of its own function";
/// These name a register, which may be the stack pointer or hold something else in another function.
const ON_REGISTERS: &[&str] = &["read_register", "read_volatile_register", "write_register"];

#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub blame: Inst,
    /// Continues "The region cannot be extracted, because …".
    pub why: &'static str,
}

impl Region {
    /// Finds why the region cannot be extracted. With `takes_varargs`, it may read the function's variable arguments.
    pub fn obstacle(&self, f: Function, takes_varargs: bool) -> Option<Obstacle> {
        let holds = |inst: Inst| self.holds(&f, inst);
        for &block in &self.blocks {
            if let Some(why) = self.block_obstacle(f, block) {
                return Some(Obstacle { blame: f.first_non_phi(block), why });
            }
        }
        for inst in self.insts(&f) {
            if let Some(why) = inst_obstacle(f, inst, &holds, takes_varargs) {
                return Some(Obstacle { blame: inst, why });
            }
        }
        let is_stray_varargs = |&inst: &Inst| {
            matches!(f.intrinsic(inst), Some(Intrinsic::VaStart | Intrinsic::VaEnd)) && !holds(inst)
        };
        if takes_varargs
            && f.signature().variadic
            && let Some(blame) = f.blocks().flat_map(|block| f.body.insts(block)).find(is_stray_varargs)
        {
            return Some(Obstacle { blame, why: "the variable arguments are also handled outside it" });
        }
        (self.exits(&f).len() > MAX_EXITS)
            .then(|| Obstacle { blame: f.terminator(self.header), why: "it has too many exits" })
    }

    fn block_obstacle(&self, f: Function, block: Block) -> Option<&'static str> {
        if f.has_address_taken(block) {
            Some("a blockaddress names one of its blocks")
        } else if block != self.header {
            f.predecessors(block).any(|from| !self.contains(from)).then_some("it has a second entry")
        } else if is_pad(f, block) {
            Some("it starts with an exception pad, which no call can enter")
        } else {
            call_obstacle(f, block)
        }
    }
}

/// Says why no plain call can be put into `block`.
pub fn call_obstacle(f: Function, block: Block) -> Option<&'static str> {
    if f.has_attr(Attr::Naked) {
        Some("its function is naked, and so has no stack frame to make a call from")
    } else if has_funclets(f) && lies_in_funclet(f, block) {
        Some("it lies in a funclet, where a call that does not name the funclet is undefined")
    } else {
        None
    }
}

/// Tells whether the exception handlers of `f` are funclets, as on Windows.
pub fn has_funclets(f: Function) -> bool {
    let personality = f.header().personality.and_then(|it| f.module.as_global(it.into()));
    personality.is_some_and(|it| FUNCLET_PERSONALITIES.contains(&f.module.global_name(it)))
}

/// Tells whether a path leads from a pad to `block` without returning to the function's own code on the way.
fn lies_in_funclet(f: Function, block: Block) -> bool {
    let returns_to_own_code = |from: Block| {
        // The first operand leads from a `catchret` to its pad, then to the `catchswitch`, then to its parent.
        let parent = |inner: &Instruction| f.definition(inner.operands[0]);
        let terminator = &f.body[f.terminator(from)];
        terminator.opcode == Opcode::CatchRet
            && parent(terminator).and_then(parent).and_then(parent).is_none()
    };
    let before = closure([block], |to| f.body.predecessors(to).filter(|&from| !returns_to_own_code(from)));
    before.into_iter().any(|earlier| is_pad(f, earlier))
}

fn is_pad(f: Function, block: Block) -> bool {
    f[f.first_non_phi(block)].opcode.is_exception_pad()
}

/// Returns what keeps `inst` from leaving its function together with all that `holds` accepts.
pub fn inst_obstacle(
    f: Function,
    inst: Inst,
    holds: &impl Fn(Inst) -> bool,
    takes_varargs: bool,
) -> Option<&'static str> {
    let instruction = &f[inst];
    if instruction.opcode == Opcode::Alloca {
        return Some("it holds an alloca, whose memory would be gone once the new function returns");
    }
    if instruction.opcode.is_call()
        && let Some(why) = tied_intrinsic(f, inst, holds, takes_varargs).or_else(|| tied_call(f, inst))
    {
        return Some(why);
    }
    let constants = instruction.operands.iter().filter_map(|operand| operand.as_const());
    let mut non_integers = constants.filter(|&constant| f.module.constants.int(constant).is_none());
    let tied_part = |constant| f.module.constants.parts(constant).find_map(|part| tied_constant(f, part));
    non_integers.find_map(tied_part).or_else(|| at_the_border(f, inst, holds))
}

fn tied_call(f: Function, call: Inst) -> Option<&'static str> {
    let is_built_in_place =
        |list: &AttrList| list.params.iter().any(|&it| f.module.attributes.has(it, Attr::InAlloca));
    Some(if returns_twice(f, call) {
        "a call that returns twice would come back into a function that has already returned"
    } else if controls_convergence(f, call) {
        "it uses a convergence token, which holds only in its own function"
    } else if has_bundle(f, call, "deopt") {
        MAY_DEOPTIMIZE
    } else if f[call].as_call()?.tail == Some(TailKind::MustTail) {
        "a musttail call must stay the last act of its own function"
    } else if f.call_attr_lists(call).any(is_built_in_place) {
        "an inalloca argument must lie at the top of the caller's own stack"
    } else {
        return None;
    })
}

fn tied_intrinsic(
    f: Function,
    call: Inst,
    holds: &impl Fn(Inst) -> bool,
    takes_varargs: bool,
) -> Option<&'static str> {
    let is_inside = |inst: Inst, kind: Intrinsic| holds(inst) && f.intrinsic(inst) == Some(kind);
    Some(match f.intrinsic(call)? {
        Intrinsic::VaStart if !takes_varargs => "it reads the function's variable arguments",
        Intrinsic::EhTypeIdFor => "llvm.eh.typeid.for has a meaning only in its own function",
        Intrinsic::Deoptimize | Intrinsic::Guard => MAY_DEOPTIMIZE,
        // A stack pointer that passes through memory or a phi may come from either function.
        Intrinsic::StackSave if !f.users(call).all(|user| is_inside(user, Intrinsic::StackRestore)) => {
            "it saves the stack pointer, and code outside it might restore that"
        }
        Intrinsic::StackRestore
            if !f[call].operands[0].as_inst().is_some_and(|saved| is_inside(saved, Intrinsic::StackSave)) =>
        {
            "it restores a stack pointer that may have been saved outside it"
        }
        _ if belongs_to_frame(f, call) || calls_intrinsic(f, call, ON_REGISTERS) => {
            "it works on the stack frame or the registers of its own function"
        }
        _ if belongs_to_coroutine(f, call) => "it refers to its own coroutine, and the new function is none",
        _ if calls_intrinsic(f, call, &["seh"]) => {
            "it marks a range for the exception tables of its own function"
        }
        _ => return None,
    })
}

fn tied_constant(f: Function, constant: Constant) -> Option<&'static str> {
    match f.module.constants[constant].kind {
        ConstantKind::BlockAddress { .. } => Some("it takes the address of a block"),
        ConstantKind::Global(global) => {
            let GlobalData { comdat, linkage, .. } = f.module[global];
            let is_local = matches!(linkage, Linkage::Internal | Linkage::Private);
            (is_local && comdat.is_some() && comdat == f.module[f.global].comdat).then_some(
                "it names a local member of its function's comdat, which the linker may drop without the new function",
            )
        }
        _ => None,
    }
}

/// Finds an edge or a value of `inst` that no call could carry.
fn at_the_border(f: Function, inst: Inst, holds: &impl Fn(Inst) -> bool) -> Option<&'static str> {
    let instruction = &f[inst];
    let is_input = |value: Value| match value {
        Value::Inst(inst) => !holds(inst),
        value => value.as_arg().is_some(),
    };
    let is_output = || f.users(inst).any(|user| !holds(user));
    let takes_token = instruction.operands.iter().any(|&it| f.type_of(it) == Type::TOKEN && is_input(it));
    let unwinds_outside = instruction.opcode.is_terminator()
        && instruction.blocks().any(|to| is_pad(f, to) && !holds(f.terminator(to)));
    let has_no_place_after = instruction.opcode == Opcode::CallBr
        || f.opcode(f.terminator(f.block_of(inst))) == Opcode::CatchSwitch;
    if unwinds_outside {
        Some("it unwinds to a pad outside it")
    } else if takes_token || instruction.ty == Type::TOKEN && is_output() {
        Some("a token crosses its border, and tokens cannot be passed to a function")
    } else if has_no_place_after && is_output() {
        Some("there is no point at which one of its results could be stored")
    } else {
        None
    }
}
