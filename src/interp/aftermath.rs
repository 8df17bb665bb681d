//! What runs have left in the memory that outlives them: that behind the arguments, and the module's variables.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cells::{ByteOrder, Cell, Mark};
use super::describe::{dereferenced, scalar};
use super::input::{Buffer, Input, Sharing};
use super::machine::Settings;
use super::memory::{Memory, Object, State};
use super::outcome::Outcome;
use super::program::Program;
use super::shape::Shape;
use crate::analysis::OrderedMap;
use crate::ir::{Datum, Module, Type, TypeData};

/// Of more locations than this, the rest are only counted.
const MOST_LISTED: usize = 200;

/// The locations whose value some run has changed.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MemoryTable {
    /// Those in which the runs differ come first.
    pub rows: Vec<MemoryRow>,
    /// How many more locations have changed.
    pub omitted: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MemoryRow {
    /// As C would write it: `*%p`, `%a[3]`, `@count`.
    pub location: String,
    pub at_start: String,
    /// One value for each run.
    pub at_end: Vec<String>,
}

/// The objects that one run has changed, by name. It holds nothing of the run's module.
#[derive(Default)]
pub struct Aftermath(OrderedMap<Rc<str>, Change>);

struct Change {
    layout: Layout,
    start: Contents,
    /// `None` if the object has been freed.
    end: Option<Contents>,
}

/// The bytes of an object at one moment.
struct Contents {
    cells: Rc<[Cell]>,
    order: ByteOrder,
    pointer: Shape,
    /// What each pointer in it points to, by its index in `cells`. Addresses differ from run to run, and names do not.
    targets: FxHashMap<usize, String>,
}

/// How an object divides into values.
struct Layout {
    /// The offset of its first byte from the address that its name stands for.
    first_offset: i64,
    /// By their index in the cells. They repeat after `period` bytes, as the members of an array of structs do.
    fields: FxHashMap<usize, Shape>,
    period: usize,
    /// What lies where no field does.
    filler: Shape,
    is_variable: bool,
}

impl Program {
    /// `outcome` is that of a run on `input`, and `module` is the one that the program was made from.
    pub fn aftermath(&self, module: &Module, input: &Input, outcome: &Outcome) -> Aftermath {
        // Without fuel, a run only sets up the input.
        let start = self.run(input, Settings::with_fuel(0)).memory;
        let mut aftermath = Aftermath::default();
        for (buffer, &(anchor, sharing)) in input.buffers.iter().zip(&start.buffers) {
            // The caller never sees what becomes of a `byval` copy.
            if sharing != Sharing::Scratch {
                aftermath.add([&start, &outcome.memory], anchor, |object| Layout::of_buffer(buffer, object));
            }
        }
        for global in module.globals() {
            let name = format!("@{}", module.symbols.spell(module[global].name));
            if let Some(variable) = self.variables.get(&*name) {
                let layout = |_: &Object| Layout::of_variable(module, module[global].value_type);
                aftermath.add([&start, &outcome.memory], variable.base, layout);
            }
        }
        aftermath
    }
}

impl Aftermath {
    fn add(&mut self, [start, end]: [&Memory; 2], anchor: u64, layout: impl FnOnce(&Object) -> Layout) {
        let Some(old) = start.object(anchor).filter(|object| object.state == State::Writable) else { return };
        let new = end.object(anchor);
        if new.is_none_or(|new| new.cells != old.cells) {
            let change = Change {
                layout: layout(old),
                start: Contents::of(start, old),
                end: new.map(|new| Contents::of(end, new)),
            };
            self.0.insert(old.name().into(), change);
        }
    }
}

impl MemoryTable {
    /// All the runs are on one input.
    pub fn of(runs: &[&Aftermath]) -> Self {
        let objects: OrderedMap<&Rc<str>, &Change> = runs.iter().flat_map(|run| &run.0).collect();
        let mut differing = Vec::new();
        let mut alike = Vec::new();
        let mut total = 0;
        for (name, Change { layout, start, .. }) in objects {
            let ends: Vec<Option<&Contents>> =
                runs.iter().map(|run| run.0.get(name).map_or(Some(start), |it| it.end.as_ref())).collect();
            for (index, shape) in layout.values(start, &ends) {
                let bytes = index..index + shape.size() as usize;
                let is_kept = |end: &Contents| end.cells.get(bytes.clone()) == start.cells.get(bytes.clone());
                if ends.iter().all(|end| end.is_some_and(is_kept)) {
                    continue;
                }
                let at_start = start.describe(index, &shape);
                let at_end: Vec<String> = ends
                    .iter()
                    .map(|end| end.map_or("freed".into(), |it| it.describe(index, &shape)))
                    .collect();
                if at_end.iter().all(|value| *value == at_start) {
                    continue;
                }
                total += 1;
                let rows = if at_end.iter().all(|it| *it == at_end[0]) { &mut alike } else { &mut differing };
                if rows.len() < MOST_LISTED {
                    let location = layout.location(name, index, &shape, start.cells.len());
                    rows.push(MemoryRow { location, at_start, at_end });
                }
            }
        }
        let rows: Vec<MemoryRow> = differing.into_iter().chain(alike).take(MOST_LISTED).collect();
        Self { omitted: total - rows.len(), rows }
    }
}

impl Contents {
    fn of(memory: &Memory, object: &Object) -> Self {
        let mut targets = FxHashMap::default();
        for (index, cell) in object.cells.iter().enumerate() {
            if cell.mark == Mark::Address
                && let Some(address) = memory.load_pointer(object.base + index as u64)
            {
                targets.insert(index, memory.describe(&memory.pointer, &Datum::Bits(address.into())));
            }
        }
        Self {
            cells: Rc::clone(&object.cells),
            order: memory.order,
            pointer: memory.pointer.clone(),
            targets,
        }
    }

    /// The type of the pointer or floating-point number that has been stored at `index`, if one has.
    fn stored_shape(&self, index: usize) -> Option<Shape> {
        match self.cells.get(index)?.mark {
            Mark::Address => Some(self.pointer.clone()),
            Mark::Single => Some(Shape::Float(32)),
            Mark::Double => Some(Shape::Float(64)),
            _ => None,
        }
    }

    fn describe(&self, index: usize, shape: &Shape) -> String {
        match (self.targets.get(&index), self.cells.get(index..index + shape.size() as usize)) {
            (Some(target), _) if shape.is_pointer() => format!("→ {target}"),
            (_, Some(cells)) => scalar(shape, &self.order.read(shape, cells)),
            (_, None) => "absent".into(),
        }
    }
}

impl Layout {
    fn of_buffer(buffer: &Buffer, object: &Object) -> Self {
        let first_offset = object.offset_of(object.base);
        let fields = buffer.fields.iter().filter(|field| field.shape.is_scalar());
        Self {
            first_offset,
            fields: fields
                .map(|field| ((field.offset - first_offset) as usize, field.shape.clone()))
                .collect(),
            period: usize::MAX,
            filler: Shape::Int(32),
            is_variable: false,
        }
    }

    fn of_variable(module: &Module, ty: Type) -> Self {
        let mut item = ty;
        while let TypeData::Array { element, .. } = module.types[item] {
            item = element;
        }
        let shape = Shape::of(module, item).unwrap_or(Shape::Void);
        let fields = shape.layout().into_iter().map(|(offset, field)| (offset as usize, field.clone()));
        Self {
            first_offset: 0,
            fields: fields.collect(),
            period: module.layout_of(item).map_or(1, |layout| layout.stride().max(1) as usize),
            filler: Shape::Int(32),
            is_variable: true,
        }
    }

    /// Each value of the object, with the index of its first byte. All runs are read alike, so that equal bytes
    /// are equal values.
    fn values<'a>(
        &'a self,
        start: &'a Contents,
        ends: &'a [Option<&Contents>],
    ) -> impl Iterator<Item = (usize, Shape)> {
        let size = start.cells.len();
        let field_at = move |index: usize| self.fields.get(&(index % self.period));
        let value_at = move |index: usize| {
            let stored = ends.iter().flatten().find_map(|end| end.stored_shape(index));
            let overlaps_field =
                || (index..index + self.filler.size() as usize).any(|at| field_at(at).is_some());
            let shape = stored
                .or_else(|| field_at(index).cloned())
                .or_else(|| (!overlaps_field()).then(|| self.filler.clone()))
                .filter(|shape| index + shape.size() as usize <= size);
            (index < size).then(|| (index, shape.unwrap_or(Shape::Int(8))))
        };
        std::iter::successors(value_at(0), move |(index, shape)| value_at(index + shape.size() as usize))
    }

    /// `size` is that of the whole object.
    fn location(&self, name: &str, index: usize, shape: &Shape, size: usize) -> String {
        let offset = self.first_offset + index as i64;
        let width = shape.size() as i64;
        let is_whole = width == size as i64;
        if is_whole && self.is_variable {
            name.into()
        } else if !is_whole && offset % width == 0 && self.is_array_of(shape) {
            format!("{name}[{}]", offset / width)
        } else {
            dereferenced(name, offset)
        }
    }

    fn is_array_of(&self, shape: &Shape) -> bool {
        self.fields.values().all(|field| field.size() == shape.size())
    }
}
