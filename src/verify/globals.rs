//! Checks global variables, aliases and the headers of functions.

use super::Check;
use super::typing::check_constant;
use crate::ir::*;

pub(super) fn check(module: &Module, global: Global) -> Check {
    let data = &module[global];
    let no_body = Body::default();
    let check_constant = |constant| check_constant(Function { module, global, body: &no_body }, constant);
    match &data.kind {
        GlobalKind::Variable(variable) => variable.initializer.map_or(Ok(()), check_constant),
        GlobalKind::IFunc(resolver) => check_constant(*resolver),
        GlobalKind::Alias(target) => check_constant(*target).and_then(|()| check_aliasee(module, *target)),
        GlobalKind::Function(header) => {
            for constant in [header.personality, header.prefix, header.prologue].into_iter().flatten() {
                check_constant(constant)?;
            }
            check_header(module, global, header)
        }
    }
}

fn check_header(module: &Module, global: Global, header: &FunctionHeader) -> Check {
    let data = &module[global];
    let linkage = data.linkage.keyword();
    if module.function(global).is_some() {
        require!(
            !module.global_name(global).starts_with(b"llvm."),
            "names that start with `llvm.` are for intrinsics, which have no body"
        );
        let is_for_data = matches!(data.linkage, Linkage::ExternWeak | Linkage::Common | Linkage::Appending);
        require!(!is_for_data, "a function with a body cannot be `{linkage}`");
    } else {
        let is_external = matches!(data.linkage, Linkage::External | Linkage::ExternWeak);
        require!(is_external, "a declaration cannot be `{linkage}`, since its body lies in another module");
    }
    if header.intrinsic.is_none() {
        let params = module.types.signature(data.value_type).map_or(&[][..], |signature| &signature.params);
        require!(!params.contains(&Type::METADATA), "only an intrinsic can take `metadata`");
        require!(!params.contains(&Type::LABEL), "a function cannot take a `label`");
    }
    let has = |attr| module.attributes.has(header.attributes.function, attr);
    require!(!has(Attr::OptNone) || has(Attr::NoInline), "an `optnone` function must be `noinline` too");
    require!(
        !has(Attr::AlwaysInline) || !has(Attr::NoInline),
        "a function cannot be both `alwaysinline` and `noinline`"
    );
    Ok(())
}

/// Checks that a chain of aliases comes to an end.
fn check_aliasee(module: &Module, mut target: Constant) -> Check {
    const MAX_CHAIN: usize = 4096;
    for _ in 0..MAX_CHAIN {
        target = match &module.constants[target].kind {
            ConstantKind::Expr(expression) => expression.operands[0],
            ConstantKind::Global(global) if let GlobalKind::Alias(next) = module[*global].kind => next,
            _ => return Ok(()),
        };
    }
    Err("this alias leads round in a circle".into())
}
