//! Applies the laws of arithmetic and logic. Most, such as `x * 1 = x`, come from the table of rules. Those here are
//! about undef, poison or floats, or otherwise beyond the table's notation.

use super::comparisons::implies;
use super::{Operand, Simplification, filled};
use crate::analysis::Ranges;
use crate::analysis::rules::{Bindings, Operator, Root, Rule, TermKind, rules_for};
use crate::ir::Opcode::*;
use crate::ir::*;

/// Simplifies the binary operator `instruction`, taking its operands to be `left` and `right`.
pub fn simplify_binary(
    f: Function,
    instruction: &Instruction,
    left: Operand,
    right: Operand,
) -> Option<Simplification> {
    let Instruction { opcode, ty, flags, .. } = *instruction;
    if left.is_poison() || right.is_poison() {
        return filled(f, ty, "poison spreads", Datum::Poison);
    }
    let lane = f.module.types.scalar(ty);
    let in_order = |x: &Operand, y: &Operand| match f.module.types[lane] {
        TypeData::Int { bits: width @ ..=128 } => {
            let laws = Laws { f, opcode, flags, ty, width };
            (laws.undefined(x, y).or_else(|| laws.of_table(x, y)).or_else(|| laws.repeated(x, y)))
                .or_else(|| laws.reassociated(x, y))
                .or_else(|| laws.by_size(x, y))
                .or_else(|| laws.of_conditions(x, y))
        }
        // Even `x * 1.0` flushes a denormal number, where the function says so.
        _ if !f.has_default_float_environment(ty) => None,
        _ => float(opcode, flags, x, Precision::of(f.module, lane)?.read(y.bits()?)),
    };
    let commutes = matches!(opcode, Add | Mul | And | Or | Xor | FAdd | FMul);
    in_order(&left, &right).or_else(|| commutes.then(|| in_order(&right, &left))?)
}

/// Simplifies floating-point arithmetic. Few laws hold for floats, on account of NaN and the two zeros.
fn float(opcode: Opcode, flags: Flags, x: &Operand, y: f64) -> Option<Simplification> {
    match opcode {
        FAdd if y == 0.0 && y.is_sign_negative() => x.itself("x + -0.0 = x"),
        FSub if y == 0.0 && y.is_sign_positive() => x.itself("x - 0.0 = x"),
        FAdd | FSub if y == 0.0 && flags.contains(Flags::NSZ) => {
            x.itself("x ± 0.0 = x, where nsz ignores a zero's sign")
        }
        FMul if y == 1.0 => x.itself("x * 1.0 = x"),
        FDiv if y == 1.0 => x.itself("x / 1.0 = x"),
        _ => None,
    }
}

/// The laws of one integer operation.
#[derive(Clone, Copy)]
struct Laws<'a> {
    f: Function<'a>,
    opcode: Opcode,
    flags: Flags,
    ty: Type,
    width: u32,
}

impl Laws<'_> {
    fn ones(self) -> u128 {
        truncate(u128::MAX, self.width)
    }

    fn constant(self, rule: &'static str, bits: u128) -> Option<Simplification> {
        filled(self.f, self.ty, rule, Datum::Bits(bits))
    }

    fn poison(self, rule: &'static str) -> Option<Simplification> {
        filled(self.f, self.ty, rule, Datum::Poison)
    }

    fn undefined(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        const ANY: &str = "undef may be any number";
        match (self.opcode, y.bits()) {
            (Add | Sub | Xor, _) if y.is_undef() => y.itself(ANY),
            (Sub, _) if x.is_undef() => x.itself(ANY),
            (Or, _) if y.is_undef() => self.constant(ANY, self.ones()),
            (Mul | And, _) if y.is_undef() => self.constant(ANY, 0),
            (UDiv | SDiv | URem | SRem | Shl | LShr | AShr, _) if y.is_undef() => self.poison(ANY),
            (UDiv | SDiv | URem | SRem, Some(0)) => self.poison("dividing by 0 is undefined"),
            (Shl | LShr | AShr, Some(amount)) if amount >= self.width.into() => {
                self.poison("a shift by the width or more is poison")
            }
            _ => None,
        }
    }

    /// Tries the rules at the head of the table, which make no instruction and have no condition.
    fn of_table(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        let operator = Operator::plain(self.opcode)?;
        let operands = &[x.clone(), y.clone()];
        let root = Root {
            operator,
            flags: self.flags,
            ty: self.ty,
            operands,
            place: None,
            known_ranges: Default::default(),
        };
        let is_plain = |rule: &&Rule| !rule.result.is_instruction() && rule.conditions.is_empty();
        rules_for(operator).iter().take_while(is_plain).find_map(|rule| {
            let found = rule.match_at(self.f, &root)?;
            match rule.result.kind {
                TermKind::Value(index) => found.variable(index).itself(&rule.law),
                _ => self.constant(&rule.law, found.evaluate(&rule.result)?),
            }
        })
    }

    /// Simplifies an operation that is applied again to its own result.
    fn repeated(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        let inner = x.made_by(self.f, self.opcode)?;
        let has_y = |index: usize| y.is_same_as(&Operand::of(self.f, inner.operands[index]));
        match self.opcode {
            And | Or if has_y(0) || has_y(1) => x.itself("doing it twice changes nothing"),
            URem | SRem if has_y(1) => x.itself("(x % y) % y = x % y"),
            _ => None,
        }
    }

    /// Reassociates `(a op b) op c`, where `b op c` is a constant that another law knows.
    fn reassociated(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        const RULE: &str = "the two constants combine";
        let inner =
            x.made_by(self.f, self.opcode).filter(|_| matches!(self.opcode, Add | Mul | And | Or | Xor))?;
        let [a, b] = [0, 1].map(|index| Operand::of(self.f, inner.operands[index]));
        let (a, b) = if b.bits().is_some() { (a, b) } else { (b, a) };
        let operation = Operation::Lanewise(Scalar::Int(self.opcode, Flags::empty(), self.width));
        let both = operation.apply(&[&Datum::Bits(b.bits()?), &Datum::Bits(y.bits()?)]).ok()?;
        if both.bits() == b.bits() {
            return x.itself(RULE);
        }
        let both =
            Operand { value: y.value, datum: Datum::filled(self.f.module, self.ty, &|_| both.clone()) };
        Self { flags: Flags::empty(), ..self }
            .of_table(&a, &both)
            .map(|found| Simplification { rule: RULE, ..found })
    }

    /// Simplifies an operation whose left operand is too small, or has too few bits, for the constant to matter.
    fn by_size(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        let f = self.f;
        let constant = y.bits().filter(|_| x.datum.is_none())?;
        let is_below = |is_signed: bool| {
            let Some(bounds) = Ranges::local(f).of(x.value, Ranges::DEEP) else { return false };
            let limit = if is_signed { sign_extend(constant, self.width).unsigned_abs() } else { constant };
            let (least, greatest) = bounds.signed;
            let size =
                if is_signed { least.unsigned_abs().max(greatest.unsigned_abs()) } else { bounds.unsigned.1 };
            size < limit
        };
        let shifted_ones = |opcode| {
            let amount = Operand::of(f, x.made_by(f, opcode)?.operands[1]).bits()?.try_into().ok()?;
            let shifted = if opcode == Shl {
                self.ones().checked_shl(amount)?
            } else {
                self.ones().checked_shr(amount)?
            };
            Some(self.ones() & shifted)
        };
        match self.opcode {
            UDiv | SDiv if is_below(self.opcode == SDiv) => self.constant("x / y = 0, if x is smaller", 0),
            URem | SRem if is_below(self.opcode == SRem) => x.itself("x % y = x, if x is smaller"),
            And if shifted_ones(Shl).or(shifted_ones(LShr))? & !constant == 0 => {
                x.itself("the shift has cleared those bits already")
            }
            _ => None,
        }
    }

    /// Simplifies an `and` or `or` of two conditions, of which one implies the other's value.
    fn of_conditions(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        let deciding = match self.opcode {
            And | Or if self.ty == Type::I1 && x.datum.is_none() && y.datum.is_none() => self.opcode == Or,
            _ => return None,
        };
        match implies(self.f, x.value, !deciding, y.value)? {
            outcome if outcome == deciding => {
                self.constant("one of the two conditions always decides", deciding.into())
            }
            _ => x.itself("one condition makes the other needless"),
        }
    }
}
