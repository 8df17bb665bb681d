//! Writes an input out: its arguments as `arguments.rs` reads them, and the rest in words.

use super::describe::{address, bracketed, counted, dereferenced, scalar, shortened};
use super::input::{AccessPath, Buffer, Field, Input, InputValue, Invocation, Root, Stop};
use super::outcome::{Effect, Event, EventKind, Outcome};
use super::program::Program;
use super::shape::Shape;
use crate::ir::Datum;

/// At least this many equal items in a row are written once, with their count.
const SHORTEST_RUN: usize = 4;

impl Program {
    pub fn spell_arguments(&self, input: &Input) -> Vec<String> {
        let typed = input.arguments.iter().zip(self.parameters()).enumerate();
        Vec::from_iter(typed.map(|(index, (given, parameter))| {
            let guessed = self.pointees[index].element();
            Spelling(input).value(given, &parameter.shape, &self.parameter_names[index], Some(guessed))
        }))
    }

    /// Describes an input, as in "@f(%n = 3) with @flag = 1". `run` must be a run on this input.
    pub(super) fn describe_input(&self, input: &Input, run: &Outcome) -> String {
        let named = self.parameter_names.iter().zip(self.spell_arguments(input));
        let arguments: Vec<String> = named.map(|(name, argument)| format!("{name} = {argument}")).collect();
        let call = format!("{}({})", self.name(), arguments.join(", "));
        let mut facts = self.facts_of(input);
        facts.extend(shortened(replies(run).collect(), "call"));
        facts.extend(self.interruptions(input, run));
        if facts.is_empty() { call } else { format!("{call} with {}", facts.join("; ")) }
    }

    /// Describes what `input` has besides its arguments, as in "@flag = 1; earlier calls @reset()".
    pub fn describe_surroundings(&self, input: &Input) -> String {
        let surroundings = &input.surroundings;
        let mut facts = self.facts_of(input);
        let has_answers = !surroundings.answers.is_empty() || !surroundings.pure_results.is_empty();
        if has_answers || surroundings.stop.is_some() || surroundings.memory_seed.is_some() {
            facts.push("declared functions that act as in the counterexample".into());
        }
        facts.extend(surroundings.failing_allocation.map(failing));
        facts.join("; ")
    }

    /// Returns the variables, the other calls, and the buffers that no argument spells out.
    fn facts_of(&self, input: &Input) -> Vec<String> {
        let spelling = Spelling(input);
        let stores = input.surroundings.stores.iter().map(|store| {
            let AccessPath { root, offset, .. } = &store.target;
            let name = Buffer::name_within(&spelling.root(root), *offset, &self.memory.pointer);
            let variable =
                self.variables.get(&*spelling.root(root)).and_then(|it| self.memory.object(it.base));
            let is_whole = variable.is_some_and(|it| it.cells.len() as u64 == store.shape.size());
            let target =
                if is_whole { spelling.root(root) } else { dereferenced(&spelling.root(root), *offset) };
            format!("{target} = {}", spelling.value(&store.value, &store.shape, &name, None))
        });
        let mut facts = shortened(stores.collect(), "value");
        for (invocations, when) in
            [(&input.surroundings.before, "earlier"), (&input.surroundings.after, "later")]
        {
            if !invocations.is_empty() {
                let calls: Vec<String> =
                    invocations.iter().map(|it| self.describe_invocation(it, input)).collect();
                let runs = calls.chunk_by(|a, b| a == b).map(|run| match run.len() {
                    1 => run[0].clone(),
                    times => format!("{} {times} times", run[0]),
                });
                facts.push(format!("{when} calls {}", shortened(runs.collect(), "call").join(", ")));
            }
        }
        let is_loose = |buffer: &&Buffer| {
            buffer.name.starts_with("buffer") && !buffer.name.contains('[') && !buffer.extent.is_empty()
        };
        let loose = input.buffers.iter().filter(is_loose);
        facts.extend(shortened(
            loose.map(|it| format!("{} = {}", it.name, spelling.buffer(it, None))).collect(),
            "buffer",
        ));
        facts
    }

    fn describe_invocation(&self, invocation: &Invocation, input: &Input) -> String {
        let parameters =
            self.callee_named(&invocation.function).map_or(&[][..], |callee| callee.parameters());
        let typed = invocation.arguments.iter().zip(parameters);
        let arguments: Vec<String> =
            typed.map(|(given, it)| Spelling(input).value(given, &it.shape, "", None)).collect();
        format!("{}({})", invocation.function, arguments.join(", "))
    }

    fn interruptions(&self, input: &Input, run: &Outcome) -> Vec<String> {
        let stop = input.surroundings.stop.map(|stop| match (stop, run.effects.last()) {
            (Stop::Call(_), Some(Effect::Event(last))) => {
                let times = events(run).filter(|event| event.name == last.name).count();
                format!("call {times} of {} never returning", last.name)
            }
            (Stop::Output(bytes), _) => {
                format!("the program ended once it has printed {}", counted(bytes, "byte"))
            }
            (Stop::Call(_), _) => "a call that never returns".into(),
        });
        input.surroundings.failing_allocation.map(failing).into_iter().chain(stop).collect()
    }
}

fn failing(allocation: u64) -> String {
    format!("allocation {} failing", allocation + 1)
}

fn events(run: &Outcome) -> impl Iterator<Item = &Event> {
    run.effects.iter().filter_map(|effect| match effect {
        Effect::Event(event) => Some(&**event),
        Effect::Print(..) => None,
    })
}

/// Returns the calls of declared functions that did something.
fn replies(run: &Outcome) -> impl Iterator<Item = String> {
    let calls = events(run).filter(|event| matches!(event.kind, EventKind::Call | EventKind::LibraryCall));
    let has_replied = |event: &&Event| {
        let reply = &event.reply;
        reply.result.is_some() || reply.callback.is_some() || reply.has_thrown || !reply.stores.is_empty()
    };
    calls.chain(&run.notes.pure_calls).filter(has_replied).map(|event| run.memory.describe_event(event))
}

struct Spelling<'a>(&'a Input);

impl Spelling<'_> {
    /// Spells a value. A buffer is spelled out where it has the `name` of this position, and named everywhere
    /// else. An array says the type of its items unless that is `guessed`.
    fn value(&self, given: &InputValue, shape: &Shape, name: &str, guessed: Option<Shape>) -> String {
        match given {
            InputValue::Number(bits) => scalar(shape, &Datum::Bits(*bits)),
            InputValue::Poison => "poison".into(),
            InputValue::Undef => "undef".into(),
            InputValue::Address(AccessPath { root: Root::Buffer(index), offset: 0, .. })
                if let Some(buffer) = self.0.buffers.get(*index).filter(|buffer| *buffer.name == *name) =>
            {
                self.buffer(buffer, guessed)
            }
            InputValue::Address(place) => self.place(place),
            InputValue::Members(members) => {
                let typed = members.iter().zip(shape.members()).enumerate();
                bracketed(
                    shape,
                    typed.map(|(index, (it, shape))| self.value(it, shape, &format!("{name}.{index}"), None)),
                )
            }
        }
    }

    fn root(&self, root: &Root) -> String {
        match root {
            Root::Buffer(index) => {
                self.0.buffers.get(*index).map_or("?".into(), |buffer| buffer.name.to_string())
            }
            Root::Global(name) => name.to_string(),
            Root::Handed { call, index } => format!("(argument {} of call {})", index + 1, call + 1),
        }
    }

    fn place(&self, place: &AccessPath) -> String {
        address(&self.root(&place.root), place.offset)
    }

    fn buffer(&self, buffer: &Buffer, guessed: Option<Shape>) -> String {
        let contents = self.contents(buffer, guessed);
        if buffer.is_constant { format!("const {contents}") } else { contents }
    }

    fn contents(&self, buffer: &Buffer, guessed: Option<Shape>) -> String {
        let element =
            buffer.fields.first().map(|it| it.shape.clone()).or(guessed.clone()).unwrap_or(Shape::Int(8));
        let size = element.size() as i64;
        let is_array = buffer.extent.start == 0
            && element.size().is_power_of_two()
            && buffer.extent.end % size == 0
            && buffer.fields.iter().all(|field| field.shape == element && field.offset % size == 0);
        if !is_array {
            return self.fields(buffer);
        }
        let mut items = vec![InputValue::ZERO; (buffer.extent.end / size) as usize];
        for field in &buffer.fields {
            items[(field.offset / size) as usize] = field.value.clone();
        }
        if let Some(text) = as_text(&items).filter(|_| element == Shape::Int(8)) {
            return format!("\"{text}\"");
        }
        let is_plain = guessed.as_ref() == Some(&element) || items.is_empty();
        let ty = if is_plain { String::new() } else { format!("{} ", type_name(&element)) };
        format!("{ty}[{}]", self.items(buffer, &element, &items))
    }

    fn items(&self, buffer: &Buffer, element: &Shape, items: &[InputValue]) -> String {
        let spell =
            |index: usize| self.field(buffer, index as i64 * element.size() as i64, element, &items[index]);
        let rises =
            |pair: &[InputValue]| pair[0].bits().is_some_and(|it| Some(it.wrapping_add(1)) == pair[1].bits());
        let is_range = items.len() >= SHORTEST_RUN
            && matches!(element, Shape::Int(16..))
            && items.windows(2).all(rises)
            && items[items.len() - 1].bits() < Some(1 << 15);
        if is_range {
            return format!("{}..{}", spell(0), spell(items.len() - 1));
        }
        let mut words = Vec::new();
        let mut start = 0;
        for run in items.chunk_by(|a, b| a == b && a.bits().is_some()) {
            match run.len() {
                len @ SHORTEST_RUN.. => words.push(format!("{}; {len}", spell(start))),
                len => words.extend((start..start + len).map(spell)),
            }
            start += run.len();
        }
        words.join(", ")
    }

    /// Spells a buffer field by field. A zero byte marks an end of the buffer that no field reaches.
    fn fields(&self, buffer: &Buffer) -> String {
        let byte = |offset| Field { offset, shape: Shape::Int(8), value: InputValue::ZERO };
        let first = buffer.fields.first().map_or(0, |field| field.offset.min(0));
        let end = buffer.fields.last().map_or(0, |field| field.offset + field.shape.size() as i64);
        let before = (buffer.extent.start < first).then(|| byte(buffer.extent.start));
        let after = (buffer.extent.end > end.max(0)).then(|| byte(buffer.extent.end - 1));
        let words =
            before.iter().chain(&buffer.fields).chain(&after).map(|Field { offset, shape, value }| {
                format!("{offset}: {} {}", type_name(shape), self.field(buffer, *offset, shape, value))
            });
        format!("{{{}}}", words.collect::<Vec<_>>().join(", "))
    }

    fn field(&self, holder: &Buffer, offset: i64, shape: &Shape, value: &InputValue) -> String {
        let name =
            if shape.is_pointer() { Buffer::name_within(&holder.name, offset, shape) } else { String::new() };
        self.value(value, shape, &name, None)
    }
}

/// A floating-point type that cannot be computed with is written as its bits.
fn type_name(shape: &Shape) -> String {
    match shape {
        Shape::Float(32) => "float".into(),
        Shape::Float(64) => "double".into(),
        Shape::Pointer(_) => "ptr".into(),
        _ => format!("i{}", shape.width()),
    }
}

fn as_text(items: &[InputValue]) -> Option<String> {
    let (last, characters) = items.split_last()?;
    let plain = |item: &InputValue| {
        u8::try_from(item.bits()?).ok().filter(|it| matches!(it, b' ' | b'!' | b'#'..=b'[' | b']'..=b'~'))
    };
    characters
        .iter()
        .map(|item| plain(item).map(char::from))
        .collect::<Option<String>>()
        .filter(|_| *last == InputValue::ZERO)
}
