//! Assigns the numbers of metadata nodes, attribute groups and unnamed globals, which LLVM calls slots. LLVM
//! gives them out as it meets things, so the order of this walk is part of the format.

use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Numbering;
use crate::ir::*;
use crate::text::debug_schema::NodeSchema;

#[derive(Default)]
pub(super) struct Slots {
    pub is_consecutive: bool,
    /// The named structs that are in use.
    pub structs: Vec<Type>,
    pub struct_numbers: FxHashMap<Type, u32>,
    pub global_numbers: FxHashMap<Global, u32>,
    pub groups: IndexSet<AttrSet, FxBuildHasher>,
    pub nodes: Vec<Metadata>,
    pub node_numbers: SecondaryMap<Metadata, Option<u32>>,
}

/// Returns the variables, aliases, ifuncs and functions, which are printed in that order.
pub(super) fn globals_by_kind(module: &Module) -> [Vec<Global>; 4] {
    let mut kinds: [Vec<Global>; 4] = Default::default();
    for global in module.globals() {
        let kind = match module[global].kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Alias(_) => 1,
            GlobalKind::IFunc(_) => 2,
            GlobalKind::Function(_) => 3,
        };
        kinds[kind].push(global);
    }
    kinds
}

/// Returns whether `node` is printed where it is used, and so has no number.
pub(super) fn is_inline(module: &Module, node: Metadata) -> bool {
    match module.metadata[node] {
        MetadataData::String(_) | MetadataData::Const(_) => true,
        MetadataData::Tuple { .. } => false,
        MetadataData::Special { kind, .. } => &module.symbols[kind] == b"DIExpression",
    }
}

/// Returns the tuple that holds a `!GenericDINode`'s operands. It is printed in place, and has no number.
pub(super) fn generic_operands(module: &Module, node: Metadata) -> Option<Metadata> {
    module.is_node_of(node, "GenericDINode").then(|| module.node_field(node, "operands")).flatten()
}

impl Slots {
    pub fn of(module: &Module, numbering: Numbering) -> Self {
        let slots = Self { is_consecutive: numbering == Numbering::Consecutive, ..Self::default() };
        let mut walk = Walk {
            module,
            slots,
            seen_types: SecondaryMap::new(),
            seen_constants: SecondaryMap::new(),
            stack: Vec::new(),
            metadata_constants: Vec::new(),
        };
        let [variables, aliases, ifuncs, functions] = globals_by_kind(module);
        let data = [variables, aliases, ifuncs].concat();
        for &global in &data {
            walk.global(global);
        }
        for &node in module.named_metadata.values().flatten() {
            walk.node(node);
        }
        for header in functions.iter().filter_map(|&global| module[global].as_function()) {
            walk.group(header.attributes.function);
        }
        for &global in &functions {
            walk.global(global);
        }
        for constant in std::mem::take(&mut walk.metadata_constants) {
            walk.constant(constant);
        }

        let mut slots = walk.slots;
        if slots.is_consecutive {
            let is_numbered = |ty: &Type| matches!(module.types[*ty], TypeData::Named(Name::Number(_)));
            slots.struct_numbers = slots.structs.iter().copied().filter(is_numbered).zip(0..).collect();
            let globals = data.into_iter().chain(functions);
            slots.global_numbers =
                globals.filter(|&global| matches!(module[global].name, Name::Number(_))).zip(0..).collect();
        }
        slots
    }
}

struct Walk<'a> {
    module: &'a Module,
    slots: Slots,
    seen_types: SecondaryMap<Type, bool>,
    seen_constants: SecondaryMap<Constant, bool>,
    stack: Vec<Metadata>,
    metadata_constants: Vec<Constant>,
}

impl Walk<'_> {
    fn global(&mut self, global: Global) {
        let data = &self.module[global];
        self.ty(data.value_type);
        for (_, node) in data.metadata.iter() {
            self.node(node);
        }
        match &data.kind {
            GlobalKind::Variable(variable) => {
                if let Some(initializer) = variable.initializer {
                    self.constant(initializer);
                }
                self.group(variable.attributes);
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => self.constant(*target),
            GlobalKind::Function(header) => {
                self.attribute_types(&header.attributes);
                for constant in [header.personality, header.prefix, header.prologue].into_iter().flatten() {
                    self.constant(constant);
                }
            }
        }
        if let Some(function) = self.module.function(global) {
            for block in function.blocks() {
                for line in function.lines(block) {
                    self.line(&function[line]);
                }
            }
        }
    }

    fn line(&mut self, instruction: &Instruction) {
        self.ty(instruction.ty);
        for &operand in &instruction.operands {
            match operand {
                Value::Const(constant) => self.constant(constant),
                Value::Metadata(node) if instruction.opcode != Opcode::DbgAssign => self.node(node),
                _ => {}
            }
        }
        match &instruction.payload {
            Payload::Alloca { allocated: ty, .. } | Payload::GetElementPtr { source: ty } => self.ty(*ty),
            Payload::Call(call) => {
                self.attribute_types(&call.attributes);
                self.group(call.attributes.function);
            }
            Payload::Debug(record) => {
                let node_at = |index: Option<&Value>| index?.as_metadata();
                let location = node_at(instruction.operands.first());
                let address = node_at(instruction.operands.last());
                let (id, address_expression) = record.assignment.unzip();
                let nodes =
                    [location, Some(record.variable), record.expression, id, address, address_expression];
                for node in nodes.into_iter().flatten() {
                    self.node(node);
                }
            }
            _ => {}
        }
        for (_, node) in instruction.metadata.iter() {
            self.node(node);
        }
    }

    fn group(&mut self, set: AttrSet) {
        if set != AttrSet::EMPTY {
            self.slots.groups.insert(set);
        }
    }

    fn attribute_types(&mut self, list: &AttrList) {
        for &set in [list.function, list.result].iter().chain(&list.params) {
            for attribute in &self.module.attributes[set] {
                if let Attribute::Known(_, AttrValue::Type(ty)) = *attribute {
                    self.ty(ty);
                }
            }
        }
    }

    #[inline]
    fn ty(&mut self, ty: Type) {
        if !self.seen_types[ty] {
            self.new_type(ty);
        }
    }

    fn new_type(&mut self, ty: Type) {
        let types = &self.module.types;
        self.seen_types[ty] = true;
        let mut stack = vec![ty];
        while let Some(ty) = stack.pop() {
            if let TypeData::Named(_) = types[ty] {
                self.slots.structs.push(ty);
            }
            let (first, rest) = match &types[ty] {
                TypeData::Array { element, .. } | TypeData::Vector { element, .. } => {
                    (Some(element), &[][..])
                }
                TypeData::Function(signature) => (Some(&signature.result), &signature.params[..]),
                TypeData::Target { types, .. } => (None, &types[..]),
                _ => (None, types.struct_body(ty).map_or(&[][..], |body| &body.fields)),
            };
            for &part in first.into_iter().chain(rest).rev() {
                if !self.seen_types[part] {
                    self.seen_types[part] = true;
                    stack.push(part);
                }
            }
        }
    }

    #[inline]
    fn constant(&mut self, constant: Constant) {
        if !self.seen_constants[constant] {
            self.new_constant(constant);
        }
    }

    /// The parser bounds the depth of constants, and so this recursion.
    fn new_constant(&mut self, constant: Constant) {
        self.seen_constants[constant] = true;
        let data = &self.module.constants[constant];
        self.ty(data.ty);
        let parts = match &data.kind {
            ConstantKind::Aggregate(parts) | ConstantKind::PtrAuth(parts) => &parts[..],
            ConstantKind::Splat(lane) => std::slice::from_ref(lane),
            ConstantKind::Expr(expression) => {
                if let Some(ty) = expression.source_type {
                    self.ty(ty);
                }
                &expression.operands
            }
            _ => &[],
        };
        for &part in parts {
            self.constant(part);
        }
    }

    /// Numbers `root` and all that it reaches, depth first.
    fn node(&mut self, root: Metadata) {
        let module = self.module;
        if self.slots.node_numbers[root].is_some() {
            return;
        }
        self.stack.push(root);
        while let Some(node) = self.stack.pop() {
            if let MetadataData::Const(constant) = module.metadata[node] {
                self.metadata_constants.push(constant);
            }
            if self.slots.node_numbers[node].is_some() || is_inline(module, node) {
                continue;
            }
            self.slots.node_numbers[node] = Some(self.slots.nodes.len() as u32);
            self.slots.nodes.push(node);
            let first_child = self.stack.len();
            push_children(module, node, &mut self.stack);
            self.stack[first_child..].reverse();
        }
    }
}

/// Appends the children of `node` in the order in which LLVM stores them.
fn push_children(module: &Module, node: Metadata, children: &mut Vec<Metadata>) {
    let data = &module.metadata[node];
    if let MetadataData::Special { kind, .. } = *data {
        if let Some(operands) = generic_operands(module, node) {
            return children.extend(module.metadata[operands].children());
        }
        let first = NodeSchema::of(&module.symbols[kind]).map_or(&[][..], |schema| schema.numbered_first);
        children.extend(first.iter().filter_map(|name| module.node_field(node, name)));
    }
    children.extend(data.children());
}

/// The consecutive numbers of one function's unnamed locals.
#[derive(Default)]
pub(super) struct LocalNumbers {
    args: SecondaryMap<Arg, Option<u32>>,
    blocks: SecondaryMap<Block, Option<u32>>,
    insts: SecondaryMap<Inst, Option<u32>>,
}

impl LocalNumbers {
    pub fn of(body: &Body) -> Self {
        let mut numbers = Self::default();
        numbers.args.resize(body.args().len());
        numbers.blocks.resize(body.block_capacity());
        numbers.insts.resize(body.inst_capacity());
        let mut unused = 0..;
        let mut number = |is_numbered| if is_numbered { unused.next() } else { None };
        for arg in body.args() {
            numbers.args[arg] = number(body.is_numbered(arg));
        }
        for block in body.blocks() {
            numbers.blocks[block] = number(body.is_numbered(block));
            for line in body.lines(block) {
                numbers.insts[line] = number(body.is_numbered(line));
            }
        }
        numbers
    }

    pub fn name(&self, body: &Body, local: Value) -> Name {
        let number = match local {
            Value::Arg(arg) => self.args[arg],
            Value::Block(block) => self.blocks[block],
            Value::Inst(inst) => self.insts[inst],
            Value::Const(_) | Value::Metadata(_) => None,
        };
        number.map_or_else(|| body.name(local), Name::Number)
    }
}
