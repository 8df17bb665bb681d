//! Scalar promotion keeps a memory location in a register while a loop runs, if nothing else in the loop accesses it.
//! It is loaded once before the loop, and stored once after.

use super::can_insert_in_exit;
use crate::analysis::{
    AccessesByObject, Aliasing, DomTree, FirstIteration, Loop, OrderedMap, OrderedSet, ReachingDefinitions,
    address_of, always_continues, escapes, is_dereferenceable, memory_access, unanimous,
};
use crate::edit::{SsaVariable, load, merged_location, store};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::aliasing::with_alias_cause;
use crate::pass::words::{agree, counted, loop_place, name, names, spelt};
use crate::passes::loops::lcssa::close_values;
use crate::trace::{Decision, Explanation, Remedy, Subject, Verdict};

#[derive(Clone, Copy)]
enum Obstacle {
    /// A volatile or atomic access, or one of another type.
    Irregular(Inst),
    Shared {
        with: Inst,
    },
    MayNotFinish(Inst),
    MayNotStore,
    NoExitToStoreIn,
}

/// What is known of the loop as a whole. Promoting one location changes none of it.
struct LoopFacts<'a> {
    exits: OrderedSet<Block>,
    can_store_in_exits: bool,
    accesses: AccessesByObject,
    /// The first instruction that may throw, hang or end the program.
    may_not_finish: Option<Inst>,
    first_iteration: FirstIteration<'a>,
}

pub(super) fn run(cx: &mut Context, the_loop: Loop, preheader: Block) {
    let dom = cx.dom();
    let mut locations = accesses_by_location(cx.function(), &dom, the_loop);
    let first_store = |body: &Body, accesses: &OrderedSet<Inst>| {
        accesses.iter().copied().find(|&inst| body[inst].opcode == Opcode::Store)
    };
    locations.retain(|accesses| first_store(cx, accesses).is_some());
    if locations.is_empty() {
        return;
    }
    let mut facts = LoopFacts::new(cx.function(), &dom, the_loop);
    for accesses in locations {
        match examine(cx.function(), &mut facts, &accesses) {
            Ok(model) => promote(cx, the_loop, preheader, &facts.exits, &accesses, model),
            Err(obstacle) => cx.decide(|f| {
                obstacle.decision(f, the_loop, first_store(&f, &accesses).expect("the location is stored to"))
            }),
        }
    }
}

impl<'a> LoopFacts<'a> {
    fn new(f: Function, dom: &'a DomTree, the_loop: Loop<'a>) -> Self {
        let exits = the_loop.exits(&f);
        let may_access = |&inst: &Inst| f[inst].opcode.is_call() || !memory_access(f, inst).is_empty();
        Self {
            can_store_in_exits: !exits.is_empty()
                && exits.iter().all(|&exit| can_insert_in_exit(&f, the_loop, exit)),
            exits,
            accesses: AccessesByObject::new(f, the_loop.insts(&f).filter(may_access)),
            may_not_finish: the_loop.insts(&f).find(|&inst| !always_continues(f, inst)),
            first_iteration: FirstIteration::new(dom, the_loop),
        }
    }
}

/// Groups the loop's loads and stores by their invariant address. Each group is in reverse postorder.
fn accesses_by_location(f: Function, dom: &DomTree, the_loop: Loop) -> Vec<OrderedSet<Inst>> {
    let mut blocks = the_loop.blocks().to_vec();
    blocks.order_by_key(|&block| dom.place(block));
    let mut locations: OrderedMap<(Value, i64), OrderedSet<Inst>> = OrderedMap::default();
    for inst in blocks.into_iter().flat_map(|block| f.body.insts(block)) {
        if let (Opcode::Load | Opcode::Store, Some(pointer)) = (f[inst].opcode, f[inst].address())
            && the_loop.is_invariant(&f, pointer)
        {
            let address = address_of(f, pointer);
            let key = address.offset.map_or((pointer, 0), |offset| (address.base, offset));
            locations.entry(key).or_default().insert(inst);
        }
    }
    locations.into_values().collect()
}

fn accessed_type(f: Function, access: Inst) -> Type {
    if f[access].opcode == Opcode::Store { f.type_of(f[access].operands[0]) } else { f[access].ty }
}

fn pointer_of(body: &Body, access: Inst) -> Value {
    body[access].address().expect("loads and stores have an address")
}

/// Checks that the location can be promoted. Returns an access that shows it to be valid, whose address and alignment
/// the new load and stores take.
fn examine(f: Function, facts: &mut LoopFacts, accesses: &OrderedSet<Inst>) -> Result<Inst, Obstacle> {
    let all = || accesses.iter().copied();
    let is_irregular = |&inst: &Inst| {
        f[inst].is_volatile()
            || f[inst].ordering().is_some()
            || accessed_type(f, inst) != accessed_type(f, accesses[0])
    };
    if let Some(access) = all().find(is_irregular) {
        return Err(Obstacle::Irregular(access));
    }
    if !facts.can_store_in_exits {
        return Err(Obstacle::NoExitToStoreIn);
    }

    // A store that the program would not have made may trap or race with another thread, unless the location is a slot
    // that is always alive and whose address does not escape.
    let aliasing = Aliasing::new(f);
    let base = address_of(f, pointer_of(&f, accesses[0])).base;
    let is_slot = f.definition(base).is_some_and(|it| it.opcode == Opcode::Alloca);
    let sure_store = all().find(|&it| f[it].opcode == Opcode::Store && facts.first_iteration.runs(f, it));
    let model = sure_store.or_else(|| {
        let is_own = is_slot && !f.users(base).any(|user| f.is_lifetime_marker(user)) && !escapes(f, base);
        all().find(|&it| is_own && f[it].opcode == Opcode::Load && is_dereferenceable(f, it))
    });

    // The type of an access that may never run says nothing about the location.
    let trusts_types = sure_store.is_some() || model.is_none();
    let interferes = |other| {
        !accesses.contains(&other) && all().any(|access| aliasing.may_touch(other, access, trusts_types))
    };
    if let Some(with) = facts.accesses.first_conflict(f, accesses[0], interferes) {
        return Err(Obstacle::Shared { with });
    }
    // Whoever catches an exception would find the old value, unless the location is in this function's frame.
    if let Some(inst) = facts.may_not_finish.filter(|_| !is_slot) {
        return Err(Obstacle::MayNotFinish(inst));
    }
    model.ok_or(Obstacle::MayNotStore)
}

fn promote(
    cx: &mut Context,
    the_loop: Loop,
    preheader: Block,
    exits: &OrderedSet<Block>,
    accesses: &OrderedSet<Inst>,
    model: Inst,
) {
    let pointer = pointer_of(cx, model);
    let ty = accessed_type(cx.function(), model);
    let (loads, stores): (Vec<Inst>, Vec<Inst>) =
        accesses.iter().partition(|&&it| cx[it].opcode == Opcode::Load);
    let payload = cx[model].payload.clone();
    let tbaa = unanimous(accesses.iter().map(|&it| cx[it].metadata.get(MetadataKind::TBAA))).flatten();
    let tbaa = tbaa.filter(|_| cx[model].opcode == Opcode::Store);
    let like_model = |mut access: Instruction| {
        access.metadata.set(MetadataKind::TBAA, tbaa);
        Instruction { payload: payload.clone(), ..access }
    };

    // Without loads there is a store that is sure to run, so no one sees what was there before.
    let initial = if loads.is_empty() {
        cx.edit.poison(ty)
    } else {
        let first = like_model(load(cx.edit.module, ty, pointer));
        cx.edit
            .insert(cx.before_terminator(preheader), name_after(cx.function(), pointer, ".promoted"), first)
            .into()
    };
    let (last_values, phis) = into_register(cx, accesses, (preheader, initial), exits);
    // These are the values that get new uses, of which some may lie outside their loops.
    let stored = stores.iter().map(|&store| cx[store].operands[0]);
    let reused: Vec<Value> = [pointer, initial].into_iter().chain(phis).chain(stored).collect();
    if !loads.is_empty() {
        cx.step("licm.promote-loads", |f| {
            let text = format!(
                "In the loop at {}, nothing else touches the memory at {}. It is loaded once, in {}, and {} {} the value that it holds by then, which is now an SSA value.", loop_place(f, the_loop.header()), name(f, pointer), name(f, preheader), counted(loads.len(), "load"), agree(loads.len(), "is replaced by", "are replaced by"));
            Explanation::new(format!("Keep {} in a register", name(f, pointer)), text).focus([initial]).focus(loads.iter().copied())
        });
    }

    let location = merged_location(&mut cx.edit, &stores);
    let mut new_stores = Vec::new();
    for (&exit, value) in exits.iter().zip(last_values) {
        let mut last = like_model(store(cx.function(), value, pointer));
        last.metadata.set(MetadataKind::DBG, location);
        new_stores.push(cx.edit.insert(cx.after_phis(exit), NewName::Unnamed, last));
    }
    for &old in stores.iter() {
        cx.edit.remove(old);
    }
    cx.step("licm.promote-stores", |f| {
        let text = format!(
            "Nothing in the loop at {} reads the memory at {}, so only the last store to it matters. That is now made after the loop, in {}.", loop_place(f, the_loop.header()), name(f, pointer), names(f, exits.iter().copied()));
        Explanation::new(format!("Store to {} once", name(f, pointer)), text).focus(new_stores).focus(stores)
    });
    close_values(cx, reused);
}

/// Puts the location into SSA form, as mem2reg does, and removes its loads. Returns its value in each exit, and the new
/// phis.
fn into_register(
    cx: &mut Context,
    accesses: &OrderedSet<Inst>,
    initial: (Block, Value),
    exits: &OrderedSet<Block>,
) -> (Vec<Value>, Vec<Value>) {
    let dom = cx.dom();
    let pointer = pointer_of(cx, accesses[0]);
    let mut variable = SsaVariable::new(initial.1);
    variable.definitions.extend([initial]);
    // These blocks have a load before their first store.
    let mut early_reads = Vec::new();
    for &access in accesses {
        let block = cx.block_of(access);
        if cx[access].opcode == Opcode::Store {
            variable.definitions.insert(block, cx[access].operands[0]);
        } else if !variable.definitions.contains_key(&block) {
            early_reads.push(block);
        }
    }
    let reaching = ReachingDefinitions::new(&dom, &cx.frontiers(), variable.definitions.keys().copied());
    let reads = early_reads.iter().chain(exits).map(|&block| reaching.at_start(block));
    for join in reaching.live_joins(cx, reads) {
        let name = name_after(cx.function(), pointer, ".value");
        variable.place_phi(&mut cx.edit, join, name);
    }
    variable.fill_phis(&mut cx.edit, &dom, &reaching);

    // A stored value may be one of the loads, so each store is read again once those before it are gone.
    variable.definitions.truncate(1);
    for &access in accesses {
        let block = cx.block_of(access);
        if cx[access].opcode == Opcode::Store {
            variable.definitions.insert(block, cx[access].operands[0]);
        } else {
            let in_block = variable.definitions.get(&block).copied();
            cx.edit.replace(access, in_block.unwrap_or_else(|| variable.value_of(reaching.at_start(block))));
        }
    }
    let last_values = exits.iter().map(|&exit| variable.value_of(reaching.at_start(exit))).collect();
    (last_values, variable.phis.values().map(|&phi| phi.into()).collect())
}

fn name_after(f: Function, pointer: Value, suffix: &'static str) -> NewName<'static> {
    NewName::Like(f.module.as_global(pointer).map_or(f.name(pointer), |global| f.module[global].name), suffix)
}

impl Obstacle {
    fn decision(self, f: Function, the_loop: Loop, store: Inst) -> Decision {
        let (reason, blame, why) = match self {
            Self::Irregular(access) => (
                "licm.irregular-access",
                access,
                format!("`{}` is volatile or atomic, or accesses it as another type", spelt(f, access)),
            ),
            Self::Shared { with } => ("licm.shared-memory", with, format!("`{}` may read or change it too", spelt(f, with))),
            Self::MayNotFinish(inst) => (
                "licm.may-not-finish",
                inst,
                format!("`{}` may throw, hang or end the program, and then the store after the loop would be missed", spelt(f, inst)),
            ),
            Self::MayNotStore => (
                "licm.may-not-store",
                store,
                "no store to it is known to run in the first iteration, and a store that was not there could trap or race with another thread".into(),
            ),
            Self::NoExitToStoreIn => {
                ("licm.no-place-to-store", store, "the loop has no exit, or one in which no store can be put".into())
            }
        };
        let tests_at_top = f.successors(the_loop.header()).any(|to| !the_loop.contains(to))
            && the_loop.latches(&f).all(|latch| f[f.terminator(latch)].as_jump().is_some());
        let remedy = (matches!(self, Self::MayNotStore) && tests_at_top)
            .then_some(Remedy::RunFirst { pass: "loop-rotate" });
        let text =
            format!("The memory at {} is not kept in a register: {why}.", name(f, pointer_of(&f, store)));
        let decision = Decision::new(Subject::Instruction(store), Verdict::LeftAlone, reason, text);
        let decision = Decision { blame: Some(blame), remedy, ..decision };
        match self {
            Self::Shared { with } => with_alias_cause(decision, f, store, with),
            _ => decision,
        }
    }
}
