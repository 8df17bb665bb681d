//! Grades a program that was transformed by hand.

use super::data::{Grade, Status};
use super::measure::{Measured, measure};
use super::read::{Task, read_ir};
use crate::interp::{Agreement, CheckReport, Finding, check_modules};
use crate::ir::Module;
use crate::playground::Problem;
use crate::playground::lab::{EDIT_EFFORT, function_named};
use crate::scene::function_name;

pub fn grade(task: &Task, answer: &str) -> Grade {
    let module = match read_for_target(answer, task) {
        Ok(module) => module,
        Err(problems) => return task.unreadable(problems),
    };
    let modules = [&task.module, &module];
    let mut check = check_modules(modules, None, EDIT_EFFORT, usize::MAX);
    let Measured { goals, findings } = measure(&task.goals, modules);
    for finding in findings.into_iter().chain(changed_interfaces(modules)) {
        add_finding(&mut check, finding);
    }
    let worst = check.findings.iter().rev().max_by_key(|finding| finding.agreement);
    let grade = match worst {
        Some(finding) if finding.agreement == Agreement::Differs => {
            Grade::new(Status::Wrong, sentence(finding), goals)
        }
        Some(finding) if finding.agreement == Agreement::Unknown => {
            Grade::new(Status::Undecided, sentence(finding), goals)
        }
        _ => Grade::by_goals("The test found no input on which the answer differs from the original.", goals),
    };
    Grade { check: Some(check), ..grade }
}

/// An answer is for the task's target, whatever it says itself. Students often hand in the function alone.
fn read_for_target(answer: &str, task: &Task) -> Result<Module, Vec<Problem>> {
    let parsed = read_ir(answer)?;
    let layout_and_triple = |module: &Module| {
        (module.data_layout.text.clone(), module.triple.map(|triple| module.symbols[triple].to_vec()))
    };
    if layout_and_triple(&parsed.module) == layout_and_triple(&task.module) {
        return Ok(parsed.module);
    }
    let is_target = |line: &&str| line.trim_start().starts_with("target ");
    let own_lines = parsed.mended.as_deref().unwrap_or(answer).lines().filter(|line| !is_target(line));
    let text = Vec::from_iter(task.program.lines().filter(is_target).chain(own_lines)).join("\n");
    let placeless =
        |_| vec![Problem { message: "it is not written for the task's target".into(), place: None }];
    Ok(read_ir(&text).map_err(placeless)?.module)
}

/// Finds what would break a caller in another module, though no run of the function alone can show it.
fn changed_interfaces([task, answer]: [&Module; 2]) -> impl Iterator<Item = Finding> {
    task.functions().filter(|f| !task[f.global].linkage.is_local()).filter_map(|before| {
        let after = function_named(answer, &function_name(task, before.global))?;
        let [old, new] = [before, after].map(|f| f.header().convention.map(|it| &f.module.symbols[it]));
        let has_changed = old != new || task[before.global].linkage != answer[after.global].linkage;
        let reason = "its linkage or its calling convention has changed";
        has_changed.then(|| Finding::new(&before.label().to_string(), Agreement::Differs, reason))
    })
}

/// Each function keeps its worst finding.
fn add_finding(check: &mut CheckReport, finding: Finding) {
    match check.findings.iter_mut().find(|known| known.function == finding.function) {
        Some(known) if known.agreement >= finding.agreement => {}
        Some(known) => *known = finding,
        None => check.findings.push(finding),
    }
}

pub fn sentence(Finding { function, agreement, text, example }: &Finding) -> String {
    let contrast = example
        .as_ref()
        .map(|it| format!("`{}`: the original {}, and the answer {}.", it.call, it.before, it.after));
    let reason = text.split_once(": ").map_or(&**text, |(_, reason)| reason);
    match (agreement, contrast) {
        (Agreement::Differs, Some(contrast)) => format!("The answer differs on {contrast}"),
        (Agreement::Differs, None) => format!("{function} is not what it was: {reason}."),
        (_, Some(contrast)) => format!("The test of {function} cannot tell: {reason}. It tried {contrast}"),
        (_, None) => format!("The test of {function} cannot tell: {reason}."),
    }
}
