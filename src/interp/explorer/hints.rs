//! Collects the constants in a function's code that suggest interesting inputs.

use std::rc::Rc;

use crate::analysis::OrderedSet;
use crate::interp::memory::State;
use crate::interp::program::{Action, Program, Slot};
use crate::ir::{Operation, Scalar, sign_extend};

/// Longer constants are tables, not words that an argument might be compared with.
const LONGEST_STRING: usize = 32;
const LARGEST_STRIDE: u64 = 1024;

#[derive(Default)]
pub struct Hints {
    /// The integers that the code compares with.
    pub compared: Vec<i128>,
    /// The integers that the code compares or computes with.
    pub integers: Vec<i128>,
    pub floats: Vec<f64>,
    /// The sizes of the items that it steps over, loads and stores.
    pub strides: Vec<i64>,
    /// The constant offsets at which it looks into objects, with zero.
    pub offsets: Vec<i64>,
    /// Whether it computes with sixteen bits, which a long loop may overflow.
    pub has_sixteen_bits: bool,
    /// The short constant strings, each with its terminator.
    pub strings: Vec<Vec<u8>>,
    /// The variables that stand for the types of exceptions that it catches.
    pub caught_types: Vec<Rc<str>>,
    /// Whether `malloc` may be made to fail. A pass may remove an allocation, and its failure with it.
    pub allocations_can_fail: bool,
}

impl Hints {
    pub fn of(programs: [&Program; 2]) -> Self {
        let mut compared = OrderedSet::default();
        let mut integers = OrderedSet::default();
        let mut floats = OrderedSet::default();
        let mut strides = OrderedSet::default();
        let mut offsets = OrderedSet::from_iter([0]);
        let mut has_sixteen_bits = false;
        let mut caught_types = OrderedSet::default();
        let mut allocations = [0; 2];
        for (side, program) in programs.into_iter().enumerate() {
            let addresses =
                program.constants.iter().filter_map(|constant| u64::try_from(constant.bits()?).ok());
            offsets.extend(addresses.filter_map(|address| Some(program.memory.target(address)?.1)));
            for op in &program.ops {
                match &op.action {
                    Action::Compute(Operation::Lanewise(scalar), inputs) => match *scalar {
                        Scalar::ICmp(_, _, width) => {
                            compared.extend(constants(program, inputs).map(|bits| sign_extend(bits, width)))
                        }
                        Scalar::Int(_, _, width) | Scalar::IntFunction(_, width) => {
                            has_sixteen_bits |= width == 16;
                            integers.extend(constants(program, inputs).map(|bits| sign_extend(bits, width)))
                        }
                        Scalar::Float(_, _, precision) | Scalar::FCmp(_, _, precision) => floats
                            .extend(constants(program, inputs).map(|bits| precision.read(bits).to_bits())),
                        Scalar::Cast(cast) => has_sixteen_bits |= cast.to == 16,
                    },
                    Action::Switch(_, cases, _) => {
                        compared.extend(cases.iter().map(|&(case, _)| case as i128))
                    }
                    Action::Offset(offset) => {
                        strides.extend(offset.indices.iter().map(|&(_, _, stride)| stride));
                        strides.extend(u64::try_from(offset.fixed.unsigned_abs()));
                        offsets.extend(i16::try_from(offset.fixed).map(i64::from));
                    }
                    Action::Load(transfer, _) | Action::Store(transfer, _) => {
                        strides.insert(transfer.shape.size());
                    }
                    Action::Catch { types, .. } => {
                        let objects =
                            constants(program, types).filter_map(|it| program.memory.object(it as u64));
                        caught_types.extend(objects.map(|object| Rc::from(object.name())));
                    }
                    Action::Call(call) if program.allocates(call) => allocations[side] += 1,
                    _ => {}
                }
            }
        }
        strides.retain(|stride| (1..=LARGEST_STRIDE).contains(stride));
        strides.insert(1);
        integers.extend(compared.iter().copied());
        Self {
            compared: Vec::from_iter(compared),
            integers: Vec::from_iter(integers),
            floats: floats.into_iter().map(f64::from_bits).collect(),
            strides: strides.into_iter().map(|stride| stride as i64).collect(),
            offsets: Vec::from_iter(offsets),
            has_sixteen_bits,
            strings: programs.into_iter().flat_map(strings).chain([b"12\0".into()]).collect(),
            caught_types: Vec::from_iter(caught_types),
            allocations_can_fail: allocations[0] > 0 && allocations[0] == allocations[1],
        }
    }
}

/// Returns the bits of each constant among `slots`, lane by lane.
fn constants<'a>(program: &'a Program, slots: &'a [Slot]) -> impl Iterator<Item = u128> + 'a {
    let values = slots.iter().filter_map(|slot| match *slot {
        Slot::Constant(index) => Some(&program.constants[index as usize]),
        Slot::Register(_) => None,
    });
    values.flat_map(|value| value.members()).filter_map(|lane| lane.bits())
}

fn strings(program: &Program) -> impl Iterator<Item = Vec<u8>> {
    let objects = program.variables.values().filter_map(|variable| program.memory.object(variable.base));
    let short =
        objects.filter(|object| object.state == State::Constant && object.cells.len() <= LONGEST_STRING);
    let texts = short.map(|object| Vec::from_iter(object.cells.iter().map(|cell| cell.bits)));
    texts.filter(|text| text.last() == Some(&0) && !text.contains(&b'%'))
}
