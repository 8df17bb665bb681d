//! Tracks what one call site reveals about the values of the callee.

use rustc_hash::FxHashMap;

use crate::analysis::{GepTerms, address_of, fold_like_llvm, gep_terms_given, unanimous};
use crate::ir::*;

/// A value that is a constant once the call is inlined.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Known {
    Datum(Datum),
    /// An address this many bytes into a global.
    Address(Global, i64),
    /// Some other constant, which goes by the value that first had it.
    Opaque(Value),
}

/// A pointer at a fixed distance from one of the caller's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Offset {
    pub base: Value,
    pub bytes: i64,
}

#[derive(Clone, Default)]
pub(super) struct Fact {
    pub constant: Option<Known>,
    pub offset: Option<Offset>,
    /// The caller's `alloca` that it points into.
    pub slot: Option<Inst>,
}

pub(super) struct Facts<'a> {
    pub f: Function<'a>,
    known: FxHashMap<Value, Fact>,
}

impl Known {
    pub fn bool(value: bool) -> Self {
        Self::Datum(Datum::bool(value))
    }

    pub fn of(f: Function, value: Value) -> Option<Self> {
        value.as_const()?;
        Some(f.datum(value).map(Self::Datum).unwrap_or_else(|| {
            // LLVM sees through one step of an address, but not through a nest of them.
            let base = match f.constant(value) {
                Some(ConstantKind::Expr(expression)) => expression.operands[0].into(),
                _ => value,
            };
            let address = address_of(f, value);
            let global_and_offset =
                f.module.as_global(base).zip(address.offset).filter(|_| address.base == base);
            global_and_offset.map_or(Self::Opaque(value), |(global, bytes)| Self::Address(global, bytes))
        }))
    }

    fn as_datum(&self) -> Option<&Datum> {
        match self {
            Self::Datum(datum) => Some(datum),
            _ => None,
        }
    }
}

impl Fact {
    /// Returns what the caller knows of an argument that it passes.
    pub fn of_argument(caller: Function, argument: Value) -> Self {
        let offset =
            caller.module.types.is_pointer(caller.type_of(argument)).then(|| strip_offsets(caller, argument));
        let offset = offset.flatten();
        let slot =
            offset.and_then(|it| it.base.as_inst()).filter(|&base| caller[base].opcode == Opcode::Alloca);
        Self { constant: Known::of(caller, argument), offset, slot }
    }

    pub fn constant(known: Known) -> Self {
        Self { constant: Some(known), ..Self::default() }
    }
}

/// Splits `pointer` into a base and a constant offset. Returns `None` if a `getelementptr` between the two has a
/// variable index, or may leave its object.
fn strip_offsets(f: Function, pointer: Value) -> Option<Offset> {
    let mut offset = Offset { base: pointer, bytes: 0 };
    // In unreachable code, an address may be computed from itself.
    for _ in 0..=f.inst_capacity() {
        let Some(gep) = f.definition(offset.base) else {
            let address = address_of(f, offset.base);
            return Some(Offset { base: address.base, bytes: offset.bytes.wrapping_add(address.offset?) });
        };
        let Payload::GetElementPtr { source } = gep.payload else { break };
        let terms = gep_terms_given(f, source, &gep.operands[1..], |index| f.signed_int(index))?;
        if !terms.scales.is_empty() || !gep.flags.contains(Flags::INBOUNDS) {
            return None;
        }
        offset = Offset { base: gep.operands[0], bytes: offset.bytes.wrapping_add(terms.offset) };
    }
    Some(offset)
}

impl<'a> Facts<'a> {
    pub fn new(f: Function<'a>) -> Self {
        Self { f, known: FxHashMap::default() }
    }

    pub fn learn(&mut self, value: impl Into<Value>, fact: Fact) {
        self.known.insert(value.into(), fact);
    }

    pub fn constant(&self, value: Value) -> Option<Known> {
        Known::of(self.f, value).or_else(|| self.known.get(&value)?.constant.clone())
    }

    /// Tells whether `value` is a constant at this call site, and not at all of them.
    pub fn is_derived(&self, value: Value) -> bool {
        self.known.get(&value).is_some_and(|fact| fact.constant.is_some())
    }

    pub fn datum(&self, value: Value) -> Option<Datum> {
        self.constant(value)?.as_datum().cloned()
    }

    /// Returns the bits of a constant scalar, or of a constant vector whose lanes all agree.
    pub fn bits(&self, value: Value) -> Option<u128> {
        unanimous(self.datum(value)?.members())?.bits()
    }

    pub fn offset(&self, value: Value) -> Option<Offset> {
        self.known.get(&value)?.offset
    }

    pub fn slot(&self, value: Value) -> Option<Inst> {
        self.known.get(&value)?.slot
    }

    /// Returns the one successor of a branch or switch on a value that this call site makes constant.
    pub fn known_successor(&self, terminator: Inst) -> Option<Block> {
        let instruction = &self.f[terminator];
        let condition = *instruction.operands.first().filter(|&&condition| self.is_derived(condition))?;
        let bits = self.bits(condition)?;
        match instruction.opcode {
            Opcode::Br => Some(instruction.as_branch()?.1[usize::from(bits == 0)]),
            Opcode::Switch => {
                let case = instruction.cases().find(|&(value, _)| self.f.int(value) == Some(bits));
                case.map(|(_, target)| target).or(instruction.blocks().next())
            }
            _ => None,
        }
    }

    pub fn gep_terms(&self, gep: Inst) -> Option<GepTerms> {
        let f = self.f;
        let Payload::GetElementPtr { source } = f[gep].payload else { return None };
        let index = |value| Some(sign_extend(self.bits(value)?, f.module.types.int_bits(f.type_of(value))?));
        gep_terms_given(f, source, &f[gep].operands[1..], index)
    }

    /// Returns the result of `inst`, if all its operands are constants and LLVM can compute with them.
    pub fn fold(&self, inst: Inst) -> Option<Known> {
        use Opcode::*;
        let instruction = &self.f[inst];
        let operands: Vec<Known> =
            instruction.inputs().iter().map(|&it| self.constant(it)).collect::<Option<_>>()?;
        if let Some(datum) = fold_like_llvm(self.f, inst, |value| self.datum(value)) {
            return Some(Known::Datum(datum));
        }
        let bytes = || self.gep_terms(inst).map(|terms| terms.offset);
        match (instruction.opcode, &operands[..]) {
            (GetElementPtr, [base, ..]) if bytes() == Some(0) => Some(base.clone()),
            (GetElementPtr, &[Known::Address(global, start), ..]) if let Some(bytes) = bytes() => {
                Some(Known::Address(global, start.wrapping_add(bytes)))
            }
            (ICmp, [left, right]) => self.compare_addresses(instruction, left, right).map(Known::bool),
            (Call | Invoke | CallBr, _) => None,
            // These can stay in a constant expression, for the linker to work out.
            (GetElementPtr | PtrToInt | IntToPtr | BitCast | AddrSpaceCast | Trunc | Add | Sub | Xor, _)
            | (InsertValue | ExtractValue, _) => Some(Known::Opaque(inst.into())),
            _ => operands.iter().all(|it| it.as_datum().is_some()).then_some(Known::Opaque(inst.into())),
        }
    }

    fn compare_addresses(&self, compare: &Instruction, left: &Known, right: &Known) -> Option<bool> {
        let Payload::ICmp(predicate) = compare.payload else { return None };
        let module = self.f.module;
        let exists = |global: Global| module[global].linkage != Linkage::ExternWeak;
        let is_unique =
            |global: Global| exists(global) && module[global].unnamed_addr != Some(UnnamedAddr::Global);
        let differ = match (left, right) {
            (&Known::Address(a, i), &Known::Address(b, j)) if a == b => {
                return Some(predicate.holds(i as u128, j as u128, 128));
            }
            (&Known::Address(a, 0), &Known::Address(b, 0)) => is_unique(a) && is_unique(b),
            (&Known::Address(global, _), Known::Datum(other))
            | (Known::Datum(other), &Known::Address(global, _)) => other.bits() == Some(0) && exists(global),
            _ => false,
        };
        (differ && matches!(predicate, IntPredicate::Eq | IntPredicate::Ne))
            .then_some(predicate == IntPredicate::Ne)
    }
}
