//! Finds the variable of the source that each value of a run is a version of.
//!
//! Debug information says so best. Without it, the names of stack slots and the stores to them tell. IR that a
//! person wrote has names of its own, and those are kept.

use rustc_hash::FxHashMap;

use super::slots::is_variable_load;
use crate::analysis::{OrderedMap, only};
use crate::ir::{FieldValue, Function, Global, Id, Inst, Module, Name, Opcode, Payload, Type, Value};
use crate::scene::names::{id_of, readable_local};
use crate::trace::Trace;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Slot,
    Argument,
    Value,
    /// A load of a whole variable is seldom shown by its name, so it gets its number last.
    VariableLoad,
}

/// A value that needs a name.
pub struct Local {
    pub kind: Kind,
    /// A temporary has none.
    pub variable: Option<String>,
    /// The function of the input among whose values its name must be unique.
    pub home: Global,
    /// Versions are numbered in this order: originals before clones, and then as in the text.
    pub order: (usize, usize, bool),
    /// It is a parameter whose variable takes other values later.
    pub is_reassigned: bool,
    /// It is a parameter of an extracted function, and stands for this value.
    pub same_as: Option<Id>,
}

pub fn find_variables(trace: &mut Trace) -> OrderedMap<Id, Local> {
    let module = trace.seek(0);
    let mut search = Search { is_compiled: is_compiled(module), ..Search::default() };
    for f in module.functions() {
        search.read_input(f);
    }
    for step in 1..=trace.steps.len() {
        let start = trace.position_after(step - 1);
        let module = trace.seek(step);
        for (function, inst) in module.lines_edited_between(start, module.journal_position()) {
            let f = module.body_of(function);
            if f.has_inst(inst) {
                search.meet(f, inst, step);
            }
        }
    }
    search.locals
}

/// Tells whether a compiler made the module, and so chose the names of its temporaries.
fn is_compiled(module: &Module) -> bool {
    let has = |name| module.symbols.find(name).is_some_and(|it| module.named_metadata.contains_key(&it));
    has("llvm.ident") || has("llvm.dbg.cu")
}

#[derive(Default)]
struct Search {
    is_compiled: bool,
    locals: OrderedMap<Id, Local>,
    homes: FxHashMap<Global, Global>,
    by_name: FxHashMap<(Global, String), Id>,
    block_positions: FxHashMap<Id, usize>,
}

impl Search {
    fn read_input(&mut self, f: Function) {
        self.homes.insert(f.global, f.global);
        self.block_positions.extend(f.blocks().map(|block| id_of(f, block)).zip(0..));
        let lines = f.all_lines();
        let values = f.args().map(Value::from).chain(lines.iter().map(|&inst| inst.into()));
        for value in values.filter(|&value| f.type_of(value) != Type::VOID) {
            self.add(f, value, 0);
        }
        for &line in &lines {
            if let Some((value, variable)) = described_by(f, line) {
                self.assign(f, value, variable);
            }
        }
        self.use_names(f, &lines);
        self.use_stores(f, &lines);
        self.name_the_nameless(f, &lines);
        // A slot without a name has only now got one.
        self.use_stores(f, &lines);
        self.use_phis(f, &lines);
    }

    fn add(&mut self, f: Function, value: Value, generation: usize) {
        let kind = match value.as_inst() {
            None => Kind::Argument,
            Some(inst) if f[inst].opcode == Opcode::Alloca => Kind::Slot,
            Some(inst) if is_variable_load(f, inst) => Kind::VariableLoad,
            Some(_) => Kind::Value,
        };
        let block = value.as_inst().and_then(|inst| self.block_positions.get(&id_of(f, f.block_of(inst))));
        let is_phi = f.definition(value).is_some_and(|it| it.opcode == Opcode::Phi);
        let order = (generation, block.copied().unwrap_or(usize::MAX), !is_phi);
        let home = self.homes[&f.global];
        let local = Local { kind, variable: None, home, order, is_reassigned: false, same_as: None };
        self.locals.insert(id_of(f, value), local);
        if let Some(name) = text_name(f, value) {
            self.by_name.entry((home, name)).or_insert(id_of(f, value));
        }
    }

    fn variable_of(&self, f: Function, value: Value) -> Option<String> {
        self.locals.get(&f.identity(value)?.id)?.variable.clone()
    }

    /// The first variable that a value is found to have is the one that it keeps.
    fn assign(&mut self, f: Function, value: Value, variable: String) {
        if let Some(local) = f.identity(value).and_then(|identity| self.locals.get_mut(&identity.id)) {
            local.variable.get_or_insert(variable);
        }
    }

    fn use_names(&mut self, f: Function, lines: &[Inst]) {
        for value in f.args().map(Value::from).chain(lines.iter().map(|&inst| inst.into())) {
            let Some(name) = text_name(f, value) else { continue };
            let variable = match f.definition(value).map(|it| it.opcode) {
                None | Some(Opcode::Alloca) => Some(name.strip_suffix(".addr").unwrap_or(&name)),
                _ if !self.is_compiled => Some(&name[..]),
                // `mem2reg` calls the phis of `x` `x.0`, `x.1` and so on.
                Some(Opcode::Phi) => name.split_once('.').map(|(stem, _)| stem).filter(|it| !it.is_empty()),
                Some(_) => None,
            };
            if let Some(variable) = variable {
                self.assign(f, value, variable.into());
            }
        }
    }

    /// A value that is stored in a variable's slot is a version of that variable.
    fn use_stores(&mut self, f: Function, lines: &[Inst]) {
        for &store in lines.iter().filter(|&&line| f[line].opcode == Opcode::Store) {
            let value = f[store].operands[0];
            let Some(slot) = f[store].operands[1].as_inst() else { continue };
            if !matches!(f[slot].payload, Payload::Alloca { allocated, .. } if allocated == f.type_of(value))
            {
                continue;
            }
            let Some(variable) = self.variable_of(f, slot.into()) else { continue };
            match value {
                Value::Inst(inst) if is_variable_load(f, inst) => {}
                Value::Inst(inst) if f[inst].opcode == Opcode::Alloca => {}
                Value::Arg(arg) => {
                    let only_reads = |user| user == store || f[user].opcode == Opcode::Load;
                    self.assign(f, value, variable.clone());
                    let parameter = &mut self.locals[&id_of(f, arg)];
                    parameter.is_reassigned |=
                        parameter.variable == Some(variable) && !f.users(slot).all(only_reads);
                }
                _ => self.assign(f, value, variable),
            }
        }
    }

    /// Calls parameters `arg1`, `arg2`, …, and slots `v1`, `v2`, … or after the parameter that they start with.
    fn name_the_nameless(&mut self, f: Function, lines: &[Inst]) {
        for arg in f.args() {
            self.assign(f, arg.into(), format!("arg{}", arg.position() + 1));
            let store = only(f.users(arg)).filter(|&it| f[it].opcode == Opcode::Store);
            let slot = store.map(|store| f[store].operands[1]);
            if let Some(slot) =
                slot.filter(|&it| f.definition(it).is_some_and(|it| it.opcode == Opcode::Alloca))
                && let Some(variable) = self.variable_of(f, arg.into())
            {
                self.assign(f, slot, variable);
            }
        }
        let is_nameless =
            |&&line: &&Inst| f[line].opcode == Opcode::Alloca && self.variable_of(f, line.into()).is_none();
        let slots: Vec<Inst> = lines.iter().filter(is_nameless).copied().collect();
        for (number, slot) in (1..).zip(slots) {
            self.assign(f, slot.into(), format!("v{number}"));
        }
    }

    /// A value that a variable's phi takes is a version of that variable.
    fn use_phis(&mut self, f: Function, lines: &[Inst]) {
        for &phi in lines.iter().filter(|&&line| f[line].opcode == Opcode::Phi) {
            let Some(variable) = self.variable_of(f, phi.into()).filter(|_| self.is_compiled) else {
                continue;
            };
            for (value, _) in f[phi].incoming() {
                self.assign(f, value, variable.clone());
            }
        }
    }

    /// Takes note of `inst`, which `step` has placed or changed.
    fn meet(&mut self, f: Function, inst: Inst, step: usize) {
        if !self.homes.contains_key(&f.global) {
            self.meet_function(f, step);
        }
        let identity = f.identity(inst).expect("an instruction has an identity");
        if f[inst].ty == Type::VOID || self.locals.contains_key(&identity.id) {
            return;
        }
        let variable = match identity.origin {
            Some(origin) => self.locals.get(&origin).and_then(|original| original.variable.clone()),
            None => self.variable_in_name(f, inst).or_else(|| self.variable_of_entries(f, inst)),
        };
        // A slot that is named after nothing else, such as a register, is a variable of its own.
        let own_name = || {
            text_name(f, inst.into()).filter(|name| f[inst].opcode == Opcode::Alloca && !name.contains('.'))
        };
        let variable = variable.or_else(own_name);
        self.add(f, inst.into(), if identity.origin.is_some() { step } else { 0 });
        self.locals[&identity.id].variable = variable;
    }

    /// A function that a pass has made shares the names of the one that its code comes from.
    fn meet_function(&mut self, f: Function, step: usize) {
        let home_of = |line| {
            let identity = f.identity(line)?;
            Some(self.locals.get(&identity.origin.unwrap_or(identity.id))?.home)
        };
        let home = f.all_lines().into_iter().find_map(home_of).unwrap_or(f.global);
        self.homes.insert(f.global, home);
        for arg in f.args() {
            let origin = f.identity(arg).and_then(|identity| identity.origin);
            let name = text_name(f, arg.into());
            let namesake = name.clone().and_then(|name| self.by_name.get(&(home, name)).copied());
            self.add(f, arg.into(), step);
            let local = &mut self.locals[&id_of(f, arg)];
            local.same_as = namesake.or(origin);
            local.variable = Some(name.unwrap_or_else(|| format!("arg{}", arg.position() + 1)));
        }
    }

    /// A pass names a new value after an old one, as in `x.lcssa` or `sum.promoted`.
    fn variable_in_name(&self, f: Function, inst: Inst) -> Option<String> {
        let name = text_name(f, inst.into())?;
        let home = self.homes[&f.global];
        // `sroa` calls the member `x` of `p` `p.sroa.x`.
        if let Some((whole, member)) = name.rsplit_once(".sroa.").filter(|_| f[inst].opcode == Opcode::Alloca)
        {
            let whole = self.locals[self.by_name.get(&(home, whole.into()))?].variable.as_ref()?;
            return Some(format!("{whole}.{member}"));
        }
        let mut stems = name.rmatch_indices('.').map(|(at, _)| &name[..at]);
        match stems.find_map(|stem| self.by_name.get(&(home, stem.into()))) {
            Some(old) => self.locals[old].variable.clone(),
            None => {
                let (stem, _) = name.split_once('.')?;
                f.module[f.module.global_named(stem)?].as_variable().map(|_| stem.into())
            }
        }
    }

    fn variable_of_entries(&self, f: Function, phi: Inst) -> Option<String> {
        let entries = f[phi].incoming().filter(|_| f[phi].opcode == Opcode::Phi);
        let (computed, others): (Vec<Value>, Vec<Value>) =
            entries.map(|(value, _)| value).partition(|value| value.as_inst().is_some());
        computed.into_iter().chain(others).find_map(|value| self.variable_of(f, value))
    }
}

fn text_name(f: Function, value: Value) -> Option<String> {
    matches!(f.name(value), Name::Text(_)).then(|| readable_local(f, value))
}

/// Gives the value and the variable's name, if `line` is a debug record which says that the one is the other.
fn described_by(f: Function, line: Inst) -> Option<(Value, String)> {
    let Payload::Debug(record) = &f[line].payload else { return None };
    let module = f.module;
    let is_plain = record.expression.is_some_and(|it| module.is_empty_node(it));
    let value = *f[line].operands.first().filter(|_| is_plain && !record.is_list)?;
    // A pointer variable may hold a slot's address, and the slot is not that variable.
    let is_slot = f.definition(value).is_some_and(|it| it.opcode == Opcode::Alloca);
    if is_slot != (f[line].opcode == Opcode::DbgDeclare) {
        return None;
    }
    let &FieldValue::String(name) = module.field(record.variable, "name")? else { return None };
    Some((value, String::from_utf8_lossy(&module.symbols[name]).into()))
}
