//! Grades a data-flow analysis.

use super::data::{GoalResult, Grade, Status};
use super::goal::{Demand, Goal};
use super::read::{Task, problem_at_line};
use crate::passes::script::{Blame, Script, ScriptRun};

pub fn grade(task: &Task, answer: &str, script: &Script) -> Grade {
    let run = ScriptRun::of(&task.module, script, task.reference.as_ref());
    if let Some(fault) = &run.fault {
        let status = match fault.blame {
            Blame::Text => Status::Unreadable,
            Blame::Logic => Status::Wrong,
            Blame::Limit => Status::Undecided,
        };
        let at_line = |(line, message)| problem_at_line(answer, line as usize, message);
        return Grade {
            problems: Vec::from_iter(fault.line.clone().map(at_line)),
            ..task.ungraded(status, fault.text.clone())
        };
    }
    if task.reference.is_none() {
        let feedback =
            "The analysis converges, but the task has no reference for this program to hold it against.";
        return task.ungraded(Status::Undecided, feedback.into());
    }
    let result = |Goal { text, demand }: &Goal| {
        let (is_met, found) = match demand {
            Demand::Visits(bound) => (bound.admits(run.visits() as u64), format!("it is {}", run.visits())),
            _ => (true, String::new()),
        };
        GoalResult { goal: text.clone(), is_met, found }
    };
    Grade::by_goals(
        "The facts are the reference's at both ends of every block.",
        task.goals.iter().map(result).collect(),
    )
}
