//! Reads a task from a lesson file, and prepares its program.

use std::ops::Range;

use super::data::{AnswerKind, GoalResult, Grade, Status, TaskEntry};
use super::goal::{Call, Demand, Goal, RECORDED, What};
use super::measure::{executed, measure};
use crate::interp::Program;
use crate::ir::Module;
use crate::passes::script::{BUILT_IN_REFERENCES, Reference};
use crate::pipeline::{Pipeline, run_pipeline};
use crate::playground::header::Header;
use crate::playground::lab::function_named;
use crate::playground::{Problem, problem};
use crate::text::{Diagnostic, Numbering, Parsed, print_module};
use crate::trace::Recorder;
use crate::verify;

const KINDS: [(&str, AnswerKind); 3] = [
    ("transformation", AnswerKind::Transformation),
    ("analysis", AnswerKind::Analysis),
    ("rules", AnswerKind::Rules),
];

const ANALYSIS_STARTER: &str = r#"const direction = "forward"; // or "backward"
const boundary = new Set(); // at the entry, or at the exits
const start = new Set(); // everywhere else

function meet(a, b) {
  return a.union(b);
}

function transfer(block, fact) {
  for (const inst of block.instructions) {
    // What does inst do to the fact?
  }
  return fact;
}
"#;

const RULES_STARTER: &str = "; One rule on each line, such as:\n; add %x, 0 -> %x\n";

pub struct Task {
    pub(super) kind: AnswerKind,
    pub(super) goals: Vec<Goal>,
    /// The prepared program, and its text.
    pub(super) module: Module,
    pub(super) program: String,
    /// An analysis has none until its teacher has recorded one.
    pub(super) reference: Option<Reference>,
}

/// What is wrong with the lines of the header in this span.
type Flaw = (Range<usize>, String);

impl Task {
    pub fn read(source: &str) -> Result<Self, Vec<Problem>> {
        let parsed = read_ir(source)?;
        Self::with_module(source, parsed.module).map_err(|flaws| {
            let at_its_line = |(span, message)| problem(source, Diagnostic::new(source, span, message));
            flaws.into_iter().map(at_its_line).collect()
        })
    }

    fn with_module(source: &str, module: Module) -> Result<Self, Vec<Flaw>> {
        let header = Header::of(source);
        let mut flaws = stray_goals(source, &header);
        let Some(first_goal) = header.all("goal").next() else {
            let missing =
                (0..0, "a task's opening comment needs a line such as `; goal: count(mul) == 0`".into());
            return Err(if flaws.is_empty() { vec![missing] } else { flaws });
        };
        if module.functions().next().is_none() {
            return Err(vec![(first_goal.span.clone(), "the task's program defines no function".into())]);
        }
        let kind = read_kind(&header).map_err(|flaw| vec![flaw])?;
        let program = prepare(module, &header, kind).map_err(|flaw| vec![flaw])?;
        let module = reread(&program).module;

        let mut runs = header.all("run");
        let run =
            runs.next().map(|run| Call::read(&run.value, &module).map_err(|it| vec![(run.span.clone(), it)]));
        // An opening comment from LLVM's tests may have `RUN:` lines of its own.
        let wants_run = header.all("goal").any(|goal| goal.value.starts_with("executed"));
        let run = run.filter(|_| wants_run).transpose()?;
        let second_run = runs.next().filter(|_| wants_run);
        flaws.extend(second_run.map(|it| {
            (it.span.clone(), "a task has one `run`; end a goal in `on f(1, 2)` for another call".into())
        }));

        let mut goals = Vec::new();
        for field in header.all("goal") {
            match Goal::read(&field.value, &module, run.as_ref()).and_then(|it| checked(it, kind, &module)) {
                Ok(goal) => goals.push(goal),
                Err(message) => {
                    flaws.push((field.span.clone(), format!("this goal cannot be read: {message}")))
                }
            }
        }
        let references = Vec::from_iter(goals.iter().filter_map(|goal| match goal.demand {
            Demand::Facts(name) => Some(name),
            _ => None,
        }));
        if flaws.is_empty() && kind == AnswerKind::Analysis && references.len() != 1 {
            let message = "an analysis needs exactly one goal such as `facts == live-variables`";
            flaws.push((first_goal.span.clone(), message.into()));
        }
        if !flaws.is_empty() {
            return Err(flaws);
        }
        let reference = references.first().and_then(|&name| read_reference(name, &header, &module));
        Ok(Self { kind, goals, module, program, reference })
    }

    /// Describes the task that was read from `source`.
    pub fn entry(&self, source: &str) -> TaskEntry {
        let header = Header::of(source);
        let paragraphs = ["task", "try", "watch"].into_iter().flat_map(|key| header.all(key));
        let own_starter =
            String::from_iter(header.all("starter").map(|line| starter_line(&source[line.span.clone()])));
        let first_call = self.goals.iter().find_map(|goal| match &goal.demand {
            Demand::Executed(_, call, _) => Some(call),
            _ => None,
        });
        let spell = |Call { function, input }: &Call| {
            Some((
                function.clone(),
                Program::new(function_named(&self.module, function)?).spell_arguments(input),
            ))
        };
        let is_analysis = self.kind == AnswerKind::Analysis;
        TaskEntry {
            title: header.field("title").unwrap_or("A task").into(),
            statement: paragraphs.map(|field| field.value.clone()).collect(),
            kind: self.kind,
            goals: self.goals.iter().map(|goal| goal.text.clone()).collect(),
            program: self.program.clone(),
            starter: match self.kind {
                AnswerKind::Transformation => self.program.clone(),
                _ if !own_starter.is_empty() => own_starter,
                AnswerKind::Analysis => ANALYSIS_STARTER.into(),
                AnswerKind::Rules => RULES_STARTER.into(),
            },
            lacks_reference: is_analysis && self.reference.is_none(),
            is_met_already: !is_analysis
                && measure(&self.goals, [&self.module; 2]).goals.iter().all(|it| it.is_met),
            call: first_call.and_then(spell),
        }
    }

    /// Grades an answer that has got no further than this, and so meets no goal.
    pub(super) fn ungraded(&self, status: Status, feedback: String) -> Grade {
        let unmet = |goal: &Goal| GoalResult { goal: goal.text.clone(), is_met: false, found: String::new() };
        Grade::new(status, feedback, self.goals.iter().map(unmet).collect())
    }

    pub(super) fn unreadable(&self, problems: Vec<Problem>) -> Grade {
        let Problem { message, place } = &problems[0];
        let line = place.map(|place| format!(" at line {}", place.line)).unwrap_or_default();
        let stop = if message.ends_with(['.', '?']) { "" } else { "." };
        let grade =
            self.ungraded(Status::Unreadable, format!("The answer cannot be read{line}: {message}{stop}"));
        Grade { problems, ..grade }
    }
}

pub(super) fn read_ir(source: &str) -> Result<Parsed, Vec<Problem>> {
    verify::read(source, None).map_err(|found| found.into_iter().map(|it| problem(source, it)).collect())
}

pub(super) fn reread(printed: &str) -> Parsed {
    verify::read(printed, None).expect("what the printer writes can be read")
}

/// Marks a whole line of a text, which counts from one.
pub(super) fn problem_at_line(text: &str, line: usize, message: String) -> Problem {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    problem(text, Diagnostic::new(text, start..text.len(), message))
}

/// A goal that is not read would let answers pass without it, so whatever looks like one must be one.
fn stray_goals(source: &str, header: &Header) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    let mut start = 0;
    for line in source.split_inclusive('\n') {
        let comment = line.trim_start().strip_prefix(';').filter(|rest| !rest.starts_with('|'));
        let (key, value) = comment.and_then(|it| it.split_once(':')).unwrap_or_default();
        let has_measure =
            ["count(", "executed(", "facts =="].iter().any(|it| value.trim_start().starts_with(it));
        let is_prose =
            key.trim().contains(' ') || ["title", "task", "try", "watch", "starter"].contains(&key.trim());
        let looks_like_goal = key.trim().eq_ignore_ascii_case("goal") || has_measure && !is_prose;
        let span = start..start + line.len();
        if looks_like_goal && !header.all("goal").any(|goal| span.contains(&goal.span.start)) {
            let message = "a goal's line starts with `; goal:`, and stands in the opening comment, above any blank line";
            flaws.push((span, message.into()));
        }
        start += line.len();
    }
    flaws
}

fn read_kind(header: &Header) -> Result<AnswerKind, Flaw> {
    let Some(field) = header.all("answer").next() else {
        let has_facts = header.all("goal").any(|goal| goal.value.starts_with("facts"));
        return Ok(if has_facts { AnswerKind::Analysis } else { AnswerKind::Transformation });
    };
    let known = KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&field.value));
    let message = "the answer is a `transformation`, an `analysis` or `rules`";
    known.map(|&(_, kind)| kind).ok_or_else(|| (field.span.clone(), message.into()))
}

/// Gives the text of the program after the header's `prepare`.
fn prepare(mut module: Module, header: &Header, kind: AnswerKind) -> Result<String, Flaw> {
    if let Some(field) = header.all("prepare").next() {
        let blame = |message: String| (field.span.clone(), message);
        // Plain `clang -O0` marks each function so that passes skip it.
        for passes in ["strip-optnone", &field.value] {
            let pipeline = Pipeline::parse(passes).map_err(blame)?;
            let mut recorder = Recorder::off(&module);
            run_pipeline(&mut module, &pipeline, &mut recorder).map_err(|excess| blame(excess.into()))?;
        }
    }
    if kind == AnswerKind::Transformation {
        // Debug information is in the way of an edit by hand. The parser drops it once its module flag is gone.
        module.named_metadata.clear();
        module.source_filename = None;
        module = reread(&print_module(&module, Numbering::Consecutive)).module;
    }
    Ok(print_module(&module, Numbering::Consecutive).trim_start().into())
}

/// Makes sure that an answer of this kind can meet the goal.
fn checked(goal: Goal, kind: AnswerKind, module: &Module) -> Result<Goal, String> {
    match (&goal.demand, kind == AnswerKind::Analysis) {
        (Demand::Count(..) | Demand::Executed(..), true) => {
            Err("an analysis changes no code to count".into())
        }
        (Demand::Facts(_) | Demand::Visits(_), false) => Err("only an analysis has facts and visits".into()),
        (Demand::Executed(_, call, _), _) => match executed(What::Instructions, call, [module; 2]) {
            Some(Err(finding)) => Err(finding.text.trim_start_matches("cannot tell: ").into()),
            _ => Ok(goal),
        },
        _ => Ok(goal),
    }
}

fn starter_line(line: &str) -> String {
    let (_, code) = line.split_once(':').unwrap_or_default();
    format!("{}\n", code.strip_prefix(' ').unwrap_or(code).trim_end())
}

/// Recorded facts are only true of the program that they were recorded for, which this line names by its FNV-1a hash.
pub(super) fn program_stamp(header: &Header) -> String {
    let code =
        header.rest.lines().filter(|line| !line.trim_start().starts_with(';')).chain(header.field("prepare"));
    let bytes = code.flat_map(str::bytes).filter(u8::is_ascii_graphic);
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("for program {hash:08x}")
}

fn read_reference(name: &str, header: &Header, module: &Module) -> Option<Reference> {
    if let Some((_, analysis)) = BUILT_IN_REFERENCES.iter().find(|(known, _)| *known == name) {
        return Some(Reference::built_in(analysis, module.functions()));
    }
    let reference = Reference::read(header.all(RECORDED).map(|line| line.value.as_str()));
    let is_current = header.field(RECORDED) == Some(&program_stamp(header));
    (is_current && module.functions().all(|f| reference.covers(f))).then_some(reference)
}
