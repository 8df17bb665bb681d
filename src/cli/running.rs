//! The flags that use the interpreter: `--run`, `--profile`, `--check` and `--compare`.

use std::cell::RefCell;
use std::fmt::Write as _;
use std::io::{self, BufRead, Write};

use super::files;
use crate::interp::{
    Agreement, Effort, End, Finding, Observer, Outcome, Profile, Program, Resource, Settings, Steps, Stream,
    check_modules, check_rewrites, counted, has_rewrites,
};
use crate::ir::{Function, Module};
use crate::playground::Run;
use crate::text::{Parsed, nearest};

const RUN_FUEL: u64 = 1_000_000_000;
const EVENTS_LISTED: u64 = 100;

/// A shell reports `SIGABRT` with this status.
const ABORTED: u8 = 134;
/// `timeout` and `env` use this status for a failure of their own, as opposed to one of the program.
const NOT_FINISHED: u8 = 125;
const CANNOT_TELL: u8 = 2;

/// The flags that say what to run.
#[derive(Default)]
pub struct RunOptions {
    pub entry: Option<String>,
    pub arguments: Option<String>,
    pub fuel: Option<u64>,
    /// What the run for `--profile` has read, which `--run` must read again.
    pub input_so_far: RefCell<Vec<u8>>,
}

impl RunOptions {
    /// Prints the program's output, and gives its exit status.
    pub fn run(&self, module: &Module) -> Result<u8, String> {
        let mut terminal = Terminal { unread: self.input_so_far.take(), ..Terminal::default() };
        let (program, outcome) = self.execute(module, &mut terminal)?;
        if let Some(failure) = terminal.failure {
            return Err(failure);
        }
        if terminal.events > EVENTS_LISTED {
            _ = writeln!(io::stderr(), "and {}", counted(terminal.events - EVENTS_LISTED, "more event"));
        }
        warn_of_stand_ins(&outcome);
        let ending = format!("{} {}", program.name(), program.describe_end(&outcome, module));
        let (status, message) = match &outcome.end {
            End::Returned(result) if program.is_main() => (result.bits().unwrap_or(0) as u8, None),
            End::Returned(result) => (result.bits().unwrap_or(0) as u8, Some(ending)),
            End::Exited(status) => (*status, None),
            End::Aborted(_) => (ABORTED, Some(ending)),
            end => (NOT_FINISHED, Some(format!("error: {ending}{}", advice(end)))),
        };
        if let Some(message) = message {
            _ = writeln!(io::stderr(), "{message}");
        }
        Ok(status)
    }

    /// Runs the program, and returns `source` with that run's branch weights and entry counts written into
    /// it.
    pub fn profile(&self, source: &str, parsed: &Parsed) -> Result<String, String> {
        let mut terminal = Terminal { is_rehearsal: true, ..Terminal::default() };
        let (program, outcome) = self.execute(&parsed.module, &mut terminal)?;
        self.input_so_far.replace(terminal.input_so_far);
        if !outcome.end.is_proper() {
            let ending = program.describe_end(&outcome, &parsed.module);
            return Err(format!(
                "there is no profile, since {} {ending}{}",
                program.name(),
                advice(&outcome.end)
            ));
        }
        warn_of_stand_ins(&outcome);
        Ok(Profile::of(&program, &outcome).write_into(source, parsed))
    }

    /// Returns a line for each function that a step could have changed, and whether any step has a
    /// counterexample.
    pub fn check(&self, run: &mut Run) -> (String, bool) {
        let is_partial = run.is_from_partial_log();
        let trace = run.trace();
        let mut report = String::new();
        let mut tally = [0; 3];
        for step in 1..=trace.steps.len() {
            let kind = trace.steps[step - 1].kind;
            let mut steps = Steps(trace, [step - 1, step]);
            for function in steps.touched() {
                let finding = steps.check(function, Effort::of_step(self.check_fuel())).in_log(is_partial);
                tally[finding.agreement as usize] += 1;
                _ = write!(report, "step {step} ({kind}): {}", describe_finding(&finding));
            }
        }
        let [same, unknown, differing] = tally;
        let checks = counted(same + unknown + differing, "check");
        _ = writeln!(report, "{checks}: {same} tested the same, {unknown} undecided, {differing} differing");
        (report, differing > 0)
    }

    /// Prints what the check finds, and gives the exit status. Without a `changed` module, each `@tgt` of the
    /// original is compared with its `@src`.
    pub fn compare(&self, original: &Module, changed: Option<&Module>) -> Result<u8, String> {
        let only = self.entry.as_ref().map(|_| self.entry(original)).transpose()?;
        let effort = Effort { fuel: self.check_fuel(), ..Effort::THOROUGH };
        let mut findings = match changed {
            Some(changed) => {
                check_modules([original, changed], only.map(|f| f.global), effort, usize::MAX).findings
            }
            None if has_rewrites(original) => check_rewrites(original, effort),
            None => return Err("`--compare` takes two files, or one that defines @src and @tgt".into()),
        };
        findings.retain(|finding| only.is_none_or(|f| f.label().to_string() == finding.function));
        files::write(None, findings.iter().map(describe_finding).collect::<String>())?;
        match findings.iter().map(|finding| finding.agreement).max() {
            Some(Agreement::Same) => Ok(0),
            Some(Agreement::Differs) => Ok(1),
            Some(Agreement::Unknown) => Ok(CANNOT_TELL),
            None => Err("the first file defines no function that the second must have".into()),
        }
    }

    fn check_fuel(&self) -> u64 {
        self.fuel.unwrap_or(Effort::THOROUGH.fuel)
    }

    fn execute(&self, module: &Module, terminal: &mut Terminal) -> Result<(Program, Outcome), String> {
        let program = Program::new(self.entry(module)?);
        let input = match (&self.arguments, program.plain_input()) {
            (Some(text), _) => {
                program.read_arguments(text).map_err(|problem| format!("in `--args`, {problem}"))?
            }
            (None, Some(input)) => input,
            (None, None) => {
                let example = program.spell_arguments(&program.showcase()).join(", ");
                return Err(format!(
                    "{} takes arguments; give them as in `--args='{example}'`",
                    program.name()
                ));
            }
        };
        let outcome =
            program.run_observed(Some(terminal), &input, Settings::with_fuel(self.fuel.unwrap_or(RUN_FUEL)));
        Ok((program, outcome))
    }

    /// Finds the function that `--entry` names. Without the flag, that is `main` or else the only function.
    fn entry<'a>(&self, module: &'a Module) -> Result<Function<'a>, String> {
        let wanted = format!("@{}", self.entry.as_deref().unwrap_or("main").trim_start_matches('@'));
        let is_wanted = |f: &Function| {
            f.label().to_string() == wanted || module.global_name(f.global) == &wanted.as_bytes()[1..]
        };
        let only = crate::analysis::only(module.functions()).filter(|_| self.entry.is_none());
        module.functions().find(is_wanted).or(only).ok_or_else(|| {
            let names: Vec<String> = module.functions().map(|f| f.label().to_string()).collect();
            let advice = match (nearest(&wanted, names.iter().map(String::as_str)), names.first()) {
                (Some(near), _) => format!("; did you mean `--entry={}`?", &near[1..]),
                (None, Some(first)) => format!("; name one that it does, as in `--entry={}`", &first[1..]),
                (None, None) => String::new(),
            };
            format!("the module does not define {wanted}{advice}")
        })
    }
}

/// Shows what a run does at once, so that a program that never ends still shows its output.
#[derive(Default)]
struct Terminal {
    events: u64,
    failure: Option<String>,
    /// The run only makes a profile, so it shows nothing, and keeps what it reads.
    is_rehearsal: bool,
    input_so_far: Vec<u8>,
    /// These bytes come before the rest of standard input.
    unread: Vec<u8>,
}

impl Observer for Terminal {
    fn print(&mut self, stream: Stream, bytes: &[u8]) -> bool {
        match stream {
            _ if self.is_rehearsal => {}
            Stream::Output => self.failure = files::write(None, bytes).err(),
            Stream::Error => _ = io::stderr().write_all(bytes),
        }
        self.failure.is_none()
    }

    fn event(&mut self, describe: &dyn Fn() -> String) {
        self.events += 1;
        if self.events <= EVENTS_LISTED && !self.is_rehearsal {
            _ = writeln!(io::stderr(), "event: {}", describe());
        }
    }

    /// If the IR came from standard input, that is at its end already.
    fn read(&mut self) -> Vec<u8> {
        if !self.unread.is_empty() {
            return std::mem::take(&mut self.unread);
        }
        let mut input = io::stdin().lock();
        let bytes = input.fill_buf().map(<[u8]>::to_vec).unwrap_or_default();
        input.consume(bytes.len());
        if self.is_rehearsal {
            self.input_so_far.extend(&bytes);
        }
        bytes
    }
}

fn advice(end: &End) -> &'static str {
    if *end == End::OutOf(Resource::Fuel) { "; `--fuel=N` allows N instructions" } else { "" }
}

fn warn_of_stand_ins(outcome: &Outcome) {
    if !outcome.stand_ins.is_empty() {
        let names: Vec<&str> = outcome.stand_ins.iter().map(|name| &**name).collect();
        _ = writeln!(
            io::stderr(),
            "warning: stand-ins were used for what is only declared: {}",
            names.join(", ")
        );
    }
}

fn describe_finding(Finding { function, text, example, .. }: &Finding) -> String {
    let example = example.as_ref().map_or(String::new(), |example| {
        let call = &example.call;
        let before = &example.before;
        let after = &example.after;
        format!("  input:  {call}\n  before: {before}\n  after:  {after}\n")
    });
    format!("{function}: {text}\n{example}")
}
