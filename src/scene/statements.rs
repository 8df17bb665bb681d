//! Groups the instructions of both ends of a step into the textbook's statements.
//!
//! An instruction is written inside its user, or left out as bookkeeping, only where that hides nothing: neither what
//! the step did to it, nor a name or a flag that the step's words rely on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::id_of;
use super::textbook::{Names, is_bookkeeping, is_variable_load, nested_in};
use super::{SceneSpec, Speller};
use crate::ir::{Flags, Id, Inst, Module, Opcode, Sort};
use crate::text::flag_words;
use crate::trace::{Annotation, Diff, Mark, Subject, Trace, pieces};

/// What could be nested or left out at one end of a step.
#[derive(Default)]
pub struct Candidates {
    nestable: FxHashMap<Id, Nestable>,
    bookkeeping: FxHashSet<Id>,
}

#[derive(Clone, Copy, PartialEq)]
struct Nestable {
    user: Id,
    flags: Flags,
    is_variable_load: bool,
}

impl Candidates {
    pub fn of(module: &Module, spec: &SceneSpec, names: &Names) -> Self {
        let mut candidates = Self::default();
        let functions = spec.globals();
        for f in module.functions().filter(|f| functions.contains(&f.global)) {
            let insts: Vec<Inst> = f.blocks().flat_map(|block| f.insts(block)).collect();
            for &root in insts.iter().rev() {
                if candidates.nestable.contains_key(&id_of(f, root)) {
                    continue;
                }
                if is_bookkeeping(f, names, root) && !(spec.is_text && f[root].opcode.is_terminator()) {
                    candidates.bookkeeping.insert(id_of(f, root));
                }
                for (inst, user) in nested_in(f, names, root) {
                    let is_variable_load = is_variable_load(f, inst);
                    let nestable = Nestable { user: id_of(f, user), flags: f[inst].flags, is_variable_load };
                    candidates.nestable.insert(id_of(f, inst), nestable);
                }
            }
        }
        candidates
    }
}

/// What a step's words and marks point at.
#[derive(Default)]
pub struct Emphasis {
    /// Each of these instructions needs a line of its own.
    pub lines: FxHashSet<Id>,
    /// Each instruction in focus needs one too, except that the load of a variable lends its focus to its statement.
    pub focus: FxHashSet<Id>,
    /// A decision blames each of these, so its flags are shown.
    pub blamed: FxHashSet<Id>,
    /// The words of the step's sentences. A flag or an attribute that is among them is shown.
    pub words: FxHashSet<String>,
}

impl Emphasis {
    pub fn of(trace: &Trace, spec: &SceneSpec, speller: &Speller) -> Self {
        let mut emphasis = Self::default();
        emphasis.lines.extend(spec.reveal.iter().flatten().map(|&id| Id::from_u32(id)));
        if !speller.is_textbook() || spec.is_program_only {
            return emphasis;
        }
        let module = trace.module();
        let mut sentences: Vec<&String> = Vec::new();
        let mut declarations = FxHashSet::default();
        if let Some(step) = trace.steps[spec.steps[0]..spec.steps[1]].last() {
            sentences.extend([&step.explanation.title, &step.explanation.text]);
            sentences.extend(
                step.explanation.table.iter().flat_map(|table| &table.rows).flat_map(|row| &row.cells),
            );
            let nodes = step.explanation.figures.iter().flat_map(|figure| &figure.nodes);
            sentences.extend(nodes.map(|node| &node.label));
            // An analysis names variables all the time, and their declarations would only come and go.
            if step.explanation.facts.is_some() || !step.explanation.figures.is_empty() {
                let f = module.body_of(step.function);
                declarations
                    .extend(f.lines_ever(|opcode| opcode == Opcode::Alloca).map(|slot| id_of(f, slot)));
            }
            // A parameter's variable is assigned at the entry, and the sets would look wrong without that line.
            if step.explanation.facts.is_some() {
                let f = module.body_of(step.function);
                let copies = f
                    .args()
                    .flat_map(|arg| f.body.users(arg))
                    .filter(|&user| f.opcode(user) == Opcode::Store);
                emphasis.lines.extend(copies.map(|copy| id_of(f, copy)));
            }
            for (function, focus, annotations) in step.remarks() {
                let Some(f) = module.function(function) else { continue };
                emphasis.focus.extend(focus.iter().filter_map(|&local| Some(f.identity(local)?.id)));
                for annotation in annotations {
                    match annotation {
                        Annotation::InstNote(inst, note) => {
                            emphasis.lines.insert(id_of(f, *inst));
                            sentences.push(note);
                        }
                        Annotation::BlockNote(_, note) => sentences.push(note),
                        _ => {}
                    }
                }
            }
        }
        let first = trace.decisions.partition_point(|it| it.steps_before < spec.steps[1]);
        for recorded in trace.decisions[first..].iter().take_while(|it| it.steps_before == spec.steps[1]) {
            let f = module.body_of(recorded.function);
            sentences.push(&recorded.decision.text);
            emphasis.blamed.extend(recorded.decision.blame.map(|inst| id_of(f, inst)));
            if let Subject::Instruction(inst) = recorded.decision.subject {
                emphasis.lines.insert(id_of(f, inst));
            }
        }
        emphasis.lines.extend(&emphasis.blamed);
        for sentence in sentences {
            emphasis.lines.extend(speller.mentioned_in(module, sentence));
            // A quoted instruction has its flags whether they matter or not.
            let prose = pieces(sentence).filter(|(reference, _)| reference.is_none());
            let words =
                prose.flat_map(|(_, text)| text.split(|c: char| !c.is_ascii_alphabetic() && c != '_'));
            emphasis.words.extend(words.map(String::from));
        }
        emphasis.lines.retain(|line| !declarations.contains(line));
        emphasis.focus.retain(|line| !declarations.contains(line));
        emphasis
    }
}

/// In LLVM's notation this is empty: every instruction has its line.
#[derive(Default)]
pub struct Statements {
    /// The user of each instruction that is nested.
    users: FxHashMap<Id, Id>,
    left_out: FxHashSet<Id>,
    /// The instructions that are nested in each statement.
    parts: FxHashMap<Id, Vec<Id>>,
}

impl Statements {
    pub fn new(diff: &Diff, [old, new]: &[Candidates; 2], emphasis: &Emphasis) -> Self {
        let mut statements = Self::default();
        if [old, new].iter().all(|side| side.nestable.is_empty() && side.bookkeeping.is_empty()) {
            return statements;
        }
        let marks = line_marks(diff);
        for (&id, &nestable) in old.nestable.iter().chain(&new.nestable) {
            let is_alike = [(&diff.before, old), (&diff.after, new)]
                .iter()
                .all(|(side, own)| side.block_of(id).is_none() || own.nestable.get(&id) == Some(&nestable));
            let user_mark = marks[&nestable.user];
            let shares_mark = match marks[&id] {
                Mark::Kept | Mark::Changed => matches!(user_mark, Mark::Kept | Mark::Changed),
                mark => mark == user_mark || nestable.is_variable_load && mark != Mark::Moved,
            };
            let is_emphasised = emphasis.lines.contains(&id)
                || emphasis.focus.contains(&id) && !nestable.is_variable_load
                || flag_words(nestable.flags).any(|word| emphasis.words.contains(word));
            if is_alike && shares_mark && !is_emphasised {
                statements.users.insert(id, nestable.user);
            }
        }
        for &id in old.bookkeeping.iter().chain(&new.bookkeeping) {
            let block = diff.after.block_of(id).or(diff.before.block_of(id)).expect("a line is in a block");
            let is_news = match marks[&id] {
                Mark::Kept => false,
                Mark::Changed | Mark::Moved => true,
                mark => mark != diff.block(block),
            };
            if !is_news && !emphasis.lines.contains(&id) && !emphasis.focus.contains(&id) {
                statements.left_out.insert(id);
            }
        }
        for &id in statements.users.keys() {
            statements.parts.entry(statements.root_of(id)).or_default().push(id);
        }
        for parts in statements.parts.values_mut() {
            parts.order();
        }
        statements
    }

    pub fn is_nested(&self, id: Id) -> bool {
        self.users.contains_key(&id)
    }

    pub fn has_no_line(&self, id: Id) -> bool {
        self.is_nested(id) || self.left_out.contains(&id)
    }

    /// Gives the instruction on whose line `id` is written.
    pub fn root_of(&self, mut id: Id) -> Id {
        while let Some(&user) = self.users.get(&id) {
            id = user;
        }
        id
    }

    pub fn parts_of(&self, root: Id) -> &[Id] {
        self.parts.get(&root).map_or(&[], Vec::as_slice)
    }

    /// Lists the statements that have a part which the step has changed, added or removed.
    pub fn with_changed_parts(&self, diff: &Diff) -> FxHashSet<Id> {
        let changed = self.users.keys().filter(|&&id| diff.line(id) != Mark::Kept);
        changed.map(|&id| self.root_of(id)).collect()
    }
}

/// Marks every line of both ends. Unlike [`Diff::line`], this sees a line move within its block.
fn line_marks(diff: &Diff) -> FxHashMap<Id, Mark> {
    let blocks: FxHashSet<Id> = diff.before.all_blocks().chain(diff.after.all_blocks()).collect();
    blocks.into_iter().flat_map(|block| diff.lines(block)).map(|line| (line.id, line.mark)).collect()
}
