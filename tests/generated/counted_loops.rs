//! Random counted loops in 8 bits, where products overflow all the time, before and after strength reduction.

use crate::common::dice::Dice;
use crate::common::stepopt;
use crate::writer::PRINTER;

const LOOPS: usize = 400;

/// The loop also leaves after 40 iterations, whatever its test says.
fn random_loop(dice: &mut Dice, number: usize) -> String {
    let small = |dice: &mut Dice| dice.below(13) as i32 - 6;
    let [start, step] = [small(dice), dice.pick(&[1, 1, 2, 3, -1, -2])];
    let bound = if dice.one_in(8) { dice.pick(&[127, -128]) } else { start + step * dice.below(9) as i32 };
    let operand = |dice: &mut Dice| if dice.one_in(6) { "%k".into() } else { small(dice).to_string() };
    let product = if dice.one_in(4) {
        format!("shl i8 %i, {}", dice.below(5))
    } else {
        format!("mul i8 {}, %i", operand(dice))
    };
    let derived = match dice.below(4) {
        0 => format!("sub i8 {}, %m", operand(dice)),
        1 => format!("mul i8 %m, {}", operand(dice)),
        2 => "add i8 %m, %next".into(),
        _ => format!("add i8 %m, {}", 20 * small(dice)),
    };
    let counter = dice.word("%i %next");
    let compared = if dice.one_in(3) { format!("{bound}, {counter}") } else { format!("{counter}, {bound}") };
    let targets = dice.pick(&["label %latch, label %done", "label %done, label %latch"]);
    let predicate = dice.word("eq ne slt sle sgt sge ult ule ugt uge");
    format!(
        "define void @f{number}(i8 %k) {{\nentry:\nbr label %loop\nloop:\n%i = phi i8 [{start}, %entry], [%next, %latch]\n\
         %fuel = phi i32 [40, %entry], [%rest, %latch]\n%next = add i8 %i, {step}\n%m = {product}\n%j = {derived}\n\
         %wide = sext i8 %j to i32\ncall void @print(i32 %wide)\n%test = icmp {predicate} i8 {compared}\nbr i1 %test, {targets}\n\
         latch:\n%rest = sub i32 %fuel, 1\n%more = icmp ne i32 %rest, 0\n%goes_on = freeze i1 %more\n\
         br i1 %goes_on, label %loop, label %done\ndone:\nret void\n}}\n"
    )
}

#[test]
fn strength_reduction_changes_no_value_and_no_trip_count() {
    let mut dice = Dice::new();
    let loops = String::from_iter((0..LOOPS).map(|number| random_loop(&mut dice, number)));
    let calls =
        String::from_iter((0..LOOPS).map(|number| format!("call void @f{number}(i8 {})\n", number % 23)));
    let before = format!("{PRINTER}\n{loops}define i32 @main() {{\n{calls}ret i32 0\n}}");
    let after = stepopt(&["-passes=strength-reduce"], &before).success();
    assert_eq!(stepopt(&["--run"], &after).success(), stepopt(&["--run"], &before).success());
    assert!(!after.contains("%m = "), "a product is left");
    let counters = after.matches("%i = phi").count();
    assert!((LOOPS / 10..LOOPS * 9 / 10).contains(&counters), "{counters} counters are left");
}
