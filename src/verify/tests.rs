//! Tests the violations that only a broken pass or a mangled text can bring about.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{read, verify_global};
use crate::ir::*;
use crate::text::{Numbering, print_module};

const SAMPLES: [&str; 7] = [
    include_str!("../../tests/ir/current/debug-info.ll"),
    include_str!("../../tests/ir/current/exceptions.ll"),
    include_str!("../../tests/ir/current/globals.ll"),
    include_str!("../../tests/ir/current/instructions.ll"),
    include_str!("../../tests/ir/older/debug-calls.ll"),
    include_str!("../../tests/ir/older/intrinsics.ll"),
    include_str!("../../tests/ir/older/spellings.ll"),
];

/// Returns the violation after `damage` is done to the two blocks of a small function.
fn violation_after(damage: impl FnOnce(&mut Editor, [Block; 2])) -> String {
    let source =
        "define i8 @f(i8 %a) {\nentry:\n  %x = add i8 %a, 1\n  br label %exit\nexit:\n  ret i8 %x\n}";
    let mut module = read(source, None).unwrap().module;
    let mut editor = module.edit(module.global_named("f").unwrap());
    let blocks = Vec::from_iter(editor.blocks()).try_into().unwrap();
    damage(&mut editor, blocks);
    module.globals().try_for_each(|global| verify_global(&module, global)).unwrap_err().to_string()
}

#[test]
fn finds_what_a_pass_left_half_done() {
    assert_eq!(
        violation_after(|edit, [_, exit]| edit.remove_block(exit)),
        "in @f, at `br label %exit`: `%exit` has been removed from the function"
    );
    assert_eq!(
        violation_after(|edit, [entry, _]| edit.remove(edit.terminator(entry))),
        "in @f, at `%x = add i8 %a, 1`: this block ends without a terminator"
    );
    assert_eq!(
        violation_after(|edit, _| _ = edit.insert_block(BlockAt::End, NewName::Text("new"))),
        "in @f, at %new: this block is empty: it needs a terminator"
    );
    assert_eq!(
        violation_after(|edit, [entry, _]| edit.set_operand(edit.first_non_phi(entry), 1, Constant::TRUE)),
        "in @f, at `%x = add i8 %a, true`: a value of type `i8` is needed here, but `true` has type `i1`"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Words of a sample are dropped, doubled or replaced by others of it.
    #[test]
    fn mangled_text_is_refused_or_printed_readably(
        sample in prop::sample::select(&SAMPLES[..]).no_shrink(),
        edits in prop::collection::vec((0..4, any::<Index>(), any::<Index>()), 1..3),
    ) {
        let mut words: Vec<&str> = sample.split_inclusive([' ', '\n', '(', ',']).collect();
        for (edit, place, other) in edits {
            let place = place.index(words.len());
            let other = *other.get(&words);
            match edit {
                0 => _ = words.remove(place),
                1 => words.insert(place, other),
                _ => words[place] = other,
            }
        }
        let source = words.concat();
        match read(&source, None) {
            Ok(parsed) => {
                let printed = print_module(&parsed.module, Numbering::Consecutive);
                prop_assert_eq!(read(&printed, None).err(), None);
            }
            Err(problems) => prop_assert!(problems[0].render(&source, "mangled.ll").contains("mangled.ll:")),
        }
    }
}
