//! Runs the solver of `sccp` on all functions at once, and carries values along calls and returns.

use crate::analysis::{GlobalUses, OrderedMap, OrderedSet, Site, Use, returns_twice};
use crate::ir::*;
use crate::passes::scalar::sccp::{Lattice, Progress, Solver};

pub(super) struct Summary {
    pub solver: Solver,
    /// The meet of what the calls pass. A function has this only if all its calls are known.
    pub arguments: Option<Vec<Lattice>>,
    /// The meet of what it returns. A function has this only if its body is sure to be the one that runs.
    pub result: Option<Lattice>,
    /// The calls whose result is that of the function.
    calls: Vec<Site>,
    pub all_calls: Vec<Site>,
    pub is_called: bool,
}

pub(super) struct Program {
    pub functions: OrderedMap<Global, Summary>,
    /// The functions whose solvers may have work to do.
    pending: OrderedSet<Global>,
    /// What a solver is still to be told.
    news: Vec<(Global, Value, Lattice)>,
}

impl Program {
    pub fn new(module: &Module, uses: &GlobalUses) -> Self {
        let mut program =
            Self { functions: OrderedMap::default(), pending: OrderedSet::default(), news: Vec::new() };
        let mut uses_of: OrderedMap<Global, Vec<Use>> = OrderedMap::default();
        for found in module.globals().flat_map(|user| uses.by(user)) {
            uses_of.entry(found.used).or_default().push(found);
        }
        for f in module.functions() {
            let own_uses = uses_of.get(&f.global).map_or(&[][..], Vec::as_slice);
            let is_final = module.is_never_replaced(&module[f.global])
                && ![Attr::Naked, Attr::OptNone, Attr::PresplitCoroutine]
                    .into_iter()
                    .any(|attr| f.has_attr(attr));
            let is_closed = is_final
                && module[f.global].linkage.is_local()
                && !uses.named_by_metadata().contains(&f.global)
                && own_uses.iter().all(|it| it.is_call);
            let arguments = is_closed.then(|| Vec::from_iter(f.args().map(|arg| initial_value(f, arg))));
            for (arg, &lattice) in f.args().zip(arguments.iter().flatten()) {
                program.news.push((f.global, arg.into(), lattice));
            }
            let result = (is_final && f.signature().result != Type::VOID).then_some(Lattice::Unknown);
            let all_calls: Vec<Site> =
                own_uses.iter().filter(|it| it.is_call).filter_map(|it| Some((it.user, it.inst?))).collect();
            let mut calls = all_calls.clone();
            calls
                .retain(|&(caller, call)| result.is_some() && has_plain_result(module.body_of(caller), call));
            program.news.extend(calls.iter().map(|&(caller, call)| (caller, call.into(), Lattice::Unknown)));
            let summary = Summary {
                solver: Solver::new(&f),
                arguments,
                result,
                calls,
                all_calls,
                is_called: !is_closed,
            };
            program.functions.insert(f.global, summary);
            if !is_closed {
                program.pending.insert(f.global);
            }
        }
        program
    }

    pub fn solve(&mut self, module: &mut Module) {
        self.propagate(module);
        // A function that never returns has no result, but the code after its calls is left as it is.
        for function in Vec::from_iter(self.functions.keys().copied()) {
            if self.functions[&function].result == Some(Lattice::Unknown) {
                self.note_return(function, Lattice::Varies);
                self.propagate(module);
            }
        }
    }

    fn propagate(&mut self, module: &mut Module) {
        loop {
            for (function, value, lattice) in std::mem::take(&mut self.news) {
                let summary = &mut self.functions[&function];
                let progress = summary.solver.give(&mut module.edit(function), value, lattice);
                if summary.is_called {
                    self.pending.insert(function);
                }
                self.follow(module.body_of(function), &progress);
            }
            if !self.news.is_empty() {
                continue;
            }
            let Some(function) = self.pending.pop() else { return };
            while let Some(progress) = self.functions[&function].solver.advance(&mut module.edit(function)) {
                self.follow(module.body_of(function), &progress);
            }
        }
    }

    /// Passes on what the calls and returns that a solver has just visited carry.
    fn follow(&mut self, f: Function, progress: &Progress) {
        for &inst in &progress.visited {
            let solver = &self.functions[&f.global].solver;
            if let (Opcode::Ret, &[value]) = (f.opcode(inst), &f[inst].operands[..]) {
                self.note_return(f.global, solver.value(f, value));
            } else if let Some(callee) = f.called_function(inst) {
                let passed =
                    Vec::from_iter(f[inst].arguments().iter().map(|&argument| solver.value(f, argument)));
                self.note_call(f.module, callee, &passed);
            }
        }
    }

    fn note_call(&mut self, module: &Module, callee: Global, passed: &[Lattice]) {
        let Some(Summary { arguments: Some(arguments), is_called, .. }) = self.functions.get_mut(&callee)
        else {
            return;
        };
        if !std::mem::replace(is_called, true) {
            self.pending.insert(callee);
        }
        for ((arg, known), &passed) in module.body_of(callee).args().zip(arguments).zip(passed) {
            if known.meet(passed) != *known {
                *known = known.meet(passed);
                self.news.push((callee, arg.into(), *known));
            }
        }
    }

    fn note_return(&mut self, function: Global, returned: Lattice) {
        let Summary { result: Some(result), calls, .. } = &mut self.functions[&function] else { return };
        if result.meet(returned) != *result {
            *result = result.meet(returned);
            self.news.extend(calls.iter().map(|&(caller, call)| (caller, call.into(), *result)));
        }
    }
}

/// Some parameters do not hold what the caller passes, but the address of a copy or a special register.
fn initial_value(f: Function, arg: Arg) -> Lattice {
    let special = [Attr::ByVal, Attr::InAlloca, Attr::Preallocated, Attr::SwiftError, Attr::NoAlias];
    let is_special = special.into_iter().any(|attr| f.module.attributes.has(f.arg_attrs(arg), attr));
    if is_special { Lattice::Varies } else { Lattice::Unknown }
}

/// The result of a `musttail` call must be returned as it is, and an operand bundle may use a result.
fn has_plain_result(f: Function, call: Inst) -> bool {
    !returns_twice(f, call)
        && f[call]
            .as_call()
            .is_some_and(|data| data.tail != Some(TailKind::MustTail) && data.bundles.is_empty())
}
