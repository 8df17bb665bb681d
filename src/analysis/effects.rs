//! Finds what an instruction may do besides computing its result.

use super::pointers::is_dereferenceable;
use super::{depends_on_its_place, returns_twice};
use crate::ir::*;

/// Returns what a call may do to memory, by its attributes and its callee's.
pub fn call_effects(f: Function, call: Inst) -> MemoryEffects {
    // Whatever the callee does, other code runs between its two returns.
    if returns_twice(f, call) {
        return MemoryEffects::everywhere(Access::all());
    }
    let stated = |list: &AttrList| match f.module.attributes.get(list.function, Attr::Memory) {
        Some(AttrValue::Memory(effects)) => effects,
        _ => MemoryEffects::everywhere(Access::all()),
    };
    // Operand bundles add to what the callee says of itself, but not to what the call site says.
    let bundles = MemoryEffects::everywhere(bundle_access(f, call));
    let mut lists = f.call_attr_lists(call).map(stated);
    let at_site = lists.next().expect("a call has attributes");
    let effects = lists.next().map_or(at_site, |callee| at_site.intersection(callee.union(bundles)));
    match f[call].callee().and_then(|callee| f.constant(callee)) {
        Some(ConstantKind::InlineAsm(assembly)) if assembly.side_effect => {
            effects.with(MemoryPart::Inaccessible, Access::all())
        }
        _ => effects,
    }
}

fn bundle_access(f: Function, call: Inst) -> Access {
    let bundles = f[call].as_call().filter(|_| f.intrinsic(call) != Some(Intrinsic::Assume));
    let access = |&(tag, _): &(Symbol, u32)| match &f.module.symbols[tag] {
        b"ptrauth" | b"kcfi" | b"convergencectrl" => Access::empty(),
        b"deopt" | b"funclet" => Access::READ,
        _ => Access::all(),
    };
    bundles.into_iter().flat_map(|call| &call.bundles).map(access).collect()
}

/// Tells whether a load or store is neither volatile nor ordered against other threads.
pub fn is_unordered(instruction: &Instruction) -> bool {
    !instruction.is_volatile() && instruction.ordering() <= Some(AtomicOrdering::Unordered)
}

/// Returns whether `inst` may read or write memory. An ordered or volatile access counts as both, since nothing may
/// move across it.
pub fn memory_access(f: Function, inst: Inst) -> Access {
    use Opcode::*;
    match f[inst].opcode {
        Load if is_unordered(&f[inst]) => Access::READ,
        Store if is_unordered(&f[inst]) => Access::WRITE,
        Load | Store | Fence | CmpXchg | AtomicRmw | VaArg | CatchPad | CatchRet => Access::all(),
        Call | Invoke | CallBr => call_effects(f, inst).anywhere(),
        _ => Access::empty(),
    }
}

pub fn may_write(f: Function, inst: Inst) -> bool {
    memory_access(f, inst).contains(Access::WRITE)
}

/// Tells whether control is sure to go on to the next instruction or a successor, rather than unwind out of the
/// function, end the program or hang.
pub fn always_continues(f: Function, inst: Inst) -> bool {
    let instruction = &f[inst];
    match instruction.opcode {
        Opcode::Call => f.call_has(inst, Attr::WillReturn) && f.call_has(inst, Attr::NoUnwind),
        Opcode::Invoke | Opcode::CallBr => f.call_has(inst, Attr::WillReturn) && catches_everything(f, inst),
        Opcode::Store => !instruction.is_volatile(),
        Opcode::CatchSwitch => !instruction.flags.contains(Flags::UNWINDS_TO_CALLER),
        Opcode::CleanupRet => instruction.blocks().next().is_some(),
        Opcode::Ret | Opcode::Resume | Opcode::Unreachable | Opcode::CatchPad => false,
        _ => true,
    }
}

fn catches_everything(f: Function, call: Inst) -> bool {
    f[call]
        .blocks()
        .map(|target| &f[f.first_non_phi(target)])
        .filter(|pad| pad.opcode == Opcode::LandingPad)
        .all(|pad| {
            let is_catch_all = |&clause: &Value| f.constant(clause) == Some(&ConstantKind::Zero);
            pad.flags.contains(Flags::CLEANUP) || pad.operands.iter().any(is_catch_all)
        })
}

pub fn has_side_effects(f: Function, inst: Inst) -> bool {
    may_write(f, inst) || !always_continues(f, inst)
}

/// Tells whether `inst` may run where the program would not have run it: it has no effect and cannot trap.
pub fn is_speculatable(f: Function, inst: Inst) -> bool {
    use Opcode::*;
    let instruction = &f[inst];
    let constant = |index: usize| f.signed_int(instruction.operands[index]);
    match instruction.opcode {
        UDiv | URem => constant(1).is_some_and(|divisor| divisor != 0),
        // The least integer divided by -1 overflows.
        SDiv | SRem => constant(1).is_some_and(|divisor| divisor != 0 && divisor != -1),
        Load => {
            let sanitizers =
                [Attr::SanitizeAddress, Attr::SanitizeHwAddress, Attr::SanitizeMemTag, Attr::SanitizeThread];
            is_unordered(instruction)
                && !sanitizers.iter().any(|&attr| f.has_attr(attr))
                && is_dereferenceable(f, inst)
        }
        Call => {
            f.called_function(inst).is_some()
                && f.call_has(inst, Attr::Speculatable)
                && !depends_on_its_place(f, inst)
        }
        // Where a collector may move objects, a cast is right only at the place where the front end put it.
        PtrToInt | PtrToAddr => !f.module.is_unstable_pointer(f.type_of(instruction.operands[0])),
        IntToPtr => !f.module.is_unstable_pointer(instruction.ty),
        Alloca | Store | Fence | CmpXchg | AtomicRmw | VaArg | Phi => false,
        opcode => !opcode.is_terminator() && !opcode.is_exception_pad(),
    }
}
