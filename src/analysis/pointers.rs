//! Finds where a pointer points: its base object, its offset, and what is known of the object.

use super::{OrderedSet, closure};
use crate::ir::*;

/// This many address computations are looked through.
const MAX_DEPTH: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: Value,
    /// The offset in bytes is known where all the indices are constants. It has wrapped at the index width, so two
    /// addresses with one base are equal exactly if their offsets are.
    pub offset: Option<i64>,
}

pub fn address_of(f: Function, pointer: Value) -> Address {
    let mut address = Address { base: pointer, offset: Some(0) };
    for _ in 0..MAX_DEPTH {
        let Some((source, operands)) = as_gep(f, address.base) else { break };
        let may_be_known = address.offset.is_some() && operands[1..].iter().all(|index| index.is_const());
        let step = may_be_known
            .then(|| gep_terms(f, source, &operands[1..]))
            .flatten()
            .filter(|it| it.scales.is_empty());
        address.offset = address.offset.zip(step).and_then(|(so_far, step)| so_far.checked_add(step.offset));
        address.base = operands[0];
    }
    Address { offset: address.offset.map(|offset| wrap_offset(f, pointer, offset)), ..address }
}

/// Gives the base of [`address_of`], and is much quicker.
pub fn base_of(f: Function, pointer: Value) -> Value {
    let mut base = pointer;
    for _ in 0..MAX_DEPTH {
        base = match f.definition(base) {
            Some(gep) if gep.opcode == Opcode::GetElementPtr => gep.operands[0],
            None if let Some((_, operands)) = as_gep(f, base) => operands[0],
            _ => break,
        };
    }
    base
}

/// Returns what adding `offset` to `pointer` comes to, given that `getelementptr` computes in the index width.
pub fn wrap_offset(f: Function, pointer: Value, offset: i64) -> i64 {
    match f.module.index_width(f.type_of(pointer)) {
        Some(width @ ..64) => sign_extend(offset as u128, width) as i64,
        _ => offset,
    }
}

/// Splits `pointer` into a base and an offset, if no index is negative and nothing wraps. If that offset is inside the
/// object, so was every intermediate address, and neither `inbounds` nor `nuw` has made poison.
fn forward_address_of(f: Function, pointer: Value) -> Option<(Value, u64)> {
    let mut base = pointer;
    let mut offset = 0_i64;
    for _ in 0..MAX_DEPTH {
        let Some((source, operands)) = as_gep(f, base) else { break };
        let forwards = |index| f.signed_int(index).filter(|&index| index >= 0);
        let step =
            gep_terms_given(f, source, &operands[1..], forwards).filter(|terms| terms.scales.is_empty())?;
        offset = offset.checked_add(step.offset)?;
        base = operands[0];
    }
    Some((base, offset.try_into().ok()?))
}

fn as_gep(f: Function, value: Value) -> Option<(Type, Operands)> {
    if let Some(ConstantKind::Expr(expr)) = f.constant(value) {
        return Some((expr.source_type?, expr.operands.iter().map(|&operand| operand.into()).collect()));
    }
    match f.definition(value)? {
        Instruction { payload: Payload::GetElementPtr { source }, operands, .. } => {
            Some((*source, operands.clone()))
        }
        _ => None,
    }
}

/// What a `getelementptr` adds to its base: a constant, and each variable index times its scale.
#[derive(Default)]
pub struct GepTerms {
    pub offset: i64,
    pub scales: Vec<u64>,
}

/// Sums up the terms of a `getelementptr`. Returns `None` where a size is unknown or the sum overflows.
pub fn gep_terms(f: Function, source: Type, indices: &[Value]) -> Option<GepTerms> {
    gep_terms_given(f, source, indices, |index| f.signed_int(index))
}

/// Sums up the terms of a `getelementptr`, taking the indices that are `known` for constants.
pub fn gep_terms_given(
    f: Function,
    source: Type,
    indices: &[Value],
    known: impl Fn(Value) -> Option<i128>,
) -> Option<GepTerms> {
    let module = f.module;
    let mut terms = GepTerms::default();
    let mut ty = source;
    for (position, &index) in indices.iter().enumerate() {
        let constant = known(index).and_then(|index| i64::try_from(index).ok());
        if position > 0 && module.types.struct_body(ty).is_some() {
            let field = usize::try_from(constant?).ok()?;
            terms.offset = terms.offset.checked_add_unsigned(module.field_offset(ty, field)?)?;
            ty = module.types.member(ty, field as u64)?;
            continue;
        }
        if position > 0 {
            ty = module.types.member(ty, 0)?;
        }
        // Most addresses start with this index, and a layout takes long to find.
        if constant == Some(0) {
            continue;
        }
        let stride = fixed_layout(f, ty)?.stride();
        match constant {
            Some(index) => {
                terms.offset = terms.offset.checked_add(index.checked_mul(stride.try_into().ok()?)?)?
            }
            None => terms.scales.push(stride),
        }
    }
    Some(terms)
}

/// Returns the last member of a struct or array that starts at or before `offset`, and where it starts.
pub fn member_at(module: &Module, ty: Type, offset: u64) -> Option<(usize, u64)> {
    let Some(body) = module.types.struct_body(ty) else {
        let stride = module.layout_of(module.types.member(ty, 0)?).filter(|it| !it.is_scalable)?.stride();
        let index = offset.checked_div(stride)?;
        return Some((index.try_into().ok()?, index * stride));
    };
    let starts = (0..body.fields.len()).map_while(|index| Some((index, module.field_offset(ty, index)?)));
    starts.take_while(|&(_, start)| start <= offset).last()
}

pub fn fixed_layout(f: Function, ty: Type) -> Option<TypeLayout> {
    f.module.layout_of(ty).filter(|layout| !layout.is_scalable)
}

/// Tells whether `base` is memory that this call of the function has to itself, until it passes the address on.
pub fn is_local_object(f: Function, base: Value) -> bool {
    match base {
        Value::Inst(inst) => f[inst].opcode == Opcode::Alloca || f.call_result_has(inst, Attr::NoAlias),
        // While a coroutine is suspended, its caller goes on and may use what it has passed.
        Value::Arg(_) if f.has_attr(Attr::PresplitCoroutine) => false,
        Value::Arg(arg) => {
            [Attr::NoAlias, Attr::ByVal].iter().any(|&attr| f.module.attributes.has(f.arg_attrs(arg), attr))
        }
        _ => false,
    }
}

/// Tells whether the `alloca` is a fixed part of the frame, which lasts until the function returns.
pub fn is_static_slot(f: Function, slot: Inst) -> bool {
    f.block_of(slot) == f.entry()
        && f[slot].operands[0].is_const()
        && !f[slot].flags.contains(Flags::INALLOCA)
}

pub fn as_variable<'a>(f: Function<'a>, base: Value) -> Option<(&'a GlobalData, &'a Variable)> {
    let data = &f.module[f.module.as_global(base)?];
    Some((data, data.as_variable()?))
}

fn derives_pointer(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, GetElementPtr | BitCast | AddrSpaceCast | Phi | Select)
}

/// Finds `object` and the values that may point into it, unless its address [`escapes`].
pub fn derived_pointers(f: Function, object: Value) -> OrderedSet<Value> {
    let derives = |&user: &Inst| derives_pointer(f[user].opcode);
    closure([object], |pointer| f.users(pointer).filter(derives).map(Value::Inst).collect::<Vec<_>>())
}

/// Tells whether the address of a local object may be stored, returned or kept by a callee.
pub fn escapes(f: Function, object: Value) -> bool {
    use Opcode::*;
    /// The question comes up for each access, so an object with more uses is taken to escape.
    const MOST_USES: usize = 1000;
    if f.mentions(object).len() > MOST_USES && f.users(object).nth(MOST_USES).is_some() {
        return true;
    }
    let is_kept_by = |user: Inst, index: usize| match f[user].opcode {
        Load => f[user].is_volatile(),
        Store => index == 0 || f[user].is_volatile(),
        Call | Invoke => index >= f[user].arguments().len() || !captures_nothing(f, user, index),
        opcode => !derives_pointer(opcode),
    };
    derived_pointers(f, object).iter().any(|&pointer| {
        let is_kept = |user: Inst| {
            (0..)
                .zip(&f[user].operands)
                .any(|(index, &operand)| operand == pointer && is_kept_by(user, index))
        };
        f.users(pointer).any(is_kept)
    })
}

fn captures_nothing(f: Function, call: Inst, index: usize) -> bool {
    let none = f.module.symbols.find("none").map(AttrValue::Text);
    none.is_some()
        && f.call_attr_lists(call)
            .any(|list| f.module.attributes.get(list.param(index), Attr::Captures) == none)
}

/// Tells whether `load` reads aligned memory that exists wherever its address is available.
pub fn is_dereferenceable(f: Function, load: Inst) -> bool {
    let check = || {
        let (base, offset) = forward_address_of(f, f[load].address()?)?;
        let (size, align) = extent(f, base)?;
        let wanted = f[load].memory_access()?.align;
        let end = offset.checked_add(fixed_layout(f, f[load].ty)?.store_size())?;
        Some(end <= size && align >= wanted && offset.is_multiple_of(wanted))
    };
    check() == Some(true)
}

/// Returns the least size and alignment of the object at `base`, in bytes.
fn extent(f: Function, base: Value) -> Option<(u64, u64)> {
    match base {
        Value::Inst(inst) => {
            let Payload::Alloca { allocated, align } = f[inst].payload else { return None };
            let count = f.int(f[inst].operands[0])?.try_into().ok()?;
            Some((fixed_layout(f, allocated)?.stride().checked_mul(count)?, align))
        }
        Value::Arg(arg) => {
            let int = |attr| f.module.attributes.int(f.arg_attrs(arg), attr);
            Some((int(Attr::Dereferenceable)?, int(Attr::Align).unwrap_or(1)))
        }
        _ => {
            let (data, _) = as_variable(f, base).filter(|(data, _)| data.linkage != Linkage::ExternWeak)?;
            let layout = fixed_layout(f, data.value_type)?;
            Some((layout.store_size(), data.align.unwrap_or(layout.abi_align)))
        }
    }
}

/// Returns the most bytes that can be accessed through `base`, padding included.
pub fn exact_size(f: Function, base: Value) -> Option<u64> {
    if f.constant(base) == Some(&ConstantKind::Zero) {
        return is_null_invalid(f, base).then_some(0);
    }
    // The linker may put a larger object in the place of any other global.
    let is_final = as_variable(f, base).map_or(base.as_inst().is_some(), |(data, variable)| {
        variable.initializer.is_some() && f.module.is_never_replaced(data)
    });
    let (size, align) = extent(f, base).filter(|_| is_final)?;
    size.checked_next_multiple_of(align)
}

fn is_null_invalid(f: Function, pointer: Value) -> bool {
    f.module.types.address_space(f.type_of(pointer)) == Some(0) && !f.has_attr(Attr::NullPointerIsValid)
}

pub fn is_known_non_null(f: Function, pointer: Value) -> bool {
    let is_promised = match pointer {
        Value::Arg(arg) => f.module.attributes.has(f.arg_attrs(arg), Attr::NonNull),
        Value::Inst(inst) => {
            f[inst].metadata.has(MetadataKind::NONNULL) || f.call_result_has(inst, Attr::NonNull)
        }
        _ => false,
    };
    // The linker may put an absolute symbol at any address.
    let has_storage = match f.module.as_global(pointer).map(|global| &f.module[global]) {
        Some(data) if data.metadata.has(MetadataKind::ABSOLUTE_SYMBOL) => false,
        Some(data) if data.as_function().is_some() => data.linkage != Linkage::ExternWeak,
        _ => extent(f, pointer).is_some(),
    };
    is_promised || (is_null_invalid(f, pointer) && has_storage)
}
