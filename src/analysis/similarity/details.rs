//! Two calls must agree in some details besides their number, because no parameter could stand for them.
//!
//! LLVM 22 does not compare these details, and so can miscompile. They are kept out of the numbers all the same,
//! since the numbers decide which repeats there are, also for the code around such a call.

use crate::analysis::calls_intrinsic;
use crate::ir::*;

/// These intrinsics need their constants as they are, though no `immarg` says so.
const NEED_THEIR_CONSTANTS: &[&str] = &["coro", "localrecover", "threadlocal.address"];
/// These attributes of a declaration say how it must be called. A call through a pointer no longer sees them.
const RULES_FOR_CALLS: &[Attr] = &[
    Attr::ByRef,
    Attr::ByVal,
    Attr::Convergent,
    Attr::InAlloca,
    Attr::InReg,
    Attr::Nest,
    Attr::NoDuplicate,
    Attr::Preallocated,
    Attr::SignExt,
    Attr::StrictFp,
    Attr::StructRet,
    Attr::SwiftAsync,
    Attr::SwiftError,
    Attr::SwiftSelf,
    Attr::ZeroExt,
];

#[derive(PartialEq, Eq, Hash)]
pub struct Details {
    /// A variadic call keeps its signature, since targets pass variable arguments differently from fixed ones.
    pub variadic_signature: Option<Type>,
    /// These constants must stay as they are. Each comes with its operand index.
    constants: Vec<(usize, Value)>,
}

impl Details {
    /// Returns the details of `inst`, if it has any.
    pub fn of(f: Function, inst: Inst) -> Option<Self> {
        let call = f[inst].as_call()?;
        let variadic_signature = f.module.types.signature(call.signature)?.variadic.then_some(call.signature);
        let operands = f[inst].operands.iter().copied().enumerate();
        let constants: Vec<(usize, Value)> =
            operands.filter(|&(index, _)| must_stay_constant(f, inst, index)).collect();
        (variadic_signature.is_some() || !constants.is_empty())
            .then_some(Self { variadic_signature, constants })
    }
}

/// Tells whether operand number `index` of `inst` is a constant that a call needs as it is.
pub(super) fn must_stay_constant(f: Function, inst: Inst, index: usize) -> bool {
    let operands = &f[inst].operands;
    let Some(call) = f[inst].as_call().filter(|_| !operands[index].is_local()) else { return false };
    if index + 1 == operands.len() {
        relies_on_declaration(f, inst, call)
    } else if index >= f[inst].arguments().len() {
        // An operand bundle's operands may have to be constants.
        true
    } else {
        f.intrinsic(inst).is_some()
            && (f.call_param_has(inst, index, Attr::ImmArg)
                || matches!(f.type_of(operands[index]), Type::METADATA | Type::TOKEN)
                || calls_intrinsic(f, inst, NEED_THEIR_CONSTANTS))
    }
}

/// Tells whether the callee's declaration has a rule for its calls that this one does not repeat.
fn relies_on_declaration(f: Function, inst: Inst, call: &CallData) -> bool {
    let Some(declared) = f.call_attr_lists(inst).nth(1) else { return false };
    let attributes = &f.module.attributes;
    let adds_rule = |declared: AttrSet, at_call: AttrSet| {
        attributes[declared].iter().any(|attribute| {
            matches!(*attribute, Attribute::Known(kind, _) if RULES_FOR_CALLS.contains(&kind) && !attributes.has(at_call, kind))
        })
    };
    adds_rule(declared.function, call.attributes.function)
        || adds_rule(declared.result, call.attributes.result)
        || (0..declared.params.len())
            .any(|index| adds_rule(declared.param(index), call.attributes.param(index)))
}
