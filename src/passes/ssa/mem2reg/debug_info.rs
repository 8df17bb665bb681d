//! Tells the debugger where a source variable is once its slot has gone: "it lives at this address"
//! becomes "it now has this value" at each store and phi.

use super::plan::Plan;
use crate::analysis::{DomTree, OrderedSet, Source};
use crate::edit::{merged_location, without_line};
use crate::ir::*;

/// The debug records that tie source variables to one slot.
pub(super) struct Variables {
    declarations: Vec<Inst>,
    /// These stand at the stores already, and name the value as well as the address.
    assignments: Vec<Inst>,
}

impl Variables {
    pub fn of(body: &Body, slot: Inst) -> Self {
        let records = |opcode| {
            let is_about_slot = |&record: &Inst| {
                body[record].opcode == opcode && body[record].operands.last() == Some(&slot.into())
            };
            let found: OrderedSet<Inst> = body.mentions(slot).iter().copied().filter(is_about_slot).collect();
            Vec::from_iter(found)
        };
        Self { declarations: records(Opcode::DbgDeclare), assignments: records(Opcode::DbgAssign) }
    }

    pub fn describe_store(&self, edit: &mut Editor, store: Inst) {
        for &declaration in &self.declarations {
            describe(edit, declaration, edit[store].operands[0], At::Before(store));
        }
    }

    pub fn describe_phi(&self, edit: &mut Editor, phi: Inst) {
        let block = edit.block_of(phi);
        if edit[edit.first_non_phi(block)].opcode == Opcode::CatchSwitch {
            return;
        }
        let mut described = OrderedSet::default();
        for &model in self.declarations.iter().chain(&self.assignments) {
            let Payload::Debug(record) = edit[model].payload else { continue };
            if described.insert((record.variable, record.expression)) {
                describe(edit, model, phi.into(), edit.after_phis(block));
            }
        }
    }

    pub fn finish(self, edit: &mut Editor) {
        for declaration in self.declarations {
            edit.remove(declaration);
        }
        for assignment in self.assignments {
            edit.update(assignment, |record| {
                record.operands.pop();
                make_value_record(record);
            });
        }
    }
}

/// Gives `phi` the merged location of the stores between which it chooses, if a store is what each edge brings.
pub(super) fn locate_phi(edit: &mut Editor, dom: &DomTree, plan: &Plan, phi: Inst) {
    let store_before = |from: Block| {
        let Source::DefinitionIn(block) = plan.reaching.at_end(from) else { return None };
        plan.accesses[&block].iter().copied().rfind(|&access| edit[access].opcode == Opcode::Store)
    };
    let edges = edit.predecessors(edit.block_of(phi)).filter(|&from| dom.is_reachable(from));
    if let Some(stores) = edges.map(store_before).collect::<Option<Vec<Inst>>>() {
        let location = merged_location(edit, &stores);
        edit.set_metadata(phi, MetadataKind::DBG, location);
    }
}

fn describe(edit: &mut Editor, model: Inst, value: Value, at: At) {
    let mut record = Instruction { operands: [value][..].into(), ..edit[model].clone() };
    make_value_record(&mut record);
    if let Payload::Debug(debug) = &mut record.payload {
        debug.is_list = false;
        // Arithmetic on the slot's address says nothing true of its content.
        if debug.expression.is_some_and(|expression| moves_address(edit.module, expression)) {
            record.operands[0] = edit.poison(edit.function().type_of(value));
        }
    }
    let location = record.metadata.get(MetadataKind::DBG).map(|location| without_line(edit.module, location));
    record.metadata.set(MetadataKind::DBG, location);
    edit.insert(at, NewName::Unnamed, record);
}

fn make_value_record(record: &mut Instruction) {
    record.opcode = Opcode::DbgValue;
    if let Payload::Debug(debug) = &mut record.payload {
        debug.assignment = None;
    }
}

/// Tells whether a `!DIExpression` does more than pick a fragment of the variable or follow the stored pointer.
fn moves_address(module: &Module, expression: Metadata) -> bool {
    let MetadataData::Special { fields, .. } = &module.metadata[expression] else { return false };
    let is = |field: &Field, operation: &str| match field.value {
        FieldValue::Word(word) => module.symbols[word] == *operation.as_bytes(),
        _ => false,
    };
    match &fields[..] {
        [] => false,
        [only] => !is(only, "DW_OP_deref"),
        [first, ..] => !is(first, "DW_OP_LLVM_fragment"),
    }
}
