//! A rule is a pattern, a result and conditions, each of which is a tree of terms.

use crate::analysis::callee_name;
use crate::ir::*;

pub struct Rule {
    /// The rule as it is written, with one choice from each pair of braces.
    pub text: String,
    /// Why the rule holds, in words.
    pub law: String,
    pub pattern: Term,
    pub result: Term,
    pub conditions: Vec<Term>,
    /// The names of the variables, which terms refer to by index.
    pub variables: Vec<String>,
    /// How many of the pattern's instructions may have their operands in either order.
    pub swappable_count: u32,
}

pub struct Term {
    pub kind: TermKind,
    pub operands: Vec<Term>,
    /// Terms that must have the same type have the same class.
    pub class: WidthClass,
}

pub type WidthClass = usize;

/// The class of conditions, which are `i1`.
pub const BOOLEAN: WidthClass = 0;
/// The class of the numbers whose width nothing else fixes. They have 64 bits.
pub const WIDE: WidthClass = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TermKind {
    /// `%x` stands for any value.
    Value(usize),
    /// `C` stands for any constant.
    Constant(usize),
    Number(i64),
    /// `MIN` is the least signed integer.
    Least,
    /// An instruction of the program.
    Instruction(Operator, Flags),
    /// An operation on constants, which is computed while the rule is applied. If it is poison, the rule does not apply.
    Fold(Operator, Flags),
    Query(Query),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// A binary operator, a cast or `select`.
    Plain(Opcode),
    Compare(IntPredicate),
    /// `smin` or one of its kin, which gives its first operand if the comparison holds.
    Extreme(IntPredicate),
    /// `abs nsw` is poison for the least integer.
    Abs,
}

const EXTREMES: [(&str, IntPredicate); 4] = [
    ("smin", IntPredicate::Slt),
    ("smax", IntPredicate::Sgt),
    ("umin", IntPredicate::Ult),
    ("umax", IntPredicate::Ugt),
];

keywords! {
    /// What a rule can ask about a constant, or ask the analyses about a value.
    pub enum Query {
        Log2 = "log2",
        IsPowerOf2 = "is_power_of_2",
        FitsSigned = "fits_signed",
        FitsUnsigned = "fits_unsigned",
        Width = "width",
        KnownZeros = "known_zeros",
        KnownOnes = "known_ones",
        LeastSigned = "least_signed",
        GreatestSigned = "greatest_signed",
        LeastUnsigned = "least_unsigned",
        GreatestUnsigned = "greatest_unsigned",
        IsNonNegative = "is_non_negative",
        IsNotPoison = "is_not_poison",
    }
}

impl Query {
    pub fn is_about_a_value(self) -> bool {
        self >= Self::Width
    }

    pub fn is_condition(self) -> bool {
        use Query::*;
        matches!(self, IsPowerOf2 | FitsSigned | FitsUnsigned | IsNonNegative | IsNotPoison)
    }
}

impl Operator {
    /// Finds an operator other than `icmp`, which needs its predicate.
    pub fn named(name: &str) -> Option<Self> {
        match EXTREMES.into_iter().find(|&(known, _)| known == name) {
            Some((_, predicate)) => Some(Self::Extreme(predicate)),
            None if name == "abs" => Some(Self::Abs),
            None => Self::plain(Opcode::from_keyword(name)?),
        }
    }

    pub fn plain(opcode: Opcode) -> Option<Self> {
        use Opcode::*;
        ((Add..=Xor).contains(&opcode) || matches!(opcode, Trunc | ZExt | SExt | Select))
            .then_some(Self::Plain(opcode))
    }

    /// Returns what `inst` is to the rules, and its flags.
    pub fn of(f: Function, inst: Inst) -> Option<(Self, Flags)> {
        let instruction = &f[inst];
        match &instruction.payload {
            &Payload::ICmp(predicate) => Some((Self::Compare(predicate), instruction.flags)),
            Payload::Call(call) if call.bundles.is_empty() && instruction.opcode == Opcode::Call => {
                f.intrinsic(inst)?;
                let operator = Self::named(callee_name(f, inst).split('.').nth(1)?)?;
                let is_strict = operator == Self::Abs && instruction.operands[1] == Constant::TRUE.into();
                let flags = if is_strict { Flags::NSW } else { Flags::empty() };
                Some((operator, flags)).filter(|_| !matches!(operator, Self::Plain(_)))
            }
            _ => Some((Self::plain(instruction.opcode)?, instruction.flags)),
        }
    }

    /// Returns the name of the intrinsic that the operator stands for, without `llvm.`.
    pub fn intrinsic(self) -> Option<&'static str> {
        let extreme = EXTREMES.into_iter().find(|&(_, predicate)| self == Self::Extreme(predicate));
        extreme.map(|(name, _)| name).or((self == Self::Abs).then_some("abs"))
    }

    pub fn arity(self) -> usize {
        match self {
            Self::Plain(Opcode::Select) => 3,
            Self::Plain(opcode) if opcode.is_cast() => 1,
            Self::Abs => 1,
            _ => 2,
        }
    }

    /// Returns the operator that gives the same result with its two operands exchanged, if there is one.
    pub fn swapped(self) -> Option<Self> {
        match self {
            Self::Plain(opcode) => opcode.is_commutative().then_some(self),
            Self::Compare(predicate) => Some(Self::Compare(predicate.swapped())),
            Self::Extreme(_) => Some(self),
            Self::Abs => None,
        }
    }

    pub fn allowed_flags(self) -> Flags {
        use Opcode::*;
        match self {
            Self::Plain(Add | Sub | Mul | Shl) => Flags::NUW | Flags::NSW,
            Self::Plain(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Self::Plain(Or) => Flags::DISJOINT,
            Self::Plain(ZExt) => Flags::NNEG,
            Self::Abs => Flags::NSW,
            _ => Flags::empty(),
        }
    }

    /// Tells whether the operator can make `to` bits from an operand of `from` bits.
    pub fn can_cast(self, from: u32, to: u32) -> bool {
        match self {
            Self::Plain(Opcode::Trunc) => from > to,
            Self::Plain(Opcode::ZExt | Opcode::SExt) => from < to,
            _ => true,
        }
    }
}

impl Term {
    /// Lists the term and all within it, each before its operands.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut done = 0;
        while let Some(&part) = parts.get(done) {
            parts.extend(&part.operands);
            done += 1;
        }
        parts
    }

    pub fn is_instruction(&self) -> bool {
        matches!(self.kind, TermKind::Instruction(..))
    }
}

impl Rule {
    /// Lists the terms of the pattern, the result and the conditions.
    pub fn terms(&self) -> Vec<&Term> {
        [&self.pattern, &self.result].into_iter().chain(&self.conditions).flat_map(Term::parts).collect()
    }

    /// Finds where the pattern brings in a variable.
    pub fn variable(&self, index: usize) -> &Term {
        let is_it = |part: &&Term| [TermKind::Value(index), TermKind::Constant(index)].contains(&part.kind);
        self.pattern.parts().into_iter().find(is_it).expect("the pattern has each variable")
    }

    pub fn root_operator(&self) -> Operator {
        match self.pattern.kind {
            TermKind::Instruction(operator, _) => operator,
            _ => unreachable!("a pattern is an instruction"),
        }
    }
}
