//! Records what only the check needs to know of a run.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Machine;
use crate::interp::cells::Mark;
use crate::interp::end::Flow;
use crate::interp::input::Sharing;
use crate::interp::memory::Region;
use crate::interp::outcome::{CallEffects, Comparison, Event, EventKind};
use crate::interp::program::{Call, Callee, Parameter, Slot, Transfer};
use crate::interp::shape::Shape;
use crate::ir::{Datum, Math, Operation, Precision, Scalar, sign_extend, truncate};

/// For each byte, the ops that have touched it, each with whether it wrote.
pub type Touches = FxHashMap<u64, SmallVec<[(usize, bool); 4]>>;

/// A perturbed run moves an inexact result by this many units in the last place.
const PERTURBATION: u128 = 2;

impl Machine<'_> {
    pub fn is_watched(&self) -> bool {
        self.settings.is_watched
    }

    /// Answers a question that only the optimizer can, such as `llvm.is.constant`: whether it is to be
    /// answered as if the optimizer had found out.
    pub fn may_know(&mut self) -> bool {
        self.nondeterminism.has_chosen = true;
        self.settings.frozen != 0
    }

    /// Notes that the run has seen the addresses in `pointers` as numbers.
    pub fn expose(&mut self, pointers: &Datum) {
        if self.settings.is_watched {
            let objects = pointers.members().iter().filter_map(|it| self.memory.object(it.bits()? as u64));
            self.nondeterminism.exposed.extend(objects.map(|object| (object.anchor, object.origin.clone())));
        }
    }

    /// Records an operation. `result` is what `operation` gave. Where LLVM allows another, a perturbed run
    /// takes that.
    pub(super) fn watch_operation(&mut self, operation: &Operation, inputs: &[Slot], result: Datum) -> Datum {
        match *operation {
            Operation::Lanewise(Scalar::ICmp(predicate, _, width)) if self.settings.notes_comparisons => {
                if let [Some(left), Some(right)] = [0, 1].map(|side| self.get(inputs[side]).bits()) {
                    self.note_comparison(0, [left, right], width, predicate.is_signed());
                }
                result
            }
            Operation::Lanewise(Scalar::Float(math, flags, precision))
            | Operation::Reduce(Scalar::Float(math, flags, precision)) => {
                let operands: SmallVec<[Datum; 3]> =
                    inputs.iter().map(|&input| self.get(input).clone()).collect();
                let operands: SmallVec<[&Datum; 3]> = operands.iter().collect();
                let allows_other_results = operation.allows_other_results(&operands);
                if allows_other_results && flags.is_empty() {
                    // Only `llvm.fmuladd` allows another result without flags, since it may be fused.
                    self.nondeterminism.has_inexact_math = true;
                    let fused = Operation::Lanewise(Scalar::Float(Math::FusedMultiplyAdd, flags, precision));
                    return fused
                        .apply(&operands)
                        .ok()
                        .filter(|_| self.settings.is_perturbed)
                        .unwrap_or(result);
                }
                self.nondeterminism.has_fast_math |= allows_other_results;
                self.watch_math(math, precision, &result)
            }
            _ => result,
        }
    }

    pub(super) fn watch_math(&mut self, math: Math, precision: Precision, result: &Datum) -> Datum {
        let bits = match *result {
            _ if matches!(math, Math::Negate | Math::Absolute | Math::CopySign) => return result.clone(),
            Datum::Members(ref lanes) => {
                return lanes.iter().map(|lane| self.watch_math(math, precision, lane)).collect();
            }
            Datum::Bits(bits) => bits,
            _ => return result.clone(),
        };
        let number = precision.read(bits);
        let other = if number.is_nan() {
            self.nondeterminism.has_nan = true;
            bits ^ 1 << (precision.width() - 1)
        } else if !math.is_exact() && number.is_normal() {
            self.nondeterminism.has_inexact_math = true;
            // Some go up and some down, so that two perturbations seldom cancel.
            if bits.count_ones().is_multiple_of(2) { bits + PERTURBATION } else { bits - PERTURBATION }
        } else {
            bits
        };
        Datum::Bits(if self.settings.is_perturbed { other } else { bits })
    }

    /// The cases of a switch are noted on its first run only, since there may be hundreds.
    pub(super) fn watch_switch(&mut self, value: u128, cases: &[(u128, usize)]) {
        if self.settings.notes_comparisons && self.op_counts[self.op] == 1 {
            for (index, &(case, _)) in cases.iter().enumerate() {
                self.note_comparison(index + 1, [value, case], u128::BITS, false);
            }
        }
    }

    fn note_comparison(
        &mut self,
        case: usize,
        operands @ [left, right]: [u128; 2],
        width: u32,
        is_signed: bool,
    ) {
        let order = if is_signed {
            sign_extend(left, width).cmp(&sign_extend(right, width))
        } else {
            left.cmp(&right)
        };
        let gap = sign_extend(truncate(right.wrapping_sub(left), width), width);
        let first = Comparison { outcomes: [false; 3], nearest: operands, gap };
        let comparison = self.notes.comparisons.entry((self.op, case)).or_insert(first);
        let outcome = match order {
            Ordering::Less => 0,
            Ordering::Equal => 1,
            Ordering::Greater => 2,
        };
        comparison.outcomes[outcome] = true;
        if gap.unsigned_abs() < comparison.gap.unsigned_abs() {
            comparison.nearest = operands;
            comparison.gap = gap;
        }
    }

    /// Records an access to memory. `stored` is `None` for a load.
    pub(super) fn watch_access(
        &mut self,
        transfer: &Transfer,
        address: u64,
        stored: Option<&Datum>,
    ) -> Flow<()> {
        let shape = &transfer.shape;
        if stored.is_none()
            && matches!(shape, Shape::Int(_))
            && self.memory.cells(address, 1)?[0].mark == Mark::Address
        {
            self.expose(&self.memory.load(address, &self.memory.pointer).unwrap_or(Datum::Poison));
        }
        if self.settings.notes_overlaps {
            self.note_overlaps(address..address + shape.size(), stored.is_some());
        }
        if transfer.is_volatile {
            let value = stored.map(|value| (shape.clone(), value.clone()));
            let pointer = (self.memory.pointer.clone(), Datum::Bits(address.into()));
            self.note(Event {
                kind: EventKind::Volatile,
                name: if stored.is_some() { "store volatile" } else { "load volatile" }.into(),
                arguments: value.into_iter().chain([pointer]).collect(),
                seen: Vec::new(),
                reply: CallEffects::default(),
            })?;
        }
        Ok(())
    }

    fn note_overlaps(&mut self, bytes: std::ops::Range<u64>, is_write: bool) {
        for byte in bytes {
            let touches = self.touches.entry(byte).or_default();
            if !touches.contains(&(self.op, is_write)) {
                let conflicts = touches.iter().filter(|&&(_, has_written)| has_written || is_write);
                self.notes.overlaps.extend(conflicts.map(|&(other, _)| [other, self.op]));
                touches.push((self.op, is_write));
            }
        }
    }

    /// The C functions that copy strings have `restrict` parameters, which no declaration need show.
    pub(super) fn watch_restrict(&mut self, callee: &Callee, call: &Call, values: &[Datum]) {
        if ["str", "stp", "printf"].iter().any(|word| callee.name.contains(word))
            && !callee.contract.is_pure()
        {
            let pointers = values.iter().zip(&call.parameters).filter(|(_, it)| it.shape.is_pointer());
            let mut anchors =
                pointers.filter_map(|(value, _)| Some(self.memory.object(value.bits()? as u64)?.anchor));
            let target = anchors.next();
            self.notes.has_shared_exclusive |= anchors.any(|source| Some(source) == target);
        }
    }

    /// A pointer has no provenance here, so whether a `noalias` parameter keeps its promise cannot be told.
    /// It is enough to know where it might not: when the memory is the input's.
    pub(super) fn watch_exclusive(&mut self, parameter: &Parameter, value: &Datum) {
        if parameter.sharing == Sharing::Exclusive && parameter.shape.is_pointer() {
            let region = value.bits().and_then(|address| self.memory.region(address as u64));
            self.notes.has_shared_exclusive |= matches!(region, Some(Region::Arguments | Region::Static));
        }
    }
}
