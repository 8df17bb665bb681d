//! Decides how values cross the call: inputs as arguments and each output through a pointer of its own, or all of them
//! as the fields of one struct.

use super::{ExtractionSettings, Prepared};
use crate::edit::{integer, slot_pointer};
use crate::ir::*;

pub(super) struct Passing {
    /// The inputs come first, then the outputs.
    pub values: Vec<Passed>,
    pub input_count: usize,
    pub aggregate: Option<Type>,
}

/// A value of the old function.
#[derive(Clone, Copy)]
pub(super) struct Passed {
    pub value: Value,
    pub ty: Type,
    pub name: Name,
    pub is_swift_error: bool,
}

impl Prepared {
    /// Tells whether the inputs and outputs will be the fields of one struct.
    pub fn is_packed(&self, f: Function, settings: ExtractionSettings) -> bool {
        let can_be_field =
            |it: &Passed| !it.is_swift_error && f.module.layout_of(it.ty).is_some_and(|it| !it.is_scalable);
        let values = self.passed(f);
        settings.aggregates_arguments && !values.is_empty() && values.iter().all(can_be_field)
    }

    /// Lists the inputs, then the outputs.
    fn passed(&self, f: Function) -> Vec<Passed> {
        let describe = |value: Value| {
            let is_swift_error = match value {
                Value::Arg(arg) => f.module.attributes.has(f.arg_attrs(arg), Attr::SwiftError),
                _ => f.definition(value).is_some_and(|slot| slot.flags.contains(Flags::SWIFTERROR)),
            };
            Passed { value, ty: f.type_of(value), name: f.name(value), is_swift_error }
        };
        let outputs = self.outputs.iter().map(|&output| output.into());
        self.inputs.iter().copied().chain(outputs).map(describe).collect()
    }
}

impl Passing {
    pub fn new(
        module: &mut Module,
        function: Global,
        prepared: &Prepared,
        settings: ExtractionSettings,
    ) -> Self {
        let f = module.body_of(function);
        let values = prepared.passed(f);
        let aggregate = prepared.is_packed(f, settings).then(|| {
            let fields = values.iter().map(|passed| passed.ty).collect();
            module.types.intern(TypeData::Struct(StructBody { fields, packed: false }))
        });
        Self { values, input_count: prepared.inputs.len(), aggregate }
    }

    pub fn inputs(&self) -> impl Iterator<Item = (usize, Passed)> {
        self.values.iter().copied().enumerate().take(self.input_count)
    }

    pub fn outputs(&self) -> impl Iterator<Item = (usize, Passed)> {
        self.values.iter().copied().enumerate().skip(self.input_count)
    }

    pub fn parameter_types(&self, module: &mut Module) -> Box<[Type]> {
        let pointer = slot_pointer(module);
        match self.aggregate {
            Some(_) => [pointer].into(),
            None => self.inputs().map(|(_, input)| input.ty).chain(self.outputs().map(|_| pointer)).collect(),
        }
    }

    /// Returns each parameter's attributes. Only `swifterror` is handed on, since without it the IR would be invalid.
    pub fn parameter_attributes(&self, module: &mut Module) -> smallvec::SmallVec<[AttrSet; 4]> {
        let swift_error = module.attributes.intern(&[Attr::SwiftError.into()], &module.symbols);
        let marked = self.values.iter().rposition(|passed| passed.is_swift_error).map_or(0, |last| last + 1);
        self.values[..marked]
            .iter()
            .map(|it| if it.is_swift_error { swift_error } else { AttrSet::EMPTY })
            .collect()
    }

    /// Computes the address of field number `index` of the struct at `base`.
    pub fn field(&self, edit: &mut Editor, at: At, base: Value, index: usize, prefix: &str) -> Value {
        let source = self.aggregate.expect("only a struct has fields");
        let indices = [0, index as u64].map(|index| integer(edit.module, Type::I32, index));
        let address = Instruction {
            payload: Payload::GetElementPtr { source },
            ..Instruction::new(
                Opcode::GetElementPtr,
                edit.function().type_of(base),
                [base, indices[0], indices[1]],
            )
        };
        edit.insert(at, NewName::Text(&self.values[index].affixed(edit.module, prefix, "")), address).into()
    }
}

impl Passed {
    /// Makes a name such as `x.out` or `gep_x`. An unnamed value gives just the affixes.
    pub fn affixed(&self, module: &Module, prefix: &str, suffix: &str) -> String {
        format!("{prefix}{}{suffix}", module.symbols.text_of(self.name))
    }
}
