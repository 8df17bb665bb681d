//! Runs one function in several versions of the module, and counts.

use std::collections::VecDeque;
use std::fmt::Write;
use std::rc::Rc;

use super::headlines::{Tally, headlines};
use super::launch::{FUEL, Launch, function_named};
use super::spills::{AllocatedSlot, allocated_slot};
use super::{Measurement, PathStop, Progress, RunReport, RunRequest};
use crate::analysis::OrderedMap;
use crate::interp::{
    Aftermath, Effect, End, Input, MemoryTable, Outcome, Program, Resource, Settings, counted, rewrites,
};
use crate::ir::{Function, JournalPosition, Module, Name, Opcode, Value};
use crate::playground::Run;
use crate::scene::{Counts, Provenance, SceneBuilder, Speller, function_name};
use crate::text::{instruction, type_name};

const PATH_LENGTH: usize = 1000;
const MOST_OUTPUT: usize = 20_000;
const MOST_REMEMBERED: usize = 6;

/// A run, with nothing left in it that needs its module.
#[derive(Default)]
pub struct Measured {
    pub(super) measurement: Measurement,
    /// All that it printed and called, and whether it was cut off before its end.
    transcript: String,
    is_cut_off: bool,
    pub fuel_used: u64,
    pub is_out_of_fuel: bool,
    /// Only a run that has returned or exited has one.
    aftermath: Option<Aftermath>,
    counts: Counts,
    pub(super) tally: Tally,
    path: Vec<PathStop>,
}

/// The last few runs. Each step needs that of the input and that of the step before.
#[derive(Default)]
pub struct Measurements(VecDeque<((JournalPosition, String, Input), Rc<Measured>)>);

/// Runs the versions of one run's module.
pub struct Lab<'a> {
    pub run: &'a mut Run,
    pub measurements: &'a mut Measurements,
}

impl Lab<'_> {
    /// The input and a step, side by side. In the input itself, an `@src` and its `@tgt` stand side by side.
    pub fn measure(&mut self, request: &RunRequest) -> Result<RunReport, String> {
        let step = self.run.clamped(request.step);
        let launch = self.launch(request)?;
        if step == 0
            && let Some(pair) = rewrite_with(self.run.trace().seek(0), &launch.function)
        {
            return Ok(self.measure_rewrite(launch, pair));
        }
        let [input, earlier, last] =
            [0, step.saturating_sub(1), step].map(|step| self.measured(&launch, step));
        // What the preparation saves would crowd out what the passes after it are about.
        let prepared = Some(self.run.end_of_preparation()).filter(|&end| 0 < end && end < step);
        let ends = prepared.and_then(|end| self.measured(&launch, end)).zip(last.clone());
        let since_preparation = ends
            .filter(|(start, end)| start.has_ended() && end.has_ended())
            .map(|(start, end)| headlines(&start.tally, &end.tally));
        let runs = input.into_iter().chain(last.filter(|_| step > 0));
        let mut report = self.report(launch, &Vec::from_iter(runs));
        report.headlines = since_preparation.unwrap_or(report.headlines);
        if let Some((counts, earlier)) = report.counts.as_mut().zip(earlier) {
            counts.earlier = Some(Box::new(earlier.counts.clone()));
        }
        Ok(report)
    }

    fn measure_rewrite(&mut self, launch: Launch, pair: [String; 2]) -> RunReport {
        let runs = pair.clone().map(|function| self.measured(&Launch { function, ..launch.clone() }, 0));
        let runs = Vec::from_iter(runs.into_iter().flatten());
        let counts = Counts {
            blocks: runs.iter().flat_map(|run| run.counts.blocks.clone()).collect(),
            edges: runs.iter().flat_map(|run| run.counts.edges.clone()).collect(),
            earlier: None,
        };
        let counts = (!runs.is_empty()).then_some(counts);
        // The two share no instruction, so none can be said to run less often.
        RunReport { rewrite: Some(pair), headlines: Vec::new(), counts, ..self.report(launch, &runs) }
    }

    pub(super) fn launch(&mut self, request: &RunRequest) -> Result<Launch, String> {
        let told = self.run.clamped(request.step.max(1));
        let SceneBuilder { trace, speller, .. } = &mut self.run.scenes;
        let touched: Vec<_> = (1..=told).rev().flat_map(|step| trace.touched(step)).take(100).collect();
        let module = trace.seek(0);
        let near = touched.into_iter().find(|&global| module.globals().any(|other| other == global));
        Launch::new(module, speller, request, near)
    }

    pub(super) fn measured(&mut self, launch: &Launch, step: usize) -> Option<Rc<Measured>> {
        let key = (self.run.trace().position_after(step), launch.function.clone(), launch.input.clone()?);
        let remembered = &mut self.measurements.0;
        let known =
            remembered.iter().position(|(other, _)| *other == key).and_then(|at| remembered.remove(at));
        let went_far_enough = |run: &Rc<Measured>| !run.is_out_of_fuel || run.fuel_used >= launch.fuel;
        let measured = known.map(|(_, measured)| measured).filter(went_far_enough).unwrap_or_else(|| {
            let module = self.run.scenes.trace.seek(step);
            Rc::new(Measured::of(module, launch, &self.run.scenes.provenance, &self.run.scenes.speller))
        });
        remembered.truncate(MOST_REMEMBERED);
        remembered.push_front((key, Rc::clone(&measured)));
        Some(measured)
    }

    pub(super) fn report(&mut self, launch: Launch, runs: &[Rc<Measured>]) -> RunReport {
        let module = self.run.trace().seek(0);
        let measurement = |run: &Rc<Measured>| Measurement {
            has_same_output: run.has_output_of(&runs[0]),
            ..run.measurement.clone()
        };
        let is_comparable = runs.iter().all(|run| run.measurement.trouble.is_none());
        let ends = runs.first().zip(runs.last()).filter(|_| is_comparable);
        let mut path = runs.last().map(|run| run.path.clone()).unwrap_or_default();
        let is_path_cut = path.len() > PATH_LENGTH;
        path.truncate(PATH_LENGTH);
        let aftermaths: Option<Vec<&Aftermath>> = runs.iter().map(|run| run.aftermath.as_ref()).collect();
        let done = runs.iter().filter(|run| run.is_out_of_fuel).map(|run| run.fuel_used).min();
        RunReport {
            function: launch.function,
            functions: module.functions().map(|f| function_name(module, f.global)).collect(),
            parameters: launch.parameters,
            surroundings: launch.surroundings,
            measurements: runs.iter().map(measurement).collect(),
            rewrite: None,
            memory: aftermaths.map(|all| MemoryTable::of(&all)).unwrap_or_default(),
            progress: done.filter(|&done| done < FUEL).map(|done| Progress { done, limit: FUEL }),
            headlines: ends.map(|(first, last)| headlines(&first.tally, &last.tally)).unwrap_or_default(),
            counts: runs.last().map(|run| run.counts.clone()),
            path,
            is_path_cut,
        }
    }
}

impl Measured {
    pub(super) fn has_ended(&self) -> bool {
        self.aftermath.is_some()
    }

    /// A run that was cut off may only be behind.
    fn has_output_of(&self, other: &Self) -> bool {
        let is_behind =
            |run: &Self, ahead: &Self| run.is_cut_off && ahead.transcript.starts_with(&run.transcript);
        self.transcript == other.transcript || is_behind(self, other) || is_behind(other, self)
    }

    /// Another version may lack the function, or give it other parameters.
    pub fn of(module: &Module, launch: &Launch, provenance: &Provenance, speller: &Speller) -> Self {
        let size = module.functions().map(|f| f.size()).sum();
        let failure = |trouble: String| Self {
            measurement: Measurement {
                result: "none".into(),
                trouble: Some(trouble),
                size,
                ..Measurement::default()
            },
            ..Self::default()
        };
        let Some(f) = function_named(module, &launch.function) else {
            return failure(format!("@{} is not in this version.", launch.function));
        };
        let program = Program::new(f);
        let Some(input) = launch.input.as_ref().filter(|_| launch.fits(f)) else {
            return failure(format!("{} has other parameters in this version.", f.label()));
        };
        let outcome = program.run(input, Settings::with_fuel(launch.fuel).keeping_path(PATH_LENGTH + 1));
        let id =
            |function, local: Value| module.body_of(function).identity(local).map_or(0, |it| it.id.as_u32());
        let is_troubled = !matches!(outcome.end, End::Returned(_) | End::Exited(_));
        let output = transcript(&outcome);
        let mut measurement = Measurement {
            result: program.describe_result(&outcome),
            trouble: is_troubled
                .then(|| format!("{} {}.", f.label(), describe_end(&program, &outcome, module, speller))),
            blame: outcome.site.filter(|_| is_troubled).map(|site| id(site.function, site.inst.into())),
            output: excerpt(&output),
            stand_ins: outcome.stand_ins.iter().map(ToString::to_string).collect(),
            size,
            ..Measurement::default()
        };
        let mut tally = Tally::default();
        for (site, count) in program.instruction_counts(&outcome).filter(|&(_, count)| count > 0) {
            let f = module.body_of(site.function);
            let instruction = &f[site.inst];
            // Like a phi, a jump is mostly gone once the blocks are laid out, so to count it would hide the gain.
            if instruction.as_jump().is_some() {
                continue;
            }
            match allocated_slot(f, site.inst, provenance) {
                // These stand for operands and results, and are no instructions of the machine.
                Some(AllocatedSlot::Register) => {
                    measurement.spills.get_or_insert(0);
                    continue;
                }
                Some(AllocatedSlot::Spill) => *measurement.spills.get_or_insert(0) += count,
                None => {}
            }
            measurement.instructions += count;

            tally.add(f, site.inst, count, provenance, speller);
            match instruction.opcode {
                Opcode::Load => measurement.loads += count,
                Opcode::Store => measurement.stores += count,
                Opcode::Call | Opcode::Invoke if f.intrinsic(site.inst).is_none() => {
                    measurement.calls += count
                }
                Opcode::Br | Opcode::Switch | Opcode::IndirectBr => measurement.branches += count,
                _ => {}
            }
        }
        // A switch may have several edges to one block, and the picture has one.
        let mut edges = OrderedMap::<(u32, u32), u64>::default();
        for (function, from, to, count) in program.edge_counts(&outcome).filter(|&(.., count)| count > 0) {
            *edges.entry((id(function, from.into()), id(function, to.into()))).or_default() += count;
        }
        let blocks = program.block_counts(&outcome).filter(|&(.., count)| count > 0);
        let counts = Counts {
            blocks: blocks.map(|(function, block, count)| (id(function, block.into()), count)).collect(),
            edges: edges.into_iter().map(|((from, to), count)| (from, to, count)).collect(),
            earlier: None,
        };
        Self {
            measurement,
            transcript: output,
            is_cut_off: matches!(outcome.end, End::OutOf(_) | End::Unsupported(_)),
            fuel_used: outcome.fuel_used,
            is_out_of_fuel: outcome.end == End::OutOf(Resource::Fuel),
            aftermath: (!is_troubled).then(|| program.aftermath(module, input, &outcome)),
            counts,
            tally,
            path: path(module, &outcome, speller),
        }
    }
}

impl Launch {
    fn fits(&self, f: Function) -> bool {
        let types = f.args().map(|arg| type_name(f.module, f.arg_type(arg)));
        types.eq(self.parameters.iter().map(|it| it.ty.clone()))
    }
}

/// The names of the `@src` and the `@tgt` of which `function` is one.
fn rewrite_with(module: &Module, function: &str) -> Option<[String; 2]> {
    let mut pairs = rewrites(module).map(|pair| pair.map(|global| function_name(module, global)));
    pairs.find(|pair| pair.iter().any(|name| name == function))
}

/// Says how a run has ended, with the instruction to blame in the run's notation.
fn describe_end(program: &Program, outcome: &Outcome, module: &Module, speller: &Speller) -> String {
    let sentence = program.describe_end(outcome, module);
    let Some(site) = outcome.site else { return sentence };
    let f = module.body_of(site.function);
    sentence.replacen(&instruction(f, site.inst).to_string(), &speller.statement(f, site.inst), 1)
}

fn transcript(outcome: &Outcome) -> String {
    let mut text = String::new();
    for effect in &outcome.effects {
        match effect {
            Effect::Print(_, bytes) => text += &String::from_utf8_lossy(bytes),
            Effect::Event(event) => {
                text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'));
                _ = writeln!(text, "{}", outcome.describe_event(event));
            }
        }
    }
    text
}

/// The start of `text`. A line that repeats stands once, with its count.
fn excerpt(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let mut excerpt = String::new();
    let mut left = lines.len();
    for run in lines.chunk_by(|a, b| a == b) {
        let line = &run[0][..run[0].floor_char_boundary(MOST_OUTPUT)];
        _ = match run.len() {
            _ if excerpt.len() > MOST_OUTPUT => {
                return format!("{excerpt}… and {}", counted(left as u64, "more line"));
            }
            1 => writeln!(excerpt, "{line}"),
            times => writeln!(excerpt, "{line}  ×{times}"),
        };
        left -= run.len();
    }
    excerpt
}

fn path(module: &Module, outcome: &Outcome, speller: &Speller) -> Vec<PathStop> {
    let stops = outcome.path.iter().map(|visit| {
        let f = module.body_of(visit.function);
        let named = visit.values.iter().filter(|sample| f.name(sample.value) != Name::Void);
        PathStop {
            function: function_name(module, f.global),
            block: f.identity(visit.block).map_or(0, |it| it.id.as_u32()),
            name: speller.operand(f, visit.block),
            depth: visit.depth,
            is_resumed: visit.is_resumed,
            values: named.map(|sample| (speller.operand(f, sample.value), sample.describe(f))).collect(),
        }
    });
    stops.collect()
}
