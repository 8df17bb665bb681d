//! Writes memory locations and their addresses as C does: `x`, `*p`, `a[i]`, `p->next`, `&a[i]`.

use super::expression::{Binding, Expression, Writer, operator, plain};
use super::slots::variable_type;
use crate::ir::{ConstantKind, Inst, Opcode, Payload, Type, TypeData, Value};
use crate::scene::{Token, TokenKind};

/// A location is followed into its first member at most this many times.
const MOST_DESCENTS: usize = 4;

/// A memory location of a known type.
#[derive(Clone)]
struct Place {
    path: Path,
    ty: Type,
}

#[derive(Clone)]
enum Path {
    /// The location is written like this, as in `x` or `a[i]`.
    Named(Vec<Token>),
    /// The location is what this pointer points to.
    Pointee(Expression),
}

/// The parts of a `getelementptr`, which is an instruction or a constant.
struct Indexing {
    source: Type,
    base: Value,
    indices: Vec<Value>,
}

impl Writer<'_> {
    /// Writes the location of type `ty` at `pointer`, which `access` reads or writes.
    pub(super) fn place(&self, pointer: Value, ty: Type, access: Opcode) -> Expression {
        match self.place_at(pointer, ty, access).path {
            Path::Named(tokens) => Expression { tokens, binding: Binding::Atom },
            Path::Pointee(pointer) => {
                let star = operator(TokenKind::Opcode, "*", access);
                Expression::of(Binding::Unary, [star, pointer.within(Binding::Unary)])
            }
        }
    }

    /// Writes the address that the `getelementptr` `inst` computes.
    pub(super) fn address(&self, inst: Inst) -> Expression {
        self.address_from(&self.indexing_by(inst))
    }

    /// Writes `&x` for the address of a variable or of a part of a global, and a bare name for an array's.
    pub(super) fn address_of_variable(&self, pointer: Value) -> Option<Expression> {
        if let Some(indexing) = self.indexing(pointer) {
            return Some(self.address_from(&indexing));
        }
        let is_array = matches!(self.f.module.types[variable_type(self.f, pointer)?], TypeData::Array { .. });
        (!is_array).then(|| Expression::of(Binding::Unary, [plain("&"), vec![self.name(pointer)]]))
    }

    fn address_from(&self, indexing: &Indexing) -> Expression {
        self.offset_in_bytes(indexing)
            .unwrap_or_else(|| address_of(self.element(indexing, Opcode::GetElementPtr)))
    }

    /// LLVM writes any offset in bytes as an index into characters, so that is not shown as an element.
    fn offset_in_bytes(&self, indexing: &Indexing) -> Option<Expression> {
        let (Type::I8, &[offset]) = (indexing.source, &indexing.indices[..]) else { return None };
        let cast = vec![Token::new(TokenKind::Type, "(char *)")];
        let base = self.value(indexing.base).within(Binding::Unary);
        let plus = operator(TokenKind::Opcode, "+", Opcode::GetElementPtr);
        let offset = self.index(offset).within(Binding::Product);
        Some(Expression::of(Binding::Sum, [cast, plain(" "), base, plain(" "), plus, plain(" "), offset]))
    }

    fn indexing_by(&self, inst: Inst) -> Indexing {
        let instruction = &self.f[inst];
        let Payload::GetElementPtr { source } = instruction.payload else {
            unreachable!("it is a getelementptr")
        };
        Indexing { source, base: instruction.operands[0], indices: instruction.operands[1..].to_vec() }
    }

    /// Gives the `getelementptr` that is written in place of `pointer`, if there is one.
    fn indexing(&self, pointer: Value) -> Option<Indexing> {
        if let Some(ConstantKind::Expr(expression)) = self.f.constant(pointer) {
            let (&base, indices) = expression.operands.split_first()?;
            let indices = indices.iter().map(|&index| index.into()).collect();
            return Some(Indexing { source: expression.source_type?, base: base.into(), indices });
        }
        let inst = self.nested(pointer).filter(|&inst| self.f[inst].opcode == Opcode::GetElementPtr)?;
        Some(self.indexing_by(inst))
    }

    /// Gives the location that `pointer` is written as the address of, if it is.
    fn pointee(&self, pointer: Value, access: Opcode) -> Option<Place> {
        match self.indexing(pointer) {
            Some(indexing) => Some(self.element(&indexing, access)),
            None => Some(Place {
                ty: variable_type(self.f, pointer)?,
                path: Path::Named(vec![self.name(pointer)]),
            }),
        }
    }

    fn place_at(&self, pointer: Value, ty: Type, access: Opcode) -> Place {
        let Some(mut place) = self.pointee(pointer, access) else {
            return Place { path: Path::Pointee(self.value(pointer)), ty };
        };
        // A struct or an array has the address of its first member.
        let whole = place.clone();
        for _ in 0..MOST_DESCENTS {
            if place.ty == ty || self.f.module.types.member(place.ty, 0).is_none() {
                break;
            }
            place = self.member(place, 0, vec![Token::new(TokenKind::Constant, "0")], access);
        }
        if place.ty == ty {
            return place;
        }
        let cast = vec![Token::new(TokenKind::Type, format!("({} *)", self.type_name(ty)))];
        let address = match self.indexing(pointer).and_then(|it| self.offset_in_bytes(&it)) {
            Some(address) => address,
            None => address_of(whole),
        };
        let address = address.within(Binding::Unary);
        Place { path: Path::Pointee(Expression::of(Binding::Unary, [cast, plain(" "), address])), ty }
    }

    fn element(&self, Indexing { source, base, indices }: &Indexing, access: Opcode) -> Place {
        let f = self.f;
        let Some((&first, others)) = indices.split_first() else {
            return self.place_at(*base, *source, access);
        };
        let mut place = if f.int(first) == Some(0) && !others.is_empty() {
            self.place_at(*base, *source, access)
        } else {
            let pointer = self.pointer_to(*base, *source).within(Binding::Atom);
            Place { path: Path::Named(subscripted(pointer, self.index(first).tokens, access)), ty: *source }
        };
        for &index in others {
            place = self.member(place, f.int(index).unwrap_or(0) as usize, self.index(index).tokens, access);
        }
        place
    }

    /// Writes `base` as a pointer to elements of type `element`, with a cast if it is known to point to others.
    fn pointer_to(&self, base: Value, element: Type) -> Expression {
        let types = &self.f.module.types;
        let holds_elements =
            |ty| ty == element || matches!(types[ty], TypeData::Array { element: own, .. } if own == element);
        let pointer = self.value(base);
        if variable_type(self.f, base).is_none_or(holds_elements) {
            return pointer;
        }
        let cast = vec![Token::new(TokenKind::Type, format!("({} *)", self.type_name(element)))];
        Expression::of(Binding::Unary, [cast, plain(" "), pointer.within(Binding::Unary)])
    }

    /// Goes from a struct to its field number `field`, or from an array to its element `index`.
    fn member(&self, Place { path, ty }: Place, field: usize, index: Vec<Token>, access: Opcode) -> Place {
        let module = self.f.module;
        let name = || vec![Token::new(TokenKind::Plain, self.names.fields.name(module, ty, field))];
        let tokens = match (path, module.types.struct_body(ty).is_some()) {
            (Path::Named(tokens), true) => [tokens, operator(TokenKind::Plain, ".", access), name()].concat(),
            (Path::Named(tokens), false) => subscripted(tokens, index, access),
            (Path::Pointee(pointer), true) => {
                [pointer.within(Binding::Atom), operator(TokenKind::Plain, "->", access), name()].concat()
            }
            (Path::Pointee(pointer), false) => {
                let array = [plain("(*"), pointer.within(Binding::Unary), plain(")")].concat();
                subscripted(array, index, access)
            }
        };
        Place { path: Path::Named(tokens), ty: module.types.member(ty, field as u64).unwrap_or(ty) }
    }

    /// C widens a signed index without a cast, so that extension is not written.
    fn index(&self, index: Value) -> Expression {
        match self.nested(index).filter(|&inst| self.f[inst].opcode == Opcode::SExt) {
            Some(extension) if self.f.type_of(self.f[extension].operands[0]) != Type::I1 => {
                self.value(self.f[extension].operands[0])
            }
            _ => self.value(index),
        }
    }
}

fn address_of(place: Place) -> Expression {
    match place.path {
        Path::Named(tokens) => {
            Expression::of(Binding::Unary, [operator(TokenKind::Opcode, "&", Opcode::GetElementPtr), tokens])
        }
        Path::Pointee(pointer) => pointer,
    }
}

fn subscripted(array: Vec<Token>, index: Vec<Token>, access: Opcode) -> Vec<Token> {
    [array, operator(TokenKind::Plain, "[", access), index, operator(TokenKind::Plain, "]", access)].concat()
}
