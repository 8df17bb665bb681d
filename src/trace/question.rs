//! What predict mode asks before it shows a step. The step's own text gives the reason for the answer.

use serde::Serialize;

/// A question with more choices than this would not fit a slide, and is not asked.
const MAX_CHOICES: usize = 12;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub text: String,
    pub choices: Vec<Choice>,
    /// The answer is the set of all right choices, which may be empty. Otherwise any one of them will do.
    pub wants_all: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    pub label: String,
    pub is_right: bool,
}

impl Question {
    /// Asks for all the right choices.
    pub fn which_ones(text: String, choices: impl IntoIterator<Item = (String, bool)>) -> Option<Self> {
        let choices = choices.into_iter().take(MAX_CHOICES + 1);
        let choices = Vec::from_iter(choices.map(|(label, is_right)| Choice { label, is_right }));
        (1..=MAX_CHOICES).contains(&choices.len()).then_some(Self { text, choices, wants_all: true })
    }

    /// Asks for one right choice, if there are both right and wrong ones.
    pub fn which_one(text: String, choices: impl IntoIterator<Item = (String, bool)>) -> Option<Self> {
        let question = Self { wants_all: false, ..Self::which_ones(text, choices)? };
        let has = |is_right| question.choices.iter().any(|choice| choice.is_right == is_right);
        (has(true) && has(false)).then_some(question)
    }
}
