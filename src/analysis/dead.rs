//! Recognises dead instructions: those that can be removed without changing what the program does.

use super::{callee_name, has_side_effects, may_assume_library};
use crate::ir::*;

/// This lists the targets' own intrinsics that have no effect, by the start of their names after `llvm.`. A line that
/// ends in `$` is a whole name. Compilers declare these with their attributes, but people seldom do.
const HARMLESS_TARGET_INTRINSICS: &str = include_str!("harmless_intrinsics.txt");

/// Tells whether nothing would change if `inst` were removed.
pub fn is_dead(f: Function, inst: Inst) -> bool {
    !f.is_used(inst) && !must_run(f, inst) || is_no_op_call(f, inst)
}

/// Tells whether `inst` matters even where its result does not.
pub fn must_run(f: Function, inst: Inst) -> bool {
    let opcode = f[inst].opcode;
    opcode.is_terminator()
        || opcode.is_exception_pad()
        || has_side_effects(f, inst) && !is_harmless_on_target(f, inst)
}

fn is_harmless_on_target(f: Function, inst: Inst) -> bool {
    let Some(name) = f.intrinsic(inst).and_then(|_| callee_name(f, inst).strip_prefix("llvm.")) else {
        return false;
    };
    let matches = |line: &str| match line.strip_suffix('$') {
        Some(whole) => name == whole,
        None => name.starts_with(line),
    };
    IntrinsicRow::named(callee_name(f, inst).as_bytes()).is_none()
        && HARMLESS_TARGET_INTRINSICS.lines().any(matches)
}

/// Tells whether `inst` is a call that has effects in general, but not with these arguments.
fn is_no_op_call(f: Function, inst: Inst) -> bool {
    let Some(call) = f[inst].as_call().filter(|_| f[inst].opcode == Opcode::Call && !f.is_used(inst)) else {
        return false;
    };
    let first = f[inst].arguments().first().copied();
    match f.intrinsic(inst) {
        Some(Intrinsic::Guard) => first == Some(Constant::TRUE.into()),
        Some(Intrinsic::Assume) => first == Some(Constant::TRUE.into()) && call.bundles.is_empty(),
        Some(Intrinsic::StackSave) => true,
        Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) => {
            first.is_some_and(|slot| f.users(slot).all(|user| f.is_lifetime_marker(user)))
        }
        Some(_) => false,
        None => is_maths_without_errno(f, inst),
    }
}

/// Tells whether `call` is to a library function such as `log`, with constants for which it leaves `errno` alone.
fn is_maths_without_errno(f: Function, call: Inst) -> bool {
    let check = || {
        let precision = Precision::of(f.module, f[call].ty)?;
        let name = callee_name(f, call);
        let function = Math::named(if precision.width() == 32 { name.strip_suffix('f')? } else { name })?;
        let is_library = may_assume_library(f, call)
            && !f.module.types.signature(f[call].as_call()?.signature)?.variadic
            && f.call_has(call, Attr::WillReturn)
            && !f.call_has(call, Attr::StrictFp)
            && f.has_default_float_environment(f[call].ty);
        let bits = |&it: &Value| f.datum(it).filter(|_| f.type_of(it) == f[call].ty)?.bits();
        let arguments: Vec<u128> = f[call].arguments().iter().map(bits).collect::<Option<_>>()?;
        if !is_library || arguments.len() != function.arity() {
            return None;
        }
        let padded = std::array::from_fn(|at| *arguments.get(at).unwrap_or(&0));
        let result = precision.read(function.compute(Flags::empty(), precision, padded)?);
        let given = || arguments.iter().map(|&it| precision.read(it));
        let is_exact_zero = result == 0.0 && given().all(|it| it == 0.0 || it == 1.0);
        let is_ordinary =
            if precision.width() == 32 { (result as f32).is_normal() } else { result.is_normal() };
        let is_exact_infinity = result.is_infinite() && given().any(f64::is_infinite);
        Some(is_ordinary || is_exact_zero || is_exact_infinity || given().any(f64::is_nan))
    };
    check() == Some(true)
}
