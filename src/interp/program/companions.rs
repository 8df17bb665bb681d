//! Finds the entry's companions, which are the functions that share its persistent state, such as a `static`
//! variable.

use super::Builder;
use crate::analysis::{OrderedMap, closure};
use crate::ir::{ConstantKind, Function, Global, Linkage, Module, Value};

/// With more companions than this, each would be called too seldom to matter.
const MAX_COMPANIONS: usize = 6;

impl Builder<'_> {
    /// Finds the companions. Everything that the entry reaches must have been lowered.
    pub(super) fn find_companions(&mut self) {
        let module = self.module;
        let lasting = |global: Global| {
            module[global].as_variable().is_some_and(|it| !it.is_constant && it.initializer.is_some())
        };
        let used: Vec<Global> =
            self.wanted.get_mut().iter().copied().filter(|&global| lasting(global)).collect();
        let hidden: Vec<Global> = used.iter().copied().filter(|&global| is_local(module, global)).collect();
        let constructors = module.global_named("llvm.global_ctors").filter(|_| !used.is_empty());
        if hidden.is_empty() && constructors.is_none() {
            return;
        }
        let mut users: OrderedMap<Global, Vec<Global>> = OrderedMap::default();
        for f in module.functions() {
            for global in globals_mentioned(f) {
                users.entry(global).or_default().push(f.global);
            }
        }
        let users_of =
            |variables| closure(variables, |global| users.get(&global).cloned().unwrap_or_default());
        let can_be_called = |&global: &Global| {
            matches!(module[global].linkage, Linkage::External | Linkage::Weak | Linkage::WeakOdr)
                && module.global_name(global) != b"main"
        };
        let entry = self.program.callees[self.program.entry].global;
        let others = users_of(hidden.clone()).into_iter().filter(|&it| it != entry).filter(can_be_called);
        let companions = std::iter::once(entry).chain(others).take(MAX_COMPANIONS);
        if !hidden.is_empty() {
            self.program.companions = companions.map(|global| self.callee_indices[&global]).collect();
        }
        // LLVM may run a constructor at compile time, and leave its work in the initializers.
        let writers = users_of(used);
        let listed = self.listed_functions("llvm.global_ctors");
        self.program.runs_constructors = listed.iter().any(|global| writers.contains(global));
    }
}

/// Returns whether no other module can name `global`.
pub fn is_local(module: &Module, global: Global) -> bool {
    matches!(module[global].linkage, Linkage::Internal | Linkage::Private)
}

/// Returns the functions and variables that the instructions of `f` name, with repeats.
pub fn globals_mentioned(f: Function<'_>) -> impl Iterator<Item = Global> {
    let lines = f.all_lines().into_iter();
    lines.flat_map(move |inst| f.body[inst].operands.iter().filter_map(move |&it| base_global(f.module, it)))
}

/// Returns the global that `value` is, or is a constant offset from.
pub fn base_global(module: &Module, value: Value) -> Option<Global> {
    let mut constant = value.as_const()?;
    while let ConstantKind::Expr(expression) = &module.constants[constant].kind {
        constant = expression.operands[0];
    }
    module.as_global(constant.into())
}
