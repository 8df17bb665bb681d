//! Finds who calls whom, and whose address is taken. Globals have no use lists, so this collects their uses.

use cranelift_entity::SecondaryMap;

use super::OrderedSet;
use crate::ir::*;

/// An instruction of some function.
pub type Site = (Global, Inst);

/// The uses of each global. It is kept up to date function by function, so a pass may ask after every edit.
#[derive(Default)]
pub struct GlobalUses {
    /// What each global mentions, and its edit count when that was noted.
    noted: SecondaryMap<Global, Option<(u64, Vec<Use>)>>,
    /// For each global, this has the globals that have ever mentioned it.
    users: SecondaryMap<Global, OrderedSet<Global>>,
    /// Each global that is in the module has a key here that sorts it into the module's order.
    places: SecondaryMap<Global, Option<u32>>,
    turns_seen: usize,
    /// The globals that metadata has ever named, apart from debug information.
    in_metadata: OrderedSet<Global>,
    /// The globals that a debug record has ever named.
    in_records: OrderedSet<Global>,
}

#[derive(Clone, Copy)]
pub struct Use {
    pub used: Global,
    pub user: Global,
    /// There is no instruction for a use in an initializer or a function's header.
    pub inst: Option<Inst>,
    /// The global is the callee of a call with its own signature.
    pub is_call: bool,
}

impl GlobalUses {
    pub fn refresh(&mut self, module: &Module) -> &Self {
        let turns = module.edit_turns();
        // Passes only copy metadata, so no later node names another global.
        if self.turns_seen == 0 {
            self.in_metadata.extend(module.metadata.listed_constants().flat_map(|it| globals_in(module, it)));
        }
        // The last turn that was seen may have gone on since.
        for (turn, &global) in turns.iter().enumerate().skip(self.turns_seen.saturating_sub(1)) {
            // A global's first turn puts it at the end of the module.
            self.places[global] =
                self.places[global].or(Some(turn as u32)).filter(|_| module.has_global(global));
            let edit_count = module.edit_count(global);
            let is_stale = self.noted[global].as_ref().is_none_or(|&(noted, _)| noted != edit_count);
            if is_stale && module.has_global(global) {
                let uses = uses_by(module, global);
                for it in uses.iter() {
                    self.users[it.used].insert(global);
                }
                self.noted[global] = Some((edit_count, uses));
                if let Some(f) = module.function(global) {
                    self.note_names_in(f);
                }
            }
        }
        self.turns_seen = turns.len();
        self
    }

    /// Notes the globals that `f` names without using them: in a debug record, or in an argument that is metadata.
    fn note_names_in(&mut self, f: Function) {
        let may_hold_metadata =
            |opcode: Opcode| opcode.is_debug_record() || opcode.is_call() || opcode.is_exception_pad();
        for line in f.lines_ever(may_hold_metadata).filter(|&line| f.has_inst(line)) {
            for &operand in &f[line].operands {
                if f[line].opcode.is_debug_record() {
                    self.in_records.extend(named_by_record(f.module, operand));
                } else if let Value::Metadata(node) = operand
                    && let MetadataData::Const(constant) = f.module.metadata[node]
                {
                    self.in_metadata.extend(globals_in(f.module, constant));
                }
            }
        }
    }

    /// Spares a new look at `caller`, whose only edits since the last refresh turned its calls of `from` to `to`.
    pub fn note_redirection(&mut self, module: &Module, caller: Global, from: Global, to: Global) {
        if let Some((edit_count, uses)) = &mut self.noted[caller] {
            *edit_count = module.edit_count(caller);
            for noted in uses {
                if noted.is_call && noted.used == from {
                    noted.used = to;
                }
            }
            self.users[to].insert(caller);
        }
    }

    /// Tells whether `call`, which calls `callee`, is the only use of that.
    pub fn is_only_use(&mut self, module: &Module, callee: Global, call: Site) -> bool {
        !self.has_noted_other_call(module, callee, call) && self.refresh(module).of(callee).len() == 1
    }

    /// Looks for another call that was noted earlier and is still there. Finding one spares a new look at the
    /// functions that have been edited since.
    fn has_noted_other_call(&self, module: &Module, callee: Global, call: Site) -> bool {
        let is_other_call = |noted: &Use| {
            let Some((f, inst)) = module.function(noted.user).zip(noted.inst) else { return false };
            (noted.user, inst) != call && f.has_inst(inst) && f.called_function(inst) == Some(callee)
        };
        let users = self.users[callee].iter().filter(|&&user| module.has_global(user));
        // Calls are inlined from the first to the last, or the other way round, so the search starts at both ends.
        let noted = users.flat_map(|&user| &self.noted[user]).map(|(_, uses)| uses);
        let mut pairs = noted.flat_map(|uses| uses.iter().zip(uses.iter().rev()));
        pairs.any(|(early, late)| [early, late].into_iter().any(|it| it.used == callee && is_other_call(it)))
    }

    /// Returns the globals that must stay because metadata may name them. Debug information keeps nothing alive.
    pub fn named_by_metadata(&self) -> &OrderedSet<Global> {
        &self.in_metadata
    }

    /// Tells whether a debug record may name `global`.
    pub fn is_in_a_record(&self, global: Global) -> bool {
        self.in_records.contains(&global)
    }

    /// Lists the uses of `global`, in the order of the text.
    pub fn of(&self, global: Global) -> Vec<Use> {
        let mut users: Vec<Global> =
            self.users[global].iter().copied().filter(|&it| self.place(it).is_some()).collect();
        users.order_by_key(|&user| self.place(user));
        users.into_iter().flat_map(|user| self.by(user)).filter(|it| it.used == global).collect()
    }

    pub fn by(&self, user: Global) -> impl Iterator<Item = Use> {
        self.noted[user].iter().flat_map(|(_, uses)| uses).copied()
    }

    pub fn calls_to(&self, function: Global) -> Vec<Site> {
        self.of(function)
            .into_iter()
            .filter(|it| it.is_call)
            .filter_map(|it| Some((it.user, it.inst?)))
            .collect()
    }

    /// Returns a number that orders the globals as the module does.
    pub fn place(&self, global: Global) -> Option<u32> {
        self.places[global]
    }
}

fn uses_by(module: &Module, user: Global) -> Vec<Use> {
    let mut uses = Vec::new();
    let mut note = |constant: Constant, inst, is_call| {
        for part in module.constants.parts(constant) {
            use ConstantKind::{BlockAddress, DsoLocalEquivalent, NoCfi};
            if let ConstantKind::Global(used)
            | DsoLocalEquivalent(used)
            | NoCfi(used)
            | BlockAddress { function: used, .. } = module.constants[part].kind
            {
                uses.push(Use { used, user, inst, is_call });
            }
        }
    };
    let in_header = match &module[user].kind {
        GlobalKind::Variable(variable) => [variable.initializer, None, None],
        GlobalKind::Function(header) => [header.prefix, header.prologue, header.personality],
        GlobalKind::Alias(target) | GlobalKind::IFunc(target) => [Some(*target), None, None],
    };
    for constant in in_header.into_iter().flatten() {
        note(constant, None, false);
    }
    if let Some(f) = module.function(user) {
        for block in f.blocks() {
            for inst in f.insts(block) {
                let operands = &f.body[inst].operands[..];
                for (index, operand) in operands.iter().enumerate() {
                    if let Value::Const(constant) = *operand
                        && module.constants.int(constant).is_none()
                    {
                        note(
                            constant,
                            Some(inst),
                            index + 1 == operands.len() && f.called_function(inst).is_some(),
                        );
                    }
                }
            }
        }
    }
    uses
}

/// Lists the globals that an operand of a debug record names.
pub fn named_by_record(module: &Module, operand: Value) -> impl Iterator<Item = Global> {
    operand.as_const().into_iter().flat_map(move |constant| globals_in(module, constant))
}

fn globals_in(module: &Module, constant: Constant) -> impl Iterator<Item = Global> {
    module.constants.parts(constant).filter_map(|part| module.as_global(part.into()))
}
