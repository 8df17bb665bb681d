//! Fits the callee's instructions to their new surroundings: locations, alias scopes and calls.

use rustc_hash::FxHashMap;

use super::Inlined;
use crate::analysis::OrderedSet;
use crate::edit::{Excerpt, Rehoming, artificial_location, merged_attributes, subprogram_of};
use crate::ir::*;

/// What the call or the callee promises of an argument holds wherever the body hands that argument on.
const PROMISES: [Attr; 5] =
    [Attr::NonNull, Attr::Align, Attr::Dereferenceable, Attr::DereferenceableOrNull, Attr::Range];

pub(super) fn to_caller(edit: &mut Editor, excerpt: &mut Excerpt, site: &Instruction, callee: Global) {
    let caller = edit.function().global;
    let FunctionHeader { gc, personality, .. } = *edit.module.body_of(callee).header();
    let [ours, theirs] = [caller, callee].map(|it| edit.module.body_of(it).header().attributes.function);
    // An unwind table describes a frame, and the callee's is gone.
    let theirs = edit.module.attributes.without(theirs, &[Attr::UwTable]);
    let attributes = merged_attributes(edit.module, ours, theirs);
    edit.module.update_header(caller, |header| {
        header.attributes.function = attributes;
        header.gc = header.gc.or(gc);
        header.personality = header.personality.or(personality);
    });
    drop_unreachable_entries(excerpt);
    locate(edit.module, excerpt, site, caller, callee);
    renew_alias_scopes(edit.module, excerpt);
    propagate_argument_attributes(edit.module, excerpt, site, callee);
}

fn drop_unreachable_entries(excerpt: &mut Excerpt) {
    let blocks: OrderedSet<Block> = excerpt.blocks.iter().map(|block| block.block).collect();
    for phi in excerpt.instructions().filter(|instruction| instruction.opcode == Opcode::Phi) {
        phi.operands =
            Instruction::phi(phi.ty, phi.incoming().filter(|(_, from)| blocks.contains(from))).operands;
    }
}

fn locate(module: &mut Module, excerpt: &mut Excerpt, site: &Instruction, caller: Global, callee: Global) {
    let location = subprogram_of(module, caller)
        .map(|own| site.metadata.get(MetadataKind::DBG).unwrap_or_else(|| artificial_location(module, own)));
    let mut rehoming = subprogram_of(module, callee).and(location).map(|it| Rehoming::inlined_at(module, it));
    if rehoming.is_none() {
        excerpt.drop_debug_records();
    }
    for instruction in excerpt.instructions() {
        match &mut rehoming {
            Some(rehoming) => rehoming.apply(module, instruction),
            None => instruction
                .metadata
                .set(MetadataKind::DBG, location.filter(|_| instruction.opcode != Opcode::Alloca)),
        }
    }
}

/// Alias scopes say that accesses of one call do not overlap. Two inlined copies must not share theirs.
fn renew_alias_scopes(module: &mut Module, excerpt: &mut Excerpt) {
    let mut renewed: FxHashMap<Metadata, Metadata> = FxHashMap::default();
    let mut renew_list = |module: &mut Module, list: Metadata| {
        let mut scopes = module.metadata[list].clone();
        scopes.map_children(|scope| {
            let domain = module.metadata.items(scope).get(1).copied().flatten();
            let domain =
                domain.map(|domain| *renewed.entry(domain).or_insert_with(|| anonymous(module, None)));
            *renewed.entry(scope).or_insert_with(|| anonymous(module, domain))
        });
        module.metadata.add(scopes)
    };
    for instruction in excerpt.instructions() {
        for kind in [MetadataKind::ALIAS_SCOPE, MetadataKind::NOALIAS] {
            let list = instruction.metadata.get(kind).map(|list| renew_list(module, list));
            instruction.metadata.set(kind, list);
        }
        let callee = instruction.callee().and_then(|callee| module[module.as_global(callee)?].as_function());
        if callee.is_some_and(|callee| callee.intrinsic == Some(Intrinsic::NoAliasScopeDecl))
            && let Value::Metadata(list) = instruction.operands[0]
        {
            instruction.operands[0] = renew_list(module, list).into();
        }
    }
}

/// Makes a new domain, or a new scope in `domain`. Each is identified by naming itself.
fn anonymous(module: &mut Module, domain: Option<Metadata>) -> Metadata {
    let node = module.metadata.reserve();
    let items = std::iter::once(node).chain(domain).map(Some).collect();
    module.metadata.define(node, MetadataData::Tuple { distinct: true, items })
}

fn propagate_argument_attributes(
    module: &mut Module,
    excerpt: &mut Excerpt,
    site: &Instruction,
    callee: Global,
) {
    let declared = module.body_of(callee).header().attributes.clone();
    let Some(outer) = site.as_call() else { return };
    for Instruction { payload, operands, .. } in excerpt.instructions() {
        let Payload::Call(inner) = payload else { continue };
        for (index, operand) in operands[..inner.argument_count as usize].iter().enumerate() {
            let Some(position) = operand.as_arg().map(Arg::position) else { continue };
            let promised = [&outer.attributes, &declared].map(|list| list.param(position));
            let own = inner.attributes.param(index);
            if module.attributes.has(own, Attr::ByVal) {
                continue;
            }
            // Of a byval argument's copy, only the alignment is sure.
            let is_copy = promised.iter().any(|&set| module.attributes.has(set, Attr::ByVal));
            let is_new =
                |&kind: &Attr| !module.attributes.has(own, kind) && (kind == Attr::Align || !is_copy);
            let known = |kind| {
                Some(Attribute::Known(
                    kind,
                    promised.iter().find_map(|&set| module.attributes.get(set, kind))?,
                ))
            };
            let added: Vec<Attribute> = PROMISES.into_iter().filter(is_new).filter_map(known).collect();
            inner.attributes.set_param(index, module.attributes.with(own, &added, &module.symbols));
        }
    }
}

/// Adapts the inlined calls, which now run in the caller's frame and with the attributes of the call that they replace.
pub(super) fn calls(
    edit: &mut Editor,
    inlined: &Inlined,
    site: &Instruction,
    varargs_target: Option<Global>,
) {
    let Some(outer) = site.as_call() else { return };
    let module = &*edit.module;
    let fixed = module.types.signature(outer.signature).map_or(0, |signature| signature.params.len());
    let never_unwinds = module.attributes.has(outer.attributes.function, Attr::NoUnwind);
    // A tail call may not touch the caller's slots, such as the copy of a byval argument.
    let is_tail = outer.tail == Some(TailKind::Tail) && !super::frame::has_byval_argument(module, site);
    let funclet = outer.bundles.first().map(|&bundle| (bundle, site.operands[site.arguments().len()]));
    for inst in inlined.insts(edit).filter(|&inst| edit[inst].opcode.is_call()).collect::<Vec<_>>() {
        let f = edit.function();
        let takes_varargs = varargs_target.is_some() && f.called_function(inst) == varargs_target;
        let needs_funclet = f.intrinsic(inst).is_none() || !f.call_has(inst, Attr::NoUnwind);
        let mut instruction = edit[inst].clone();
        let Payload::Call(inner) = &mut instruction.payload else { continue };
        if let Some((bundle, pad)) = funclet.filter(|_| needs_funclet) {
            instruction.operands.insert(inner.argument_count as usize, pad);
            inner.bundles.insert(0, bundle);
        }
        if takes_varargs || inner.tail == Some(TailKind::MustTail) {
            for (index, &argument) in site.arguments().iter().enumerate().skip(fixed) {
                instruction.operands.insert(inner.argument_count as usize, argument);
                inner.attributes.set_param(inner.argument_count as usize, outer.attributes.param(index));
                inner.argument_count += 1;
            }
        }
        if matches!(inner.tail, Some(TailKind::Tail | TailKind::MustTail)) {
            inner.tail = is_tail.then_some(TailKind::Tail);
        }
        if never_unwinds && instruction.opcode == Opcode::Call {
            let Module { attributes, symbols, .. } = &mut *edit.module;
            inner.attributes.function =
                attributes.with(inner.attributes.function, &[Attr::NoUnwind.into()], symbols);
        }
        edit.update(inst, |old| *old = instruction);
    }
}
