//! After any edits to a graph, the manager's dominators and loops are those of a fresh computation.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::analysis::{Analyses, DomTree, LlvmBlockOrder, Loops};
use crate::edit::split_block;
use crate::ir::{Block, Editor, Instruction, NewName};
use crate::verify::read;

/// Each edit names a block by its place in the text, and says how far away its new targets lie.
#[derive(Clone, Debug)]
enum Edit {
    Jump(usize, isize),
    Branch(usize, [isize; 2]),
    Split(usize),
}

/// Most edges are short and lead forward, so that the graph has many small hammocks.
fn edit() -> impl Strategy<Value = Edit> {
    let distance = || prop_oneof![12 => 1..3_isize, 3 => -2..1_isize, 1 => -20..20_isize];
    prop_oneof![
        1 => (0..100_usize, distance()).prop_map(|(block, to)| Edit::Jump(block, to)),
        4 => (0..100_usize, [distance(), distance()]).prop_map(|(block, to)| Edit::Branch(block, to)),
        2 => (0..100_usize).prop_map(Edit::Split),
    ]
}

fn apply(editor: &mut Editor, edit: &Edit) {
    let blocks: Vec<Block> = editor.blocks().collect();
    let (Edit::Jump(place, _) | Edit::Branch(place, _) | Edit::Split(place)) = *edit;
    let place = place % blocks.len();
    // No edge may lead to the entry.
    let target = |distance| blocks[place.saturating_add_signed(distance).clamp(1, blocks.len() - 1)];
    let condition = editor.args().next().unwrap().into();
    let terminator = editor.terminator(blocks[place]);
    match *edit {
        Edit::Jump(_, to) => editor.update(terminator, |old| *old = Instruction::jump(target(to))),
        Edit::Branch(_, [yes, no]) => {
            editor.update(terminator, |old| *old = Instruction::branch(condition, target(yes), target(no)));
        }
        Edit::Split(_) => _ = split_block(editor, terminator, NewName::Unnamed),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn repairs_agree_with_fresh_results(
        rounds in prop::collection::vec(prop::collection::vec(edit(), 1..4), 1..40),
        asks_for_loops: bool,
    ) {
        let chain = String::from_iter((0..30).map(|block| format!("b{block}: br label %b{}\n", block + 1)));
        let mut module = read(&format!("define void @f(i1 %c) {{\n{chain}b30: ret void\n}}"), None).unwrap().module;
        let editor = &mut module.edit(module.global_named("f").unwrap());
        let analyses = Analyses::default();
        let order = LlvmBlockOrder::new(&analyses.dom(editor));
        for edits in [&[][..]].into_iter().chain(rounds.iter().map(Vec::as_slice)) {
            for edit in edits {
                apply(editor, edit);
            }
            let fresh = DomTree::new(editor);
            prop_assert!(analyses.dom(editor).agrees_with(&fresh));
            if asks_for_loops {
                prop_assert!(analyses.loops(editor).agree_with(&Loops::new(editor, &fresh, &order), editor));
            }
        }
    }
}
