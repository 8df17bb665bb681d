//! Parses constant expressions. As in LLVM, an expression that folds to a simpler constant is stored as that
//! constant.

use super::{Lexeme, Parse, Parser};
use crate::ir::*;

impl Parser<'_> {
    pub(super) fn expression(&mut self, opcode: Opcode) -> Parse<Constant> {
        use Opcode::*;
        let start = self.span;
        let arity = match opcode {
            Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast => 1..=1,
            Add | Sub | Xor | ExtractElement => 2..=2,
            InsertElement | ShuffleVector => 3..=3,
            GetElementPtr => 1..=usize::MAX,
            _ if self.starts_line() => return Err(self.expected("a value")),
            _ => {
                let message = format!("`{}` cannot be used inside an operand", opcode.keyword());
                return Err(Box::new(
                    self.error(start, message).with_help("make it an instruction of its own"),
                ));
            }
        };
        self.advance();
        let flags = self.flags(opcode);
        let in_range = if opcode == GetElementPtr && self.eat_word("inrange") {
            Some(self.number_pair()?)
        } else {
            None
        };
        self.expect(Lexeme::OpenParen)?;
        let (source_type, first_type) = if opcode == GetElementPtr {
            let (source, pointer) = self.pointee_and_pointer("getelementptr (i32, ptr @g, i64 1)")?;
            (Some(source), pointer)
        } else {
            (None, self.ty()?)
        };
        let mut operands = vec![self.constant(first_type)?];
        while self.eat(Lexeme::Comma) {
            // Before LLVM 19, `inrange` stood on an index. It only permits optimizations, so it can be
            // dropped.
            if opcode == GetElementPtr {
                self.eat_older_word("inrange");
            }
            operands.push(self.typed_constant()?);
        }
        let target = if opcode.is_cast() { Some(self.cast_target()?) } else { None };
        // An old alias takes its type from the cast.
        let pointee = self.pointee();
        self.expect(Lexeme::CloseParen)?;
        self.set_pointee(pointee);
        if !arity.contains(&operands.len()) {
            let message = format!("`{}` takes {} operands", opcode.keyword(), arity.start());
            return Err(self.error(self.since(start), message));
        }
        let values: Vec<Value> = operands.iter().map(|&operand| operand.into()).collect();
        let ty = target.unwrap_or_else(|| self.result_type(opcode, &values));
        let expression = ConstantExpr { opcode, flags, operands: operands.into(), source_type, in_range };
        let kind = self.simplified(&expression, ty).unwrap_or(ConstantKind::Expr(Box::new(expression)));
        Ok(self.module.constants.intern(ty, kind))
    }

    pub(super) fn number_pair(&mut self) -> Parse<(i64, i64)> {
        self.parenthesized(|parser| {
            let low = parser.number()?;
            parser.comma()?;
            Ok((low, parser.number()?))
        })
    }

    fn simplified(&self, expression: &ConstantExpr, ty: Type) -> Option<ConstantKind> {
        use ConstantKind::{Expr, Float, Int, Poison, Undef};
        let opcode = expression.opcode;
        let operands = &expression.operands;
        let kind = |operand: Constant| &self.module.constants[operand].kind;
        let first = operands[0];
        let last = operands[operands.len() - 1];
        let unchanged = || (self.type_of(first) == ty).then(|| kind(first).clone());
        let bits = self.module.types.int_bits(ty).filter(|&bits| bits <= 128);
        let wrapped = |value| Some(Int(truncate(value, bits?)));
        match (opcode, kind(first), kind(last)) {
            (_, Poison | Undef, _) if opcode.is_cast() || opcode == Opcode::GetElementPtr => {
                Some(kind(first).clone())
            }
            (Opcode::AddrSpaceCast, ..) => None,
            _ if opcode.is_cast() && self.module.is_zero(first) => Some(self.module.zero_of(ty)),
            (Opcode::Trunc, &Int(value), _) => wrapped(value),
            (Opcode::BitCast, &Int(value) | &Float(value), _) => {
                let width = |ty| match self.module.types[ty] {
                    TypeData::Float(format) => Some(format.bits()),
                    _ => self.module.types.int_bits(ty),
                };
                (width(ty) == width(self.type_of(first))).then(|| wrapped(value).unwrap_or(Float(value)))
            }
            (Opcode::BitCast, ..) => unchanged(),
            (Opcode::GetElementPtr, ..) if expression.in_range.is_none() => {
                let is_zero_index =
                    |&index: &Constant| self.module.is_zero(index) || matches!(kind(index), Undef | Poison);
                unchanged().filter(|_| operands[1..].iter().all(is_zero_index))
            }
            _ if opcode.is_binary() && self.type_of(first) != self.type_of(last) => None,
            (_, Poison, _) | (_, _, Poison) if opcode.is_binary() => Some(Poison),
            // As in LLVM, the flags of a constant expression do not make it poison.
            (_, &Int(left), &Int(right)) if opcode.is_binary() => {
                let operation = Operation::Lanewise(Scalar::Int(opcode, Flags::empty(), bits?));
                operation.apply(&[&Datum::Bits(left), &Datum::Bits(right)]).ok()?.bits().map(Int)
            }
            (_, _, Int(0)) if opcode.is_binary() => unchanged(),
            (Opcode::Add | Opcode::Xor, Int(0), other) => Some(other.clone()),
            // This is how a splat was written before the keyword `splat` existed.
            (Opcode::ShuffleVector, Expr(inner), ConstantKind::Zero)
                if inner.opcode == Opcode::InsertElement && self.module.is_zero(inner.operands[2]) =>
            {
                Some(self.splat_of(inner.operands[1]))
            }
            _ => None,
        }
    }
}
