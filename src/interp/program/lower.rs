//! Turns a function's instructions into ops. What cannot be run fails only when it is reached.

use rustc_hash::FxHashMap;

use super::code::{Action, Call, Code, Edge, Offset, Op, Parameter, Slot, Target, Transfer};
use super::{Builder, Constraints, Contract, base_global};
use crate::analysis::{call_effects, closure};
use crate::interp::end::Site;
use crate::interp::input::Sharing;
use crate::interp::shape::Shape;
use crate::ir::*;
use crate::text::{operand, type_name};

/// Why an instruction cannot be run, in words that follow it.
type Lowered<T> = Result<T, String>;

struct Lowering<'a, 'b> {
    builder: &'b mut Builder<'a>,
    f: Function<'a>,
    registers: FxHashMap<Inst, u32>,
    first_ops: FxHashMap<Block, usize>,
}

impl<'a> Builder<'a> {
    pub(super) fn lower(&mut self, f: Function<'a>) {
        let reached = closure([f.entry()], |block| f.body.successors(block));
        let ops_of = |block| f.insts(block).filter(move |&inst| f[inst].opcode != Opcode::Phi);
        let first_op = self.program.ops.len();
        let first_edge = self.program.edges.len();
        let mut next_op = first_op;
        let mut blocks = Vec::new();
        for &block in &reached {
            blocks.push((block, next_op));
            next_op += ops_of(block).count();
        }
        let registers: FxHashMap<Inst, u32> =
            reached.iter().flat_map(|&block| f.insts(block)).zip(f.args().len() as u32..).collect();
        let register_count = f.args().len() + registers.len();
        let first_ops = blocks.iter().copied().collect();
        let mut lowering = Lowering { builder: self, f, registers, first_ops };
        for &block in &reached {
            for inst in ops_of(block) {
                let action = lowering.action(inst).unwrap_or_else(Action::Unsupported);
                let register = lowering.registers[&inst];
                let site = Site { function: f.global, inst };
                let program = &mut lowering.builder.program;
                let is_address = |&it: &Value| {
                    base_global(f.module, it).is_some() && !f.module.types.is_pointer(f.type_of(it))
                };
                if f[inst].operands.iter().any(is_address) {
                    program.ops_with_addresses.push(program.ops.len());
                }
                program.ops.push(Op { action, register, site, block });
            }
        }
        let signature = lowering.signature().ok();
        self.program.has_invariants |= has_invariants(f);
        self.program.callees[self.callee_indices[&f.global]].code = Some(Code {
            ops: first_op..next_op,
            edges: first_edge..self.program.edges.len(),
            blocks,
            registers: register_count,
            signature,
            is_variadic: f
                .module
                .types
                .signature(f.module[f.global].value_type)
                .is_some_and(|it| it.variadic),
            may_recurse: !f.has_attr(Attr::NoRecurse),
            may_unwind: !f.has_attr(Attr::NoUnwind),
            constraints: Constraints::of_attributes(f.module, [f.header().attributes.result].into_iter()),
        });
    }
}

impl Lowering<'_, '_> {
    fn signature(&self) -> Lowered<(Vec<Parameter>, Shape)> {
        let f = self.f;
        let parameters = f.args().map(|arg| self.parameter(f.arg_type(arg), &[f.arg_attrs(arg)]));
        let result =
            f.module.types.signature(f.module[f.global].value_type).map_or(Type::VOID, |it| it.result);
        Ok((parameters.collect::<Lowered<_>>()?, self.shape(result)?))
    }

    fn action(&mut self, inst: Inst) -> Lowered<Action> {
        let f = self.f;
        let Instruction { opcode, ty, ref operands, flags, ref payload, ref metadata } = f[inst];
        if let Some(operation) = Operation::of(f, inst) {
            let inputs = self.slots(f[inst].inputs())?;
            return Ok(match opcode {
                Opcode::PtrToInt | Opcode::PtrToAddr => Action::Expose(operation, inputs[0]),
                Opcode::Select if f.type_of(operands[0]) == Type::I1 => {
                    Action::Select([inputs[0], inputs[1], inputs[2]])
                }
                _ => Action::Compute(operation, inputs),
            });
        }
        Ok(match (opcode, payload) {
            (Opcode::Ret, _) => Action::Return(operands.first().map(|&value| self.slot(value)).transpose()?),
            (Opcode::Br, _) => match self.edges(inst)?[..] {
                [yes, no] => Action::Branch(self.slot(operands[0])?, [yes, no]),
                ref edges => Action::Jump(edges[0]),
            },
            (Opcode::Switch | Opcode::IndirectBr, _) => self.switch(inst)?,
            (Opcode::Unreachable, _) => Action::Unreachable,
            (Opcode::Fence, _) => Action::Nothing,
            (Opcode::Freeze, _) => Action::Freeze(self.slot(operands[0])?, self.shape(ty)?),
            (Opcode::VaArg, _) => Action::NextArgument(self.slot(operands[0])?, self.shape(ty)?),
            (_, &Payload::Alloca { allocated, .. }) => {
                let layout = f.module.layout_of(allocated).filter(|layout| !layout.is_scalable);
                let size = layout.ok_or_else(|| self.unsupported_type(allocated))?.stride();
                Action::Alloca { size, count: self.slot(operands[0])? }
            }
            (_, &Payload::GetElementPtr { source }) => {
                let shape = self.shape(ty)?;
                let steps = self.builder.steps(source, &operands[1..]);
                let (fixed, others) = steps.ok_or_else(|| self.unsupported_type(source))?;
                let indices = others.into_iter().map(|(index, stride)| {
                    Ok((self.slot(index)?, self.shape(f.type_of(index))?.width(), stride))
                });
                let indices = indices.collect::<Lowered<_>>()?;
                let lanes = (!shape.is_scalar()).then(|| shape.members().len());
                Action::Offset(Offset { base: self.slot(operands[0])?, fixed, indices, flags, lanes })
            }
            (Opcode::Load, _) => {
                Action::Load(self.transfer(inst, ty)?, Constraints::of_load(f.module, metadata))
            }
            (Opcode::Store, _) => {
                Action::Store(self.transfer(inst, f.type_of(operands[0]))?, self.slot(operands[0])?)
            }
            (Opcode::CmpXchg, _) => {
                let values = [self.slot(operands[1])?, self.slot(operands[2])?];
                Action::CompareExchange(self.transfer(inst, f.type_of(operands[1]))?, values)
            }
            (_, &Payload::Memory(MemoryAccess { operation: Some(update), .. })) => {
                let operation = Operation::of_update(f.module, update, ty);
                if operation.is_none() && update != RmwOperation::Xchg {
                    return Err(format!("is an atomic `{}`, which is not supported", update.keyword()));
                }
                Action::Update(self.transfer(inst, ty)?, operation, self.slot(operands[1])?)
            }
            (Opcode::Call | Opcode::Invoke, _) => self.call(inst)?,
            (Opcode::LandingPad, _) => {
                // A filter is taken to let nothing through.
                let types = operands.iter().filter(|&&clause| f.type_of(clause) == Type::PTR);
                let types = self.slots(&Vec::from_iter(types.copied()))?;
                let is_cleanup = flags.contains(Flags::CLEANUP) || types.len() < operands.len();
                Action::Catch { types, is_cleanup }
            }
            (Opcode::Resume, _) => Action::Resume(self.slot(operands[0])?),
            (Opcode::CallBr, _) => return Err("is inline assembly, which is not supported".into()),
            _ if opcode.is_terminator() || opcode.is_exception_pad() => {
                return Err("handles an exception, which is not supported".into());
            }
            _ => return Err(self.unsupported_type(self.offending_type(inst))),
        })
    }

    fn switch(&mut self, inst: Inst) -> Lowered<Action> {
        let f = self.f;
        let condition = self.slot(f[inst].operands[0])?;
        self.shape(f.type_of(f[inst].operands[0]))?;
        let mut edges = self.edges(inst)?.into_iter();
        let default = if f[inst].opcode == Opcode::Switch { edges.next() } else { None };
        let mut cases: Box<[(u128, usize)]> = match default {
            Some(_) => f[inst].cases().filter_map(|(value, _)| f.int(value)).zip(edges).collect(),
            None => f[inst].blocks().map(|block| self.builder.block_address(f, block)).zip(edges).collect(),
        };
        cases.order();
        Ok(Action::Switch(condition, cases, default))
    }

    fn call(&mut self, inst: Inst) -> Lowered<Action> {
        use Intrinsic::*;
        let f = self.f;
        let module = self.f.module;
        let callee = f[inst].callee().expect("a call has a callee");
        let is_marker = matches!(
            f.intrinsic(inst),
            Some(FakeUse | InvariantEnd | NoAliasScopeDecl | SideEffect | PseudoProbe)
        );
        if let Some(ConstantKind::InlineAsm(assembly)) = f.constant(callee) {
            let is_barrier = module.symbols[assembly.text].is_empty() && f[inst].ty == Type::VOID;
            if !is_barrier || f[inst].opcode != Opcode::Call {
                return Err("is inline assembly, which is not supported".into());
            }
            return Ok(Action::Nothing);
        } else if is_marker && f[inst].opcode == Opcode::Call {
            return Ok(Action::Nothing);
        }
        let name = module.as_global(callee).map_or(&[][..], |global| module.global_name(global));
        if name.starts_with(b"llvm.eh.typeid.for") {
            return Ok(Action::TypeNumber(self.slot(f[inst].operands[0])?));
        }
        let direct =
            module.as_global(callee).and_then(|global| self.builder.callee_indices.get(&global).copied());
        // This also has the callee lowered.
        let address = self.slot(callee)?;
        if f.intrinsic(inst).is_some()
            && direct.is_some_and(|it| self.builder.program.callees[it].builtin.is_none())
        {
            return Err(format!("calls {}, which is not supported", operand(f, callee)));
        }
        let parameters = f[inst].arguments().iter().enumerate().map(|(index, &argument)| {
            let sets: Vec<AttrSet> = f.call_attr_lists(inst).map(|list| list.param(index)).collect();
            self.parameter(f.type_of(argument), &sets)
        });
        let parameters = parameters.collect::<Lowered<_>>()?;
        let contract = Contract::of(module, &Vec::from_iter(f.call_attr_lists(inst)), call_effects(f, inst));
        if let Some(index) = direct {
            self.builder.program.callees[index].contract.learn_from_call(&contract);
        }
        let edges = if f[inst].opcode == Opcode::Invoke { self.edges(inst)? } else { Vec::new() };
        Ok(Action::Call(Box::new(Call {
            target: direct.map_or(Target::Indirect(address), Target::Direct),
            arguments: self.slots(f[inst].arguments())?,
            parameters,
            result: self.shape(f[inst].ty)?,
            constraints: Constraints::of_attributes(module, f.call_attr_lists(inst).map(|list| list.result)),
            contract,
            gives_new_memory: f.call_result_has(inst, Attr::NoAlias),
            edge: edges.first().copied(),
            unwind_edge: edges.get(1).copied(),
        })))
    }

    fn parameter(&self, ty: Type, sets: &[AttrSet]) -> Lowered<Parameter> {
        let module = self.f.module;
        let find = |attr| sets.iter().find_map(|&set| module.attributes.get(set, attr));
        let by_value = match find(Attr::ByVal) {
            Some(AttrValue::Type(ty)) => {
                module.layout_of(ty).map(|layout| (layout.stride(), layout.abi_align))
            }
            _ => None,
        };
        let has_any = |attrs: &[Attr]| attrs.iter().any(|&attr| find(attr).is_some());
        let sharing = if has_any(&[Attr::ByVal, Attr::DeadOnReturn]) {
            Sharing::Scratch
        } else if has_any(&[Attr::NoAlias, Attr::StructRet]) {
            Sharing::Exclusive
        } else {
            Sharing::Public
        };
        Ok(Parameter {
            shape: self.shape(ty)?,
            constraints: Constraints::of_attributes(module, sets.iter().copied()),
            by_value,
            sharing,
            is_readonly: has_any(&[Attr::ReadOnly, Attr::ReadNone]),
            is_returned: has_any(&[Attr::Returned]),
        })
    }

    /// Adds an edge for each successor, and returns their indices.
    fn edges(&mut self, terminator: Inst) -> Lowered<Vec<usize>> {
        let f = self.f;
        let from = f.block_of(terminator);
        let mut edges = Vec::new();
        for to in f[terminator].blocks() {
            let moves = f.phis(to).map(|phi| {
                let value = f[phi].incoming_from(from).expect("a phi has an entry for each predecessor");
                Ok((phi, self.registers[&phi], self.slot(value)?))
            });
            edges.push(Edge { from, to, moves: moves.collect::<Lowered<_>>()?, op: self.first_ops[&to] });
        }
        let all = &mut self.builder.program.edges;
        let first = all.len();
        all.extend(edges);
        Ok((first..all.len()).collect())
    }

    fn transfer(&mut self, inst: Inst, ty: Type) -> Lowered<Transfer> {
        let instruction = &self.f.body[inst];
        let align = instruction.memory_access().map_or(1, |access| access.align);
        Ok(Transfer {
            address: self.slot(instruction.address().expect("it accesses memory"))?,
            shape: self.shape(ty)?,
            align: align.clamp(1, self.builder.program.memory.greatest_alignment()),
            is_volatile: instruction.is_volatile(),
        })
    }

    fn slots(&mut self, values: &[Value]) -> Lowered<Box<[Slot]>> {
        values.iter().map(|&value| self.slot(value)).collect()
    }

    fn slot(&mut self, value: Value) -> Lowered<Slot> {
        let builder = &mut *self.builder;
        match value {
            Value::Arg(arg) => Ok(Slot::Register(arg.as_u32())),
            Value::Inst(inst) => Ok(Slot::Register(self.registers[&inst])),
            Value::Const(constant) if let Some(&slot) = builder.constants.get(&constant) => Ok(slot),
            Value::Const(constant) if let Some(datum) = builder.value_of(constant) => {
                let slot = Slot::Constant(builder.program.constants.len() as u32);
                builder.program.constants.push(datum);
                builder.constants.insert(constant, slot);
                Ok(slot)
            }
            _ => {
                self.shape(self.f.type_of(value))?;
                Err(format!("uses {}, whose value cannot be computed", operand(self.f, value)))
            }
        }
    }

    fn shape(&self, ty: Type) -> Lowered<Shape> {
        Shape::of(self.f.module, ty).ok_or_else(|| self.unsupported_type(ty))
    }

    /// Returns the type because of which the constant folder cannot decode `inst`.
    fn offending_type(&self, inst: Inst) -> Type {
        let f = self.f;
        let is_unsupported = |&ty: &Type| match Shape::of(f.module, f.module.types.scalar(ty)) {
            Some(shape @ Shape::Float(_)) => shape.precision().is_none(),
            _ => !f.module.can_hold(ty),
        };
        f[inst].operands.iter().map(|&value| f.type_of(value)).find(is_unsupported).unwrap_or(f[inst].ty)
    }

    fn unsupported_type(&self, ty: Type) -> String {
        format!("computes with {}, which is not supported", type_name(self.f.module, ty))
    }
}

/// Returns whether `f` says of some memory that it does not change.
fn has_invariants(f: Function) -> bool {
    let is_invariant = |(kind, _)| f.module.metadata.kind_name(kind).starts_with(b"invariant.");
    f.all_lines().into_iter().any(|inst| {
        f[inst].metadata.iter().any(is_invariant) || f.intrinsic(inst) == Some(Intrinsic::InvariantStart)
    })
}
