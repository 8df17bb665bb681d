//! Makes up inputs for a function: small ones first, then its own constants, extremes and poison.

use crate::interp::arguments::{Argument, Input};
use crate::interp::machine::Settings;
use crate::interp::program::{Action, Pointee, Program, Slot};
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::{Datum, Operation, Scalar, truncate};

/// Small numbers stay below this, and arrays have twice as many items, so most indices are in bounds.
const SMALL: u64 = 8;
/// The most items in one argument.
const MOST_ITEMS: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Small,
    /// Numbers near those that the code compares with.
    Telling,
    Extreme,
}

pub struct Inputs<'a> {
    program: &'a Program,
    telling: Vec<u128>,
    /// Whether the seed makes a difference.
    has_surroundings: bool,
    may_alias: bool,
    random: Random,
    style: Style,
    items_left: u64,
}

impl<'a> Inputs<'a> {
    pub fn new(program: &'a Program, other: &Program) -> Self {
        let asks_outside = program.ops.iter().any(|op| match &op.action {
            Action::Call(call) => call.result != Shape::Void && program.is_outside(call),
            _ => false,
        });
        let reads_globals =
            program.variables.iter().any(|it| it.is_used && it.is_input && it.number.is_some());
        Self {
            program,
            telling: [program, other].into_iter().flat_map(compared_constants).collect(),
            has_surroundings: asks_outside || reads_globals,
            may_alias: !program.assumes_distinct && !other.assumes_distinct,
            random: Random(0),
            style: Style::Small,
            items_left: 0,
        }
    }

    /// The same for the same `index`. Not all of them differ.
    pub fn get(&mut self, index: u32) -> Input {
        self.random = Random(index.into());
        self.style = [Style::Small, Style::Telling, Style::Small, Style::Extreme]
            [if index < 8 { 0 } else { index as usize % 4 }];
        let seed = if self.has_surroundings { index } else { 0 };
        if let Some(input) = self.program.plain_input() {
            return Input { seed, ..input };
        }
        let mut arguments: Vec<Argument> = Vec::new();
        for (parameter, pointee) in self.program.parameters().iter().zip(&self.program.pointees) {
            self.items_left = MOST_ITEMS;
            let promise = parameter.promise.as_deref().cloned().unwrap_or_default();
            let earlier = arguments.iter().rposition(|it| matches!(it, Argument::Array(..)));
            let is_special = index >= 8 && self.random.one_in(6);
            arguments.push(match (&parameter.shape, self.random.below(3), earlier) {
                (shape, 0 | 1, _)
                    if is_special
                        && !promise.is_noundef
                        && (!shape.is_pointer() || self.random.one_in(2)) =>
                {
                    Argument::Scalar(shape.fill(&mut |_| Datum::Poison))
                }
                (Shape::Pointer(_), _, _) if is_special && !promise.is_nonnull => Argument::NULL,
                (Shape::Pointer(_), 0, Some(earlier)) if self.may_alias && index >= 8 => {
                    Argument::SameAs(earlier)
                }
                (Shape::Pointer(_), ..) => self.array(pointee),
                (shape, ..) => self.value(shape),
            });
        }
        Input { arguments, seed }
    }

    fn value(&mut self, shape: &Shape) -> Argument {
        match shape {
            Shape::Pointer(_) => self.array(&Pointee::default()),
            _ if shape.is_scalar() => Argument::Scalar(self.number(shape)),
            _ => Argument::Members(shape.members().into_iter().map(|member| self.value(member)).collect()),
        }
    }

    fn number(&mut self, shape: &Shape) -> Datum {
        let (random, width) = (&mut self.random, shape.width());
        // Half the numbers stay small, so that loops on them end.
        let style = if random.one_in(2) { Style::Small } else { self.style };
        let bits = match (style, shape.precision()) {
            (Style::Small, _) => {
                let number = random.below(SMALL + 3) as i64 - 2;
                return shape.number(if self.style == Style::Small {
                    number.max(0).min(SMALL as i64 - 1)
                } else {
                    number
                });
            }
            (Style::Telling, Some(precision)) => precision.write((random.below(2001) as f64 - 1000.0) / 8.0),
            (Style::Extreme, Some(precision)) => {
                let extremes = [-0.0, 0.1, 1e-30, 1e30, -1e30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
                precision.write(extremes[random.below(8) as usize])
            }
            (Style::Telling, None) => {
                let near = random.pick(&self.telling).copied().unwrap_or(u128::from(random.below(200)));
                near.wrapping_add_signed([0, 0, 1, -1][random.below(4) as usize])
            }
            (Style::Extreme, None) => {
                let (least, any) =
                    (1 << (width - 1), u128::from(random.next()) << 64 | u128::from(random.next()));
                let power = 1 << random.below(width.into());
                [least, least - 1, least - 1, u128::MAX, least + 1, power, any, any][random.below(8) as usize]
            }
        };
        Datum::Bits(truncate(bits, width))
    }

    fn array(&mut self, pointee: &Pointee) -> Argument {
        let element = pointee.element();
        let bytes = pointee
            .stride
            .map_or(0, |stride| stride.saturating_mul(2 * SMALL))
            .saturating_add(pointee.extent);
        let len = if bytes == 0 { 4 } else { bytes.div_ceil(element.size().next_power_of_two()) };
        let len = len.min(self.items_left).max(1);
        self.items_left = self.items_left.saturating_sub(len);
        if element == Shape::Int(8) && pointee.stride == Some(1) && self.style != Style::Extreme {
            let end = if self.random.one_in(2) { self.random.below(len) } else { len };
            let text: Vec<u8> =
                (0..len).map(|index| if index == end { 0 } else { self.character() }).collect();
            return Argument::string(text);
        }
        let item = |index: u64| {
            let is_link = |&link: &u64| {
                let offset = index * element.size();
                offset == link || pointee.stride.is_some_and(|it| it > 0 && offset % it == link % it)
            };
            match &pointee.inner {
                _ if !element.is_pointer() => Argument::Scalar(self.number(&element)),
                _ if !pointee.links.iter().any(is_link) => {
                    // A word between pointers may be two fields.
                    let word = self.random.below(SMALL) | self.random.below(2) << 32;
                    Argument::Scalar(Datum::Bits(truncate(word.into(), element.width())))
                }
                Some(inner) if self.items_left > 0 && !self.random.one_in(5) => self.array(inner),
                _ => Argument::NULL,
            }
        };
        let items = (0..len).map(item).collect();
        Argument::Array(element, items)
    }

    fn character(&mut self) -> u8 {
        let telling = self.random.pick(&self.telling).and_then(|&it| u8::try_from(it).ok());
        let plain = self.random.pick(b"abcxyzABZ019 .,-").copied().unwrap_or(b'a');
        telling.filter(|&it| it != 0 && self.style == Style::Telling).unwrap_or(plain)
    }
}

fn compared_constants(program: &Program) -> impl Iterator<Item = u128> {
    program.ops[program.entry_code().ops.clone()].iter().flat_map(|op| match &op.action {
        Action::Switch(_, cases, _) => cases.iter().map(|&(case, _)| case).collect(),
        Action::Compute(Operation::Lanewise(Scalar::ICmp(..)), inputs) => {
            Vec::from_iter(inputs.iter().filter_map(|&input| {
                let Slot::Constant(index) = input else { return None };
                program.constants[index as usize].bits()
            }))
        }
        _ => Vec::new(),
    })
}

impl Program {
    /// An input to show first: one on which loops go round a good many times, if there is one.
    pub fn showcase(&self) -> Input {
        const FUEL: u64 = 200_000;
        if let Some(input) = self.plain_input() {
            return input;
        }
        let round = |size: i64, flag: i64| {
            let number = |shape: &Shape| shape.number(if shape.width() == 1 { flag } else { size });
            let arguments = self.parameters().iter().zip(&self.pointees).map(|(parameter, pointee)| {
                let element = pointee.element();
                let item = |number| {
                    Argument::Scalar(element.number(if matches!(element, Shape::Int(16..)) {
                        number
                    } else {
                        1
                    }))
                };
                match &parameter.shape {
                    Shape::Pointer(_) if element == Shape::Int(8) => Argument::string(*b"hello, world"),
                    Shape::Pointer(_) if element.is_pointer() => Argument::NULL,
                    Shape::Pointer(_) if pointee.stride.is_none() && pointee.extent <= element.size() => {
                        Argument::Array(element.clone(), vec![Argument::Scalar(element.number(size))])
                    }
                    Shape::Pointer(_) => Argument::Array(element.clone(), (1..=size).map(item).collect()),
                    shape => Argument::Scalar(shape.fill(&mut |scalar| number(scalar))),
                }
            });
            Input { arguments: arguments.collect(), seed: 0 }
        };
        let mut generated = Inputs::new(self, self);
        let candidates = [round(100, 1), round(100, 0), round(10, 1), round(10, 0)];
        let candidates =
            candidates.into_iter().chain((0..8).map(|index| Input { seed: 0, ..generated.get(index) }));
        // The first of those that get furthest. Going round a loop counts for more than a block does.
        let reach = |input: &Input| {
            let outcome = self.run(input, Settings::with_fuel(FUEL));
            let counts = || self.block_counts(&outcome).map(|(_, _, count)| count);
            (
                outcome.end.is_proper(),
                counts().any(|count| count >= 10),
                counts().filter(|&count| count > 0).count(),
            )
        };
        candidates.min_by_key(|input| std::cmp::Reverse(reach(input))).expect("there are candidates")
    }
}
