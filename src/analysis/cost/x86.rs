//! Lists where x86-64's costs differ from the generic ones. They are those of the baseline processor, with SSE2.
//! A vector operation is priced by the registers that it fills, which is only near LLVM's figure.

use super::{EXPENSIVE, GepTerms, Measure, callee_name};
use crate::ir::*;

/// The first cost is for size and latency, and the second for code size.
type Costs = (i64, i64);

/// Each row has the costs for one register of 8, 16, 32 and 64 bits.
#[rustfmt::skip]
const INTEGER_INTRINSICS: &[(&[&str], [Costs; 4])] = &[
    (&["smax", "smin", "umax", "umin"], [(4, 2), (4, 2), (3, 2), (3, 2)]),
    (&["abs", "ctlz"], [(3, 4), (3, 3), (3, 3), (3, 3)]),
    (&["cttz"], [(2, 2); 4]),
    (&["ctpop"], [(6, 6), (17, 17), (15, 15), (19, 19)]),
    (&["bswap"], [(0, 0), (2, 1), (1, 1), (2, 1)]),
    (&["bitreverse"], [(14, 13), (19, 17), (19, 17), (22, 20)]),
    (&["fshl", "fshr"], [(5, 2), (5, 2), (4, 1), (4, 1)]),
    (&["uadd.sat", "usub.sat"], [(8, 5), (7, 4), (7, 4), (7, 4)]),
    (&["sadd.sat"], [(11, 8), (10, 7), (9, 6), (10, 7)]),
    (&["ssub.sat"], [(11, 8), (10, 7), (10, 7), (11, 8)]),
    (&["umul.with.overflow"], [(6, 4), (9, 4), (8, 4), (7, 4)]),
    (&["sadd.with.overflow", "uadd.with.overflow", "ssub.with.overflow", "usub.with.overflow", "smul.with.overflow"], [(6, 4); 4]),
];

/// These take the place of the rows above where a zero need not be handled.
#[rustfmt::skip]
const COUNTS_OF_NONZERO: &[(&[&str], [Costs; 4])] = &[
    (&["ctlz"], [(3, 3), (2, 2), (2, 2), (2, 2)]),
    (&["cttz"], [(2, 1); 4]),
];

/// Each row has the costs for `float`, then for `double`.
#[rustfmt::skip]
const FLOAT_INTRINSICS: &[(&[&str], [Costs; 2])] = &[
    (&["fabs", "copysign", "fmuladd"], [(2, 2); 2]),
    (&["sqrt"], [(2, 1), (1, 1)]),
    (&["maxnum", "minnum"], [(7, 7); 2]),
    (&["fma", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven", "sin", "cos", "tan", "pow", "exp", "exp2",
       "log", "log2", "log10"], [(10, 1); 2]),
];

/// Returns the cost of `inst` on x86-64, or `None` where the generic cost holds.
pub(super) fn cost(f: Function, inst: Inst, measure: Measure) -> Option<i64> {
    let (size_and_latency, code_size) = costs(f, inst)?;
    Some(if measure == Measure::CodeSize { code_size } else { size_and_latency })
}

fn costs(f: Function, inst: Inst) -> Option<Costs> {
    let instruction = &f[inst];
    let both = |cost| Some((cost, cost));
    match instruction.opcode {
        Opcode::Call => intrinsic(f, inst),

        // A store with an index register takes a second micro-operation.
        Opcode::Store => {
            let gep = f
                .definition(instruction.operands[1])
                .filter(|address| address.opcode == Opcode::GetElementPtr)?;
            both(1 + i64::from(!gep.operands[1..].iter().all(|index| index.is_const())))
        }
        Opcode::ICmp | Opcode::FCmp => both(registers(f, f.type_of(instruction.operands[0]))),
        Opcode::Select => {
            let needs_mask = is_sse_float(f, instruction.ty) || f.module.types.is_vector(instruction.ty);
            both(registers(f, instruction.ty) * if needs_mask { 3 } else { 1 })
        }
        Opcode::InsertElement | Opcode::ExtractElement | Opcode::ShuffleVector
            if moves_no_lane(f, instruction) =>
        {
            both(0)
        }
        opcode if opcode.is_cast() => both(cast(f, instruction)?),
        opcode if opcode.is_binary() => arithmetic(f, instruction),
        _ => None,
    }
}

/// Tells whether a vector instruction is free. The first lanes of a vector are where a scalar or a shorter vector would
/// be anyway.
fn moves_no_lane(f: Function, instruction: &Instruction) -> bool {
    let is_blank = |value| matches!(f.constant(value), Some(ConstantKind::Undef | ConstantKind::Poison));
    match (instruction.opcode, &instruction.operands[..]) {
        (Opcode::ExtractElement, &[_, lane]) => f.int(lane) == Some(0) && is_sse_float(f, instruction.ty),
        (Opcode::InsertElement, &[vector, scalar, lane]) => {
            let is_loaded = f.definition(scalar).is_some_and(|source| source.opcode == Opcode::Load);
            f.int(lane) == Some(0) && is_blank(vector) && (is_loaded || is_sse_float(f, instruction.ty))
        }
        (_, &[_, _, mask]) => f.datum(mask).is_some_and(|mask| {
            mask.members()
                .iter()
                .zip(0..)
                .all(|(lane, position)| lane.bits().is_none_or(|from| from == position))
        }),
        _ => false,
    }
}

fn registers(f: Function, ty: Type) -> i64 {
    match f.module.types[ty] {
        TypeData::Int { bits } => bits.div_ceil(64).next_power_of_two().into(),
        TypeData::Vector { .. } => {
            f.module.layout_of(ty).map_or(1, |layout| layout.bits.div_ceil(128) as i64)
        }
        _ => 1,
    }
}

fn is_sse_float(f: Function, ty: Type) -> bool {
    matches!(f.module.types[f.module.types.scalar(ty)], TypeData::Float(FloatKind::Float | FloatKind::Double))
}

/// Tells whether the address is `base + index * scale + offset`, which a load or store computes for free.
pub(super) fn fits_addressing_mode(global: Option<&GlobalData>, terms: &GepTerms) -> bool {
    // The address of a global from another library must be loaded first.
    let is_near = global.is_none_or(|data| {
        data.dso_local
            || data.visibility.is_some()
            || matches!(data.linkage, Linkage::Internal | Linkage::Private)
    });
    let scale_fits = match terms.scales[..] {
        [] | [0 | 1 | 2 | 4 | 8] => true,
        [3 | 5 | 9] => global.is_some(),
        _ => false,
    };
    is_near && scale_fits && i32::try_from(terms.offset).is_ok()
}

fn arithmetic(f: Function, instruction: &Instruction) -> Option<Costs> {
    use Opcode::*;
    let count = registers(f, instruction.ty);
    let divisor = f.signed_int(instruction.operands[1]);
    let is_power_of_two = f.int(instruction.operands[1]).is_some_and(u128::is_power_of_two);
    let is_wide = f.module.types.int_bits(instruction.ty).is_some_and(|bits| bits > 32);
    let multiply = (if is_wide { 2 * count } else { count }, count);
    let bitwise = (if is_wide { 1 } else { count }, count);
    Some(match instruction.opcode {
        // These become shifts and masks.
        Mul | UDiv if is_power_of_two => (1, 1),
        Mul if divisor.is_some_and(|factor| factor < 0 && factor.unsigned_abs().is_power_of_two()) => (2, 2),
        URem if is_power_of_two => bitwise,
        SRem if is_power_of_two => (EXPENSIVE + 1 + multiply.0, EXPENSIVE + 1 + multiply.1),
        Mul => multiply,
        And | Or | Xor => bitwise,
        FDiv if is_sse_float(f, instruction.ty) => (count, count),
        FDiv => (EXPENSIVE, 1),
        _ => return None,
    })
}

fn cast(f: Function, instruction: &Instruction) -> Option<i64> {
    use Opcode::*;
    let types = &f.module.types;
    let from_type = f.type_of(instruction.operands[0]);
    let from = types.int_bits(from_type);
    let to = types.int_bits(instruction.ty);
    let is_loaded = f.definition(instruction.operands[0]).is_some_and(|source| source.opcode == Load);
    Some(match (instruction.opcode, from, to) {
        (Trunc, Some(_), _) | (AddrSpaceCast, ..) => 0,
        // Writing the lower half of a register clears the upper.
        (ZExt, Some(32), Some(64..)) => 0,
        (ZExt, Some(1), Some(8 | 16 | 32 | 64)) | (ZExt | SExt, Some(8 | 16 | 32), Some(16 | 32 | 64))
            if is_loaded =>
        {
            0
        }
        // A narrow integer must be extended first, and a load does that for free.
        (SiToFp | UiToFp, Some(8 | 16), _) if is_loaded => 1,
        (SiToFp | UiToFp, Some(8 | 16 | 128), _) | (FpToSi | FpToUi, _, Some(128)) => 2,
        (BitCast, ..) if types.is_vector(from_type) && types.is_vector(instruction.ty) => 0,
        _ => return None,
    })
}

fn intrinsic(f: Function, call: Inst) -> Option<Costs> {
    let name = callee_name(f, call).strip_prefix("llvm.")?;
    if name.starts_with("memcpy.p") {
        return Some((EXPENSIVE, EXPENSIVE));
    }
    let (family, _) = name.rsplit_once('.')?;
    let arguments = f[call].arguments();
    let ty = f.type_of(*arguments.first()?);
    let (size_and_latency, code_size) = match f.module.types[f.module.types.scalar(ty)] {
        TypeData::Int { bits } => {
            let is_zero_poison = arguments.get(1) == Some(&Constant::bool(true).into());
            let cheaper = if is_zero_poison { COUNTS_OF_NONZERO } else { &[] };
            let (_, by_width) =
                cheaper.iter().chain(INTEGER_INTRINSICS).find(|(names, _)| names.contains(&family))?;
            by_width[[8, 16, 32].partition_point(|&width| width < bits)]
        }
        TypeData::Float(kind) => {
            let (_, by_width) = FLOAT_INTRINSICS.iter().find(|(names, _)| names.contains(&family))?;
            by_width[usize::from(kind != FloatKind::Float)]
        }
        _ => return None,
    };
    Some((size_and_latency * registers(f, ty), code_size * registers(f, ty)))
}
