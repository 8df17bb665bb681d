//! Guesses what a pointer argument points to, from how the code goes through it, so that a user can
//! write `[1, 2, 3]` without a type.

use super::Builder;
use crate::analysis::OrderedMap;
use crate::interp::shape::Shape;
use crate::ir::*;

/// How many pointers deep the guess goes.
const DEPTH: usize = 3;
/// The most values that are followed from one pointer.
const MAX_FOLLOWED: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Pointee {
    /// What is loaded or stored first.
    pub element: Option<Shape>,
    /// How far the accesses at constant offsets reach.
    pub extent: u64,
    /// The size of the items, if it is an array.
    pub stride: Option<u64>,
    /// What the pointers that are loaded from it point to.
    pub inner: Option<Box<Pointee>>,
}

impl Builder<'_> {
    pub(super) fn pointee_of(&self, f: Function, arg: Arg) -> Pointee {
        let mut pointee = self.follow(vec![(f.global, arg.into())], DEPTH);
        let promised = f.module.attributes.int(f.arg_attrs(arg), Attr::Dereferenceable);
        let typed = [Attr::ByVal, Attr::StructRet].into_iter().find_map(|attr| {
            let AttrValue::Type(ty) = f.module.attributes.get(f.arg_attrs(arg), attr)? else { return None };
            f.module.layout_of(ty).map(TypeLayout::stride)
        });
        pointee.extent = pointee.extent.max(promised.max(typed).unwrap_or(0));
        pointee
    }

    fn follow(&self, pointers: Vec<(Global, Value)>, depth: usize) -> Pointee {
        let mut pointee = Pointee::default();
        let mut loaded = Vec::new();
        // Each value that points into the same object, with its offset.
        let mut found: OrderedMap<(Global, Value), u64> = pointers.into_iter().map(|it| (it, 0)).collect();
        for next in 0..MAX_FOLLOWED {
            let Some((&(function, pointer), &offset)) = found.get_index(next) else { break };
            let Some(f) = self.module.function(function) else { continue };
            let mut add = |function, value, offset| _ = found.entry((function, value)).or_insert(offset);
            for user in f.users(pointer) {
                let Instruction { opcode, ty, ref operands, ref payload, .. } = f[user];
                match (opcode, payload) {
                    _ if f[user].address() == Some(pointer) => {
                        let ty = if opcode == Opcode::Store { f.type_of(operands[0]) } else { ty };
                        pointee.note_access(offset, Shape::of(f.module, ty));
                        if opcode == Opcode::Load && ty == Type::PTR {
                            loaded.push((function, user.into()));
                        }
                    }
                    // Unoptimized code keeps each parameter in a stack slot.
                    (Opcode::Store, _)
                        if f.definition(operands[1]).is_some_and(|it| it.opcode == Opcode::Alloca) =>
                    {
                        for load in f.users(operands[1]).filter(|&other| f[other].opcode == Opcode::Load) {
                            add(function, load.into(), offset);
                        }
                    }
                    (_, &Payload::GetElementPtr { source }) => {
                        let Some((fixed, others)) = self.steps(source, &operands[1..]) else { continue };
                        let is_stepping = f.users(user).any(|it| {
                            f[it].address() != Some(user.into()) && f[it].opcode != Opcode::GetElementPtr
                        });
                        let step =
                            u64::try_from(fixed.unsigned_abs()).ok().filter(|&step| is_stepping && step > 0);
                        pointee.stride =
                            pointee.stride.or(others.first().map(|&(_, stride)| stride)).or(step);
                        add(function, user.into(), offset.saturating_add_signed(fixed as i64));
                    }
                    (Opcode::Phi | Opcode::Select | Opcode::Freeze, _) => add(function, user.into(), offset),
                    (_, Payload::Call(_)) => {
                        match f.called_function(user).and_then(|it| f.module.function(it)) {
                            Some(callee) => {
                                for (arg, &passed) in callee.args().zip(f[user].arguments()) {
                                    if passed == pointer {
                                        add(callee.global, arg.into(), offset);
                                    }
                                }
                            }
                            // The library takes strings, or runs of bytes.
                            None if self.is_builtin(f, user) => {
                                match f[user].arguments().get(2).and_then(|&it| f.int(it)) {
                                    Some(size) => {
                                        pointee.extent =
                                            pointee.extent.max(offset.saturating_add(size as u64))
                                    }
                                    None => pointee.stride = pointee.stride.or(Some(1)),
                                }
                            }
                            None => {}
                        }
                    }
                    _ => {}
                }
            }
        }
        if pointee.stride == Some(1) {
            pointee.element.get_or_insert(Shape::Int(8));
        }
        if !loaded.is_empty() {
            pointee.element = Some(self.program.memory.pointer.clone());
            pointee.inner = (depth > 0).then(|| Box::new(self.follow(loaded, depth - 1)));
        }
        pointee
    }

    fn is_builtin(&self, f: Function, call: Inst) -> bool {
        let callee =
            f.called_function(call).map(|callee| &self.program.callees[self.callee_indices[&callee]]);
        callee.is_some_and(|callee| callee.builtin.is_some())
    }
}

impl Pointee {
    /// Returns the shape of an item, which is that of `int` if the code does not show another.
    pub fn element(&self) -> Shape {
        self.element.clone().unwrap_or(Shape::Int(32))
    }

    fn note_access(&mut self, offset: u64, shape: Option<Shape>) {
        let Some(shape) = shape else { return };
        self.extent = self.extent.max(offset.saturating_add(shape.size()));
        let scalar = if let Shape::Vector(lane, _) = &shape { lane } else { &shape };
        if self.element.is_none() && scalar.is_scalar() {
            self.element = Some(scalar.clone());
        }
    }
}
