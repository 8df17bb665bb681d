//! Tells whether another definition may replace a global when the program is linked or loaded.

use super::Module;
use crate::ir::{GlobalData, Linkage};

impl Module {
    /// Returns whether the linker or the loader may put a definition that behaves differently in the place of
    /// `global`.
    pub fn is_interposable(&self, global: &GlobalData) -> bool {
        let is_local = global.dso_local || global.is_implicitly_dso_local();
        let loader_may_interpose = || {
            self.flag("SemanticInterposition")
                .and_then(|flag| self.metadata_int(flag))
                .is_some_and(|on| on != 0)
        };
        matches!(global.linkage, Linkage::Weak | Linkage::LinkOnce | Linkage::Common | Linkage::ExternWeak)
            || !is_local && loader_may_interpose()
    }

    /// Returns whether not even an equivalent definition from another module can take the place of `global`.
    pub fn is_never_replaced(&self, global: &GlobalData) -> bool {
        matches!(global.linkage, Linkage::External | Linkage::Internal | Linkage::Private)
            && !self.is_interposable(global)
    }
}
