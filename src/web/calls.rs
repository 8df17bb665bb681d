//! All that JavaScript can ask of the engine. A new call is one declaration here; `BLESS=1 cargo test` then
//! writes its TypeScript, and the page can make it by name.

use wasm_bindgen::prelude::*;

use super::Playground;
use super::convert::{self, Bytes, Json, Sandbox};
use super::declare::calls;
use crate::interp::{CheckReport, Finding};
use crate::link::{BlockAnchor, Link, Stage, StepAnchor, View};
use crate::pipeline::Pipeline;
use crate::playground::{
    self, AlignmentRequest, AttemptReport, AttemptRequest, BranchWeights, Catalog, DecodedFile, Drawing,
    FoundStep, Gains, Grade, Hit, Lesson, LessonFile, LogProgress, Outcome, RemedyEntry, RunReport,
    RunRequest, SceneRequest, SliderRange, Task, TaskReading,
};
use crate::scene::{self, Notation};
use crate::text;

calls! {
    /// The passes with their options, and the presets.
    fn catalog() -> Catalog {
        playground::catalog()
    }

    /// Reads a pipeline as `opt -passes=` takes it.
    fn parsePipeline(passes: String) -> Vec<Stage> {
        playground::parse_stages(&passes)?
    }

    /// What a pipeline asks of `opt` that has no effect here.
    fn pipelineWarnings(passes: String) -> Vec<String> {
        Pipeline::parse_with_warnings(&passes)?.1
    }

    fn printPipeline(stages: Vec<Stage>) -> String {
        playground::to_pipeline(&stages)?.to_string()
    }

    /// A shell command that runs the same passes in LLVM.
    fn optCommand(stages: Vec<Stage>) -> String {
        playground::opt_command(&playground::to_pipeline(&stages)?)
    }

    /// Throws for bitcode.
    fn decodeFile(bytes: Bytes) -> DecodedFile {
        let (text, note) = text::decode(bytes.0.to_vec())?;
        DecodedFile { text, note }
    }

    /// There is none if the file has no lesson's header.
    fn readLesson(file: String) -> Option<Lesson> {
        Lesson::read(&file)?
    }

    /// The link that opens a program at its input, with every other field at its default.
    fn linkToInput(source: String, stages: Vec<Stage>) -> Link {
        let LessonFile { source, c } = LessonFile::split(&source);
        Link { source, c, stages, ..Link::default() }
    }

    /// Takes the C out of a lesson file.
    fn splitLesson(file: String) -> LessonFile {
        LessonFile::split(&file)
    }

    /// Puts the C into the file that holds the IR.
    fn joinLesson(source: String, c: Option<String>) -> String {
        LessonFile { source, c }.join()
    }

    /// The lesson's header that a text opens with, or nothing.
    fn lessonHeader(source: String) -> String {
        playground::header_of(&source).into()
    }

    /// Whether a text looks like C or C++, and not like IR.
    fn isC(text: String) -> bool {
        text::is_c(&text)
    }

    /// One sentence on a token's term, or on a word of a line of IR that has this opcode.
    fn explain(word: String, opcode: Option<String>) -> Option<String> {
        scene::explain(&word, opcode.as_deref()).map(String::from)
    }

    /// The fragment, without its `#`.
    fn encodeLink(link: Link) -> String {
        link.encode()?
    }

    /// Takes a fragment, with or without its `#`, or a whole URL.
    fn decodeLink(link: String) -> Link {
        Link::decode(&link)?
    }

    fn withWeights(source: String, branch: u32, weights: Vec<u64>) -> String {
        playground::with_weights(&source, branch, &weights)?
    }

    fn withProfile(source: String, request: RunRequest) -> String {
        playground::with_profile(&source, &request)?
    }

    fn readTask(source: String) -> Json<TaskReading> {
        Json::of(&match Task::read(&source) {
            Ok(task) => TaskReading { task: Some(task.entry(&source)), problems: Vec::new() },
            Err(problems) => TaskReading { task: None, problems },
        })
    }

    /// Only an analysis needs a sandbox, which must hold `answer`.
    fn gradeAnswer(source: String, answer: String, sandbox: Sandbox) -> Json<Grade> {
        Json::of(&readable_task(&source)?.grade(&answer, &sandbox.into_script()))
    }

    /// Writes the same task for another program.
    fn taskWithProgram(source: String, program: String) -> String {
        playground::with_program(&source, &readable_task(&source)?, &program)?
    }

    /// Writes the task with the facts that the sandbox's script finds as its reference.
    fn taskWithReference(source: String, sandbox: Sandbox) -> String {
        playground::with_reference(&source, &readable_task(&source)?, &sandbox.into_script())?
    }

    impl Playground {
        /// Runs a student's analysis or rules, in the place of a pipeline.
        fn runAnswer(&mut self, source: String, answer: String, sandbox: Sandbox, notation: Notation) -> Json<Outcome> {
            Json::of(&self.0.run_answer(&source, &answer, &sandbox.into_script(), notation))
        }

        /// Without a notation, pictures and sentences are in LLVM's.
        fn run(&mut self, source: String, stages: Vec<Stage>, notation: Option<Notation>, inside: Option<usize>) -> Json<Outcome> {
            make_room_for(&source);
            Json::of(&self.0.run(&source, &stages, notation.unwrap_or_default(), inside))
        }

        /// Starts to condense a log of LLVM's, and answers false if the text is none. `continueLog` does the work.
        fn beginLog(&mut self, log: String) -> bool {
            self.0.begin_log(log)?
        }

        fn continueLog(&mut self) -> LogProgress {
            self.0.continue_log()
        }

        fn draw(&mut self, view: View, request: SceneRequest) -> Json<Drawing> {
            Json::of(&self.0.last_good()?.draw(view, &request))
        }

        /// Draws the regions that a step or a decision compares, side by side.
        fn align(&mut self, request: AlignmentRequest) -> Json<Drawing> {
            Json::of(&Drawing::Aligned { table: self.0.last_good()?.alignment(&request) })
        }

        fn findStep(&mut self, anchor: StepAnchor) -> FoundStep {
            self.0.last_good()?.find_step(&anchor)
        }

        /// What a link calls the block with this id.
        fn blockAnchor(&mut self, id: u32) -> Option<BlockAnchor> {
            self.0.last_good()?.block_anchor(id)
        }

        /// Finds names in the module after `step`. Those in the function `near` come first.
        fn search(&mut self, step: usize, query: String, near: String) -> Vec<Hit> {
            self.0.last_good()?.search(step, &query, &near)
        }

        /// Tries what would make the pass decide otherwise.
        fn remedy(&mut self, decision: usize) -> Option<RemedyEntry> {
            self.0.remedy(decision)?
        }

        /// Tries values of the option that tips a decision's ledger.
        fn sliderRange(&mut self, decision: usize, ledger: usize) -> Option<SliderRange> {
            self.0.last_good()?.slider_range(decision, ledger)
        }

        /// The whole module after that many steps.
        fn moduleText(&mut self, step: usize) -> String {
            self.0.last_good()?.module_text(step)
        }

        fn dot(&mut self, step: usize, functions: Vec<String>) -> String {
            self.0.last_good()?.dot(step, &functions)
        }

        fn check(&mut self, step: usize, isSinceInput: Option<bool>) -> CheckReport {
            self.0.last_good()?.check(step, isSinceInput.unwrap_or(false))
        }

        fn measure(&mut self, request: RunRequest) -> RunReport {
            self.0.lab()?.measure(&request)?
        }

        /// Compares the input with the result, on the call that the request chooses.
        fn gains(&mut self, request: RunRequest) -> Gains {
            self.0.lab()?.gains(&request)
        }

        fn attempt(&mut self, request: AttemptRequest) -> Json<AttemptReport> {
            Json::of(&self.0.lab()?.attempt(&request))
        }

        /// The weights of the branch that ends the block with this id.
        fn weights(&mut self, step: usize, block: u32) -> BranchWeights {
            self.0.last_good()?.weights(step, block)?
        }

        /// Tests each `@tgt` of the input against its `@src`.
        fn compareRewrites(&mut self) -> Vec<Finding> {
            self.0.last_good()?.compare_rewrites()
        }
    }
}

#[wasm_bindgen]
impl Playground {
    /// Tests each function of the input against its namesake in `other`, which crosses as a reference, not as data.
    #[wasm_bindgen(js_name = compareWith, unchecked_return_type = "Finding[]")]
    pub fn compare_with(&mut self, other: &mut Playground) -> Result<JsValue, JsError> {
        convert::respond("compareWith", || {
            convert::answer(&self.0.last_good()?.compare_with(other.0.last_good()?))
        })
    }
}

/// `readTask` has told the caller what is wrong with a task, and where.
fn readable_task(source: &str) -> Result<Task, String> {
    Task::read(source).map_err(|problems| problems[0].message.clone())
}

/// The browser collects its garbage whenever the module's memory grows, so it had better grow once.
fn make_room_for(source: &str) {
    /// What a run takes, for each byte of its text.
    const MEMORY_PER_BYTE: usize = 12;
    let bytes = source.len().min(text::MAX_SOURCE_BYTES) * MEMORY_PER_BYTE;
    _ = std::hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes);
}
