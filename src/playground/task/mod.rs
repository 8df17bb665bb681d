//! Tasks: lessons with goals, and the grading of an answer. `docs/tasks.md` is the manual.
//!
//! ```text
//! ; title: Multiply without mul
//! ; goal: count(mul) == 0
//! ; goal: executed(load) <= 100
//! ; run: sum([1..10], 10)
//! ```

mod analysis;
mod data;
mod goal;
mod measure;
mod read;
mod rules;
mod steps;
mod transformation;
mod variants;

pub use data::*;
pub use read::Task;
pub use variants::{with_program, with_reference};

use crate::passes::script::Script;

impl Task {
    /// Only an analysis needs a `script`, which is the sandbox that holds `answer`.
    pub fn grade(&self, answer: &str, script: &Script) -> Grade {
        if answer.trim().is_empty() {
            return self.ungraded(Status::Unreadable, "The answer is empty.".into());
        }
        match self.kind {
            AnswerKind::Transformation => transformation::grade(self, answer),
            AnswerKind::Analysis => analysis::grade(self, answer, script),
            AnswerKind::Rules => rules::grade(self, answer),
        }
    }
}
