//! Records a student's analysis or rules at work on the task's program, as a run like any other.

use super::data::AnswerKind;
use super::read::{Task, reread};
use super::rules::TestedRules;
use crate::pass::{self, Pass, Topic};
use crate::passes::script::{Script, ScriptRun};
use crate::pipeline::Pipeline;
use crate::playground::Run;
use crate::text::Parsed;
use crate::trace::Recorder;

/// These name the one stage of such a run. No pipeline can name them.
static ANALYSIS: Pass = Pass::new("your analysis", "", Topic::DataFlow, pass::Run::Module(|_| {}));
static RULES: Pass = Pass::new("your rules", "", Topic::Local, pass::Run::Module(|_| {}));

impl Task {
    /// An answer that goes wrong has the steps that it got to. Its grade says what is wrong.
    pub fn record(&self, answer: &str, script: &Script) -> Run {
        let Parsed { mut module, source_map, .. } = reread(&self.program);
        let mut recorder = Recorder::on(&mut module);
        if self.kind == AnswerKind::Analysis {
            ScriptRun::of(&module, script, self.reference.as_ref()).narrate(&mut recorder);
        } else if let Ok(rules) = TestedRules::read(answer) {
            _ = rules.apply(&mut module, &mut recorder);
        }
        let pass = if self.kind == AnswerKind::Analysis { &ANALYSIS } else { &RULES };
        Run::recorded(&self.program, module, source_map, Pipeline::of_one(pass), recorder)
    }
}
