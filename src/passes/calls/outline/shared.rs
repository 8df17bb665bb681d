//! The function that replaces all the regions of a group. Nothing calls it until it is complete.

use super::agreement;
use super::explain;
use super::group::Group;
use super::isolate::Part;
use super::outputs::Exits;
use crate::analysis::{OrderedMap, OrderedSet};
use crate::edit::*;
use crate::ir::*;
use crate::pass::ModuleContext;

pub(super) struct Shared<'a> {
    pub function: Global,
    pub group: &'a Group,
    pub parts: &'a [Part],
    pub rows: Vec<Inst>,
    /// Its value in each of the group's roles. Blocks are left out.
    pub cast: OrderedMap<usize, Value>,
    pub exits: Exits,
}

impl<'a> Shared<'a> {
    /// Copies the first part, with parameters for all that differs and without the stores of its outputs.
    pub fn build(cx: &mut ModuleContext, group: &'a Group, parts: &'a [Part], number: usize) -> Self {
        let (module, first) = (&mut *cx.module, &parts[0]);
        let mut exits = Exits::plan(module, group, parts);
        let header = header(module, group, parts, number, exits.has_selector);
        let subprogram = header.metadata.get(MetadataKind::DBG);
        let function = module.add_function(header, first.function);
        let excerpt = bare_body(module, first, subprogram);
        let model = module.body_of(first.function);
        let replaced: Vec<Value> =
            first.parameter_places.iter().map(|&(row, at)| model[first.rows[row]].operands[at]).collect();

        let (edit, mut copies) = (&mut module.edit(function), Copies::default());
        let types = edit.function().signature().params.clone();
        let args: Vec<Arg> =
            types.into_iter().map(|ty| edit.add_arg(ty, NewName::Unnamed, Lineage::New)).collect();
        replaced.iter().zip(&args).for_each(|(&value, &arg)| copies.insert(value, arg));
        excerpt.place(edit, BlockAt::End, Arrival::Cloned, &mut copies);
        // A stub's result may happen to be one of the constants that differ.
        for (exit, &stub) in first.stubs.iter().enumerate() {
            let (code, stub) = (exit_code(edit.module, exit, first.stubs.len()), copies.block(stub));
            edit.update(edit.terminator(stub), |old| *old = ret(code));
            exits.add(stub);
        }

        let rows: Vec<Inst> = first.rows.iter().map(|&row| copies.inst(row)).collect();
        let original = &group.regions[0].member;
        let own = |(role, &value): (usize, &Value)| {
            let row = original.stretch.insts.iter().position(|&inst| value == inst.into());
            Some((role, row.map(|row| rows[row].into()).or(Some(value).filter(|value| value.is_const()))?))
        };
        let mut cast: OrderedMap<usize, Value> = original.cast.iter().enumerate().filter_map(own).collect();
        cast.extend(group.parameters.iter().zip(args).map(|(&role, arg)| (role, arg.into())));
        let shared = Self { function, group, parts, rows, cast, exits };
        cx.step(function, "outline.build-function", |f| explain::built(f, &shared));
        shared
    }

    /// The body must be right for this part too, so it loses each promise that the part does not make.
    pub fn fold_in(&self, cx: &mut ModuleContext, index: usize) {
        if index == 0 {
            return;
        }
        cx.step(self.function, "outline.fold-in", |f| explain::folded_in(f, self, index));
        let dropped = agreement::narrow(cx.module, self.function, &self.rows, &self.parts[index]);
        if !dropped.is_empty() {
            cx.step(self.function, "outline.drop-promises", |f| explain::dropped(f, self, index, &dropped));
        }
    }

    /// What part number `index` passes for the group's parameters.
    pub fn inputs(&self, module: &Module, index: usize) -> Vec<Value> {
        let part = &self.parts[index];
        let (callee, call) = (module.body_of(part.function), &module.body_of(part.caller).body[part.call]);
        let passed = |&(row, at): &(usize, usize)| match callee[part.rows[row]].operands[at] {
            Value::Arg(arg) => call.operands[arg.position()],
            constant => constant,
        };
        part.parameter_places.iter().map(passed).collect()
    }

    pub fn redirect_calls(&self, cx: &mut ModuleContext) {
        for (index, part) in self.parts.iter().enumerate() {
            let mut arguments = self.inputs(cx.module, index);
            let edit = &mut cx.module.edit(part.caller);
            let own = edit[part.call].arguments();
            arguments.extend(&own[own.len() - part.outputs.len()..]);
            let pointer = slot_pointer(edit.module);
            arguments.resize(self.group.parameters.len() + self.group.slots, zero(edit.module, pointer));
            if self.exits.has_selector {
                let set = self.exits.set_of(index).map_or(u32::MAX, |set| set as u32);
                arguments.push(integer(edit.module, Type::I32, set.into()));
            }
            let mut new = call(edit.module, self.function, &arguments);
            if let Payload::Call(data) = &mut new.payload {
                data.attributes.params =
                    edit.module.body_of(self.function).header().attributes.params.clone();
            }
            edit.update(part.call, |old| *old = located_at(new, old));
        }
        cx.step(self.function, "outline.redirect-calls", |f| explain::redirected(f, self));
    }

    pub fn delete_parts(&self, cx: &mut ModuleContext) {
        self.parts.iter().for_each(|part| cx.module.remove_global(part.function));
        cx.step(self.function, "outline.delete-parts", |f| explain::deleted(f, self.parts));
    }
}

fn header(
    module: &mut Module,
    group: &Group,
    parts: &[Part],
    number: usize,
    has_selector: bool,
) -> GlobalData {
    let (pointer, model) = (slot_pointer(module), module.body_of(parts[0].function));
    let mut attributes = AttrList::default();
    let mut params = Vec::new();
    for &(row, at) in &parts[0].parameter_places {
        let value = model[parts[0].rows[row]].operands[at];
        attributes.set_param(params.len(), value.as_arg().map_or(AttrSet::EMPTY, |arg| model.arg_attrs(arg)));
        params.push(model.type_of(value));
    }
    params.extend(std::iter::repeat_n(pointer, group.slots).chain(has_selector.then_some(Type::I32)));
    let signature = Signature { result: model.signature().result, params: params.into(), variadic: false };
    let (inherited, gc) = (model.header().attributes.function, model.header().gc);
    attributes.function = agreement::first_attributes(module, inherited);

    let name = module.unique_global_name(format!("outlined_ir_func_{number}").as_bytes());
    let described = parts.iter().find_map(|part| Rehoming::into_part(module, part.function, name));
    let mut data = GlobalData {
        name,
        value_type: module.types.intern(TypeData::Function(signature)),
        kind: GlobalKind::Function(FunctionHeader { attributes, gc, ..FunctionHeader::default() }),
        metadata: Attachments::default(),
        ..module[parts[0].function].clone()
    };
    data.metadata.set(MetadataKind::DBG, described.map(|rehoming| rehoming.subprogram()));
    data
}

/// The part's rows and terminators. They stand for several places in the source, and so name none.
fn bare_body(module: &mut Module, part: &Part, subprogram: Option<Metadata>) -> Excerpt {
    let model = module.body_of(part.function);
    let mut excerpt = Excerpt::of(&model, model.blocks());
    let rows: OrderedSet<Inst> = part.rows.iter().copied().collect();
    for block in &mut excerpt.blocks {
        block.lines.retain(|line| rows.contains(&line.inst) || line.instruction.opcode.is_terminator());
    }
    let nowhere = subprogram.map(|subprogram| artificial_location(module, subprogram));
    for instruction in excerpt.instructions() {
        instruction.metadata.retain(|kind| !agreement::NEVER_SHARED.contains(&kind));
        instruction.metadata.set(MetadataKind::DBG, nowhere.filter(|_| instruction.opcode.is_call()));
    }
    excerpt
}
