//! Reads the constraints off the instructions.
//!
//! An address computation points where its base does, and what is loaded from a variable is that variable. So most
//! instructions need no node, and the constraints read as the source does.

use rustc_hash::FxHashMap;

use super::constraints::Pointer::{AddressOf, Behind, In};
use super::constraints::{Constraint, Constraints, Node, Pointer};
use crate::analysis::{OrderedSet, callee_name, closure, only, reverse_postorder};
use crate::ir::*;

/// These functions of the C and C++ libraries return fresh memory.
const ALLOCATORS: [&str; 8] =
    ["malloc", "calloc", "realloc", "aligned_alloc", "strdup", "strndup", "_Znwm", "_Znam"];
/// These neither keep a pointer, nor return one, nor store one.
const HARMLESS: [&str; 11] = [
    "free", "_ZdlPv", "_ZdlPvm", "_ZdaPv", "printf", "puts", "strlen", "strcmp", "strncmp", "memcmp", "atoi",
];

struct Gatherer<'a> {
    module: &'a Module,
    constraints: Constraints,
    /// What each result of the function at hand stands for.
    pointers: FxHashMap<Value, Pointer>,
    /// An indirect call may reach these functions.
    address_taken: OrderedSet<Global>,
    source: Option<(Global, Inst)>,
}

impl Constraints {
    pub fn of(module: &Module) -> Self {
        let address_taken = functions_used_as_values(module);
        let mut gatherer = Gatherer {
            module,
            constraints: Self::default(),
            pointers: FxHashMap::default(),
            address_taken,
            source: None,
        };
        gatherer.globals();
        for f in module.functions() {
            gatherer.function(f);
        }
        gatherer.outside_world();
        gatherer.constraints
    }
}

/// The functions and variables that a constant names, also by way of aliases.
fn globals_behind(module: &Module, constant: Constant) -> Vec<Global> {
    let parts =
        closure([constant], |part| match module.as_global(part.into()).map(|global| &module[global].kind) {
            Some(&GlobalKind::Alias(target)) => vec![target],
            _ => module.constants.parts(part).collect(),
        });
    let globals = parts.into_iter().filter_map(|part| module.as_global(part.into()));
    globals.filter(|&global| !matches!(module[global].kind, GlobalKind::Alias(_))).collect()
}

fn functions_used_as_values(module: &Module) -> OrderedSet<Global> {
    let mut constants: OrderedSet<Constant> =
        module.globals().filter_map(|it| module[it].as_variable()?.initializer).collect();
    for f in module.functions() {
        for inst in f.blocks().flat_map(|block| f.body.insts(block)) {
            let operands =
                if f.called_function(inst).is_some() { f[inst].arguments() } else { &f[inst].operands[..] };
            constants.extend(operands.iter().filter_map(|operand| operand.as_const()));
        }
    }
    let globals = constants.into_iter().flat_map(|constant| globals_behind(module, constant));
    globals.filter(|&global| module[global].as_function().is_some()).collect()
}

fn holds_pointer(module: &Module, ty: Type) -> bool {
    let parts = |ty: Type| match module.types.struct_body(ty) {
        Some(body) => body.fields.to_vec(),
        None => Vec::from_iter(module.types.member(ty, 0).or(Some(module.types.scalar(ty)))),
    };
    match module.types[ty] {
        TypeData::Ptr { .. } => true,
        TypeData::Void | TypeData::Int { .. } | TypeData::Float(_) => false,
        _ => closure([ty], parts).into_iter().any(|part| module.types.is_pointer(part)),
    }
}

impl Gatherer<'_> {
    fn node(&mut self, node: Node) -> usize {
        self.constraints.nodes.insert_full(node).0
    }

    fn outside(&mut self) -> usize {
        self.node(Node::Outside)
    }

    /// A null pointer is `None`, and constrains nothing.
    fn store(&mut self, place: Option<Pointer>, value: Option<Pointer>) {
        if let Some((place, value)) = place.zip(value)
            && !matches!((place, value), (AddressOf(one), In(other)) if one == other)
        {
            self.constraints.all.entry(Constraint { place, value }).or_insert(self.source);
        }
    }

    fn assign(&mut self, node: Node, value: Option<Pointer>) {
        if value.is_some() {
            let place = AddressOf(self.node(node));
            self.store(Some(place), value);
        }
    }

    fn let_escape(&mut self, value: Option<Pointer>) {
        self.assign(Node::Outside, value);
    }

    /// A module with a `main` is taken for the whole program, so no other code names what it defines.
    fn is_visible(&self, global: Global) -> bool {
        !self.module[global].linkage.is_local()
            && (!self.is_whole_program() || self.module.global_name(global) == b"main")
    }

    fn globals(&mut self) {
        let module = self.module;
        for global in module.globals() {
            let Some(variable) = module[global].as_variable() else { continue };
            for target in variable.initializer.map(|it| globals_behind(module, it)).unwrap_or_default() {
                let address = AddressOf(self.node(Node::Global(target)));
                self.assign(Node::Global(global), Some(address));
            }
        }
    }

    /// Other code can call the functions that it can name, and do anything with what it can reach.
    fn outside_world(&mut self) {
        let module = self.module;
        self.source = None;
        for f in module.functions() {
            if self.is_visible(f.global) {
                self.call_from_outside(f);
            }
        }
        let is_shared = |&global: &Global| {
            module[global]
                .as_variable()
                .is_some_and(|it| it.initializer.is_none() || self.is_visible(global) && !it.is_constant)
                && self.constraints.nodes.contains(&Node::Global(global))
        };
        for global in Vec::from_iter(module.globals().filter(is_shared)) {
            let address = AddressOf(self.node(Node::Global(global)));
            self.let_escape(Some(address));
        }
        if self.constraints.nodes.contains(&Node::Outside) {
            for f in self.address_taken.clone().into_iter().filter_map(|global| module.function(global)) {
                self.call_from_outside(f);
            }
            let outside = self.outside();
            self.let_escape(Some(AddressOf(outside)));
            self.let_escape(Some(Behind(outside)));
            self.store(Some(In(outside)), Some(In(outside)));
        }
    }

    fn call_from_outside(&mut self, f: Function) {
        for arg in f.args().filter(|&arg| holds_pointer(f.module, f.type_of(arg)) && f.is_used(arg)) {
            let outside = In(self.outside());
            self.pass(f, arg, Some(outside));
        }
        if let Some(result) = self.constraints.nodes.get_index_of(&Node::Result(f.global)) {
            self.let_escape(Some(In(result)));
        }
    }

    fn function(&mut self, f: Function) {
        self.pointers.clear();
        // A phi is read last, since its operands may come later in the graph.
        let insts = reverse_postorder(&f).into_iter().flat_map(|block| f.body.insts(block));
        let (phis, others): (Vec<Inst>, Vec<Inst>) = insts.partition(|&inst| f.opcode(inst) == Opcode::Phi);
        for inst in others.into_iter().chain(phis) {
            self.source = Some((f.global, inst));
            self.instruction(f, inst);
        }
    }

    /// Says what an operand points to.
    fn pointer(&mut self, f: Function, value: Value) -> Option<Pointer> {
        let own = Node::Local(f.global, value);
        match value {
            Value::Const(constant) => match globals_behind(f.module, constant)[..] {
                [] => None,
                [global] => Some(AddressOf(self.node(Node::Global(global)))),
                ref several => {
                    for &global in several {
                        let address = AddressOf(self.node(Node::Global(global)));
                        self.assign(own, Some(address));
                    }
                    Some(In(self.node(own)))
                }
            },
            _ if !value.is_local() || !holds_pointer(f.module, f.type_of(value)) => None,
            Value::Arg(arg) if is_copied(f, arg) => Some(AddressOf(self.node(Node::Copy(f.global, value)))),
            Value::Arg(arg) => Some(In(self.node(Node::Local(f.global, home_of(f, arg))))),
            Value::Inst(inst) if f.opcode(inst) == Opcode::Alloca => Some(AddressOf(self.node(own))),
            _ => self.pointers.get(&value).copied().or_else(|| Some(In(self.node(own)))),
        }
    }

    /// Gives what is stored where `address` points.
    fn load(&self, address: Option<Pointer>) -> Option<Pointer> {
        match address? {
            AddressOf(node) => Some(In(node)),
            In(node) => Some(Behind(node)),
            Behind(_) => unreachable!("an address has been given a node"),
        }
    }

    /// Says what an operand points to, in a form that can be loaded from and stored to.
    fn address(&mut self, f: Function, value: Value) -> Option<Pointer> {
        let pointer = self.pointer(f, value)?;
        if !matches!(pointer, Behind(_)) {
            return Some(pointer);
        }
        let own = Node::Local(f.global, value);
        self.assign(own, Some(pointer));
        Some(In(self.node(own)))
    }

    fn instruction(&mut self, f: Function, inst: Inst) {
        let operands = &f[inst].operands;
        let gives_pointer = holds_pointer(f.module, f[inst].ty);
        let result = match f.opcode(inst) {
            Opcode::Load | Opcode::Store | Opcode::CmpXchg | Opcode::AtomicRmw => {
                let stored =
                    if f.opcode(inst) == Opcode::Store { operands.first() } else { operands[1..].last() };
                let stored = stored.and_then(|&value| self.pointer(f, value));
                if stored.is_none() && !gives_pointer {
                    return;
                }
                let address = self.address(f, f[inst].address().expect("an access has an address"));
                self.store(address, stored);
                self.load(address)
            }
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => self.call(f, inst),
            Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::Freeze => {
                self.pointer(f, operands[0])
            }
            Opcode::IntToPtr | Opcode::VaArg | Opcode::LandingPad if gives_pointer => {
                Some(In(self.outside()))
            }
            Opcode::PtrToInt if !only_subtracted(f, inst) => {
                let pointer = self.pointer(f, operands[0]);
                return self.let_escape(pointer);
            }
            Opcode::Ret => {
                let returned = operands.first().and_then(|&value| self.pointer(f, value));
                return self.assign(Node::Result(f.global), returned);
            }
            Opcode::Alloca => return,
            _ if gives_pointer => return self.merge(f, inst, operands),
            _ => return,
        };
        if gives_pointer {
            self.pointers.extend(result.map(|pointer| (inst.into(), pointer)));
        }
    }

    /// The result of `inst` points where any of `operands` does.
    fn merge(&mut self, f: Function, inst: Inst, operands: &[Value]) {
        for &operand in operands.iter().filter(|operand| operand.as_block().is_none()) {
            let pointer = self.pointer(f, operand);
            self.assign(Node::Local(f.global, inst.into()), pointer);
        }
    }

    /// Returns what the result points to, unless the call's own node says so.
    fn call(&mut self, f: Function, call: Inst) -> Option<Pointer> {
        let arguments = f[call].arguments();
        let direct = f.called_function(call);
        let library =
            if direct.is_some_and(|it| f.module.function(it).is_none()) { callee_name(f, call) } else { "" };
        match f.intrinsic(call) {
            Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::VaCopy) => {
                let [target, source] = [0, 1].map(|index| self.address(f, arguments[index]));
                let copied = self.load(source);
                self.store(target, copied);
            }
            Some(Intrinsic::VaStart) => {
                let list = self.address(f, arguments[0]);
                let outside = In(self.outside());
                self.store(list, Some(outside));
            }
            Some(_) if holds_pointer(f.module, f[call].ty) => self.merge(f, call, arguments),
            Some(_) => {}
            None if ALLOCATORS.contains(&library) => {
                let heap = Node::Heap(f.global, call);
                let old =
                    arguments.first().filter(|_| library == "realloc").and_then(|&old| self.address(f, old));
                let kept = self.load(old);
                self.assign(heap, kept);
                // `realloc` may also return the very block that it was given.
                if old.is_some() {
                    self.assign(Node::Local(f.global, call.into()), old);
                    let fresh = AddressOf(self.node(heap));
                    self.assign(Node::Local(f.global, call.into()), Some(fresh));
                    return None;
                }
                return Some(AddressOf(self.node(heap)));
            }
            None if HARMLESS.contains(&library) => {}
            None => {
                let callees =
                    direct.map_or_else(|| Vec::from_iter(self.address_taken.clone()), |callee| vec![callee]);
                let callees = callees.into_iter().map(|callee| f.module.function(callee));
                // A pointer to a function may also have come from outside.
                let unknown = direct.is_none().then_some(None).filter(|_| !self.is_whole_program());
                let results =
                    Vec::from_iter(callees.chain(unknown).map(|callee| self.call_of(f, call, callee)));
                if let Some(result) = only(results.iter().copied()) {
                    return result;
                }
                for result in results {
                    self.assign(Node::Local(f.global, call.into()), result);
                }
            }
        }
        None
    }

    fn is_whole_program(&self) -> bool {
        self.module.global_named("main").is_some_and(|main| self.module.function(main).is_some())
    }

    /// Passes the arguments of `call` to `callee`, or to the outside, and returns what comes back.
    fn call_of(&mut self, f: Function, call: Inst, callee: Option<Function>) -> Option<Pointer> {
        let mut parameters =
            callee.into_iter().flat_map(|callee| callee.args().map(move |arg| (callee, arg)));
        for &argument in f[call].arguments() {
            match parameters.next() {
                Some((callee, arg)) => {
                    let pointer = if is_copied(callee, arg) {
                        self.address(f, argument)
                    } else {
                        self.pointer(f, argument)
                    };
                    self.pass(callee, arg, pointer);
                }
                None => {
                    let pointer = self.pointer(f, argument);
                    self.let_escape(pointer);
                }
            }
        }
        let source = callee.map_or(Node::Outside, |callee| Node::Result(callee.global));
        holds_pointer(f.module, f[call].ty).then(|| In(self.node(source)))
    }

    fn pass(&mut self, callee: Function, arg: Arg, pointer: Option<Pointer>) {
        if is_copied(callee, arg) {
            let contents = self.load(pointer);
            self.assign(Node::Copy(callee.global, arg.into()), contents);
        } else {
            self.assign(Node::Local(callee.global, home_of(callee, arg)), pointer);
        }
    }
}

/// A parameter that is only copied into its variable needs no node besides that variable's.
fn home_of(f: Function, arg: Arg) -> Value {
    let copy = only(f.users(arg)).filter(|&user| f.opcode(user) == Opcode::Store);
    let is_slot = |&address: &Value| f.definition(address).is_some_and(|it| it.opcode == Opcode::Alloca);
    copy.and_then(|store| f[store].address()).filter(is_slot).unwrap_or(arg.into())
}

fn is_copied(f: Function, arg: Arg) -> bool {
    f.module.attributes.has(f.arg_attrs(arg), Attr::ByVal)
}

/// Tells whether the integer that `cast` makes of a pointer only goes into the distance between two pointers.
fn only_subtracted(f: Function, cast: Inst) -> bool {
    let is_cast = |&operand: &Value| f.definition(operand).is_some_and(|it| it.opcode == Opcode::PtrToInt);
    f.users(cast).all(|user| f.opcode(user) == Opcode::Sub && f[user].operands.iter().all(is_cast))
}
