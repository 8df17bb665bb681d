//! Keeps the start of the executed path, with its values, for a user to walk along.

use super::Machine;
use crate::interp::outcome::{Sample, Visit};
use crate::ir::{Datum, Value};

impl Machine<'_> {
    #[cold]
    pub(super) fn note_visit(&mut self, is_resumed: bool) {
        self.is_keeping_path = self.path.len() < self.settings.path_length;
        if self.is_keeping_path {
            let op = &self.program.ops[self.op];
            let depth = self.frames.len() - 1;
            self.path.push(Visit {
                function: op.site.function,
                block: op.block,
                depth,
                is_resumed,
                values: Vec::new(),
            });
        }
    }

    #[cold]
    pub(super) fn note_value(&mut self, value: Value, datum: &Datum) {
        let target = datum.bits().and_then(|bits| self.memory.target(bits as u64));
        if let Some(visit) = self.path.last_mut().filter(|_| self.is_keeping_path) {
            visit.values.push(Sample { value, datum: datum.clone(), target });
        }
    }
}
