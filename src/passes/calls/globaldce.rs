//! Removes the functions and variables that no other module can name and nothing live mentions.
//!
//! ```text
//! define internal @unused()  call @helper()
//! define internal @helper()                     →    define @main()
//! define @main()
//! ```

use crate::analysis::{GlobalUses, OrderedMap, OrderedSet, closure};
use crate::edit::forget_removed_globals;
use crate::ir::*;
use crate::pass::words::{agree, global, list};
use crate::pass::{ModuleContext, OptParameter, Pass, Run, Topic};
use crate::trace::{Annotation, Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    opt_parameters: &[OptParameter::Word("vfe-linkage-unit-visibility")],
    ..Pass::new(
        "globaldce",
        "Remove the functions and variables that nothing can reach.",
        Topic::Calls,
        Run::RequiredModule(run),
    )
};

/// A step shows at most this many live functions, and as many dead ones.
const MOST_SHOWN: usize = 4;

fn run(cx: &mut ModuleContext) {
    // Every step belongs to a function, and a module without any has no code to remove.
    let functions = cx.functions();
    let Some(&first) = functions.first() else { return };
    let exported: Vec<Global> = cx.module.globals().filter(|&it| is_exported(cx.module, it)).collect();
    let mut uses = GlobalUses::default();
    uses.refresh(cx.module);
    let live = &reached_from(cx.module, &uses, exported.iter().chain(uses.named_by_metadata()).copied());
    let dead: Vec<Global> = cx.module.globals().filter(|it| !live.contains(it)).collect();
    let step_function = functions.iter().copied().find(|it| live.contains(it)).unwrap_or(first);
    let sample =
        |is_live| functions.iter().copied().filter(move |it| live.contains(it) == is_live).take(MOST_SHOWN);
    cx.step(step_function, "globaldce.mark", |f| {
        marked(f, &exported, live, sample(true).chain(sample(false)))
    });

    for &function in functions.iter().filter(|&&it| uses.of(it).is_empty()) {
        if !is_exported(cx.module, function) {
            continue;
        }
        cx.decide(function, |f| {
            let text =
                format!("Nothing here uses {}, but another module may: it is not internal.", f.label());
            Decision::new(Subject::Function, Verdict::LeftAlone, "globaldce.exported", text)
        });
    }
    if dead.is_empty() {
        cx.decide(step_function, |_| {
            let text = "Every function and variable is live: another module or metadata may need it, something live mentions it, or it shares a comdat with something live.";
            Decision::new(Subject::Function, Verdict::LeftAlone, "globaldce.all-live", text)
        });
        return;
    }
    // The dead globals are removed in one step, since they may mention each other in a cycle.
    for &it in dead.iter().rev() {
        cx.module.remove_global(it);
    }
    forget_removed_globals(cx.module);
    let shown = dead.iter().copied().find(|it| functions.contains(it)).unwrap_or(step_function);
    cx.step(shown, "globaldce.sweep", |f| {
        let text = format!(
            "Nothing live reaches {}, so {}.",
            globals(f.module, &dead),
            agree(dead.len(), "it is removed", "they are removed")
        );
        let shown = sample(false).chain(sample(true));
        shown.fold(Explanation::new("Remove the dead globals", text), |explanation, function| {
            explanation.beside(function, None::<Block>)
        })
    });
}

fn is_exported(module: &Module, global: Global) -> bool {
    let is_declaration = match &module[global].kind {
        GlobalKind::Function(_) => module.function(global).is_none(),
        GlobalKind::Variable(variable) => variable.initializer.is_none(),
        GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
    };
    !is_declaration && !module[global].linkage.is_discardable()
}

/// Finds all that `roots` keep alive. The linker keeps or drops a comdat as a whole, so its members live together.
fn reached_from(
    module: &Module,
    uses: &GlobalUses,
    roots: impl Iterator<Item = Global>,
) -> OrderedSet<Global> {
    let mut comdats: OrderedMap<Symbol, Vec<Global>> = OrderedMap::default();
    for (member, comdat) in module.globals().filter_map(|it| Some((it, comdat_of(module, it)?))) {
        comdats.entry(comdat).or_default().push(member);
    }
    closure(roots, |global| {
        let partners =
            comdat_of(module, global).and_then(|comdat| comdats.get(&comdat)).into_iter().flatten().copied();
        uses.by(global).map(|it| it.used).chain(partners)
    })
}

/// Returns the comdat of `global`. An alias is another name for a part of some object, and so belongs to that object's
/// comdat.
fn comdat_of(module: &Module, global: Global) -> Option<Symbol> {
    let aliasees = |global: Global| {
        let target = match module[global].kind {
            GlobalKind::Alias(target) => Some(target),
            _ => None,
        };
        let parts = target.into_iter().flat_map(|target| module.constants.parts(target));
        parts.filter_map(|part| module.as_global(part.into()))
    };
    closure([global], aliasees).into_iter().find_map(|it| module[it].comdat)
}

fn globals<'a>(module: &Module, globals: impl IntoIterator<Item = &'a Global>) -> String {
    list(globals.into_iter().map(|&it| global(module, it).to_string()))
}

fn marked(
    f: Function,
    exported: &[Global],
    live: &OrderedSet<Global>,
    shown: impl Iterator<Item = Global>,
) -> Explanation {
    let mut text = match exported {
        [] => "No other module can need anything that is defined here.".to_owned(),
        _ => format!("Other modules may need {}, which must therefore stay.", globals(f.module, exported)),
    };
    if live.len() > exported.len() {
        text += &format!(
            " What metadata names, what something live mentions and what shares its comdat is live too: {}.",
            globals(f.module, &live[exported.len()..])
        );
    }
    shown.fold(Explanation::new("Mark the live globals", text), |explanation, function| {
        let entry = f.module.body_of(function).entry();
        let is_live = live.contains(&function);
        let note = match is_live {
            true if exported.contains(&function) => "live: other modules may need it",
            true => "live: it is reached",
            false => "not reached",
        };
        let note = Annotation::BlockNote(entry, note.into());
        explanation.beside(function, is_live.then_some(entry)).annotate_in(function, [note])
    })
}
