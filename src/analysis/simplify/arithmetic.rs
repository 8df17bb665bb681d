//! Applies the laws of arithmetic and logic, such as `x * 1 = x` and `x & 0 = 0`.

use super::bounds::Bounds;
use super::comparisons::implies;
use super::{Operand, Simplification, existing, filled};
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
            let laws = Laws { f, opcode, ty, width };
            (laws.with_constant(x, y).or_else(|| laws.with_itself(x, y)).or_else(|| laws.undoing(x, y)))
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

    /// Returns the other operand of `whole`, if it is an `opcode` with `part` on either side.
    fn besides(self, whole: &Operand, opcode: Opcode, part: &Operand) -> Option<Value> {
        let operands = &whole.made_by(self.f, opcode)?.operands;
        operands.iter().position(|&it| part.is(self.f, it)).map(|index| operands[1 - index])
    }

    fn with_constant(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        const ANY: &str = "undef may be any number";
        let ones = self.ones();
        match (self.opcode, x.bits(), y.bits()) {
            (Add | Sub | Xor, ..) if y.is_undef() => y.itself(ANY),
            (Sub, ..) if x.is_undef() => x.itself(ANY),
            (Or, ..) if y.is_undef() => self.constant(ANY, ones),
            (Mul | And, ..) if y.is_undef() => self.constant(ANY, 0),
            (UDiv | SDiv | URem | SRem | Shl | LShr | AShr, ..) if y.is_undef() => self.poison(ANY),
            (UDiv | SDiv | URem | SRem, _, Some(0)) => self.poison("dividing by 0 is undefined"),
            (Shl | LShr | AShr, _, Some(amount)) if amount >= self.width.into() => {
                self.poison("a shift by the width or more is poison")
            }
            (Add, _, Some(0)) => x.itself("x + 0 = x"),
            (Sub, _, Some(0)) => x.itself("x - 0 = x"),
            (Mul, _, Some(0)) => y.itself("x * 0 = 0"),
            (Mul, _, Some(1)) => x.itself("x * 1 = x"),
            (UDiv | SDiv, _, Some(1)) => x.itself("x / 1 = x"),
            (URem | SRem, _, Some(1)) => self.constant("x % 1 = 0", 0),
            (UDiv | SDiv, Some(0), _) => x.itself("0 / x = 0"),
            (URem | SRem, Some(0), _) => x.itself("0 % x = 0"),
            (And, _, Some(0)) => y.itself("x & 0 = 0"),
            (And, _, Some(all)) if all == ones => x.itself("x & -1 = x"),
            (Or, _, Some(0)) => x.itself("x | 0 = x"),
            (Or, _, Some(all)) if all == ones => y.itself("x | -1 = -1"),
            (Xor, _, Some(0)) => x.itself("x ^ 0 = x"),
            (Shl | LShr | AShr, _, Some(0)) => x.itself("a shift by 0 changes nothing"),
            (Shl | LShr | AShr, Some(0), _) => x.itself("0 stays 0 when shifted"),
            (AShr, Some(all), _) if all == ones => x.itself("-1 >> x = -1"),
            _ => None,
        }
    }

    fn with_itself(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        let is_same = x.value == y.value && x.datum.is_none() && y.datum.is_none();
        let is_opposite =
            self.besides(x, Xor, y).is_some_and(|it| Operand::of(self.f, it).bits() == Some(self.ones()));
        match self.opcode {
            Sub if is_same => self.constant("x - x = 0", 0),
            Xor if is_same => self.constant("x ^ x = 0", 0),
            URem | SRem if is_same => self.constant("x % x = 0", 0),
            UDiv | SDiv if is_same => self.constant("x / x = 1", 1),
            And if is_same => x.itself("x & x = x"),
            Or if is_same => x.itself("x | x = x"),
            And if is_opposite => self.constant("x & ~x = 0", 0),
            Or | Xor | Add if is_opposite => self.constant("x and ~x together have every bit", self.ones()),
            And if self.besides(x, Or, y).is_some() => y.itself("(x | y) & y = y"),
            Or if self.besides(x, And, y).is_some() => y.itself("(x & y) | y = y"),
            And | Or if self.besides(x, self.opcode, y).is_some() => {
                x.itself("doing it twice changes nothing")
            }
            _ => None,
        }
    }

    /// Simplifies an operation that undoes the one that made its operand.
    fn undoing(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        let f = self.f;
        // This gives `a`, if `x` is `a opcode y` with these flags.
        let before = |opcode, promises| {
            let inner = x.made_by(f, opcode).filter(|it| it.flags.contains(promises))?;
            y.is(f, inner.operands[1]).then_some(inner.operands[0])
        };
        let factor = |promise| {
            self.besides(x, Mul, y).filter(|_| x.made_by(f, Mul).is_some_and(|it| it.flags.contains(promise)))
        };
        // A rule that rests on a flag names it, so that the textbook's notation shows the flag.
        match self.opcode {
            Add => existing("(x - y) + y = x", before(Sub, Flags::empty())?),
            Sub if let Some(rest) = self.besides(x, Add, y) => existing("(x + y) - y = x", rest),
            Sub => existing(
                "x - (x - y) = y",
                y.made_by(f, Sub).filter(|it| x.is(f, it.operands[0]))?.operands[1],
            ),
            Xor => existing("(x ^ y) ^ y = x", self.besides(x, Xor, y)?),
            Mul => existing(
                "(x / y) * y = x, since the division is `exact`",
                before(UDiv, Flags::EXACT).or(before(SDiv, Flags::EXACT))?,
            ),
            UDiv => existing("(x * y) / y = x, since `nuw` rules out overflow", factor(Flags::NUW)?),
            SDiv => existing("(x * y) / y = x, since `nsw` rules out overflow", factor(Flags::NSW)?),
            URem | SRem if before(self.opcode, Flags::empty()).is_some() => x.itself("(x % y) % y = x % y"),
            URem => {
                factor(Flags::NUW).and(self.constant("(x * y) % y = 0, since `nuw` rules out overflow", 0))
            }
            SRem => {
                factor(Flags::NSW).and(self.constant("(x * y) % y = 0, since `nsw` rules out overflow", 0))
            }
            Shl => existing(
                "(x >> y) << y = x, since an `exact` shift loses no bit",
                before(LShr, Flags::EXACT).or(before(AShr, Flags::EXACT))?,
            ),
            LShr => existing("(x << y) >> y = x, since a `nuw` shift loses no bit", before(Shl, Flags::NUW)?),
            AShr => {
                existing("(x << y) >> y = x, since an `nsw` shift loses no bit", before(Shl, Flags::NSW)?)
            }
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
        self.with_constant(&a, &both).map(|found| Simplification { rule: RULE, ..found })
    }

    /// Simplifies an operation whose left operand is too small, or has too few bits, for the constant to matter.
    fn by_size(self, x: &Operand, y: &Operand) -> Option<Simplification> {
        let f = self.f;
        let constant = y.bits().filter(|_| x.datum.is_none())?;
        let is_below = |is_signed: bool| {
            let bounds = Bounds::of(f, x.value, self.width, Bounds::DEEP);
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
