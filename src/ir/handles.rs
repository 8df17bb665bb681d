//! Handles are the small indices by which the parts of a module refer to each other.

use cranelift_entity::entity_impl;

/// A function, global variable, alias or ifunc of one module.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Global(u32);
entity_impl!(Global, "global");

/// An instruction of one function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inst(u32);
entity_impl!(Inst, "inst");

/// A basic block of one function. A block made later has a greater handle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "block");

/// An argument of one function; the handle's index is its position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arg(u32);
entity_impl!(Arg, "arg");

/// The identity of an instruction, block or argument. Unlike a handle it is unique in the module,
/// survives a move to another function, and is never reused.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);
entity_impl!(Id, "id");
