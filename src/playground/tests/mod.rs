mod examples;
mod functions;
mod lab;
mod limits;
mod marks;
mod overlays;
mod pictures;
mod remedies;
mod session;
mod textbook;

use super::*;
use crate::scene::Token;

fn record(source: &str, stages: &[crate::link::Stage]) -> Result<Run, Vec<Problem>> {
    read_and_record(source, stages, None, None)
}

fn run(source: &str, pipeline: &str) -> Run {
    record(source, &parse_stages(pipeline).unwrap()).unwrap()
}

fn at(step: usize) -> SceneRequest {
    SceneRequest { step, ..SceneRequest::default() }
}

fn text_of(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &token.text[..]).collect()
}

/// In the order of their numbers.
fn steps(outline: &Outline) -> Vec<StepEntry> {
    let mut steps: Vec<StepEntry> = outline.stages.iter().flat_map(|stage| stage.steps.clone()).collect();
    steps.sort_by_key(|step| step.number);
    steps
}

fn lessons() -> Vec<Lesson> {
    lesson_files().iter().map(|file| Lesson::read(file).unwrap().unwrap()).collect()
}

/// The lessons of the first release, whose IR is written by hand.
fn lesson_files() -> Vec<String> {
    files_in("www/lessons/released")
}

fn files_in(folder: &str) -> Vec<String> {
    let folder = std::fs::read_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ll"));
    paths.sort();
    assert!(paths.len() >= 30);
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

impl Run {
    fn measure(&mut self, request: &RunRequest) -> Result<RunReport, String> {
        Lab { run: self, measurements: &mut Measurements::default() }.measure(request)
    }

    fn attempt(&mut self, request: &AttemptRequest) -> AttemptReport {
        Lab { run: self, measurements: &mut Measurements::default() }.attempt(request)
    }
}
