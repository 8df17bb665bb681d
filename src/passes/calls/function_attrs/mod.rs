//! Infers what a function never does, and notes that in its attributes. It changes no instruction.
//!
//! ```text
//! define @square(%x)      →     define @square(%x) memory(none) nounwind willreturn
//!   ret %x * %x                   ret %x * %x
//! ```
//!
//! Other passes see a call only by its attributes. With these, they may reuse, move or delete a call of `@square`.
//! Callees come first, and functions that call each other are taken to have a property until one of them breaks it.

mod memory;

use crate::analysis::{OrderedSet, call_effects, escapes, is_convergent, may_unwind};
use crate::ir::*;
use crate::pass::words::{global, name, spelt};
use crate::pass::{ModuleContext, OptParameter, Pass, Run, Topic, optnone};
use crate::trace::{Decision, Explanation, Subject, Table, TableRow, Verdict};

pub static PASS: Pass = Pass {
    opt_parameters: &[OptParameter::Word("skip-non-recursive-function-attrs")],
    ..Pass::new(
        "function-attrs",
        "Find what each function never does, and note it for the passes that look at its calls.",
        Topic::Calls,
        Run::Cgscc(run),
    )
};

/// An attribute that a function has unless one of its instructions breaks it.
struct Property {
    attr: Attr,
    meaning: &'static str,
    /// Whether a call within the component may be taken to have the property.
    survives_recursion: bool,
    is_broken_by: fn(Function, Inst) -> bool,
}

const PROPERTIES: [Property; 5] = [
    Property {
        attr: Attr::NoUnwind,
        meaning: "throws no exception",
        survives_recursion: true,
        is_broken_by: |f, inst| {
            may_unwind(f, inst)
                || matches!(f.opcode(inst), Opcode::Resume | Opcode::CleanupRet | Opcode::CatchSwitch)
        },
    },
    Property {
        attr: Attr::WillReturn,
        meaning: "always comes back",
        survives_recursion: false,
        is_broken_by: |f, inst| lacks(f, inst, Attr::WillReturn) || is_volatile(f, inst),
    },
    Property {
        attr: Attr::NoRecurse,
        meaning: "never leads to another call of itself",
        survives_recursion: false,
        is_broken_by: |f, inst| lacks(f, inst, Attr::NoRecurse) && lacks(f, inst, Attr::NoCallback),
    },
    Property {
        attr: Attr::NoFree,
        meaning: "frees no memory",
        survives_recursion: true,
        is_broken_by: |f, inst| {
            lacks(f, inst, Attr::NoFree) && call_effects(f, inst).anywhere().contains(Access::WRITE)
        },
    },
    Property {
        attr: Attr::NoSync,
        meaning: "does not synchronize with other threads",
        survives_recursion: true,
        is_broken_by: |f, inst| {
            is_volatile(f, inst)
                || f[inst].ordering() > Some(AtomicOrdering::Unordered)
                || is_convergent(f, inst)
                || lacks(f, inst, Attr::NoSync) && !moves_memory(f, inst)
        },
    },
];

fn lacks(f: Function, inst: Inst, attr: Attr) -> bool {
    f.opcode(inst).is_call() && !f.call_has(inst, attr)
}

fn moves_memory(f: Function, inst: Inst) -> bool {
    matches!(f.intrinsic(inst), Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet))
}

fn is_volatile(f: Function, inst: Inst) -> bool {
    f[inst].is_volatile()
        || moves_memory(f, inst) && f[inst].arguments().last() != Some(&Constant::FALSE.into())
}

/// What a function is found to have, or why it lacks that.
struct Finding {
    attribute: String,
    text: String,
    holds: bool,
}

fn run(cx: &mut ModuleContext, component: &[Global]) {
    let mut members = OrderedSet::default();
    // The inliner may have deleted a function.
    for &function in component {
        let f = cx.function(function);
        if !cx.module.has_global(function) {
            continue;
        } else if f.has_attr(Attr::OptNone) {
            cx.decide(function, |f| optnone(f, PASS.name));
        } else if !is_what_will_run(f) {
            cx.decide(function, |f| {
                let text = format!(
                    "The body of {} may not be what runs: the linker may pick another, or it is naked or a coroutine.",
                    f.label()
                );
                Decision::new(Subject::Function, Verdict::LeftAlone, "attrs.not-final", text)
            });
        } else {
            members.insert(function);
        }
    }
    let effects = memory::effects_of(cx.module, &members);
    let culprits = PROPERTIES.each_ref().map(|property| culprit(cx.module, &members, property));
    for &function in &members {
        infer(cx, function, effects, &culprits);
    }
}

fn is_what_will_run(f: Function) -> bool {
    f.module.is_never_replaced(&f.module[f.global])
        && !f.has_attr(Attr::Naked)
        && !f.has_attr(Attr::PresplitCoroutine)
}

/// Finds an instruction that takes the property from the whole component.
fn culprit(module: &Module, members: &OrderedSet<Global>, property: &Property) -> Option<(Global, Inst)> {
    members.iter().find_map(|&function| {
        let f = module.body_of(function);
        let breaks = |&inst: &Inst| {
            !(property.survives_recursion && memory::is_recursive_call(f, inst, members))
                && (property.is_broken_by)(f, inst)
        };
        Some((function, f.blocks().flat_map(|block| f.body.insts(block)).find(breaks)?))
    })
}

fn infer(
    cx: &mut ModuleContext,
    function: Global,
    effects: MemoryEffects,
    culprits: &[Option<(Global, Inst)>],
) {
    let dom = cx.dom(function);
    let f = cx.module.body_of(function);
    let old = f.header().attributes.clone();
    let stated = match f.module.attributes.get(old.function, Attr::Memory) {
        Some(AttrValue::Memory(stated)) => stated,
        _ => MemoryEffects::everywhere(Access::all()),
    };
    let effects = effects.intersection(stated);
    let mut findings = Vec::new();
    let mut added = Vec::new();
    if effects != stated {
        added.push(Attribute::Known(Attr::Memory, AttrValue::Memory(effects)));
        findings.push(Finding { attribute: "memory".into(), text: describe(effects), holds: true });
    }
    let has_cycle = dom.back_edge_sources(&f).next().is_some() || !dom.is_reducible(&f);
    // A function that must make progress, and writes nothing, can only do so by returning.
    let must_return = f.has_attr(Attr::MustProgress) && !effects.anywhere().contains(Access::WRITE);
    for (property, culprit) in PROPERTIES.iter().zip(culprits).filter(|(it, _)| !f.has_attr(it.attr)) {
        let obstacle = match *culprit {
            _ if property.attr == Attr::WillReturn && must_return => None,
            Some((home, inst)) => {
                Some(format!("not shown, on account of `{}`", spelt(f.module.body_of(home), inst)))
            }
            None if property.attr == Attr::WillReturn && has_cycle => {
                Some("not shown, since it has a loop".into())
            }
            None => None,
        };
        let holds = obstacle.is_none();
        added.extend(holds.then(|| Attribute::from(property.attr)));
        added.extend(
            (holds && property.attr == Attr::WillReturn).then(|| Attribute::from(Attr::MustProgress)),
        );
        let text = obstacle.unwrap_or_else(|| property.meaning.into());
        findings.push(Finding { attribute: property.attr.keyword().into(), text, holds });
    }
    let parameters: Vec<(Arg, Access)> =
        f.args().filter_map(|arg| Some((arg, use_of_pointer(f, arg)?))).collect();

    let mut new = old.clone();
    let module = &mut *cx.module;
    new.function = module.attributes.with(old.function, &added, &module.symbols);
    for &(arg, access) in &parameters {
        new.set_param(arg.position(), with_pointer_use(module, old.param(arg.position()), access));
    }
    if !effects.on(MemoryPart::Arguments).contains(Access::WRITE) {
        for set in &mut new.params {
            *set = module.attributes.without(*set, &[Attr::Writable]);
        }
    }
    if new == old {
        cx.decide(function, |f| {
            let text = format!("Nothing more is found that {} never does.", f.label());
            Decision::new(Subject::Function, Verdict::LeftAlone, "attrs.nothing", text)
        });
        return;
    }
    module.update_header(function, |header| header.attributes = new);
    cx.step(function, "attrs.infer", |f| tell(f, findings, &parameters));
}

/// Tells how a pointer parameter is used, if the function keeps no copy of it and says nothing of that yet.
fn use_of_pointer(f: Function, arg: Arg) -> Option<Access> {
    let is_special = [Attr::Captures, Attr::InAlloca, Attr::Preallocated, Attr::SwiftError]
        .into_iter()
        .any(|attr| f.module.attributes.has(f.arg_attrs(arg), attr));
    let is_plain = f.module.types.is_pointer(f.arg_type(arg)) && !is_special && !escapes(f, arg.into());
    is_plain.then(|| memory::access_through(f, arg))
}

fn with_pointer_use(module: &mut Module, set: AttrSet, access: Access) -> AttrSet {
    let mut added = vec![Attribute::Known(Attr::Captures, AttrValue::Text(module.symbols.intern("none")))];
    let is_stated = [Attr::ReadNone, Attr::ReadOnly, Attr::WriteOnly, Attr::Writable]
        .into_iter()
        .any(|attr| module.attributes.has(set, attr));
    if !is_stated && !access.contains(Access::WRITE) {
        added.push(if access.is_empty() { Attr::ReadNone } else { Attr::ReadOnly }.into());
    }
    module.attributes.with(set, &added, &module.symbols)
}

fn describe(effects: MemoryEffects) -> String {
    let beyond_arguments = effects.with(MemoryPart::Arguments, Access::empty()).anywhere();
    match (effects.anywhere(), beyond_arguments.is_empty()) {
        (access, _) if access.is_empty() => "touches no memory that its callers can change or see",
        (Access::READ, true) => "only reads, and only where its arguments point",
        (Access::READ, false) => "only reads",
        (_, true) => "touches only what its arguments point to",
        (_, false) => "may write, but not to every kind of memory",
    }
    .into()
}

fn tell(f: Function, mut findings: Vec<Finding>, parameters: &[(Arg, Access)]) -> Explanation {
    for &(arg, access) in parameters {
        let writes = if access.contains(Access::WRITE) { "" } else { ", and does not write through it" };
        let text = format!("keeps no copy of {}{writes}", name(f, arg));
        findings.push(Finding { attribute: "captures(none)".into(), text, holds: true });
    }
    let text = format!(
        "The body of {0} and the attributes of what it calls show what it never does. \
         Passes that see only a call of {0} can now rely on that.",
        global(f.module, f.global)
    );
    let row = |it: Finding| TableRow { cells: vec![it.attribute, it.text], is_new: it.holds };
    let table = Table::new("Attributes", ["Attribute", "Finding"], []);
    Explanation::new("Infer attributes", text)
        .tabled(Table { rows: findings.into_iter().map(row).collect(), ..table })
}
