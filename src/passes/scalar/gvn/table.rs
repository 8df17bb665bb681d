//! The value table: what each number stands for, and the values that have it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::analysis::{Expression, MemoryNode, OrderedMap};
use crate::ir::*;
use crate::pass::words::{name, names};
use crate::trace::{Annotation, Explanation, Table, TableRow};

/// A step shows this many rows, ending with the one that it is about.
const ROWS_SHOWN: usize = 12;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Meaning {
    /// An argument, a constant, or a result that may differ each time.
    Itself(Value),
    Computed(Expression<usize>),
    Loaded {
        address: usize,
        ty: Type,
        clobber: MemoryNode,
    },
    /// A phi of this block, with a number for each edge. A value from a back edge stands for itself.
    Merged(Block, Vec<(Block, usize)>),
}

/// A value number is an index into `classes`.
#[derive(Default)]
pub(super) struct ValueTable {
    classes: OrderedMap<Meaning, Vec<Inst>>,
    numbers: FxHashMap<Inst, usize>,
}

impl ValueTable {
    pub fn len(&self) -> usize {
        self.classes.len()
    }

    pub fn number_of(&mut self, value: Value) -> usize {
        let known = value.as_inst().and_then(|inst| self.numbers.get(&inst).copied());
        known.unwrap_or_else(|| self.class(Meaning::Itself(value)))
    }

    /// Gives `inst` its value number. A plain load comes with its `clobber`.
    pub fn assign(&mut self, f: Function, inst: Inst, clobber: Option<MemoryNode>) -> usize {
        let meaning = if let Some(clobber) = clobber {
            Meaning::Loaded { address: self.number_of(f[inst].operands[0]), ty: f[inst].ty, clobber }
        } else if f[inst].opcode == Opcode::Phi {
            let mut entries: Vec<_> =
                f[inst].incoming().map(|(value, from)| (from, self.number_of(value))).collect();
            entries.order();
            Meaning::Merged(f.block_of(inst), entries)
        } else {
            Expression::of(f, inst, |operand| self.number_of(operand))
                .map_or(Meaning::Itself(inst.into()), Meaning::Computed)
        };
        let number = self.class(meaning);
        self.classes[number].push(inst);
        self.numbers.insert(inst, number);
        number
    }

    /// Lists the values that have `number`. The latest comes first, since it is the likeliest to dominate.
    pub fn members(&self, number: usize) -> impl Iterator<Item = Inst> {
        self.classes[number].iter().rev().copied()
    }

    fn class(&mut self, meaning: Meaning) -> usize {
        let entry = self.classes.entry(meaning);
        let number = entry.index();
        entry.or_default();
        number
    }

    /// Adds the table to `explanation` with the numbers in `new` marked, and writes each value's number beside it.
    pub fn shown(&self, f: Function, explanation: Explanation, new: Range<usize>) -> Explanation {
        let end = self.len().min(new.end.max(ROWS_SHOWN));
        let shown = end.saturating_sub(ROWS_SHOWN).min(new.start)..end;
        let row = |number: usize| {
            let (meaning, members) = self.classes.get_index(number).expect("it has been given out");
            let values = match meaning {
                Meaning::Itself(value) => name(f, *value).to_string(),
                _ => names(f, members.iter().copied()),
            };
            TableRow {
                cells: vec![format!("#{number}"), meaning.spell(f), values],
                is_new: new.contains(&number),
            }
        };
        let notes = shown.clone().flat_map(|number| {
            self.members(number).map(move |inst| Annotation::InstNote(inst, format!("#{number}")))
        });
        let columns = ["#", "Stands for", "Values"].map(String::from).into();
        explanation.annotate(notes).tabled(Table {
            title: "Value table".into(),
            columns,
            rows: shown.map(row).collect(),
        })
    }
}

impl Meaning {
    fn spell(&self, f: Function) -> String {
        let numbers = |numbers: &mut dyn Iterator<Item = usize>| {
            numbers.map(|it| format!("#{it}")).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::Itself(_) => "itself".into(),
            Self::Computed(Expression { opcode, payload, operands, .. }) => {
                let operation = match payload {
                    Payload::ICmp(predicate) => predicate.keyword(),
                    Payload::FCmp(predicate) => predicate.keyword(),
                    _ => opcode.keyword(),
                };
                format!("{operation} {}", numbers(&mut operands.iter().copied()))
            }
            Self::Loaded { address, clobber, .. } => match *clobber {
                MemoryNode::Phi(block) => format!("load #{address}, as at {}", name(f, block)),
                MemoryNode::Def(write) => format!("load #{address}, after a {}", f[write].opcode.keyword()),
                _ => format!("load #{address}, as on entry"),
            },
            Self::Merged(_, entries) => format!("phi {}", numbers(&mut entries.iter().map(|entry| entry.1))),
        }
    }
}
