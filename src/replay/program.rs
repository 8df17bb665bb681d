//! Brings a module from one pass of a log to the next.

use rustc_hash::FxHashMap;

use crate::edit::morph;
use crate::ir::*;
use crate::text::log::{LogPass, Version};
use crate::trace::pair_versions;

#[derive(Default)]
pub(super) struct Program {
    /// A function's parameters cannot change. Where a pass changes them, the holder of that version takes its place.
    successors: FxHashMap<Global, Global>,
    /// The first version of each global that a pass adds. A function's dump may use it before the log shows it.
    to_come: FxHashMap<Global, Version>,
}

impl Program {
    pub fn new(passes: &[LogPass]) -> Self {
        let added = passes.iter().flat_map(|pass| &pass.versions).filter(|it| it.holder == it.original);
        Self {
            to_come: added.map(|version| (version.original, version.clone())).collect(),
            ..Self::default()
        }
    }

    /// Returns the global that goes by the name of `original` now.
    pub fn current(&self, original: Global) -> Global {
        self.successors.get(&original).copied().unwrap_or(original)
    }

    /// Makes the changes of `pass`. Unless `may_rename`, a local whose name has changed counts as another one.
    pub fn apply(&mut self, module: &mut Module, pass: &LogPass, may_rename: bool) {
        for version in &pass.versions {
            self.put_in_place(module, version);
        }
        for version in &pass.versions {
            self.update(module, version, may_rename);
        }
        for function in pass.removed.iter().map(|&original| self.current(original)) {
            if module.has_global(function) {
                module.remove_global(function);
            }
        }
    }

    /// Sees to it that the module has a global which `version` can be edited into.
    fn put_in_place(&mut self, module: &mut Module, version: &Version) {
        self.add_if_to_come(module, version.original);
        let current = self.current(version.original);
        let has_body = module.function(current).is_some();
        let fits = has_body == version.body.is_some()
            && (!has_body || module[current].value_type == version.data.value_type);
        if fits && module.has_global(current) {
            return;
        }
        if module.has_global(current) {
            module.remove_global(current);
        }
        module.append_global(version.holder, version.body.clone());
        self.successors.insert(version.original, version.holder);
    }

    fn add_if_to_come(&mut self, module: &mut Module, global: Global) {
        if let Some(version) = self.to_come.remove(&global) {
            module.append_global(global, version.body);
        }
    }

    fn update(&mut self, module: &mut Module, version: &Version, may_rename: bool) {
        let current = self.current(version.original);
        if module[current] != version.data {
            module.set_global(current, version.data.clone());
        }
        let Some(body) = &version.body else { return };
        let mut replacements: FxHashMap<Value, Value> = FxHashMap::default();
        for constant in
            body.all_lines().into_iter().flat_map(|line| &body[line].operands).filter_map(|it| it.as_const())
        {
            let named = module.constants.parts(constant).filter_map(|part| module.as_global(part.into()));
            for global in Vec::from_iter(named) {
                self.add_if_to_come(module, global);
                if self.current(global) != global {
                    replacements.insert(
                        module.address_of(global).into(),
                        module.address_of(self.current(global)).into(),
                    );
                }
            }
        }
        let old = module.body_of(current);
        let partners = pair_versions([old, Function { body, ..old }], may_rename);
        morph(&mut module.edit(current), body, partners, |value| {
            replacements.get(&value).copied().unwrap_or(value)
        });
    }
}
