//! Between a pipeline as the passes take it and as links and the page hold it: plain names and values.

use crate::link::{OptionValue, Scope, Stage};
use crate::pass::{self, Level};
use crate::passes::pass_named;
use crate::pipeline::{self, Adaptor, Leaf, Pipeline};

impl From<&pass::OptionValue> for OptionValue {
    fn from(value: &pass::OptionValue) -> Self {
        match *value {
            pass::OptionValue::Switch(is_on) => Self::Switch(is_on),
            pass::OptionValue::Number(number) => Self::Number(number),
            pass::OptionValue::Ratio(ratio) => Self::Ratio(ratio),
            pass::OptionValue::Text(ref text) => Self::Text(text.to_string()),
        }
    }
}

pub fn parse_stages(text: &str) -> Result<Vec<Stage>, String> {
    Ok(to_stages(&Pipeline::parse(text)?))
}

pub fn to_stages(pipeline: &Pipeline) -> Vec<Stage> {
    let leaves = pipeline.leaves();
    let mut stages = Vec::new();
    for branch in leaves.chunk_by(|a, b| !a.path.is_empty() && a.path.first() == b.path.first()) {
        let is_flat = is_flat(branch);
        for (index, Leaf { stage, path }) in branch.iter().enumerate() {
            let scope = |it: &pipeline::Scope| Scope { adaptor: it.adaptor.to_string(), id: it.id as u16 };
            stages.push(Stage {
                pass: stage.pass.name.into(),
                options: stage.options.iter().map(|(name, value)| (name.into(), value.into())).collect(),
                shares_loop_walk: is_flat && index > 0,
                within: if is_flat { Vec::new() } else { path.iter().map(scope).collect() },
            });
        }
    }
    stages
}

/// Whether a branch of the tree is one pass, or one walk over the loops, under the adaptors that it needs anyway.
fn is_flat(branch: &[Leaf]) -> bool {
    let path = &branch[0].path;
    let adaptors: Vec<Adaptor> = path.iter().map(|scope| scope.adaptor).collect();
    match adaptors[..] {
        [] | [Adaptor::Each(_)] => branch.len() == 1,
        [Adaptor::Each(Level::Function), Adaptor::Each(Level::Loop)] => {
            branch.iter().all(|it| it.path == *path)
        }
        _ => false,
    }
}

pub fn to_pipeline(stages: &[Stage]) -> Result<Pipeline, String> {
    let mut leaves = Vec::new();
    // This is the adaptor of the last stage, if that is a loop pass with no `within`.
    let mut loop_walk = None;
    for (index, stage) in stages.iter().enumerate() {
        let mut leaf = Leaf { stage: checked(stage)?, path: Vec::new() };
        for scope in &stage.within {
            leaf.path.push(pipeline::Scope { adaptor: Adaptor::parse(&scope.adaptor)?, id: scope.id.into() });
        }
        if leaf.path.is_empty() && leaf.stage.pass.level() == Level::Loop {
            // The id lies above those that a link can hold.
            let own = pipeline::Scope {
                adaptor: Adaptor::Each(Level::Loop),
                id: usize::from(u16::MAX) + 1 + index,
            };
            loop_walk = loop_walk.filter(|_| stage.shares_loop_walk).or(Some(own));
            leaf.path.extend(loop_walk);
        } else {
            loop_walk = None;
        }
        leaves.push(leaf);
    }
    Pipeline::from_leaves(leaves)
}

/// Stages may come from a stranger's link, so every value goes through the checks of the command line.
fn checked(Stage { pass, options, .. }: &Stage) -> Result<pipeline::Stage, String> {
    let known = pass_named(pass).ok_or_else(|| format!("there is no pass `{pass}` here"))?;
    let mut stage = pipeline::Stage::new(known);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::opt_command;

    #[test]
    fn a_tree_survives_its_text_and_its_link() {
        let texts = [
            "inline",
            "cgscc(inline),sccp",
            "cgscc(inline,function(mem2reg,loop-mssa(licm,loop-rotate))),globaldce",
            "function(dce,adce),function(dce,adce)",
            "loop(loop-rotate),loop(loop-rotate,loop-rotate)",
            "repeat<2>(dce,iroutliner),function(repeat<2>(dce)),loop(repeat<3>(loop-rotate))",
        ];
        for text in texts {
            let pipeline = Pipeline::parse(text).unwrap();
            assert_eq!(pipeline.to_string(), text);
            assert_eq!(to_pipeline(&to_stages(&pipeline)), Ok(pipeline));
        }
    }

    #[test]
    fn stages_without_adaptors_each_have_the_module_to_themselves() {
        let json = r#"[{"pass": "inline"}, {"pass": "dce", "sharesLoopWalk": true}, {"pass": "loop-rotate"},
            {"pass": "licm", "sharesLoopWalk": true}, {"pass": "loop-rotate"}]"#;
        let stages: Vec<Stage> = serde_json::from_str(json).unwrap();
        let expected = "cgscc(inline),dce,loop-mssa(loop-rotate,licm),loop(loop-rotate)";
        assert_eq!(to_pipeline(&stages).unwrap().to_string(), expected);
    }

    #[test]
    fn the_command_for_opt_writes_repetitions_out() {
        let pipeline = Pipeline::parse("function(strip-optnone,repeat<2>(dce,licm))").unwrap();
        let passes = "forceattrs,function(dce,loop-mssa(licm),dce,loop-mssa(licm))";
        assert!(opt_command(&pipeline).starts_with(&format!("opt -S '-passes={passes}' -force-remove")));
    }
}
