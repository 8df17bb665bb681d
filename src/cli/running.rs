//! `--run`, `--profile`, `--check` and `--compare`.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::files;
use crate::interp::*;
use crate::ir::{Function, Module};
use crate::text::{Parsed, nearest};
use crate::trace::Trace;

const RUN_FUEL: u64 = 1_000_000_000;
const EVENTS_LISTED: u64 = 100;
const STEP_INPUTS: u32 = 64;

/// As a shell reports `SIGABRT`.
const ABORTED: u8 = 134;
/// As `timeout` and `env` report a failure of their own, as opposed to one of the program.
const NOT_FINISHED: u8 = 125;
const CANNOT_TELL: u8 = 2;

/// The flags that say what to run.
#[derive(Default)]
pub struct Launch {
    pub entry: Option<String>,
    pub arguments: Option<String>,
    pub fuel: Option<u64>,
}

impl Launch {
    /// Prints the program's output, and gives its exit status.
    pub fn run(&self, module: &Module) -> Result<u8, String> {
        let (program, outcome) = self.execute(module)?;
        let mut events = 0;
        for effect in &outcome.effects {
            match effect {
                Effect::Print(Stream::Output, bytes) => files::write(None, bytes)?,
                Effect::Print(Stream::Error, bytes) => _ = io::stderr().write_all(bytes),
                Effect::Event(event) => {
                    events += 1;
                    if events <= EVENTS_LISTED {
                        _ = writeln!(io::stderr(), "event: {}", outcome.describe_event(event));
                    }
                }
            }
        }
        if events > EVENTS_LISTED {
            _ = writeln!(io::stderr(), "and {}", counted(events - EVENTS_LISTED, "more event"));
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

    /// `source` with the profile of a run.
    pub fn profile(&self, source: &str, parsed: &Parsed) -> Result<String, String> {
        let (program, outcome) = self.execute(&parsed.module)?;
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

    /// A line for each function that a step could have changed, and whether one of them differs.
    pub fn check(&self, trace: &mut Trace) -> (String, bool) {
        let mut report = String::new();
        let mut tally = [0; 3];
        for step in 1..=trace.steps.len() {
            let kind = trace.steps[step - 1].kind;
            let mut steps = Steps(trace, [step - 1, step]);
            for function in steps.touched() {
                let finding = check_function(&mut steps, [function; 2], self.effort(STEP_INPUTS));
                tally[finding.agreement as usize] += 1;
                _ = write!(report, "step {step} ({kind}): {}", spell(&finding));
            }
        }
        let [same, unknown, differing] = tally;
        let checks = counted(same + unknown + differing, "check");
        _ = writeln!(report, "{checks}: {same} tested the same, {unknown} undecided, {differing} differing");
        (report, differing > 0)
    }

    /// Prints what the check finds, and gives the exit status.
    pub fn compare(&self, modules: [&Module; 2]) -> Result<u8, String> {
        let only = self.entry.as_ref().map(|_| self.entry(modules[0])).transpose()?;
        let findings = check_modules(modules, only.map(|f| f.global), self.effort(Effort::THOROUGH.inputs));
        files::write(None, findings.iter().map(spell).collect::<String>())?;
        match findings.iter().map(|finding| finding.agreement).max() {
            Some(Agreement::Same) => Ok(0),
            Some(Agreement::Differs) => Ok(1),
            Some(Agreement::Unknown) => Ok(CANNOT_TELL),
            None => Err("the first file defines no function that the second must have".into()),
        }
    }

    fn effort(&self, inputs: u32) -> Effort {
        Effort { inputs, fuel: self.fuel.unwrap_or(Effort::THOROUGH.fuel) }
    }

    fn execute(&self, module: &Module) -> Result<(Program, Outcome), String> {
        let program = Program::new(self.entry(module)?);
        let input = match (&self.arguments, program.plain_input()) {
            (Some(text), _) => {
                let arguments =
                    program.read_arguments(text).map_err(|problem| format!("in `--args`, {problem}"))?;
                Input { arguments, seed: 0 }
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
        let outcome = program.run(&input, Settings::with_fuel(self.fuel.unwrap_or(RUN_FUEL)));
        Ok((program, outcome))
    }

    /// Without `--entry`: `main`, or else the only function.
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

fn spell(Finding { function, text, example, .. }: &Finding) -> String {
    let example = example.as_ref().map_or(String::new(), |Counterexample { call, before, after, .. }| {
        format!("  input:  {call}\n  before: {before}\n  after:  {after}\n")
    });
    format!("{function}: {text}\n{example}")
}
