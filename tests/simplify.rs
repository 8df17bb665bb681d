//! instsimplify on random functions of two 4-bit integers. For every input, poison included, the result
//! must be what the original gives, unless that is poison or undefined behaviour.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::collections::HashMap;

use common::dice::Dice;
use common::stepopt;

const OPERATORS: &[&str] = &[
    "add",
    "add nuw",
    "add nsw",
    "sub",
    "mul",
    "mul nuw",
    "mul nsw",
    "udiv",
    "udiv exact",
    "sdiv",
    "sdiv exact",
    "urem",
    "srem",
    "shl",
    "shl nuw",
    "shl nsw",
    "lshr",
    "lshr exact",
    "ashr",
    "ashr exact",
    "and",
    "and",
    "or",
    "or",
    "xor",
    "xor",
];

/// Each instruction uses the one before, and operands repeat, as the laws need.
fn function(dice: &mut Dice, name: usize) -> String {
    let constant = (dice.below(16) as i32 - 8).to_string();
    let (mut numbers, mut conditions) = (vec!["%x".to_owned()], Vec::<String>::new());
    let (mut body, mut result) = (String::new(), String::new());
    for index in 0..2 + dice.below(3) {
        let last = numbers.last().unwrap().clone();
        let any = (dice.below(16) as i32 - 8).to_string();
        let other = dice.pick(&["%x", "%y", "%y", "%y", &constant, &constant, &any, "0", "1", "-1"]);
        let (left, right) = if dice.one_in(4) { (other, &*last) } else { (&*last, other) };
        let (ty, instruction) = match (dice.below(10), &conditions[..]) {
            (0..3, [.., a, b]) => ("i1", format!("{} i1 {a}, {b}", dice.word("and or"))),
            (3..6, [.., a, b]) => (
                "i1",
                format!("select i1 {a}, i1 {}, i1 {}", dice.pick(&[b, "true"]), dice.pick(&[b, "false"])),
            ),
            (0, [a]) => ("i4", format!("{} i1 {a} to i4", dice.word("zext sext"))),
            (1, [a]) => ("i4", format!("select i1 {a}, i4 {left}, i4 {right}")),
            (0..3, _) | (3..8, [_]) => (
                "i1",
                format!("icmp {} i4 {left}, {right}", dice.word("eq ne ult ule ugt uge slt sle sgt sge")),
            ),
            _ => ("i4", format!("{} i4 {left}, {right}", dice.pick(OPERATORS))),
        };
        body += &format!("  %v{index} = {instruction}\n");
        if ty == "i1" { &mut conditions } else { &mut numbers }.push(format!("%v{index}"));
        result = format!("{ty} %v{index}");
    }
    format!("define {} @f{name}(i4 %x, i4 %y) {{\n{body}  ret {result}\n}}\n", &result[..2])
}

/// `None` is poison.
type Nibble = Option<i32>;
struct Undefined;

fn signed(bits: i32) -> i32 {
    (bits ^ 8) - 8
}

fn binary(words: &[&str], left: Nibble, right: Nibble) -> Result<Nibble, Undefined> {
    let overflows = words[0].starts_with('s') && right == Some(15) && left.is_none_or(|it| it == 8);
    if (words[0].ends_with("div") || words[0].ends_with("rem")) && (right.unwrap_or(0) == 0 || overflows) {
        return Err(Undefined);
    }
    let Some((a, b)) = left.zip(right) else { return Ok(None) };
    let (sa, sb) = (signed(a), signed(b));
    let (unsigned, with_sign, lost) = match words[0] {
        "shl" | "lshr" | "ashr" if b >= 4 => return Ok(None),
        "add" => (a + b, sa + sb, 0),
        "sub" => (a - b, sa - sb, 0),
        "mul" => (a * b, sa * sb, 0),
        "shl" => (a << b, sa << b, 0),
        "udiv" => (a / b, 0, a % b),
        "sdiv" => (sa / sb, 0, sa % sb),
        "urem" => (a % b, 0, 0),
        "srem" => (sa % sb, 0, 0),
        "lshr" => (a >> b, 0, a % (1 << b)),
        "ashr" => (sa >> b, 0, a % (1 << b)),
        "and" => (a & b, 0, 0),
        "or" => (a | b, 0, 0),
        _ => (a ^ b, 0, 0),
    };
    let keeps_promise = match words[1] {
        "nuw" => (0..16).contains(&unsigned),
        "nsw" => (-8..8).contains(&with_sign),
        "exact" => lost == 0,
        _ => true,
    };
    Ok(keeps_promise.then_some(unsigned & 15))
}

fn compare(predicate: &str, a: i32, b: i32) -> bool {
    let order = if predicate.starts_with('s') { signed(a).cmp(&signed(b)) } else { a.cmp(&b) };
    match &predicate[predicate.len() - 2..] {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        _ => order.is_ge(),
    }
}

fn run(lines: &[Vec<&str>], x: Nibble, y: Nibble) -> Result<Nibble, Undefined> {
    let mut values =
        HashMap::from([("%x", x), ("%y", y), ("poison", None), ("true", Some(1)), ("false", Some(0))]);
    for line in lines {
        let of =
            |word: &str| values.get(word).copied().unwrap_or_else(|| Some(word.parse::<i32>().unwrap() & 15));
        let value = match line[..] {
            ["ret", _, result] => return Ok(of(result)),
            [_, _, "icmp", predicate, _, a, b] => {
                of(a).zip(of(b)).map(|(a, b)| compare(predicate, a, b).into())
            }
            [_, _, "select", _, condition, _, yes, _, no] => {
                of(condition).and_then(|it| of(if it == 1 { yes } else { no }))
            }
            [_, _, "zext", _, source, ..] => of(source),
            [_, _, "sext", _, source, ..] => of(source).map(|bit| 15 * bit),
            [_, _, ref words @ .., a, b] => binary(words, of(a), of(b))?,
            _ => panic!("{line:?}"),
        };
        values.insert(line[0], value);
    }
    panic!("no ret in {lines:?}")
}

/// The words of each instruction of each function.
fn bodies(module: &str) -> impl Iterator<Item = Vec<Vec<&str>>> {
    module.split("define ").skip(1).map(|function| {
        let lines = function.lines().filter(|line| line.starts_with("  "));
        lines.map(|line| line.split([' ', ',']).filter(|word| !word.is_empty()).collect()).collect()
    })
}

#[test]
fn a_simplified_function_gives_what_the_original_does() {
    const COUNT: usize = 6000;
    let dice = &mut Dice::new();
    let source: String = (0..COUNT).map(|name| function(dice, name)).collect();
    let result = stepopt(&["-S", "-passes=instsimplify"], &source).success();
    let inputs = || (0..16).map(Some).chain([None]);
    let mut simplified = 0;
    for (before, after) in bodies(&source).zip(bodies(&result)) {
        // Where only unused instructions went, no law was applied.
        if after.iter().all(|line| before.contains(line)) {
            continue;
        }
        simplified += 1;
        for (x, y) in inputs().flat_map(|x| inputs().map(move |y| (x, y))) {
            let Ok(wanted) = run(&before, x, y) else { continue };
            let is_allowed = run(&after, x, y).is_ok_and(|got| wanted.is_none() || got == wanted);
            assert!(is_allowed, "for {x:?} and {y:?}:\n{before:?}\n{after:?}");
        }
    }
    assert!(simplified > COUNT / 4, "only {simplified}");
}
