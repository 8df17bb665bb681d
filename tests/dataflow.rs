//! The data-flow analyses against a plain iteration over single statements, on random graphs, irreducible ones included.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::collections::BTreeSet;

use common::dice::Dice;
use common::stepopt;

const VARIABLES: usize = 4;
const PROGRAMS: usize = 60;

type Set = BTreeSet<String>;

#[derive(Clone, Copy)]
enum Source {
    Constant(usize),
    /// The first variable minus the second.
    Difference(usize, usize),
}

/// A statement assigns to the variable with this number.
type Statement = (usize, Source);

struct Block {
    statements: Vec<Statement>,
    successors: Vec<usize>,
}

/// Each block leads to the next, so all can run and all can reach the exit.
fn random_program(dice: &mut Dice) -> Vec<Block> {
    let count = 2 + dice.below(7);
    let mut blocks = Vec::new();
    for index in 0..count {
        let statement = |dice: &mut Dice| match dice.below(3) {
            0 => (dice.below(VARIABLES), Source::Constant(dice.below(3))),
            _ => (dice.below(VARIABLES), Source::Difference(dice.below(2), dice.below(VARIABLES))),
        };
        let statements = (0..dice.below(4)).map(|_| statement(dice)).collect();
        let mut successors = Vec::from_iter((index + 1 < count).then_some(index + 1));
        if !successors.is_empty() && dice.below(3) > 0 {
            successors.push(1 + dice.below(count - 1));
        }
        blocks.push(Block { statements, successors });
    }
    blocks
}

fn random_programs() -> impl Iterator<Item = Vec<Block>> {
    let mut dice = Dice::new();
    (0..PROGRAMS).map(move |_| random_program(&mut dice))
}

fn module(blocks: &[Block]) -> String {
    let mut text = String::from("define void @f(i1 %c) {\n");
    for (index, block) in blocks.iter().enumerate() {
        text += &format!("b{index}:\n");
        if index == 0 {
            text.extend((0..VARIABLES).map(|variable| format!("%v{variable} = alloca i32\n")));
        }
        for (place, &(target, source)) in block.statements.iter().enumerate() {
            let t = format!("%t{index}.{place}");
            text += &match source {
                Source::Constant(number) => format!("store i32 {number}, ptr %v{target}\n"),
                Source::Difference(left, right) => format!(
                    "{t}.l = load i32, ptr %v{left}\n{t}.r = load i32, ptr %v{right}\n{t} = sub i32 {t}.l, {t}.r\nstore i32 {t}, ptr %v{target}\n"
                ),
            };
        }
        text += &match block.successors[..] {
            [] => "ret void\n".into(),
            [only] => format!("br label %b{only}\n"),
            _ => format!("br i1 %c, label %b{}, label %b{}\n", block.successors[0], block.successors[1]),
        };
    }
    text + "}\n"
}

struct Reference<'a> {
    is_forward: bool,
    meet: fn(&Set, &Set) -> Set,
    /// It takes the statement's number in the text.
    transfer: &'a dyn Fn(&mut Set, usize, Statement),
}

impl Reference<'_> {
    /// Gives each block's in set and out set.
    fn solve(&self, blocks: &[Block]) -> Vec<[Set; 2]> {
        let mut arriving = vec![Set::new(); blocks.len()];
        // `None` is the top of the lattice.
        let mut leaving: Vec<Option<Set>> = vec![None; blocks.len()];
        for index in (0..blocks.len()).cycle().take(50 * blocks.len()) {
            let predecessors = (0..blocks.len()).filter(|&other| blocks[other].successors.contains(&index));
            let sources =
                if self.is_forward { predecessors.collect() } else { blocks[index].successors.clone() };
            let known = sources.iter().filter_map(|&source| leaving[source].clone());
            let Some(mut set) =
                known.reduce(|a, b| (self.meet)(&a, &b)).or(sources.is_empty().then(Set::new))
            else {
                continue;
            };
            arriving[index] = set.clone();
            let first = 1 + blocks[..index].iter().map(|block| block.statements.len()).sum::<usize>();
            let mut statements = Vec::from_iter((first..).zip(blocks[index].statements.iter().copied()));
            if !self.is_forward {
                statements.reverse();
            }
            for (number, statement) in statements {
                (self.transfer)(&mut set, number, statement);
            }
            leaving[index] = Some(set);
        }
        let ends = arriving.into_iter().zip(leaving.into_iter().flatten());
        ends.map(
            |(arriving, leaving)| if self.is_forward { [arriving, leaving] } else { [leaving, arriving] },
        )
        .collect()
    }
}

fn printed(analysis: &str, blocks: &[Block]) -> Vec<[Set; 2]> {
    let text = stepopt(&[&format!("--print={analysis}")], module(blocks)).success().replace(" - ", "-");
    let set = |index: usize, side: &str| {
        let line = text.lines().find_map(|line| line.strip_prefix(&format!("@f %b{index} {side}:"))).unwrap();
        line.split_whitespace().map(String::from).collect()
    };
    (0..blocks.len()).map(|index| [set(index, "in"), set(index, "out")]).collect()
}

fn agrees(analysis: &str, reference: impl Fn(&[Block]) -> Vec<[Set; 2]>) {
    let mut facts = 0;
    for blocks in random_programs() {
        let expected = reference(&blocks);
        assert_eq!(printed(analysis, &blocks), expected, "{}", module(&blocks));
        facts += expected.iter().flatten().map(Set::len).sum::<usize>();
    }
    assert!(facts > 100, "the programs have only {facts} facts");
}

fn expression(source: Source) -> Option<String> {
    let Source::Difference(left, right) = source else { return None };
    Some(format!("(%v{left}-%v{right})"))
}

fn kill(set: &mut Set, variable: usize) {
    set.retain(|fact| !fact.contains(&format!("%v{variable}")));
}

#[test]
fn live_variables() {
    let transfer = &|set: &mut Set, _, (target, source)| {
        kill(set, target);
        if let Source::Difference(left, right) = source {
            set.extend([left, right].map(|variable| format!("%v{variable}")));
        }
    };
    agrees("live-variables", |blocks| {
        Reference { is_forward: false, meet: |a, b| a | b, transfer }.solve(blocks)
    });
}

#[test]
fn reaching_definitions() {
    agrees("reaching-definitions", |blocks| {
        let targets =
            Vec::from_iter(blocks.iter().flat_map(|block| &block.statements).map(|&(target, _)| target));
        let transfer = &|set: &mut Set, number, (target, _)| {
            set.retain(|fact| targets[fact[1..].parse::<usize>().unwrap() - 1] != target);
            set.insert(format!("d{number}"));
        };
        Reference { is_forward: true, meet: |a, b| a | b, transfer }.solve(blocks)
    });
}

#[test]
fn available_expressions() {
    let transfer = &|set: &mut Set, _, (target, source)| {
        set.extend(expression(source));
        kill(set, target);
    };
    agrees("available-expressions", |blocks| {
        Reference { is_forward: true, meet: |a, b| a & b, transfer }.solve(blocks)
    });
}

#[test]
fn very_busy_expressions() {
    let transfer = &|set: &mut Set, _, (target, source)| {
        kill(set, target);
        set.extend(expression(source));
    };
    agrees("very-busy-expressions", |blocks| {
        Reference { is_forward: false, meet: |a, b| a & b, transfer }.solve(blocks)
    });
}

#[test]
fn constant_propagation() {
    fn value(set: &Set, variable: usize) -> Option<String> {
        set.iter().find_map(|fact| fact.strip_prefix(&format!("%v{variable}="))).map(String::from)
    }
    let meet = |a: &Set, b: &Set| {
        let met = |variable| match (value(a, variable), value(b, variable)) {
            (Some(one), Some(other)) if one != other => Some(format!("%v{variable}=⊥")),
            (one, other) => Some(format!("%v{variable}={}", one.or(other)?)),
        };
        (0..VARIABLES).filter_map(met).collect()
    };
    let transfer = &|set: &mut Set, _, (target, source)| {
        let result = match source {
            Source::Constant(number) => Some(number.to_string()),
            Source::Difference(left, right) => {
                match [left, right].map(|it| value(set, it).map(|it| it.parse::<i32>())) {
                    [Some(Err(_)), _] | [_, Some(Err(_))] => Some("⊥".into()),
                    [Some(Ok(left)), Some(Ok(right))] => Some((left - right).to_string()),
                    _ => None,
                }
            }
        };
        kill(set, target);
        set.extend(result.map(|result| format!("%v{target}={result}")));
    };
    agrees("constant-propagation", |blocks| Reference { is_forward: true, meet, transfer }.solve(blocks));
}

#[test]
fn a_block_is_dominated_by_those_without_which_it_cannot_be_reached() {
    for blocks in random_programs() {
        let is_reached_without = |block: usize, removed: usize| {
            let mut reached = BTreeSet::from_iter((removed != 0).then_some(0));
            for _ in &blocks {
                reached.extend(Vec::from_iter(
                    reached.iter().flat_map(|&it| &blocks[it].successors).filter(|&&it| it != removed),
                ));
            }
            reached.contains(&block)
        };
        let line = |block| {
            let dominators = (0..blocks.len()).filter(|&other| !is_reached_without(block, other));
            format!("@f %b{block} dom:{}\n", String::from_iter(dominators.map(|other| format!(" %b{other}"))))
        };
        assert_eq!(
            stepopt(&["--print=dominators"], module(&blocks)).success(),
            String::from_iter((0..blocks.len()).map(line))
        );
    }
}

#[test]
fn every_order_ends_at_the_printed_sets() {
    for blocks in random_programs().take(PROGRAMS / 4) {
        let expected = printed("live-variables", &blocks);
        for order in ["postorder", "reverse-postorder", "source", "worklist"] {
            let told =
                stepopt(&["--explain", &format!("-passes=live-variables<order={order}>")], module(&blocks))
                    .success();
            let (_, table) = told.split_once("All visits:").unwrap();
            for (index, sets) in expected.iter().enumerate() {
                let (_, row) = table.rsplit_once(&format!("%b{index} ")).unwrap();
                let members = row
                    .lines()
                    .next()
                    .unwrap()
                    .split([' ', ',', '{', '}'])
                    .filter(|word| word.starts_with('%'));
                assert!(members.eq(sets.iter().flatten()), "{order}, %b{index}:\n{told}");
            }
        }
    }
}

#[test]
fn after_mem2reg_a_phi_reads_its_operand_on_the_edge() {
    let source = "define i32 @f(i32 %n) {\nentry:\nbr label %loop\nloop:\n%i = phi i32 [%n, %entry], [%next, %loop]\n\
                  %next = add i32 %i, 1\n%more = icmp slt i32 %next, 9\nbr i1 %more, label %loop, label %done\ndone:\nret i32 %i\n}";
    let expected = "@f %entry in: %n\n@f %entry out: %n\n@f %loop in:\n@f %loop out: %i %next\n@f %done in: %i\n@f %done out:\n";
    assert_eq!(stepopt(&["--print=live-variables"], source).success(), expected);
}

#[test]
fn a_store_to_a_part_of_a_variable_does_not_kill_it() {
    let source = "define i32 @f() {\nentry:\n%u = alloca i32\n%k = alloca i32\nstore i32 7, ptr %u\nbr label %next\n\
                  next:\nstore i8 1, ptr %u\n%x = load i32, ptr %u\nret i32 %x\n}";
    assert!(stepopt(&["--print=live-variables"], source).success().contains("@f %next in: %u\n"));
    assert!(stepopt(&["--print=constant-propagation"], source).success().contains("@f %next out: %u=⊥\n"));
}
