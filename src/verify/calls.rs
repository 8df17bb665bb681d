//! Checks the arguments of calls, and what some intrinsics and `musttail` demand.

use super::Check;
use crate::ir::*;
use crate::text::{operand, type_name};

pub(super) fn check(function: Function, inst: Inst) -> Check {
    let module = function.module;
    let instruction = &function[inst];
    let (Some(call), Some(callee)) = (instruction.as_call(), instruction.callee()) else { return Ok(()) };
    let signature = module.types.signature(call.signature).ok_or("a call needs a function type")?;
    let arguments = instruction.arguments();
    let wanted = signature.params.len();
    let name = operand(function, callee);
    require!(
        module.types.is_pointer(function.type_of(callee)),
        "only a pointer can be called, and `{name}` is not one"
    );
    require!(instruction.ty == signature.result, "a call has the type that its callee returns");
    require!(
        arguments.len() == wanted || signature.variadic && arguments.len() > wanted,
        "`{}` takes {wanted} argument{}, but this call gives {}",
        type_name(module, call.signature),
        if wanted == 1 { "" } else { "s" },
        arguments.len()
    );
    for (index, (&argument, &param)) in arguments.iter().zip(&signature.params).enumerate() {
        require!(
            param == Type::METADATA || function.type_of(argument) == param,
            "argument {} must have type `{}`, but `{}` has type `{}`",
            index + 1,
            type_name(module, param),
            operand(function, argument),
            type_name(module, function.type_of(argument))
        );
    }
    if call.tail == Some(TailKind::MustTail) {
        require!(is_returned(function, inst), "a `musttail` call must be followed by a `ret` of its result");
    }
    let global = module.as_global(callee);
    match global.and_then(|global| module[global].as_function()?.intrinsic).zip(global) {
        Some((kind, global)) => check_intrinsic(function, inst, kind, global),
        None => Ok(()),
    }
}

fn check_intrinsic(function: Function, inst: Inst, kind: Intrinsic, callee: Global) -> Check {
    let module = function.module;
    let instruction = &function[inst];
    let name = module.symbols.spell(module[callee].name);
    let declared = || type_name(module, module[callee].value_type);
    require!(
        function.called_function(inst).is_some(),
        "this call does not fit `@{name}`, which has type `{}`",
        declared()
    );
    for (index, &argument) in instruction.arguments().iter().enumerate() {
        let is_literal = |kind: &ConstantKind| {
            !matches!(kind, ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Expr(_))
        };
        require!(
            function.constant(argument).is_some_and(is_literal)
                || !function.call_param_has(inst, index, Attr::ImmArg),
            "argument {} of `@{name}` must be a literal number",
            index + 1
        );
    }
    let has_one_deopt_bundle = || {
        let bundles = instruction.as_call().into_iter().flat_map(|call| &call.bundles);
        bundles.filter(|&&(tag, _)| &module.symbols[tag] == b"deopt").count() == 1
    };
    match kind {
        Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd => {
            let marked = instruction.operands[0];
            let is_alloca =
                function.definition(marked).is_some_and(|definition| definition.opcode == Opcode::Alloca);
            require!(
                is_alloca || function.constant(marked) == Some(&ConstantKind::Poison),
                "`@{name}` marks an `alloca`, and `{}` is not one",
                operand(function, marked)
            );
        }
        Intrinsic::Guard | Intrinsic::Deoptimize => {
            require!(instruction.opcode == Opcode::Call, "`@{name}` cannot be invoked");
            require!(has_one_deopt_bundle(), "a call of `@{name}` needs one `[ \"deopt\"(…) ]` bundle");
            require!(
                kind == Intrinsic::Guard || is_returned(function, inst),
                "`@{name}` must be followed by a `ret` of its result"
            );
        }
        // A declaration of one of the special kinds is `Other` only where its type is wrong.
        Intrinsic::Other => {
            let is_special = IntrinsicRow::named(module.global_name(callee))
                .is_some_and(|row| row.kind != Intrinsic::Other);
            let has_numbered_type = || type_name(module, instruction.ty).contains('%');
            require!(
                !is_special || has_numbered_type(),
                "the intrinsic `@{name}` cannot have the type `{}`",
                declared()
            );
        }
        _ => {}
    }
    Ok(())
}

/// Returns whether the function returns what `call` gives, with at most a `bitcast` in between.
fn is_returned(function: Function, call: Inst) -> bool {
    let lines = std::iter::successors(function.next_line(call), |&line| function.next_line(line));
    let mut result = Value::Inst(call);
    for line in lines.filter(|&line| !function[line].opcode.is_debug_record()) {
        match (function[line].opcode, &function[line].operands[..]) {
            (Opcode::BitCast, &[source]) if source == result => result = line.into(),
            (Opcode::Ret, &[value]) => {
                return value == result
                    || matches!(function.constant(value), Some(ConstantKind::Undef | ConstantKind::Poison));
            }
            (opcode, _) => return opcode == Opcode::Ret,
        }
    }
    false
}
