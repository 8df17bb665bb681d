//! Gives each value of a run its name in the textbook's notation.
//!
//! The names are chosen once, for the whole run, so a subscript never changes from one step to the next.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::Fields;
use super::variables::{Kind, Local, find_variables};
use crate::analysis::OrderedMap;
use crate::ir::{Block, Function, Global, Id, Module, Name, Sort, Value};
use crate::scene::names::{id_of, readable_global, readable_local};
use crate::trace::Trace;

/// Temporaries go by the first of these that no variable has.
const TEMPORARIES: [&str; 4] = ["t", "u", "tmp", "τ"];

pub struct Names {
    names: FxHashMap<Id, String>,
    /// These values are versions of a variable, or were named by whoever wrote the IR.
    versions: FxHashSet<Id>,
    pub(super) fields: Fields,
}

impl Names {
    pub fn of(trace: &mut Trace) -> Self {
        let locals = find_variables(trace);
        let module = trace.seek(0);
        let mut by_home: OrderedMap<Global, Vec<(Id, &Local)>> = OrderedMap::default();
        for (&id, local) in locals.iter().filter(|(_, local)| local.same_as.is_none()) {
            by_home.entry(local.home).or_default().push((id, local));
        }
        let globals = global_variables(module);
        let mut names = FxHashMap::default();
        for mut own in by_home.into_values() {
            own.order_by_key(|&(id, local)| (local.kind, local.order, id));
            name_locals(&own, &globals, &mut names);
        }
        for (&id, local) in &locals {
            if let Some(name) = local.same_as.and_then(|other| names.get(&other)).cloned() {
                names.insert(id, name);
            }
        }
        let versions = locals.iter().filter(|(_, local)| local.variable.is_some()).map(|(&id, _)| id);
        Self { names, versions: versions.collect(), fields: Fields::of(module) }
    }

    /// A value that no step shows has kept LLVM's name.
    pub fn local(&self, f: Function, value: Value) -> String {
        match value {
            Value::Block(block) => Self::label(f, block),
            _ => self.names.get(&id_of(f, value)).cloned().unwrap_or_else(|| readable_local(f, value)),
        }
    }

    pub fn label(f: Function, block: Block) -> String {
        match f.name(block) {
            Name::Number(number) => format!("B{number}"),
            _ => readable_local(f, block),
        }
    }

    pub fn is_version(&self, id: Id) -> bool {
        self.versions.contains(&id)
    }
}

fn global_variables(module: &Module) -> FxHashSet<String> {
    let variables = module.globals().filter(|&global| module[global].as_variable().is_some());
    variables.map(|global| readable_global(module, global)).collect()
}

/// Names the values of one function, which are in the order of their kinds.
///
/// A variable in memory has its bare name, and a second of that name gets a prime. A value in a register has a
/// subscript, unless nothing else has its name.
fn name_locals(locals: &[(Id, &Local)], globals: &FxHashSet<String>, names: &mut FxHashMap<Id, String>) {
    let mut totals: FxHashMap<&str, usize> = FxHashMap::default();
    for variable in locals.iter().filter_map(|(_, local)| local.variable.as_deref()) {
        *totals.entry(variable).or_default() += 1;
    }
    let is_free = |name: &&str| !totals.contains_key(name) && !globals.contains(*name);
    let temporary = TEMPORARIES.into_iter().find(is_free).unwrap_or("τ");
    let mut slots: FxHashMap<&str, usize> = FxHashMap::default();
    let mut versions: FxHashMap<&str, usize> = FxHashMap::default();
    for &(id, local) in locals {
        let variable = local.variable.as_deref().unwrap_or(temporary);
        let is_global_too = globals.contains(variable);
        let is_alone = totals.get(variable) == Some(&1) && !is_global_too;
        let name = match local.kind {
            Kind::Slot if local.variable.is_some() => {
                let earlier = next(&mut slots, variable) - 1;
                with_primes(variable, earlier + usize::from(is_global_too))
            }
            Kind::Argument if local.is_reassigned || is_global_too => format!("{variable}₀"),
            Kind::Argument => variable.into(),
            _ if is_alone => variable.into(),
            _ => format!("{variable}{}", subscript(next(&mut versions, variable))),
        };
        names.insert(id, name);
    }
}

/// Counts one more use of `name`, and returns how many there have been.
fn next<'a>(counts: &mut FxHashMap<&'a str, usize>, name: &'a str) -> usize {
    let count = counts.entry(name).or_default();
    *count += 1;
    *count
}

fn with_primes(name: &str, count: usize) -> String {
    match count {
        0..=2 => format!("{name}{}", "′".repeat(count)),
        _ => format!("{name}′{count}"),
    }
}

fn subscript(number: usize) -> String {
    const DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
    number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
}
