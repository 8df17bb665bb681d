//! The start and the end of a run.

use std::rc::Rc;

use super::{Machine, Settings};
use crate::interp::arguments::{Argument, Input};
use crate::interp::cells::Cell;
use crate::interp::memory::{Origin, Region};
use crate::interp::outcome::*;
use crate::interp::program::Program;
use crate::interp::shape::Shape;
use crate::ir::Datum;

impl Program {
    /// `input` has an argument of the right shape for each parameter.
    pub fn run(&self, input: &Input, settings: Settings) -> Outcome {
        let mut machine = Machine {
            program: self,
            memory: self.memory.clone(),
            library: Default::default(),
            settings,
            seed: input.seed,
            fuel: settings.fuel,
            op: usize::MAX,
            frames: Vec::new(),
            base: 0,
            registers: Vec::new(),
            in_transit: Vec::new(),
            stack: Vec::new(),
            callbacks: 0,
            outside: Default::default(),
            effects: Vec::new(),
            stand_ins: Default::default(),
            latitude: Latitude::default(),
            path: Vec::new(),
            is_keeping_path: settings.path_length > 0,
            op_counts: vec![0; self.ops.len()],
            edge_counts: vec![0; self.edges.len()],
            true_counts: Default::default(),
        };
        let mut buffers = Vec::new();
        let mut end = machine.run_entry(input, &mut buffers).map_or_else(|end| *end, End::Returned);
        let mut site = machine.site();
        let is_over = matches!(end, End::Exited(_)) || matches!(end, End::Returned(_)) && self.is_main();
        if is_over && let Err(other) = machine.run_exit_handlers() {
            (end, site) = (*other, machine.site());
        }
        let Machine {
            effects, stand_ins, path, op_counts, edge_counts, true_counts, memory, latitude, ..
        } = machine;
        let fuel_used = settings.fuel - machine.fuel;
        Outcome {
            end,
            site,
            effects,
            stand_ins,
            path,
            fuel_used,
            op_counts,
            edge_counts,
            true_counts,
            memory,
            buffers,
            latitude,
        }
    }
}

impl Machine<'_> {
    fn run_entry(&mut self, input: &Input, buffers: &mut Vec<(u64, Shape)>) -> Flow<Datum> {
        let program = self.program;
        if program.entry_code().signature.is_none() {
            return Err(unsupported(format!("the type of {} is not supported", program.name())));
        }
        for variable in program.variables.iter().filter(|variable| variable.is_used) {
            if variable.is_declared {
                self.stand_ins.insert(Rc::clone(&variable.name));
            }
            if let Some((shape, value)) = input.value_of(variable) {
                self.memory.store(variable.base, shape, &value)?;
            }
        }
        let mut values: Vec<Datum> = Vec::new();
        for ((argument, parameter), name) in
            input.arguments.iter().zip(program.parameters()).zip(&program.parameter_names)
        {
            values.push(match argument {
                Argument::SameAs(earlier) => values[*earlier].clone(),
                _ => self.build(argument, &parameter.shape, name, buffers)?,
            });
        }
        for &constructor in &program.constructors {
            self.call_back(constructor, &[], &Shape::Void)?;
        }
        self.run_function(program.entry_code(), &values)
    }

    /// The depth of an argument is bounded where it is read or generated.
    fn build(
        &mut self,
        argument: &Argument,
        shape: &Shape,
        name: &Rc<str>,
        buffers: &mut Vec<(u64, Shape)>,
    ) -> Flow<Datum> {
        match argument {
            Argument::Scalar(value) => Ok(value.clone()),
            Argument::SameAs(_) => Ok(Datum::Poison),
            Argument::Members(members) => members
                .iter()
                .zip(shape.members())
                .map(|(it, shape)| self.build(it, shape, name, buffers))
                .collect(),
            Argument::Array(element, items) => {
                let stride = element.size().next_power_of_two();
                let origin = Origin::Argument(Rc::clone(name));
                let base = self.memory.allocate(
                    Region::Arguments,
                    origin,
                    stride * items.len() as u64,
                    Cell::byte(0),
                )?;
                buffers.push((base, element.clone()));
                for (item, index) in items.iter().zip(0..) {
                    let value = match item {
                        Argument::Scalar(value) => value.clone(),
                        _ => self.build(item, element, &format!("{name}[{index}]").into(), buffers)?,
                    };
                    self.memory.store(base + index * stride, element, &value)?;
                }
                Ok(Datum::Bits(base.into()))
            }
        }
    }

    fn run_exit_handlers(&mut self) -> Flow<()> {
        while let Some((function, argument)) = self.library.exit_handlers.pop() {
            self.call_back(function, &[(self.memory.pointer.clone(), argument)], &Shape::Void)?;
        }
        let mut destructors = self.program.destructors.iter().rev();
        destructors.try_for_each(|&destructor| self.call_back(destructor, &[], &Shape::Void).map(drop))
    }
}
