//! Builds the function that replaces all the regions of a group. Nothing calls it until it is complete.

use super::agreement;
use super::exits::Exits;
use super::explain;
use super::group::Group;
use super::part::Part;
use super::shared::Shared;
use crate::analysis::{OrderedMap, OrderedSet};
use crate::edit::{
    Arrival, Copies, Excerpt, Rehoming, artificial_location, call, exit_code, integer, located_at, ret,
    slot_pointer, zero,
};
use crate::ir::*;
use crate::pass::ModuleContext;

impl<'a> Shared<'a> {
    /// Copies the first part, with parameters for all that differs and without the stores of its outputs.
    pub fn build(cx: &mut ModuleContext, group: &'a Group, parts: &'a [Part], number: usize) -> Self {
        let mut exits = Exits::plan(cx, group, parts);
        let module = &mut *cx.module;
        let first = &parts[0];
        let header = header(module, group, parts, number, exits.has_selector);
        let subprogram = header.metadata.get(MetadataKind::DBG);
        let function = module.add_function(header, first.function);
        let excerpt = bare_body(module, first, subprogram);
        let model = module.body_of(first.function);
        let replaced: Vec<Value> =
            first.parameter_uses.iter().map(|&(row, at)| model[first.rows[row]].operands[at]).collect();

        let edit = &mut module.edit(function);
        let mut copies = Copies::default();
        let types = edit.function().signature().params.clone();
        let args: Vec<Arg> =
            types.into_iter().map(|ty| edit.add_arg(ty, NewName::Unnamed, Lineage::New)).collect();
        for (&value, &arg) in replaced.iter().zip(&args) {
            copies.insert(value, arg);
        }
        excerpt.place(edit, BlockAt::End, Arrival::Cloned, &mut copies);
        // A stub's result may happen to be one of the constants that differ.
        for (exit, &stub) in first.stubs.iter().enumerate() {
            let code = exit_code(edit.module, exit, first.stubs.len());
            let stub = copies.block(stub);
            edit.update(edit.terminator(stub), |old| *old = ret(code));
            exits.add(stub);
        }

        let rows: Vec<Inst> = first.rows.iter().map(|&row| copies.inst(row)).collect();
        let original = &group.regions[0].member;
        let own = |(role, &value): (usize, &Value)| {
            let row = original.sequence.insts.iter().position(|&inst| value == inst.into());
            Some((role, row.map(|row| rows[row].into()).or(Some(value).filter(|value| value.is_const()))?))
        };
        let mut by_role: OrderedMap<usize, Value> =
            original.by_role.iter().enumerate().filter_map(own).collect();
        by_role.extend(group.parameters.iter().zip(args).map(|(&role, arg)| (role, arg.into())));
        let shared = Self { function, group, parts, rows, by_role, exits };
        cx.step(function, "outline.build-function", |f| explain::built(f, &shared));
        shared
    }

    /// Makes the body right for part number `index` too, by dropping each flag and attribute that the part lacks.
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

    /// Returns what part number `index` passes for the group's parameters.
    pub fn inputs(&self, module: &Module, index: usize) -> Vec<Value> {
        let part = &self.parts[index];
        let callee = module.body_of(part.function);
        let call = &module.body_of(part.caller).body[part.call];
        let passed = |&(row, at): &(usize, usize)| match callee[part.rows[row]].operands[at] {
            Value::Arg(arg) => call.operands[arg.position()],
            constant => constant,
        };
        part.parameter_uses.iter().map(passed).collect()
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
        for part in self.parts.iter() {
            cx.module.remove_global(part.function);
        }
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
    let pointer = slot_pointer(module);
    let model = module.body_of(parts[0].function);
    let mut attributes = AttrList::default();
    let mut params = Vec::new();
    for &(row, at) in &parts[0].parameter_uses {
        let value = model[parts[0].rows[row]].operands[at];
        attributes.set_param(params.len(), value.as_arg().map_or(AttrSet::EMPTY, |arg| model.arg_attrs(arg)));
        params.push(model.type_of(value));
    }
    params.extend(std::iter::repeat_n(pointer, group.slots).chain(has_selector.then_some(Type::I32)));
    let signature = Signature { result: model.signature().result, params: params.into(), variadic: false };
    let inherited = model.header().attributes.function;
    let gc = model.header().gc;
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

/// Copies the part's rows and terminators. They stand for several locations in the source, and so get none.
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
