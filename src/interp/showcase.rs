//! Chooses the arguments that a function is first run on, before the user has typed any.

use std::cmp::Reverse;

use super::explorer::{Hints, Recipe, Style};
use super::input::{Input, InputValue};
use super::machine::Settings;
use super::program::{Pointee, Program};
use super::shape::Shape;

const FUEL: u64 = 200_000;
const EXPLORED_INPUTS: u32 = 8;

impl Program {
    /// Returns an input on which loops go round a good many times, if there is one.
    pub fn showcase(&self) -> Input {
        if let Some(input) = self.plain_input() {
            return input;
        }
        let settings = Settings::with_fuel(FUEL);
        let hints = Hints::of([self, self]);
        let explored = (0..EXPLORED_INPUTS).filter_map(|seed| {
            let recipe = Recipe { seed, style: Style::Plain, fixed: Default::default() };
            let (explored, _) = self.explore(&recipe, &hints, Settings { is_watched: true, ..settings });
            // Only what can be typed is kept.
            self.read_each_argument(&self.spell_arguments(&explored.input), Input::default()).ok()
        });
        let round = [(100, 1), (100, 0), (10, 1), (10, 0)].map(|(size, flag)| self.round_input(size, flag));
        // Going round a loop counts for more than reaching one more block.
        let reach = |input: &Input| {
            let outcome = self.run(input, settings);
            let counts = || self.block_counts(&outcome).map(|(_, _, count)| count);
            (
                outcome.end.is_proper(),
                counts().any(|count| count >= 10),
                counts().filter(|&count| count > 0).count(),
            )
        };
        round
            .into_iter()
            .chain(explored)
            .min_by_key(|input| Reverse(reach(input)))
            .expect("there are candidates")
    }

    /// Returns an input in which each number is `size`, each array has that many items, and each `i1` is
    /// `flag`.
    fn round_input(&self, size: i64, flag: i64) -> Input {
        let mut input = Input::default();
        for ((parameter, pointee), name) in
            self.parameters().iter().zip(&self.pointees).zip(&self.parameter_names)
        {
            let argument = match round_items(pointee, size) {
                _ if !parameter.shape.is_pointer() => round_number(&parameter.shape, size, flag),
                Some(items) => input.add_array(name, &pointee.element(), items),
                None => InputValue::ZERO,
            };
            input.arguments.push(argument);
        }
        input
    }
}

fn round_number(shape: &Shape, size: i64, flag: i64) -> InputValue {
    match shape {
        Shape::Pointer(_) => InputValue::ZERO,
        _ if shape.is_scalar() => {
            InputValue::Number(shape.number(if shape.width() == 1 { flag } else { size }).bits().unwrap_or(0))
        }
        _ => {
            InputValue::Members(shape.members().into_iter().map(|it| round_number(it, size, flag)).collect())
        }
    }
}

/// Returns the items for a pointer's array, or `None` where the pointer had better be null, as for a linked
/// list.
fn round_items(pointee: &Pointee, size: i64) -> Option<Vec<InputValue>> {
    let element = pointee.element();
    let item = |number| round_number(&element, number, number);
    match element {
        Shape::Int(8) => Some(InputValue::characters(b"hello, world")),
        Shape::Pointer(_) => None,
        _ if pointee.stride.is_none() && pointee.extent <= element.size() => Some(vec![item(size)]),
        Shape::Int(16..) => Some((1..=size).map(item).collect()),
        _ => Some(vec![item(1); size as usize]),
    }
}
