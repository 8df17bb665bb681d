//! Tests a whole module against another, whose functions are paired by name.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::changes::{BlockRef, Changes};
use super::search::{SearchSummary, search};
use super::{Agreement, Effort, Finding, pair};
use crate::analysis::{OrderedMap, OrderedSet, closure};
use crate::interp::program::{Program, globals_mentioned, is_local};
use crate::ir::{Function, Global, Linkage, Module};
use crate::text::type_name;

/// A module with at most this many entry functions has all of them tested, whatever has changed.
const FEW_ENTRIES: usize = 4;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckReport {
    /// There are no findings if nothing has changed that the input's functions can reach.
    pub findings: Vec<Finding>,
    /// How many more functions could have changed, and were not tested.
    pub unchecked: usize,
}

/// Tests each function that other modules can call, or the one that is the `only` one wanted. A function that
/// only its own module calls may be changed along with its callers, so it is tested through them, and by
/// itself only where they do not get to what has changed.
///
/// Where there is a limit of `most` functions, those of a large module that lead to no change are left out.
/// Any beyond the limit are counted.
pub fn check_modules(
    modules: [&Module; 2],
    only: Option<Global>,
    effort: Effort,
    most: usize,
) -> CheckReport {
    let named = |_, module: &Module| module.functions().map(|f| (f.label().to_string(), f.global)).collect();
    let counterparts: OrderedMap<String, Global> =
        modules[1].functions().map(|f| (f.label().to_string(), f.global)).collect();
    let counterpart_of = |f: Function| Some((f.global, *counterparts.get(&f.label().to_string())?));
    let mut check = ModuleCheck {
        modules,
        counterparts: modules[0].functions().filter_map(counterpart_of).collect(),
        changes: Changes::between(&mut { modules }, named),
        effort,
        tests_all: only.is_none(),
        reached: Default::default(),
        varied: FxHashSet::default(),
    };
    if let Some(function) = only {
        let tested = check.test(function);
        return CheckReport { findings: vec![check.judge(tested, |_, _| true)], unchecked: 0 };
    }
    let (mut entries, locals) = check.subjects();
    if entries.len() > FEW_ENTRIES && most < usize::MAX {
        let affected = check.affected();
        if !affected.is_empty() {
            entries.retain(|function| affected.contains(function));
        }
    }
    let mut unchecked = entries.drain(most.min(entries.len())..).len();
    let tested: Vec<_> = entries.into_iter().map(|function| check.test(function)).collect();
    // A function that can be tested by itself is responsible for its own blocks.
    let pairs = check.counterparts.iter().filter(|(function, _)| check.is_testable_alone(**function));
    let (old, new): (FxHashSet<Global>, FxHashSet<Global>) = pairs.unzip();
    let is_part = |side: usize, function: Global| ![&old, &new][side].contains(&function);
    let mut findings = Vec::from_iter(tested.into_iter().map(|it| check.judge(it, is_part)));
    if findings.iter().all(|finding| finding.agreement != Agreement::Differs) {
        let untested: Vec<Global> =
            locals.into_iter().filter(|&local| !check.is_tested_by_callers(local)).collect();
        unchecked += untested.len().saturating_sub(most);
        for local in untested.into_iter().take(most) {
            findings.push(check.test_alone(local, is_part));
        }
    }
    CheckReport { findings, unchecked }
}

/// Returns the pairs of functions in Alive2's form: `@src` and `@tgt`, or both with one suffix, as in
/// `@src2`.
pub fn rewrites(module: &Module) -> impl Iterator<Item = [Global; 2]> {
    module.functions().filter_map(|source| {
        let suffix = module.global_name(source.global).strip_prefix(b"src")?;
        let target = module.function(module.global_named([b"tgt", suffix].concat())?)?;
        Some([source.global, target.global])
    })
}

pub fn has_rewrites(module: &Module) -> bool {
    rewrites(module).next().is_some()
}

/// Tests that each `@tgt` of `module` does what its `@src` does.
pub fn check_rewrites(module: &Module, effort: Effort) -> Vec<Finding> {
    let check_one = |functions: [Global; 2]| {
        let modules = [module; 2];
        let changes = Changes::between(&mut { modules }, |side, _| vec![(String::new(), functions[side])]);
        let counterparts = OrderedMap::from_iter([(functions[0], functions[1])]);
        let mut check = ModuleCheck {
            modules,
            counterparts,
            changes,
            effort,
            tests_all: false,
            reached: Default::default(),
            varied: FxHashSet::default(),
        };
        let tested = check.test(functions[0]);
        check.judge(tested, |_, _| true)
    };
    rewrites(module).map(check_one).collect()
}

struct ModuleCheck<'a> {
    modules: [&'a Module; 2],
    counterparts: OrderedMap<Global, Global>,
    changes: Changes,
    effort: Effort,
    tests_all: bool,
    /// For each side, the blocks that any test has reached.
    reached: [FxHashSet<BlockRef>; 2],
    /// The functions of the original that were reached from one with inputs to vary.
    varied: FxHashSet<Global>,
}

/// A function's programs and what the search found, or else why the two plainly differ.
type Tested = Result<([Program; 2], SearchSummary), Box<Finding>>;

impl ModuleCheck<'_> {
    /// Returns the functions that must be there afterwards, and the local ones that have changed.
    fn subjects(&self) -> (Vec<Global>, Vec<Global>) {
        let before = self.modules[0];
        let (locals, public): (Vec<Global>, Vec<Global>) =
            before.functions().map(|f| f.global).partition(|&it| is_local(before, it));
        if public.is_empty() {
            return (locals, Vec::new());
        }
        let may_go = |function: Global| {
            matches!(
                before[function].linkage,
                Linkage::LinkOnce | Linkage::LinkOnceOdr | Linkage::AvailableExternally
            )
        };
        let entries = public
            .into_iter()
            .filter(|function| self.counterparts.contains_key(function) || !may_go(*function));
        let has_changed = |local: &Global| {
            let counterpart = self.counterparts.get(local).filter(|_| self.is_testable_alone(*local));
            counterpart.is_some_and(|counterpart| {
                self.changes.functions[0].contains(local) || self.changes.functions[1].contains(counterpart)
            })
        };
        (entries.collect(), locals.into_iter().filter(has_changed).collect())
    }

    /// Returns whether `function` can be tested without its callers. That is not so for a local function that
    /// has changed its type or is variadic.
    fn is_testable_alone(&self, function: Global) -> bool {
        let [before, after] = self.modules;
        let Some(&counterpart) = self.counterparts.get(&function) else { return false };
        let has_same_type =
            type_name(before, before[function].value_type) == type_name(after, after[counterpart].value_type);
        !is_local(before, function) || has_same_type && !before.body_of(function).signature().variadic
    }

    /// Returns, for each global of the original, the functions that mention it.
    fn users(&self) -> OrderedMap<Global, Vec<Global>> {
        let mut users: OrderedMap<Global, Vec<Global>> = OrderedMap::default();
        for f in self.modules[0].functions() {
            for global in globals_mentioned(f) {
                users.entry(global).or_default().push(f.global);
            }
        }
        users
    }

    /// Returns the functions of the original that have changed, and those that lead to one.
    fn affected(&self) -> OrderedSet<Global> {
        let users = self.users();
        let grown = self
            .counterparts
            .iter()
            .filter(|(_, counterpart)| self.changes.functions[1].contains(*counterpart))
            .map(|(&old, _)| old);
        closure(self.changes.functions[0].iter().copied().chain(grown), |it| {
            users.get(&it).cloned().unwrap_or_default()
        })
    }

    fn test(&mut self, function: Global) -> Tested {
        let name = self.modules[0].body_of(function).label().to_string();
        let differs = |reason: &str| Box::new(Finding::new(&name, Agreement::Differs, reason));
        let counterpart =
            *self.counterparts.get(&function).ok_or_else(|| differs("it is no longer defined"))?;
        let mut programs =
            pair::programs(&mut self.modules, [function, counterpart]).map_err(|reason| differs(&reason))?;
        let has_changed = |side: usize| {
            programs[side].reachable_functions().any(|it| self.changes.functions[side].contains(&it))
        };
        if self.tests_all && !has_changed(0) && !has_changed(1) {
            // Those that share its state have findings of their own, and their faults are not this one's.
            programs[0].companions.clear();
        }
        let mut wanted =
            self.changes.within(|side, other| programs[side].reachable_functions().any(|it| it == other));
        for (wanted, reached) in wanted.iter_mut().zip(&self.reached) {
            wanted.retain(|block_ref| !reached.contains(block_ref));
        }
        let summary =
            search(&mut self.modules, programs.each_ref(), self.effort, &wanted, |_, missed| missed == 0);
        for (all, own) in self.reached.iter_mut().zip(&summary.reached) {
            all.extend(own);
        }
        if summary.has_choices {
            self.varied.extend(summary.reached[0].iter().map(|&(function, _)| function));
        }
        Ok((programs, summary))
    }

    /// Turns a test into a finding. The test must have covered the function's own changed blocks, and those
    /// of the callees that `is_part` accepts.
    fn judge(&mut self, tested: Tested, is_part: impl Fn(usize, Global) -> bool) -> Finding {
        let (programs, summary) = match tested {
            Ok(tested) => tested,
            Err(finding) => return *finding,
        };
        let is_own = |side: usize, function: Global| {
            let mut reachable = programs[side].reachable_functions();
            programs[side].callees[programs[side].entry].global == function
                || is_part(side, function) && reachable.any(|it| it == function)
        };
        let missed = self.missed(is_own);
        Finding::of(
            &mut self.modules,
            programs.each_ref(),
            &summary,
            &missed,
            missed.iter().all(Vec::is_empty),
        )
    }

    /// Returns the changed blocks that no test has reached, in the functions that `counts` accepts.
    fn missed(&self, counts: impl Fn(usize, Global) -> bool) -> [Vec<BlockRef>; 2] {
        let changed = self.changes.within(counts);
        [0, 1].map(|side| {
            changed[side]
                .iter()
                .copied()
                .filter(|block_ref| !self.reached[side].contains(block_ref))
                .collect()
        })
    }

    fn missed_in(&self, local: Global) -> [Vec<BlockRef>; 2] {
        self.missed(|side, function| function == [local, self.counterparts[&local]][side])
    }

    /// Returns whether the tests of its callers have covered `local`. A whole program that runs on one input
    /// says little of a function that was edited on its own.
    fn is_tested_by_callers(&self, local: Global) -> bool {
        let was_entered = self.reached[0].contains(&(local, self.modules[0].body_of(local).entry()));
        was_entered
            && self.missed_in(local).iter().all(Vec::is_empty)
            && (self.varied.contains(&local) || self.have_callers_changed(local))
    }

    fn have_callers_changed(&self, local: Global) -> bool {
        self.users().get(&local).is_some_and(|users| {
            users.iter().any(|user| *user != local && self.changes.functions[0].contains(user))
        })
    }

    /// Tests a local function without its callers. A difference is only a doubt if the edit may rely on what
    /// the callers pass, which it cannot if it added code that they never reach.
    fn test_alone(&mut self, local: Global, is_part: impl Fn(usize, Global) -> bool) -> Finding {
        let was_entered = self.reached[0].contains(&(local, self.modules[0].body_of(local).entry()));
        let may_rely_on_callers =
            self.have_callers_changed(local) || was_entered && self.missed_in(local)[1].is_empty();
        let tested = self.test(local);
        let finding = self.judge(tested, is_part);
        if finding.agreement == Agreement::Differs && may_rely_on_callers {
            let reason =
                "by itself it differs on this input, though its callers were not seen to pass one like it";
            return Finding {
                example: finding.example,
                ..Finding::new(&finding.function, Agreement::Unknown, reason)
            };
        }
        finding
    }
}
