//! Writes one task from another: for a program that students have not seen, or with a reference recorded.

use super::data::AnswerKind;
use super::goal::RECORDED;
use super::read::{Task, program_stamp};
use crate::passes::script::{Script, ScriptRun};
use crate::playground::header::Header;

/// Sets `task` on another `program`. The result is some lines of the task's header, and then all of the program's text.
pub fn with_program(source: &str, task: &Task, program: &str) -> Result<String, &'static str> {
    let own = Header::of(program);
    let has_goals = own.field("goal").is_some();
    let kind = match task.kind {
        AnswerKind::Transformation => {
            return Err(
                "a transformation by hand is of one program; give your copy of the task more goals and calls instead",
            );
        }
        AnswerKind::Rules if !has_goals => {
            return Err("it needs goals of its own, such as `; goal: count(mul) == 0`");
        }
        AnswerKind::Rules => "rules",
        AnswerKind::Analysis => "analysis",
    };
    let mut text = format!("; answer: {kind}\n");
    for field in Header::of(source).fields {
        let key = field.key.to_lowercase();
        let is_inherited = match &*key {
            "title" | "task" | "try" | "watch" | "starter" | "prepare" => own.all(&key).next().is_none(),
            "goal" => !has_goals && field.value.starts_with("facts"),
            _ => false,
        };
        text.extend(is_inherited.then(|| &source[field.span]));
    }
    Ok(text + program.trim_start_matches(['\u{feff}', ' ', '\r', '\n']))
}

/// Records what `script` finds as the task's reference. The script itself stays out, since students get this text.
pub fn with_reference(source: &str, task: &Task, script: &Script) -> Result<String, String> {
    let run = ScriptRun::of(&task.module, script, None);
    if let Some(fault) = run.fault {
        return Err(fault.text);
    }
    let header = Header::of(source);
    let kept = header.fields.iter().filter(|field| !field.key.eq_ignore_ascii_case(RECORDED));
    let mut text = String::from_iter(kept.map(|field| &source[field.span.clone()]));
    for line in [program_stamp(&header)].into_iter().chain(run.reference_lines()) {
        text += &format!("; {RECORDED}: {line}\n");
    }
    Ok(text + header.rest)
}
