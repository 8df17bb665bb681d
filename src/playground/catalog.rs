//! What there is to choose from: the pass table, and the presets.

use super::{Catalog, OptionEntry, PassEntry, Preset, parse_stages};
use crate::pass::{LOOP_PREPARATION, OptionValue, Pass, PassOption};
use crate::passes::PASSES;
use crate::pipeline::{PRESETS, PipelinePreset};

pub fn catalog() -> Catalog {
    let option = |it: &&PassOption| OptionEntry {
        name: it.name,
        help: it.help,
        choices: it.choices,
        default: (&it.default).into(),
        is_ratio: matches!(it.default, OptionValue::Ratio(_)),
    };
    let pass = |pass: &Pass| PassEntry {
        name: pass.name,
        summary: pass.summary,
        is_main: pass.is_main,
        preparation: pass.preparation,
        topic: pass.topic.title(),
        options: pass.options.iter().map(option).collect(),
    };
    let preset = |&PipelinePreset { id, title, summary, pipeline }| Preset {
        id,
        title,
        summary,
        stages: parse_stages(pipeline).expect("a preset names known passes"),
    };
    Catalog {
        passes: PASSES.iter().copied().map(pass).collect(),
        loop_preparation: LOOP_PREPARATION,
        presets: PRESETS.iter().map(preset).collect(),
    }
}
