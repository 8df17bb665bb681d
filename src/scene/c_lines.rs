//! Ties instructions to the lines of the C, or of whatever else the IR was compiled from.
//!
//! LLVM's rules make a pass drop the location of an instruction that it hoists, since a debugger must not stop there.
//! A student still wants to see where it came from. So an instruction keeps the line that it had in the input.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::names::id_of;
use crate::analysis::closure;
use crate::ir::{FieldValue, Function, Global, Id, Inst, Metadata, MetadataKind, Module, Sort};
use crate::trace::Trace;

/// This is empty for IR without debug information.
#[derive(Default)]
pub struct CLines {
    /// A clone has no entry, since it has the line of its original.
    of_instructions: FxHashMap<Id, u32>,
    of_functions: FxHashMap<Global, u32>,
    /// For an instruction of a shared function, the others whose work it does.
    stands_for: FxHashMap<Id, Vec<Id>>,
}

impl CLines {
    pub fn of(trace: &mut Trace) -> Self {
        let mut lines = Self::default();
        let Some(file) = main_file(trace.module()) else { return lines };
        // The second look finds the instructions that the passes have made.
        for step in [0, trace.steps.len()] {
            for f in trace.seek(step).functions_ever() {
                lines.read(f, &file, step > 0);
            }
        }
        for &[shared, other] in trace.steps.iter().flat_map(|step| &step.explanation.stands_for) {
            lines.stands_for.entry(shared).or_default().push(other);
        }
        lines
    }

    fn read(&mut self, f: Function, file: &[u8], takes_unplaced: bool) {
        let module = f.module;
        let line_of = |node: Metadata, scope: Metadata| {
            let is_in_file = file_of(module, scope).is_some_and(|own| own == file);
            u32::try_from(module.int_field(node, "line")?).ok().filter(|&line| line > 0 && is_in_file)
        };
        if let Some(line) = module[f.global].metadata.get(MetadataKind::DBG).and_then(|it| line_of(it, it)) {
            self.of_functions.entry(f.global).or_insert(line);
        }
        for inst in (0..f.inst_capacity()).map(Inst::new).filter(|&inst| takes_unplaced || f.has_inst(inst)) {
            let is_clone = f.identity(inst).is_some_and(|identity| identity.origin.is_some());
            if let Some(location) = f[inst].metadata.get(MetadataKind::DBG)
                && let Some(line) = module.node_field(location, "scope").and_then(|it| line_of(location, it))
                && !is_clone
                && !f[inst].opcode.is_debug_record()
            {
                self.of_instructions.entry(id_of(f, inst)).or_insert(line);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.of_instructions.is_empty()
    }

    pub fn of_function(&self, function: Global) -> Option<u32> {
        self.of_functions.get(&function).copied()
    }

    /// Gives the lines of some instructions, in order and each once. `origin` leads from a clone to its original.
    pub fn of_all(
        &self,
        origin: impl Fn(Id) -> Option<Id>,
        instructions: impl IntoIterator<Item = Id>,
    ) -> Vec<u32> {
        if self.is_empty() {
            return Vec::new();
        }
        let sources =
            |id: Id| origin(id).into_iter().chain(self.stands_for.get(&id).into_iter().flatten().copied());
        let all = closure(instructions, sources);
        let mut lines: Vec<u32> = all.iter().filter_map(|id| self.of_instructions.get(id).copied()).collect();
        lines.order();
        lines.dedup();
        lines
    }
}

/// Gives the name of the file that was compiled. Lines of its headers are not lines of that file.
fn main_file(module: &Module) -> Option<Vec<u8>> {
    let units = module.named_metadata.get(&module.symbols.find("llvm.dbg.cu")?)?;
    file_of(module, *units.first()?).map(<[u8]>::to_vec)
}

/// Gives a scope's file without its folders, which clang does not always spell alike.
fn file_of(module: &Module, scope: Metadata) -> Option<&[u8]> {
    let &FieldValue::String(path) = module.field(module.node_field(scope, "file")?, "filename")? else {
        return None;
    };
    module.symbols[path].rsplit(|byte| b"/\\".contains(byte)).next()
}
