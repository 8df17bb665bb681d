//! Turns the result of a simplification rule into a value of the module.

use super::integer;
use crate::analysis::{DomTree, Simpler, simplify};
use crate::ir::*;

/// Finds a value that can replace `inst`, which must be reachable.
pub fn simplified(edit: &mut Editor, dom: &DomTree, inst: Inst) -> Option<Value> {
    simplified_by_rule(edit, dom, inst).map(|(value, _)| value)
}

/// Finds a value that can replace the reachable `inst`, and returns it with the rule that says so.
pub fn simplified_by_rule(edit: &mut Editor, dom: &DomTree, inst: Inst) -> Option<(Value, &'static str)> {
    let found = simplify(edit.function(), dom, inst)?;
    let ty = edit[inst].ty;
    let value = match found.result {
        Simpler::Value(value) => value,
        Simpler::Datum(datum) => constant_of(edit.module, ty, &datum)?.into(),
        Simpler::Address { base, offset: 0, .. } => base.into(),
        Simpler::Address { base, offset, flags } => {
            let bits = edit.module.index_width(ty).filter(|&bits| bits <= 64)?;
            let index_type = edit.module.types.intern(TypeData::Int { bits });
            let index = integer(edit.module, index_type, truncate(offset as u128, bits) as u64).as_const()?;
            let opcode = Opcode::GetElementPtr;
            let operands = [base, index].into();
            let expression =
                ConstantExpr { opcode, flags, operands, source_type: Some(Type::I8), in_range: None };
            edit.module.constants.intern(ty, ConstantKind::Expr(Box::new(expression))).into()
        }
    };
    Some((value, found.rule))
}

/// Interns `datum` as a constant, or returns `None` for an address other than null. The parser bounds the depth of
/// types, and so this recursion.
pub fn constant_of(module: &mut Module, ty: Type, datum: &Datum) -> Option<Constant> {
    let kind = match (datum, &module.types[ty]) {
        (Datum::Poison, _) => ConstantKind::Poison,
        (Datum::Members(members), _) => {
            let types: Vec<Type> = module.member_types(ty)?.collect();
            let members =
                types.into_iter().zip(members.iter()).map(|(ty, member)| constant_of(module, ty, member));
            let members = members.collect::<Option<_>>()?;
            module.aggregate_of(ty, members)
        }
        _ if *datum == Datum::undef(module.scalar_width(ty)?) => ConstantKind::Undef,
        // Bits that may be anything may as well be zero.
        (&(Datum::Bits(bits) | Datum::Undef { bits, .. }), TypeData::Int { .. }) => ConstantKind::Int(bits),
        (&(Datum::Bits(bits) | Datum::Undef { bits, .. }), TypeData::Float(_)) => ConstantKind::Float(bits),
        (Datum::Bits(0), _) => ConstantKind::Zero,
        _ => return None,
    };
    Some(module.constants.intern(ty, kind))
}
