//! Finds what forbids inlining at any cost.

use crate::analysis::{CostModel, Measure, callee_name, returns_twice};
use crate::ir::*;

#[derive(Clone, Copy, Debug)]
pub struct Veto {
    /// The reason is a clause that can follow "because".
    pub reason: &'static str,
    /// An instruction of the callee.
    pub blame: Option<Inst>,
}

impl Veto {
    pub(super) fn unless(is_fine: bool, reason: &'static str) -> Result<(), Self> {
        if is_fine { Ok(()) } else { Err(Self { reason, blame: None }) }
    }
}

/// Code is instrumented for these function by function, so both sides must agree.
const MUST_AGREE: &[Attr] = &[
    Attr::NoProfile,
    Attr::SafeStack,
    Attr::SanitizeAddress,
    Attr::SanitizeAllocToken,
    Attr::SanitizeHwAddress,
    Attr::SanitizeMemTag,
    Attr::SanitizeMemory,
    Attr::SanitizeNumericalStability,
    Attr::SanitizeRealtime,
    Attr::SanitizeRealtimeBlocking,
    Attr::SanitizeThread,
    Attr::SanitizeType,
    Attr::ShadowCallStack,
];
const STRINGS_THAT_MUST_AGREE: &[&str] =
    &["use-sample-profile", "sign-return-address", "sign-return-address-key", "branch-protection-pauth-lr"];

/// Returns the callee, unless the call or the headers of the two functions rule it out.
pub(super) fn by_attributes<'a>(caller: Function<'a>, call: Inst) -> Result<Function<'a>, Veto> {
    let module = caller.module;
    let callee = caller.called_function(call).and_then(|callee| module.function(callee));
    let callee = callee.ok_or(Veto { reason: "the callee's body is not known here", blame: None })?;
    Veto::unless(
        !callee.has_attr(Attr::PresplitCoroutine),
        "the callee is a coroutine that is not yet split",
    )?;
    by_byval_arguments(caller, call)?;
    let is_forbidden_here = caller[call]
        .as_call()
        .is_some_and(|it| module.attributes.has(it.attributes.function, Attr::NoInline));
    Veto::unless(!is_forbidden_here, "the call is marked `noinline`")?;
    if caller.call_has(call, Attr::AlwaysInline) {
        return Ok(callee);
    }
    by_processor_settings(caller, callee)?;
    Veto::unless(are_compatible(caller, callee), "the attributes of caller and callee conflict")?;
    Veto::unless(!caller.has_attr(Attr::OptNone), "the caller is marked `optnone`")?;
    let agree_on_null =
        caller.has_attr(Attr::NullPointerIsValid) || !callee.has_attr(Attr::NullPointerIsValid);
    Veto::unless(agree_on_null, "null is a valid address in the callee, but not in the caller")?;
    let is_replaceable =
        module.is_interposable(&module[callee.global]) || callee.string_attr("loader-replaceable").is_some();
    Veto::unless(!is_replaceable, "the linker or the loader may replace the callee by another definition")?;
    Veto::unless(!callee.has_attr(Attr::NoInline), "the callee is marked `noinline`")?;
    Ok(callee)
}

/// Finds what would make the inlined code wrong. It ignores costs, and wishes such as `noinline`.
pub fn unsafe_to_inline(caller: Function, call: Inst, callee: Function) -> Option<Veto> {
    let by_headers = by_byval_arguments(caller, call).and_then(|()| by_processor_settings(caller, callee));
    by_headers.err().or_else(|| inlining_obstacle(callee))
}

fn by_byval_arguments(caller: Function, call: Inst) -> Result<(), Veto> {
    let module = caller.module;
    let can_be_copied = |(index, &argument): (usize, &Value)| {
        !caller.call_param_has(call, index, Attr::ByVal)
            || module.types.address_space(caller.type_of(argument))
                == Some(module.data_layout.alloca_address_space)
    };
    let are_copyable = caller[call].arguments().iter().enumerate().all(can_be_copied);
    Veto::unless(are_copyable, "a `byval` argument is not in the stack's address space")
}

fn by_processor_settings(caller: Function, callee: Function) -> Result<(), Veto> {
    let has_features = CostModel::new(caller, Measure::SizeAndLatency).can_run_code_of(callee);
    Veto::unless(has_features, "the callee is compiled for other processor features than the caller")?;
    let denormals_fit = |keys: &[&str]| {
        let [outer, inner] = [caller, callee].map(|f| {
            let mode = keys.iter().find_map(|key| f.string_attr(key)).unwrap_or(b"ieee");
            let mut halves = mode.split(|&byte| byte == b',');
            let output = halves.next().unwrap_or(mode);
            [output, halves.next().unwrap_or(output)]
        });
        outer.into_iter().zip(inner).all(|(outer, inner)| inner == outer || inner == b"dynamic")
    };
    let treat_denormals_alike =
        denormals_fit(&["denormal-fp-math"]) && denormals_fit(&["denormal-fp-math-f32", "denormal-fp-math"]);
    Veto::unless(treat_denormals_alike, "the two functions treat denormal numbers differently")
}

fn are_compatible(caller: Function, callee: Function) -> bool {
    let module = caller.module;
    let keeps_ban = |attribute: &Attribute| match *attribute {
        Attribute::String { key, .. } if module.symbols[key].starts_with(b"no-builtin") => {
            module.attributes[caller.header().attributes.function].contains(attribute)
                || caller.string_attr("no-builtins").is_some()
        }
        _ => true,
    };
    MUST_AGREE.iter().all(|&attr| caller.has_attr(attr) == callee.has_attr(attr))
        && STRINGS_THAT_MUST_AGREE.iter().all(|key| caller.string_attr(key) == callee.string_attr(key))
        && (caller.has_attr(Attr::StrictFp) || !callee.has_attr(Attr::StrictFp))
        && module.attributes[callee.header().attributes.function].iter().all(keeps_ban)
}

/// Finds what in the body of `callee` cannot be copied into another function, wherever it is called from.
pub(super) fn inlining_obstacle(callee: Function) -> Option<Veto> {
    callee.blocks().find_map(|block| {
        in_block(callee, block).or_else(|| callee.insts(block).find_map(|inst| in_instruction(callee, inst)))
    })
}

pub(super) fn in_block(f: Function, block: Block) -> Option<Veto> {
    let blame = Some(f.first_non_phi(block));
    f.has_address_taken(block)
        .then_some(Veto { reason: "the address of a block of the callee is taken", blame })
}

pub(super) fn in_instruction(f: Function, inst: Inst) -> Option<Veto> {
    let reason = match callee_name(f, inst) {
        _ if f[inst].opcode == Opcode::IndirectBr => "the callee has an `indirectbr`",
        _ if f.called_function(inst) == Some(f.global) => "the callee calls itself",
        _ if returns_twice(f, inst) && !f.has_attr(Attr::ReturnsTwice) => {
            "the callee makes a call that may return twice"
        }
        "llvm.localescape" | "llvm.icall.branch.funnel" => "the callee needs a stack frame of its own",
        name if name.starts_with("llvm.va_start") => "the callee reads its variable arguments",
        _ => return None,
    };
    Some(Veto { reason, blame: Some(inst) })
}
