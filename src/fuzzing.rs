//! What the fuzzer runs. Each target panics where a promise is broken; `tests/fuzz/` keeps the inputs that did.

use crate::link::{Link, pack};
use crate::passes::PASSES;
use crate::pipeline::Pipeline;
use crate::playground::{Run, SceneRequest, Session};
use crate::text::{self, Numbering, print_module};
use crate::verify;

pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 3] = [("parser", parser), ("link", link), ("pipeline", pipeline)];

/// Any bytes get a module or an error that can be shown, and a module reads back as itself.
fn parser(bytes: &[u8]) {
    let Ok((source, _)) = text::decode(bytes.to_vec()) else { return };
    match verify::read(&source, None) {
        Ok(parsed) => reads_back(&print_module(&parsed.module, Numbering::Consecutive)),
        Err(problems) => problems.iter().for_each(|problem| _ = problem.render(&source, "fuzz.ll")),
    }
}

fn reads_back(printed: &str) {
    let again =
        verify::read(printed, None).unwrap_or_else(|problems| panic!("{:?} in\n{printed}", problems[0]));
    assert!(again.mended.is_none(), "the printed module needs mending:\n{printed}");
}

/// No mutation gets past zlib's checksum, so the bytes are also tried as the JSON inside a link.
fn link(bytes: &[u8]) {
    for fragment in [String::from_utf8_lossy(bytes).into_owned(), pack(bytes)] {
        if let Ok(link) = Link::decode(&fragment) {
            Link::decode(&link.encode().unwrap()).unwrap();
            let mut session = Session::default();
            session.run(&link.source, &link.stages, link.notation.unwrap_or_default(), link.inside);
            if let (Ok(run), Some(step)) = (session.last_good(), &link.step) {
                let step = run.find_step(step).step;
                run.scene(&SceneRequest {
                    step,
                    function: link.function,
                    analysis: link.analysis,
                    ..Default::default()
                });
            }
        }
    }
}

/// The first line is a comment, each of whose letters names a pass.
fn pipeline(bytes: &[u8]) {
    const EAGER: [&str; 6] = [
        "loop-mssa(simple-loop-unswitch<nontrivial>)",
        "simple-loop-unswitch<nontrivial;unswitch-threshold=300>",
        "partial-inliner<skip-partial-inlining-cost-analysis>",
        "iroutliner<ir-outlining-no-cost>",
        "hotcoldsplit<hotcoldsplit-threshold=-1>",
        "loop-unroll<unroll-count=3>",
    ];
    let Ok(source) = str::from_utf8(bytes) else { return };
    let Ok(parsed) = verify::read(source, None) else { return };
    let passes: Vec<&str> = PASSES.iter().map(|pass| pass.name).chain(EAGER).collect();
    let letters = source.bytes().skip(1).take_while(|&byte| byte != b'\n').take(4);
    let chosen: Vec<&str> = letters.map(|letter| passes[usize::from(letter) % passes.len()]).collect();
    let Ok(mut run) = Run::record(source, parsed, Pipeline::parse(&chosen.join(",")).unwrap()) else {
        return;
    };
    crate::cli::verify_each(run.trace()).unwrap_or_else(|problem| panic!("{chosen:?}: {problem}"));
    let last = run.outline().step_count;
    run.scene(&SceneRequest { step: bytes.len() % (last + 1), ..Default::default() });
    reads_back(&run.module_text(last));
}

/// A target has a folder once there is something to keep in it.
#[test]
fn what_the_fuzzer_found_is_mended() {
    let entries = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for folder in entries(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz").into()).filter(|it| it.is_dir())
    {
        let (_, target) = TARGETS.iter().find(|(name, _)| folder.ends_with(name)).unwrap();
        for file in entries(folder) {
            println!("{}", file.display());
            target(&std::fs::read(file).unwrap());
        }
    }
}
