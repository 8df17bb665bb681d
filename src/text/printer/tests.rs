//! Tests tokens, fragments and stable numbers. Whole modules are tested through the command.

use super::*;
use crate::ir::{At, BlockAt, Instruction, NewName};
use crate::text::parse;

const SOURCE: &str = "\
@g = global ptr blockaddress(@f, %dead)
define i32 @f(ptr noundef %p) nounwind {
  %5 = load i32, ptr %p, align 4, !note !{}
  switch i32 %5, label %9 [ i32 1, label %9 ]
9:
  ret i32 %5
dead:
  unreachable
}";

#[test]
fn tokens_tell_names_from_noise() {
    let module = parse(SOURCE, None).unwrap().module;
    let function = module.functions().next().unwrap();
    let load = function.first_non_phi(function.entry());
    let tokenizer = Tokenizer::new(&module);
    let tokens = tokenizer.instruction(function, load);
    let classified = tokens.iter().filter(|token| token.class != TokenClass::Punctuation);
    assert_eq!(
        Vec::from_iter(classified.map(|token| (token.class, token.text.as_str()))),
        [
            (TokenClass::Value(load.into()), "%5"),
            (TokenClass::Keyword, "load"),
            (TokenClass::Type, "i32"),
            (TokenClass::Type, "ptr"),
            (TokenClass::Value(function[load].operands[0]), "%p"),
            (TokenClass::Noise, ", align 4, !note !0"),
        ]
    );
    let header = String::from_iter(tokenizer.header(function).into_iter().map(|token| token.text));
    assert_eq!(header, "define i32 @f(ptr noundef %p) nounwind");
}

#[test]
fn an_instruction_in_a_sentence_is_one_plain_line() {
    let module = parse(SOURCE, None).unwrap().module;
    let function = module.functions().next().unwrap();
    let lines = function.lines(function.entry()).map(|inst| instruction(function, inst).to_string());
    assert_eq!(
        Vec::from_iter(lines),
        ["%5 = load i32, ptr %p", "switch i32 %5, label %9 [ i32 1, label %9 ]"]
    );
}

#[test]
fn numbers_are_kept_or_counted_afresh() {
    let module = parse(SOURCE, None).unwrap().module;
    assert!(print_module(&module, Numbering::Stable).contains("switch i32 %5, label %9"));
    assert!(print_module(&module, Numbering::Consecutive).contains("switch i32 %1, label %2"));
}

#[test]
fn the_address_of_a_removed_block_is_one() {
    let mut module = parse(SOURCE, None).unwrap().module;
    let mut editor = module.edit(module.global_named("f").unwrap());
    editor.remove_block(editor.blocks().last().unwrap());
    // A new block must not pass for the removed one.
    let block = editor.insert_block(BlockAt::End, NewName::Text("dead"));
    editor.insert(At::EndOf(block), NewName::Unnamed, Instruction::jump(block));
    assert!(
        print_module(&module, Numbering::Consecutive)
            .starts_with("@g = global ptr inttoptr (i32 1 to ptr)\n")
    );
}
