//! Answers what a call does beyond its effects on memory. It may unwind, or be tied to its function's frame or
//! coroutine or to the threads that run it, so whatever moves or copies code asks here.

use crate::ir::*;

/// The intrinsics that run other code, which may throw. The verifier lets an `invoke` call these.
const THROWING: &[&str] = &[
    "coro.await.suspend",
    "coro.destroy",
    "coro.resume",
    "experimental.gc.statepoint",
    "experimental.patchpoint",
    "wasm.rethrow",
    "wasm.throw",
];

/// These work on the handle of any coroutine. All other `llvm.coro` intrinsics refer to the one that calls them.
const ON_COROUTINE_HANDLES: &[&str] = &[
    "coro.destroy",
    "coro.done",
    "coro.noop",
    "coro.prepare",
    "coro.promise",
    "coro.resume",
    "coro.subfn.addr",
];

/// These read or set up the stack frame of the function that calls them.
const ON_OWN_FRAME: &[&str] = &[
    "addressofreturnaddress",
    "eh.dwarf.cfa",
    "eh.return",
    "eh.sjlj.callsite",
    "eh.sjlj.functioncontext",
    "eh.sjlj.lsda",
    "eh.sjlj.setjmp",
    "eh.sjlj.setup.dispatch",
    "eh.unwind.init",
    "frameaddress",
    "gcroot",
    "get.dynamic.area.offset",
    "icall.branch.funnel",
    "localaddress",
    "localescape",
    "returnaddress",
    "sponentry",
    "stackaddress",
    "stackprotector",
    "swift.async.context.addr",
];

/// Tells whether `inst` calls `llvm.FAMILY` or `llvm.FAMILY.…`, for one of the `families`.
pub fn calls_intrinsic(f: Function, inst: Inst, families: &[&str]) -> bool {
    let callee = f.called_function(inst).map(|callee| f.module.global_name(callee));
    let Some(name) = callee.and_then(|name| name.strip_prefix(b"llvm.")) else { return false };
    families.iter().any(|family| matches!(name.strip_prefix(family.as_bytes()), Some([] | [b'.', ..])))
}

/// Tells whether an exception may come out of `call`, so that under a handler it must be an `invoke`.
pub fn may_unwind(f: Function, call: Inst) -> bool {
    if !f[call].opcode.is_call() || f.call_has(call, Attr::NoUnwind) {
        return false;
    }
    match f[call].callee().and_then(|callee| f.constant(callee)) {
        Some(ConstantKind::InlineAsm(assembly)) => assembly.unwind,
        _ => f.intrinsic(call).is_none() || calls_intrinsic(f, call, THROWING),
    }
}

/// Tells whether control may come out of `inst` a second time, as out of `setjmp` after a `longjmp`.
pub fn returns_twice(f: Function, inst: Inst) -> bool {
    f.call_has(inst, Attr::ReturnsTwice) || calls_intrinsic(f, inst, &["eh.sjlj.setjmp"])
}

/// Tells whether `inst` refers to the coroutine that contains it, and so has no meaning in another function.
pub fn belongs_to_coroutine(f: Function, inst: Inst) -> bool {
    calls_intrinsic(f, inst, &["coro"]) && !calls_intrinsic(f, inst, ON_COROUTINE_HANDLES)
}

/// Tells whether the coroutine may stop at `inst`. Another thread may then resume it, or free its frame.
pub fn suspends_coroutine(f: Function, inst: Inst) -> bool {
    calls_intrinsic(f, inst, &["coro.suspend"])
}

/// Tells whether `inst` may not be copied. A coroutine may suspend in many places, but it has one beginning, one final
/// suspension and one end.
pub fn is_once_in_coroutine(f: Function, inst: Inst) -> bool {
    let is_final = || f[inst].arguments().get(1).is_some_and(|&is_final| f.int(is_final) == Some(1));
    calls_intrinsic(f, inst, &["coro.id", "coro.begin", "coro.end", "coro.suspend.async"])
        || suspends_coroutine(f, inst) && is_final()
}

/// Tells whether `inst` refers to the stack frame of its own function, and so would mean another frame in another
/// function.
pub fn belongs_to_frame(f: Function, inst: Inst) -> bool {
    calls_intrinsic(f, inst, ON_OWN_FRAME)
}

/// Tells whether it matters which threads run `inst` together. If so, its control dependences must not change.
pub fn is_convergent(f: Function, inst: Inst) -> bool {
    f.call_has(inst, Attr::Convergent) || controls_convergence(f, inst)
}

/// Tells whether `inst` makes or takes a token that names the threads that run it together. A function must use such
/// tokens for all its convergent calls or for none, so `inst` cannot go to another function by itself.
pub fn controls_convergence(f: Function, inst: Inst) -> bool {
    has_bundle(f, inst, "convergencectrl") || calls_intrinsic(f, inst, &["experimental.convergence"])
}

/// Tells whether a call may give another result at another place, even with the same arguments and memory. It may ask
/// which threads run together, which thread has resumed its coroutine, or how floating-point numbers are rounded.
pub fn depends_on_its_place(f: Function, inst: Inst) -> bool {
    f[inst].opcode.is_call()
        && (is_convergent(f, inst)
            || f.has_attr(Attr::PresplitCoroutine)
            || belongs_to_coroutine(f, inst)
            || f.call_has(inst, Attr::StrictFp))
}

pub fn has_bundle(f: Function, inst: Inst, tag: &str) -> bool {
    let mut bundles = f[inst].as_call().into_iter().flat_map(|call| &call.bundles);
    bundles.any(|&(own, _)| f.module.symbols[own] == *tag.as_bytes())
}

/// Programs for these targets have no C library.
const WITHOUT_LIBRARY: [&str; 5] = ["amdgcn", "dxil", "nvptx", "r600", "spirv"];

/// Tells whether `call` may be taken to do what the C library's function of that name does, if its types are right too.
pub fn may_assume_library(f: Function, call: Inst) -> bool {
    let module = f.module;
    let (Some(callee), Some(data)) = (f.called_function(call), f[call].as_call()) else { return false };
    let triple = module.triple.map_or(&[][..], |triple| &module.symbols[triple]);
    let ban = format!("no-builtin-{}", String::from_utf8_lossy(module.global_name(callee)));
    let is_banned_by = |list: &AttrList| {
        ["no-builtins", &ban].iter().any(|key| module.string_attribute(list.function, key).is_some())
    };
    module.function(callee).is_none()
        && data.convention.is_none()
        && (!f.call_has(call, Attr::NoBuiltin) || f.call_has(call, Attr::Builtin))
        && !f.call_attr_lists(call).chain([&f.header().attributes]).any(is_banned_by)
        && !WITHOUT_LIBRARY.iter().any(|target| triple.starts_with(target.as_bytes()))
}
