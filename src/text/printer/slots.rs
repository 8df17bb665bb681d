//! The numbers and orders that follow from a whole module. LLVM gives them out as it meets things, so
//! the order of this walk is part of the format.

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

/// Variables, aliases, ifuncs, then functions: the order in which they are printed.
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

/// Expressions are printed where they are used, and have no number.
pub(super) fn is_inline(module: &Module, node: Metadata) -> bool {
    match module.metadata[node] {
        MetadataData::String(_) | MetadataData::Const(_) => true,
        MetadataData::Tuple { .. } => false,
        MetadataData::Special { kind, .. } => &module.symbols[kind] == b"DIExpression",
    }
}

impl Slots {
    pub fn of(module: &Module, numbering: Numbering) -> Self {
        let slots = Self { is_consecutive: numbering == Numbering::Consecutive, ..Self::default() };
        let (seen_types, seen_constants, stack, metadata_constants) = Default::default();
        let mut walk = Walk { module, slots, seen_types, seen_constants, stack, metadata_constants };
        let [variables, aliases, ifuncs, functions] = globals_by_kind(module);
        let data = [variables, aliases, ifuncs].concat();
        data.iter().for_each(|&global| walk.global(global));
        module.named_metadata.values().flatten().for_each(|&node| walk.node(node));
        functions
            .iter()
            .filter_map(|&global| module[global].as_function())
            .for_each(|header| walk.group(header.attributes.function));
        functions.iter().for_each(|&global| walk.global(global));
        std::mem::take(&mut walk.metadata_constants).into_iter().for_each(|constant| walk.constant(constant));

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
        data.metadata.iter().for_each(|(_, node)| self.node(node));
        match &data.kind {
            GlobalKind::Variable(variable) => {
                variable.initializer.into_iter().for_each(|constant| self.constant(constant));
                self.group(variable.attributes);
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => self.constant(*target),
            GlobalKind::Function(header) => {
                self.attribute_types(&header.attributes);
                [header.personality, header.prefix, header.prologue]
                    .into_iter()
                    .flatten()
                    .for_each(|it| self.constant(it));
            }
        }
        if let Some(function) = self.module.function(global) {
            function
                .blocks()
                .flat_map(|block| function.body.lines(block))
                .for_each(|line| self.line(&function.body[line]));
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
                let (location, address) =
                    (node_at(instruction.operands.first()), node_at(instruction.operands.last()));
                let (id, address_expression) = record.assignment.unzip();
                let nodes =
                    [location, Some(record.variable), record.expression, id, address, address_expression];
                nodes.into_iter().flatten().for_each(|node| self.node(node));
            }
            _ => {}
        }
        instruction.metadata.iter().for_each(|(_, node)| self.node(node));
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
            let parts = first.into_iter().chain(rest).rev();
            stack.extend(parts.filter(|&&part| !std::mem::replace(&mut self.seen_types[part], true)));
        }
    }

    /// The parser bounds the depth of constants, and so this recursion.
    fn constant(&mut self, constant: Constant) {
        if std::mem::replace(&mut self.seen_constants[constant], true) {
            return;
        }
        let data = &self.module.constants[constant];
        self.ty(data.ty);
        let parts = match &data.kind {
            ConstantKind::Aggregate(parts) | ConstantKind::PtrAuth(parts) => &parts[..],
            ConstantKind::Splat(lane) => std::slice::from_ref(lane),
            ConstantKind::Expr(expression) => {
                expression.source_type.into_iter().for_each(|ty| self.ty(ty));
                &expression.operands
            }
            _ => &[],
        };
        parts.iter().for_each(|&part| self.constant(part));
    }

    /// Numbers `root` and all that it reaches, depth first.
    fn node(&mut self, root: Metadata) {
        let module = self.module;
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

/// In the order in which LLVM stores them.
fn push_children(module: &Module, node: Metadata, children: &mut Vec<Metadata>) {
    let data = &module.metadata[node];
    if let MetadataData::Special { kind, .. } = *data {
        if let Some(operands) = super::metadata::generic_operands(module, node) {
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
        numbers.insts.resize(body.inst_capacity());
        for (local, number) in
            body.locals().filter(|&local| matches!(body.name(local), Name::Number(_))).zip(0..)
        {
            match local {
                Value::Arg(arg) => numbers.args[arg] = Some(number),
                Value::Block(block) => numbers.blocks[block] = Some(number),
                Value::Inst(inst) => numbers.insts[inst] = Some(number),
                Value::Const(_) | Value::Metadata(_) => {}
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
