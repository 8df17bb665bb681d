//! Between a pipeline as the passes take it and as links and the page hold it: plain names and values.

use crate::link::{OptionValue, Stage};
use crate::passes::{self, Pass, Pipeline};

impl From<&passes::OptionValue> for OptionValue {
    fn from(value: &passes::OptionValue) -> Self {
        match *value {
            passes::OptionValue::Switch(is_on) => Self::Switch(is_on),
            passes::OptionValue::Number(number) => Self::Number(number),
            passes::OptionValue::Ratio(ratio) => Self::Ratio(ratio),
            passes::OptionValue::Text(ref text) => Self::Text(text.to_string()),
        }
    }
}

pub fn parse_stages(text: &str) -> Result<Vec<Stage>, String> {
    Ok(to_stages(&Pipeline::parse(text)?))
}

pub fn to_stages(pipeline: &Pipeline) -> Vec<Stage> {
    let stage = |stage: &passes::Stage| Stage {
        pass: stage.pass.name.into(),
        options: stage.options.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        shares_loop_walk: stage.shares_loop_walk,
    };
    pipeline.stages.iter().map(stage).collect()
}

pub fn to_pipeline(stages: &[Stage]) -> Result<Pipeline, String> {
    Ok(Pipeline { stages: stages.iter().map(checked).collect::<Result<_, _>>()? })
}

/// Stages may come from a stranger's link, so every value goes through the checks of the command line.
fn checked(Stage { pass, options, shares_loop_walk }: &Stage) -> Result<passes::Stage, String> {
    let known = Pass::named(pass).ok_or_else(|| format!("there is no pass `{pass}` here"))?;
    let mut stage = passes::Stage { shares_loop_walk: *shares_loop_walk, ..passes::Stage::new(known) };
    for (name, value) in options {
        let option = known.option(name).ok_or_else(|| format!("`{pass}` has no option `{name}`"))?;
        let text = match value {
            OptionValue::Switch(is_on) => is_on.to_string(),
            OptionValue::Number(number) => number.to_string(),
            OptionValue::Ratio(ratio) => ratio.to_string(),
            OptionValue::Text(text) => text.clone(),
        };
        stage.options.set(option, option.parse(Some(&text))?);
    }
    Ok(stage)
}
