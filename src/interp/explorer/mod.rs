//! Makes up an input for a function while the function runs on it.
//!
//! Nothing is chosen before the function asks for it. A pointer first leads to an empty buffer, which grows
//! as it is accessed, and a load from it decides whether a number or a further pointer lies there. This is
//! the lazy initialization of Khurshid, Păsăreanu and Visser (2003), with concrete values. What a declared
//! function has written is chosen in the same way, when it is read.
//!
//! The run only suggests the input. Both versions are then run on the input as it stands, so a mistake here
//! makes for a weaker test, never for a wrong verdict, as long as the input is one that could occur.

mod answers;
mod choices;
mod contents;
mod hints;
mod library;
mod pointers;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub use answers::Question;
pub use choices::{Choice, Recipe, Style};
pub use hints::Hints;

use super::end::Flow;
use super::input::{AccessPath, Input, InputValue, Invocation, Root, Sharing};
use super::memory::Memory;
use super::program::{Callee, Constraints, Parameter, Program};
use super::random::Random;
use super::shape::Shape;
use crate::ir::Datum;
use choices::Choices;
use contents::OutsideWrites;

/// The most calls before the one under test.
const MAX_EARLIER_CALLS: u128 = 300;

bitflags::bitflags! {
    /// What an input has besides numbers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Features: u16 {
        const NULL = 1;
        const POISON = 1 << 1;
        const ALIASING = 1 << 2;
        const STORES = 1 << 3;
        const STOPS = 1 << 4;
        const SEQUENCES = 1 << 5;
        const EXCEPTIONS = 1 << 6;
        const FAILED_ALLOCATIONS = 1 << 7;
        const CONSTANTS = 1 << 8;
    }
}

/// The input that a recipe has produced.
pub struct Explored {
    pub input: Input,
    pub choices: Vec<Choice>,
    pub features: Features,
    /// Whether another recipe could give another input.
    pub has_alternatives: bool,
}

pub struct Explorer<'a> {
    program: &'a Program,
    choices: Choices<'a>,
    input: Input,
    features: Features,
    /// The buffers before this one were given, and do not grow.
    first_lazy_buffer: usize,
    outside_writes: Vec<OutsideWrites>,
    /// For each object whose contents are not all chosen yet, by its anchor, an index into `outside_writes`.
    pending_writes: FxHashMap<u64, usize>,
    /// For each word that was copied before it was chosen, its index in `outside_writes` and its offset
    /// there.
    copies: FxHashMap<u64, (usize, i64)>,
    /// By the anchor of each object, the last few addresses that were accessed in it.
    accessed: FxHashMap<u64, SmallVec<[(u64, Shape); 3]>>,
    /// The pointers that the outside has, and so may give again.
    known_pointers: Vec<KnownPointer>,
    /// The anchors of the buffers that nobody may write to.
    unchanging: Vec<u64>,
    /// The anchors of the objects that anybody may have written to.
    written: FxHashSet<u64>,
}

struct KnownPointer {
    place: AccessPath,
    address: u64,
    /// The call in which the module handed it out, unless the outside always had it.
    since: Option<usize>,
}

/// What a value is wanted for.
#[derive(Clone)]
struct ValueRequest<'a> {
    key: Random,
    /// The name for the new buffer, if the value turns out to point to one.
    name: Option<Rc<str>>,
    constraints: Option<&'a Constraints>,
    sharing: Sharing,
    /// How many pointers lead here.
    depth: u32,
    /// The call that gives the value, unless it is there from the start.
    call: Option<usize>,
}

impl<'a> Explorer<'a> {
    pub fn new(program: &'a Program, recipe: &'a Recipe, hints: &'a Hints) -> Self {
        let input = program.plain_input().filter(|_| program.is_main()).unwrap_or_default();
        Self {
            program,
            choices: Choices::new(recipe, hints),
            first_lazy_buffer: input.buffers.len(),
            input,
            features: Features::empty(),
            outside_writes: Vec::new(),
            pending_writes: FxHashMap::default(),
            copies: FxHashMap::default(),
            accessed: FxHashMap::default(),
            known_pointers: Vec::new(),
            unchanging: Vec::new(),
            written: FxHashSet::default(),
        }
    }

    /// Returns as much of the input as has been chosen so far, without the contents of memory.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Chooses the calls and their arguments. `memory` has the buffers of [`Self::input`].
    pub fn begin(&mut self, memory: &mut Memory) -> Flow<()> {
        let program = self.program;
        self.open_variables();
        if self.input.arguments.is_empty() {
            let names = program.parameter_names.iter().cloned();
            self.input.arguments = self.arguments(memory, Random(0), program.parameters(), names, None)?;
        }
        if !program.companions.is_empty() && self.choices.tries("sequences", 2) {
            self.input.surroundings.before = self.invocations(memory, "before")?;
            self.input.surroundings.after = self.invocations(memory, "after")?;
        }
        if self.choices.hints.allocations_can_fail && self.choices.tries("allocations", 6) {
            let which = self.choices.decide(Random(0).with_text("allocation"), |random| 1 + random.below(3));
            self.input.surroundings.failing_allocation = which.checked_sub(1);
        }
        Ok(())
    }

    /// Completes the input. `allocations` is how often the run has called an allocator such as `malloc`.
    pub fn finish(mut self, memory: &Memory, allocations: u64) -> Explored {
        self.make_buffers_constant(memory);
        self.move_writes_into_input();
        let surroundings = &mut self.input.surroundings;
        surroundings.failing_allocation =
            surroundings.failing_allocation.filter(|&number| number < allocations);
        self.features.set(Features::FAILED_ALLOCATIONS, surroundings.failing_allocation.is_some());
        let Choices { made, has_alternatives, .. } = self.choices;
        Explored { input: self.input, choices: made, features: self.features, has_alternatives }
    }

    /// Decides which variables get chosen contents. A whole program starts from its initializers. Any other
    /// function may find what another module left.
    fn open_variables(&mut self) {
        for (name, variable) in &self.program.variables {
            let place = AccessPath::at(Root::Global(Rc::clone(name)));
            let key = Random(0).with_text(name);
            let may_differ = variable.is_shared && !self.program.is_main();
            if variable.is_declared || may_differ && !self.choices.tries(name, 4) {
                self.add_pending_writes(
                    variable.base,
                    OutsideWrites::initial(place.clone(), variable.base, key, name, 0),
                );
            }
            if variable.is_shared {
                self.known_pointers.push(KnownPointer { place, address: variable.base, since: None });
            }
        }
    }

    /// Chooses calls of the functions that share the entry's state. `when` tells this list from the other.
    fn invocations(&mut self, memory: &mut Memory, when: &str) -> Flow<Vec<Invocation>> {
        let key = Random(0).with_text(when);
        let usual = self.choices.chance(key).below(if self.choices.style() == Style::Large {
            MAX_EARLIER_CALLS as u64
        } else {
            3
        });
        let count = self.choices.number_or(key, &Shape::Int(32), usual.into()).min(MAX_EARLIER_CALLS);
        let program = self.program;
        let mut invocations = Vec::new();
        for index in 1..=count as u64 {
            let key = key.with(index);
            let which = self.choices.decide(key, |random| random.below(program.companions.len() as u64));
            let callee = &program.callees[program.companions[which as usize]];
            invocations.push(self.invocation(memory, key, callee, None)?);
        }
        Ok(invocations)
    }

    fn invocation(
        &mut self,
        memory: &mut Memory,
        key: Random,
        callee: &Callee,
        call: Option<usize>,
    ) -> Flow<Invocation> {
        self.features |= Features::SEQUENCES;
        let arguments = self.arguments(memory, key, callee.parameters(), std::iter::empty(), call)?;
        Ok(Invocation { function: Rc::clone(&callee.name), arguments })
    }

    fn arguments(
        &mut self,
        memory: &mut Memory,
        key: Random,
        parameters: &[Parameter],
        mut names: impl Iterator<Item = Rc<str>>,
        call: Option<usize>,
    ) -> Flow<Vec<InputValue>> {
        let mut arguments = Vec::new();
        for (parameter, index) in parameters.iter().zip(1..) {
            let constraints = parameter.constraints.as_deref();
            let request = ValueRequest {
                key: key.with(index),
                name: names.next(),
                constraints,
                sharing: parameter.sharing,
                depth: 0,
                call,
            };
            let may_be_poison = parameter.by_value.is_none()
                && constraints.is_none_or(|it| !it.is_noundef && it.dereferenceable == 0);
            if may_be_poison
                && self.choices.tries("poison", 4)
                && self.choices.one_in(request.key.with_text("poison"), 3)
            {
                self.features |= Features::POISON;
                arguments.push(InputValue::Poison);
                continue;
            }
            let (given, value) = self.value(memory, &parameter.shape, &request)?;
            if let Some(address) = value.bits().filter(|_| parameter.shape.is_pointer()) {
                self.grow_buffer_for(memory, address as u64, parameter.by_value.map_or(0, |(size, _)| size));
                if parameter.is_readonly && parameter.sharing != Sharing::Public {
                    self.unchanging.push(address as u64);
                }
            }
            arguments.push(given);
        }
        Ok(arguments)
    }

    /// Chooses a value, and returns it both as the input stores it and as this run sees it.
    fn value(
        &mut self,
        memory: &mut Memory,
        shape: &Shape,
        request: &ValueRequest,
    ) -> Flow<(InputValue, Datum)> {
        if shape.is_pointer() {
            let (given, address) = self.pointer(memory, request)?;
            return Ok((given, Datum::Bits(address.into())));
        }
        if shape.is_scalar() {
            let bits = self.number(memory, shape, request);
            return Ok((InputValue::Number(bits), Datum::Bits(bits)));
        }
        let mut members = Vec::new();
        for (member, index) in shape.members().into_iter().zip(0..) {
            let name = request.name.as_ref().map(|name| format!("{name}.{index}").into());
            members.push(self.value(
                memory,
                member,
                &ValueRequest { key: request.key.with(index), name, ..request.clone() },
            )?);
        }
        let (givens, values): (Vec<InputValue>, Vec<Datum>) = members.into_iter().unzip();
        Ok((InputValue::Members(givens), values.into_iter().collect()))
    }

    fn number(&mut self, memory: &Memory, shape: &Shape, request: &ValueRequest) -> u128 {
        let bits = self.choices.number(request.key, shape, request.depth > 0);
        match (request.constraints, shape.precision()) {
            (Some(constraints), Some(precision))
                if constraints.limits_classes && !precision.read(bits).is_normal() =>
            {
                precision.write(1.0)
            }
            (Some(constraints), None) if !constraints.admits(bits, memory) => {
                constraints.nearest(bits, shape.width())
            }
            _ => bits,
        }
    }
}
