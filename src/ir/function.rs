//! A [`Function`] is a read-only view of a function in its module. Analyses take this view.

use std::fmt;
use std::ops::Deref;

use super::{
    Arg, Attr, AttrList, AttrSet, Block, Body, ConstantKind, FunctionHeader, Global, Inst, Instruction,
    Intrinsic, Module, Opcode, Signature, Type, Value, sign_extend,
};

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub module: &'a Module,
    pub global: Global,
    pub body: &'a Body,
}

impl Module {
    /// Returns `None` unless `global` is a function with a body. A removed function keeps its body.
    pub fn function(&self, global: Global) -> Option<Function<'_>> {
        Some(Function { module: self, global, body: self.bodies[global].as_deref()? })
    }

    /// Returns the view of `function`, which must have a body.
    pub fn body_of(&self, function: Global) -> Function<'_> {
        self.function(function).expect("the function has a body")
    }

    /// Returns the functions that have a body.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.globals().filter_map(|global| self.function(global))
    }

    /// Returns every function that has a body at any step, including those that were removed and those that a
    /// later step adds.
    pub fn functions_ever(&self) -> impl Iterator<Item = Function<'_>> {
        self.globals.keys().filter_map(|global| self.function(global))
    }
}

impl Deref for Function<'_> {
    type Target = Body;

    fn deref(&self) -> &Body {
        self.body
    }
}

impl<'a> Function<'a> {
    pub fn header(self) -> &'a FunctionHeader {
        self.module[self.global].as_function().expect("only functions have bodies")
    }

    pub fn has_attr(self, attr: Attr) -> bool {
        self.module.attributes.has(self.header().attributes.function, attr)
    }

    pub fn string_attr(self, key: &str) -> Option<&'a [u8]> {
        self.module.string_attribute(self.header().attributes.function, key)
    }

    pub fn arg_attrs(self, arg: Arg) -> AttrSet {
        self.header().attributes.param(arg.position())
    }

    pub fn type_of(self, value: impl Into<Value>) -> Type {
        match value.into() {
            Value::Inst(inst) => self.body[inst].ty,
            Value::Arg(arg) => self.arg_type(arg),
            Value::Block(_) => Type::LABEL,
            Value::Const(constant) => self.module.constants[constant].ty,
            Value::Metadata(_) => Type::METADATA,
        }
    }

    /// Returns the instruction that computes `value`, if one does.
    pub fn definition(self, value: Value) -> Option<&'a Instruction> {
        Some(&self.body[value.as_inst()?])
    }

    pub fn constant(self, value: Value) -> Option<&'a ConstantKind> {
        Some(&self.module.constants[value.as_const()?].kind)
    }

    /// Returns the zero-extended value of a constant integer of at most 128 bits.
    pub fn int(self, value: Value) -> Option<u128> {
        self.module.constants.int(value.as_const()?)
    }

    pub fn signed_int(self, value: Value) -> Option<i128> {
        Some(sign_extend(self.int(value)?, self.module.types.int_bits(self.type_of(value))?))
    }

    /// Returns the value that a store writes. For any other instruction, returns its own result.
    pub fn accessed_value(self, inst: Inst) -> Value {
        if self.body[inst].opcode == Opcode::Store { self.body[inst].operands[0] } else { inst.into() }
    }

    /// Returns the successor that a conditional branch or a switch takes if its condition is the constant
    /// `condition`.
    pub fn target_for(self, terminator: &Instruction, condition: Value) -> Option<Block> {
        let number = self.int(condition)?;
        match terminator.as_branch() {
            Some((_, [yes, no])) => Some(if number == 1 { yes } else { no }),
            None => {
                let case = terminator.cases().find(|&(value, _)| value == condition);
                let default = terminator.blocks().next();
                case.map(|(_, target)| target).or(default)
            }
        }
    }

    /// Returns the function that `inst` calls directly, provided that the call has that function's signature.
    #[inline]
    pub fn called_function(self, inst: Inst) -> Option<Global> {
        if self.opcode(inst).is_call() { self.direct_callee(inst) } else { None }
    }

    fn direct_callee(self, inst: Inst) -> Option<Global> {
        let callee = self.module.as_global(self.body[inst].callee()?)?;
        let data = &self.module[callee];
        data.as_function()?;
        (data.value_type == self.body[inst].as_call()?.signature).then_some(callee)
    }

    #[inline]
    pub fn intrinsic(self, inst: Inst) -> Option<Intrinsic> {
        self.module[self.called_function(inst)?].as_function()?.intrinsic
    }

    pub fn is_lifetime_marker(self, inst: Inst) -> bool {
        matches!(self.intrinsic(inst), Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd))
    }

    /// Returns the attributes of a call, then those of its callee. Other instructions have none.
    pub fn call_attr_lists(self, inst: Inst) -> impl Iterator<Item = &'a AttrList> {
        let at_site = self.body[inst].as_call().map(|call| &call.attributes);
        let callee = self.called_function(inst).and_then(|callee| self.module[callee].as_function());
        at_site.into_iter().chain(callee.map(|header| &header.attributes))
    }

    pub fn call_has(self, inst: Inst, attr: Attr) -> bool {
        self.opcode(inst).is_call()
            && self.call_attr_lists(inst).any(|list| self.module.attributes.has(list.function, attr))
    }

    pub fn call_result_has(self, inst: Inst, attr: Attr) -> bool {
        self.call_attr_lists(inst).any(|list| self.module.attributes.has(list.result, attr))
    }

    pub fn call_param_has(self, inst: Inst, index: usize, attr: Attr) -> bool {
        self.call_attr_lists(inst).any(|list| self.module.attributes.has(list.param(index), attr))
    }

    /// Returns whether a `blockaddress` names `block`.
    pub fn has_address_taken(self, block: Block) -> bool {
        self.module.constants.is_block_addressed(self.global, self.name(block))
    }

    pub fn signature(self) -> &'a Signature {
        self.module.types.signature(self.module[self.global].value_type).expect("a function has a signature")
    }

    /// Returns the function's name with its `@`.
    pub fn label(self) -> impl fmt::Display {
        fmt::from_fn(move |out| write!(out, "@{}", self.module.symbols.spell(self.module[self.global].name)))
    }
}
