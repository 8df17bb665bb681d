//! Checks the types of each instruction's operands and result.

mod members;
mod memory;

use super::Check;
use crate::ir::*;
use crate::text::{operand, type_name};

/// Checks `instruction`, and the constant expressions among the operands.
pub(super) fn check(function: Function, instruction: &Instruction) -> Check {
    for constant in instruction.operands.iter().filter_map(|operand| operand.as_const()) {
        if function.module.constants.int(constant).is_none() {
            check_constant(function, constant)?;
        }
    }
    TypeChecker { function, types: &function.module.types, instruction }.check()
}

/// Checks the expressions within `constant`. The parser bounds the depth of constants, and so this recursion.
pub(super) fn check_constant(function: Function, constant: Constant) -> Check {
    let ConstantData { ty, kind } = &function.module.constants[constant];
    match kind {
        ConstantKind::Aggregate(members) => {
            members.iter().try_for_each(|&member| check_constant(function, member))
        }
        ConstantKind::Splat(lane) => check_constant(function, *lane),
        ConstantKind::Expr(expression) => {
            let operands = expression.operands.iter().map(|&operand| operand.into());
            let payload =
                expression.source_type.map_or(Payload::None, |source| Payload::GetElementPtr { source });
            check(function, &Instruction { payload, ..Instruction::new(expression.opcode, *ty, operands) })
        }
        _ => Ok(()),
    }
}

/// What a type, or each lane of a vector, is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Int,
    Float,
    Pointer,
}

struct TypeChecker<'a> {
    function: Function<'a>,
    types: &'a Types,
    instruction: &'a Instruction,
}

impl TypeChecker<'_> {
    fn check(&self) -> Check {
        use Opcode::*;
        let Instruction { opcode, ty, ref operands, .. } = *self.instruction;
        match opcode {
            Ret | Br | Switch | IndirectBr => self.check_terminator(),
            FAdd | FSub | FMul | FDiv | FRem | FNeg => self.check_arithmetic(Class::Float),
            _ if opcode.is_binary() => self.check_arithmetic(Class::Int),
            _ if opcode.is_cast() => self.check_cast(),
            ICmp | FCmp => self.check_comparison(),
            Alloca | Load | Store | Fence | CmpXchg | AtomicRmw => self.check_memory(),
            GetElementPtr => self.check_address(),
            ExtractElement | InsertElement | ShuffleVector => self.check_vector(),
            Phi => {
                require!(ty != Type::TOKEN, "a phi cannot merge tokens");
                (0..operands.len()).step_by(2).try_for_each(|index| self.require_type(index, ty))
            }
            Select => {
                let condition = self.operand_type(0);
                let fits = !self.types.is_vector(condition) || self.lanes(condition) == self.lanes(ty);
                require!(
                    fits && self.types.scalar(condition) == Type::I1,
                    "a `select` chooses by an `i1`, but {}",
                    self.describe_operand(0)
                );
                require!(ty != Type::TOKEN, "a `select` cannot choose between tokens");
                self.require_type(1, ty).and_then(|()| self.require_type(2, ty))
            }
            Freeze => self.require_type(0, ty),
            ExtractValue | InsertValue => self.check_member(),
            _ => Ok(()),
        }
    }

    fn check_terminator(&self) -> Check {
        let Instruction { opcode, operands, .. } = self.instruction;
        match (opcode, &operands[..]) {
            (Opcode::Ret, _) => {
                let signature = self.types.signature(self.function.module[self.function.global].value_type);
                let wanted = signature.map_or(Type::VOID, |signature| signature.result);
                let given = if operands.is_empty() { Type::VOID } else { self.operand_type(0) };
                let label = self.function.label();
                let name = |ty| self.name(ty);
                require!(
                    given == wanted,
                    "`{label}` returns `{}`, but this returns `{}`",
                    name(wanted),
                    name(given)
                );
            }
            (Opcode::Br, [Value::Block(_)]) => {}
            (Opcode::Br, [_, Value::Block(_), Value::Block(_)]) => {
                require!(
                    self.operand_type(0) == Type::I1,
                    "a branch tests an `i1`, but {}; compare it with `icmp` first",
                    self.describe_operand(0)
                );
            }
            (Opcode::Switch, [_, Value::Block(_), cases @ ..])
                if self.instruction.cases().count() * 2 == cases.len() =>
            {
                return self.check_switch();
            }
            (Opcode::IndirectBr, _) => require!(
                self.types.is_pointer(self.operand_type(0)),
                "`indirectbr` jumps to a pointer, but {}",
                self.describe_operand(0)
            ),
            _ => return Err("the targets of a branch must be blocks".into()),
        }
        Ok(())
    }

    fn check_switch(&self) -> Check {
        let condition = self.operand_type(0);
        require!(
            self.types.int_bits(condition).is_some(),
            "a `switch` tests an integer, but {}",
            self.describe_operand(0)
        );
        let operands = &self.instruction.operands;
        for index in (2..operands.len()).step_by(2) {
            self.require_type(index, condition)?;
            let is_number = matches!(
                self.function.constant(operands[index]),
                Some(ConstantKind::Int(_) | ConstantKind::WideInt(_))
            );
            require!(
                is_number,
                "a case is a number, and `{}` is not",
                operand(self.function, operands[index])
            );
        }
        let mut cases: Vec<Value> = self.instruction.cases().map(|(case, _)| case).collect();
        cases.order();
        match cases.array_windows().find(|[a, b]| a == b) {
            Some(&[case, _]) => {
                Err(format!("this `switch` has two cases for `{}`", operand(self.function, case)))
            }
            None => Ok(()),
        }
    }

    fn check_arithmetic(&self, wanted: Class) -> Check {
        let Instruction { opcode, ty, ref operands, .. } = *self.instruction;
        for index in 0..operands.len() {
            self.require_type(index, ty)?;
        }
        if self.class(ty) == Some(wanted) {
            return Ok(());
        }
        let name = opcode.keyword();
        let (takes, advice) = match (wanted, self.class(ty)) {
            (Class::Int, Some(Class::Float)) if Opcode::from_keyword(&format!("f{name}")).is_some() => {
                ("integers", format!("; use `f{name}`"))
            }
            (Class::Int, Some(Class::Pointer)) => {
                ("integers", "; addresses are computed by `getelementptr`".into())
            }
            (Class::Int, _) => ("integers", String::new()),
            _ => ("floating-point numbers", String::new()),
        };
        Err(format!("`{name}` works on {takes}, but {}{advice}", self.describe_operand(0)))
    }

    fn check_comparison(&self) -> Check {
        let compared = self.operand_type(0);
        self.require_type(1, compared)?;
        match (self.instruction.opcode, self.class(compared)) {
            (Opcode::ICmp, Some(Class::Int | Class::Pointer)) | (Opcode::FCmp, Some(Class::Float)) => {}
            (Opcode::ICmp, _) => {
                return Err(format!(
                    "`icmp` compares integers or pointers, but {}",
                    self.describe_operand(0)
                ));
            }
            _ => {
                return Err(format!(
                    "`fcmp` compares floating-point numbers, but {}",
                    self.describe_operand(0)
                ));
            }
        }
        let ty = self.instruction.ty;
        require!(
            self.types.scalar(ty) == Type::I1 && self.lanes(ty) == self.lanes(compared),
            "a comparison gives an `i1` for each lane"
        );
        Ok(())
    }

    fn check_cast(&self) -> Check {
        use Class::{Float, Int, Pointer};
        let opcode = self.instruction.opcode;
        let from = self.operand_type(0);
        let to = self.instruction.ty;
        let classes = self.class(from).zip(self.class(to)).filter(|_| self.lanes(from) == self.lanes(to));
        let is = |a, b| classes == Some((a, b));
        let from_bits = self.lane_bits(from);
        let to_bits = self.lane_bits(to);
        let space = |ty| self.types.address_space(self.types.scalar(ty));
        let (holds, rule) = match opcode {
            Opcode::Trunc => (is(Int, Int) && from_bits > to_bits, "makes an integer narrower"),
            Opcode::ZExt | Opcode::SExt => (is(Int, Int) && from_bits < to_bits, "makes an integer wider"),
            Opcode::FpTrunc => {
                (is(Float, Float) && from_bits > to_bits, "makes a floating-point number narrower")
            }
            Opcode::FpExt => (is(Float, Float) && from_bits < to_bits, "makes a floating-point number wider"),
            Opcode::FpToUi | Opcode::FpToSi => {
                (is(Float, Int), "turns a floating-point number into an integer")
            }
            Opcode::UiToFp | Opcode::SiToFp => {
                (is(Int, Float), "turns an integer into a floating-point number")
            }
            Opcode::PtrToInt | Opcode::PtrToAddr => (is(Pointer, Int), "turns a pointer into an integer"),
            Opcode::IntToPtr => (is(Int, Pointer), "turns an integer into a pointer"),
            Opcode::AddrSpaceCast => {
                (is(Pointer, Pointer) && space(from) != space(to), "moves a pointer to another address space")
            }
            _ => {
                let size = |ty| {
                    let (len, scalable) = self.lanes(ty).unwrap_or((1, false));
                    (space(ty), u64::from(len) * u64::from(self.lane_bits(ty).max(1)), scalable)
                };
                let is_plain = |ty| self.class(ty).is_some() || self.types[ty] == TypeData::X86Amx;
                let is_opaque = |ty| {
                    matches!(self.types[self.types.scalar(ty)], TypeData::Target { .. } | TypeData::Token)
                };
                let holds = is_plain(from) && is_plain(to) && size(from) == size(to)
                    || is_opaque(from) && is_opaque(to);
                (holds, "keeps the number of bits, and a pointer a pointer")
            }
        };
        require!(
            holds,
            "`{}` {rule}, so it cannot turn `{}` into `{}`",
            opcode.keyword(),
            self.name(from),
            self.name(to)
        );
        Ok(())
    }

    #[inline]
    fn require_type(&self, index: usize, wanted: Type) -> Check {
        if self.operand_type(index) == wanted { Ok(()) } else { Err(self.wrong_type(index, wanted)) }
    }

    #[cold]
    fn wrong_type(&self, index: usize, wanted: Type) -> String {
        format!(
            "a value of type `{}` is needed here, but {}",
            self.name(wanted),
            self.describe_operand(index)
        )
    }

    /// Returns the type of the operand at `index`, or `void` if there is no such operand.
    #[inline]
    fn operand_type(&self, index: usize) -> Type {
        self.instruction.operands.get(index).map_or(Type::VOID, |&value| self.function.type_of(value))
    }

    /// Describes the operand at `index` for a message, as in "`%x` has type `i32`".
    fn describe_operand(&self, index: usize) -> String {
        match self.instruction.operands.get(index) {
            Some(&value) => {
                format!(
                    "`{}` has type `{}`",
                    operand(self.function, value),
                    self.name(self.operand_type(index))
                )
            }
            None => "an operand is missing".into(),
        }
    }

    fn name(&self, ty: Type) -> String {
        type_name(self.function.module, ty)
    }

    fn class(&self, ty: Type) -> Option<Class> {
        match self.types[self.types.scalar(ty)] {
            TypeData::Int { .. } => Some(Class::Int),
            TypeData::Float(_) => Some(Class::Float),
            TypeData::Ptr { .. } => Some(Class::Pointer),
            _ => None,
        }
    }

    /// Returns a vector's length, and whether it is scalable.
    fn lanes(&self, ty: Type) -> Option<(u32, bool)> {
        match self.types[ty] {
            TypeData::Vector { len, scalable, .. } => Some((len, scalable)),
            _ => None,
        }
    }

    /// Returns the width of `ty`, or of each of its lanes. A pointer's width counts as zero.
    fn lane_bits(&self, ty: Type) -> u32 {
        match self.types[self.types.scalar(ty)] {
            TypeData::Int { bits } => bits,
            TypeData::Float(kind) => kind.bits(),
            TypeData::X86Amx => 8192,
            _ => 0,
        }
    }
}
