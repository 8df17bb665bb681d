//! These steps show a plan before it is carried out. They draw annotations and change nothing.

use rustc_hash::FxHashMap;

use super::plan::Plan;
use crate::analysis::{DomTree, Frontiers, OrderedMap, OrderedSet, Source};
use crate::ir::{Block, Body, ConstantKind, Function, Inst, Name, Opcode, Sort, Value};
use crate::pass::Context;
use crate::pass::words::{agree, counted, future_name, list, name, names};
use crate::trace::{Annotation, Explanation, Question};

/// A longer renaming walk is shown as one step, so that steps do not grow with variables times blocks.
const MAX_WALK_STEPS: usize = 12;

pub(super) fn show_frontiers(cx: &mut Context, plan: &Plan, frontiers: &Frontiers) {
    cx.step("mem2reg.frontiers", |f| {
        let storing: OrderedSet<Block> = plan.stores.iter().map(|&store| f.block_of(store)).collect();
        let text = format!(
            "{} is stored in {}. A block's dominance frontier is where its value can first meet another; following frontiers until nothing is new gives {}.",
            name(f, plan.slot),
            names(f, storing.iter().copied()),
            names(f, plan.reaching.joins.iter().copied())
        );
        let notes = storing.union(&plan.reaching.joins).map(|&block| {
            let frontier = if frontiers.of(block).is_empty() { "empty".into() } else { names(f, frontiers.of(block).iter().copied()) };
            Annotation::BlockNote(block, format!("frontier: {frontier}"))
        });
        Explanation::new(format!("Dominance frontiers of {}", name(f, plan.slot)), text)
            .focus(plan.stores.iter().copied())
            .focus(plan.reaching.joins.iter().copied())
            .annotate(notes)
    });
}

pub(super) fn show_phi_placement(cx: &mut Context, plan: &Plan) {
    cx.step("mem2reg.place-phis", |f| {
        let slot = name(f, plan.slot);
        let mut text = format!(
            "Different values of {slot} meet in {} and are read afterwards, so {} a phi.",
            names(f, plan.joins()),
            agree(plan.phis.len(), "that block needs", "each of them needs")
        );
        let unread: Vec<Block> =
            plan.reaching.joins.iter().copied().filter(|join| !plan.phis.contains_key(join)).collect();
        if !unread.is_empty() {
            text += &format!(" They meet in {} too, but nothing reads the result.", names(f, unread));
        }
        let choices = f.blocks().map(|block| (name(f, block).to_string(), plan.phis.contains_key(&block)));
        Explanation::new(format!("Place phis for {slot}"), text)
            .asking(Question::which_ones(format!("Which blocks need a phi for {slot}?"), choices))
            .focus(plan.joins())
            .annotate(Walk::new(f, plan).annotations(f))
    });
}

/// Lists the reachable blocks, each after its dominators and otherwise in the order of the text, which is the
/// easiest to follow.
pub(super) fn renaming_order(body: &Body, dom: &DomTree) -> OrderedSet<Block> {
    let mut blocks = OrderedSet::default();
    for block in body.blocks().filter(|&block| dom.is_reachable(block)) {
        let unseen: Vec<Block> = dom.ancestors(block).take_while(|above| !blocks.contains(above)).collect();
        blocks.extend(unseen.into_iter().rev());
    }
    blocks
}

pub(super) fn show_renaming(cx: &mut Context, plan: &Plan, order: &OrderedSet<Block>) {
    let mut walk = Walk::new(cx.function(), plan);
    let feeding = plan.joins().flat_map(|join| cx.predecessors(join));
    let visited = plan.accesses.keys().copied().chain(feeding).filter(|block| order.contains(block));
    let mut blocks = Vec::from_iter(visited.collect::<OrderedSet<Block>>());
    blocks.order_by_key(|block| order.get_index_of(block));
    let is_short = blocks.len() <= MAX_WALK_STEPS;
    for &block in &blocks {
        let events = walk.visit(cx.function(), block);
        if is_short {
            cx.step("mem2reg.rename", |f| {
                let title =
                    format!("Track the value of {} through block {}", name(f, plan.slot), name(f, block));
                Explanation::new(title, events).focus([block]).annotate(walk.annotations(f))
            });
        }
    }
    if !is_short {
        cx.step("mem2reg.rename", |f| {
            let slot = name(f, plan.slot);
            let text = format!("Walk down the dominator tree, through {}, carrying the current value of {slot}. Each load and each phi entry takes the value that reaches it.", counted(blocks.len(), "block"));
            Explanation::new(format!("Track the value of {slot}"), text).focus(plan.joins()).annotate(walk.annotations(f))
        });
    }
}

pub(super) fn rewritten(f: Function, plan: &Plan, phis: &[Inst]) -> Explanation {
    let slot = name(f, plan.slot);
    let loads = plan.accesses.values().map(Vec::len).sum::<usize>() - plan.stores.len();
    let why = match (loads, &plan.stores[..]) {
        (0, _) => format!("Nothing ever reads {slot}."),
        (_, []) => format!("Nothing is ever stored in {slot}, so each load gives undef."),
        _ if !phis.is_empty() => format!(
            "Each load of {slot} becomes the value that reaches it, and {} {} the paths.",
            names(f, phis.iter().copied()),
            agree(phis.len(), "joins", "join")
        ),
        (_, &[store]) if f[store].operands[0] == plan.initial || !is_read_before_any_store(f, plan) => {
            format!(
                "{slot} is stored only once, and needs no phi: its loads become {}{}.",
                if matches!(f[store].operands[0], Value::Arg(_)) { "the parameter " } else { "" },
                name(f, f[store].operands[0])
            )
        }
        _ if is_read_before_any_store(f, plan) => format!(
            "{slot} needs no phi: a load that no store reaches gives undef, and only one store reaches any other."
        ),
        _ => format!("Only one store reaches each load of {slot}, so it needs no phi."),
    };
    let text = format!(
        "{why} The slot is removed, with {} and {}.",
        counted(loads, "load"),
        counted(plan.stores.len(), "store")
    );
    Explanation::new(format!("Promote {slot}"), text)
        .focus(phis.iter().copied())
        .focus(plan.accesses.keys().copied())
}

fn is_read_before_any_store(f: Function, plan: &Plan) -> bool {
    plan.accesses.iter().any(|(&block, accesses)| {
        f[accesses[0]].opcode == Opcode::Load && plan.reaching.at_start(block) == Source::Nowhere
    })
}

/// The renaming walk so far, with values as the names that they will have.
struct Walk<'a> {
    plan: &'a Plan<'a>,
    phis: OrderedMap<Block, PlannedPhi>,
    at_end: FxHashMap<Block, String>,
    /// What each visited load reads, and each visited store writes.
    values: OrderedMap<Inst, String>,
}

struct PlannedPhi {
    name: String,
    entries: Vec<(Option<String>, Block)>,
}

impl<'a> Walk<'a> {
    fn new(f: Function, plan: &'a Plan<'a>) -> Self {
        let phi = |(&join, &name): (&Block, &Name)| {
            let mut entries: Vec<_> = f.predecessors(join).map(|from| (None, from)).collect();
            entries.order_by_key(|&(_, from)| from);
            (join, PlannedPhi { name: future_name(f, name), entries })
        };
        Self {
            plan,
            phis: plan.phis.iter().map(phi).collect(),
            at_end: FxHashMap::default(),
            values: OrderedMap::default(),
        }
    }

    /// Visits one block, and says what happened there.
    fn visit(&mut self, f: Function, block: Block) -> String {
        let slot = name(f, self.plan.slot);
        let (mut current, origin) = match self.plan.reaching.at_start(block) {
            Source::DefinitionIn(from) => {
                (self.at_end[&from].clone(), Some(format!("stored in {}", name(f, from))))
            }
            Source::PhiIn(join) if self.phis.contains_key(&join) => {
                (self.phis[&join].name.clone(), Some(format!("the phi in {}", name(f, join))))
            }
            Source::Nowhere if f.constant(self.plan.initial) != Some(&ConstantKind::Undef) => {
                let origin = "since it has not been stored yet and undef may be any value";
                (name(f, self.plan.initial).to_string(), Some(origin.into()))
            }
            _ => ("undef".into(), None),
        };
        let arrival =
            origin.map_or(String::new(), |origin| format!("{slot} arrives as {current}, {origin}. "));
        let mut events = Vec::new();
        for &access in self.plan.accesses.get(&block).into_iter().flatten() {
            if f[access].opcode == Opcode::Store {
                current = self.spell(f, f[access].operands[0]);
                events.push(format!("a store makes it {current}"));
            } else {
                events.push(format!("the load {} reads {current}", name(f, access)));
            }
            self.values.insert(access, current.clone());
        }
        for successor in f.successors(block).collect::<OrderedSet<_>>() {
            if let Some(phi) = self.phis.get_mut(&successor) {
                for (value, from) in &mut phi.entries {
                    if *from == block {
                        *value = Some(current.clone());
                    }
                }
                events.push(format!("the phi in {} receives {current}", name(f, successor)));
            }
        }
        self.at_end.insert(block, current);
        format!("{arrival}Here {}.", list(events))
    }

    fn spell(&self, f: Function, value: Value) -> String {
        value
            .as_inst()
            .and_then(|load| self.values.get(&load).cloned())
            .unwrap_or_else(|| name(f, value).to_string())
    }

    fn annotations(&self, f: Function) -> Vec<Annotation> {
        let phis = self.phis.iter().map(|(&join, phi)| {
            let entry =
                |(value, from): &(Option<String>, Block)| (value.clone().unwrap_or("?".into()), *from);
            Annotation::PlannedPhi {
                block: join,
                name: phi.name.clone(),
                entries: phi.entries.iter().map(entry).collect(),
            }
        });
        let notes = self.values.iter().map(|(&access, value)| {
            let verb = if f[access].opcode == Opcode::Store { "now" } else { "reads" };
            Annotation::InstNote(access, format!("{verb} {value}"))
        });
        phis.chain(notes).collect()
    }
}
