//! Walks the blocks of the callee that this call can reach, and adds up their costs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Facts};
use super::threshold::allowance;
use super::veto::{self, Veto};
use super::{Estimate, InlineParams, InlineSite, Tally, call_site_cost, numeric_attribute};
use crate::analysis::{Analyses, OrderedSet, ProfileSummary, ephemeral_values};
use crate::ir::*;

const LAST_CALL_BONUS: i64 = 15_000;
const COLD_CONVENTION_PENALTY: i64 = 2000;
const LOOP_PENALTY: i64 = 25;

/// A recursive caller may gain this many bytes of stack.
const RECURSIVE_STACK: u64 = 1024;

pub(super) struct Walk<'a> {
    pub site: InlineSite<'a>,
    pub callee: Function<'a>,
    pub params: InlineParams,
    pub summary: Option<ProfileSummary>,
    /// Whether this prices a call that only becomes direct by inlining another.
    pub is_nested: bool,
    pub facts: Facts<'a>,
    pub cost: Tally,
    pub threshold: Tally,
    /// These slots of the caller could still become registers. Each comes with the cost that this would save.
    pub slot_savings: FxHashMap<Inst, i64>,
    /// This holds the addresses loaded so far and what repeated loads have saved, until something may write to memory.
    pub loads: Option<(FxHashSet<Value>, i64)>,
    pub has_returned: bool,
    pub stack_bytes: u64,
    /// This maps each block whose branch is decided to the successor that it takes.
    known_successors: FxHashMap<Block, Block>,
    dead: FxHashSet<Block>,
}

impl<'a> Walk<'a> {
    pub fn new(
        site: InlineSite<'a>,
        callee: Function<'a>,
        params: InlineParams,
        summary: Option<ProfileSummary>,
    ) -> Self {
        let mut facts = Facts::new(callee);
        let mut slot_savings = FxHashMap::default();
        for (arg, &argument) in callee.args().zip(site.caller[site.call].arguments()) {
            let fact = Fact::of_argument(site.caller, argument);
            slot_savings.extend(fact.slot.map(|slot| (slot, 0)));
            facts.learn(arg, fact);
        }
        Self {
            site,
            callee,
            params,
            summary,
            is_nested: false,
            facts,
            cost: Tally::default(),
            threshold: Tally::default(),
            slot_savings,
            loads: Some(Default::default()),
            has_returned: false,
            stack_bytes: 0,
            known_successors: FxHashMap::default(),
            dead: FxHashSet::default(),
        }
    }

    pub fn estimate(mut self) -> Result<Estimate, Veto> {
        let f = self.callee;
        let site = self.site;
        let allowance = allowance(site, f.global, &self.params, self.summary);
        let straight_line_bonus = allowance.straight_line_bonus();
        let vector_bonus = allowance.vector_bonus();
        self.threshold = allowance.threshold;
        self.cost.add(
            None,
            "the call itself goes away",
            -call_site_cost(site.caller, site.call, &self.params),
        );
        if allowance.favours_last_call && self.is_last_call() {
            self.cost.add(
                None,
                "this is the last use of an internal function, which can then go",
                -LAST_CALL_BONUS,
            );
        }
        if f.header().convention.is_some_and(|name| f.module.symbols[name] == *b"coldcc") {
            self.cost.add(None, "the callee has the calling convention `coldcc`", COLD_CONVENTION_PENALTY);
        }

        let (live, counted) = self.walk_blocks()?;
        self.check_stack()?;
        if site.caller.has_attr(Attr::MinSize) {
            let loops = Analyses::default().loops(&f);
            let count = loops.top_level().filter(|it| !self.dead.contains(&it.header())).count();
            self.cost.add(None, "loops count extra in a `minsize` caller", count as i64 * LOOP_PENALTY);
        }
        if live
            .iter()
            .all(|block| self.known_successors.contains_key(block) || f.successors(*block).count() < 2)
        {
            self.threshold.add(None, "bonus, since no branch remains", straight_line_bonus);
        }
        self.threshold.add(None, "bonus for vector code", share_of_vector_bonus(f, &counted, vector_bonus));
        self.apply_overrides();
        let benefit = self.benefit();
        Ok(Estimate { callee: f.global, cost: self.cost, threshold: self.threshold, benefit })
    }

    pub fn is_last_call(&self) -> bool {
        let linkage = self.callee.module[self.callee.global].linkage;
        self.site.is_only_use && matches!(linkage, Linkage::Internal | Linkage::Private)
    }

    /// Visits the blocks breadth first. Returns those that were reached, and their instructions that become code.
    fn walk_blocks(&mut self) -> Result<(OrderedSet<Block>, Vec<Inst>), Veto> {
        let f = self.callee;
        let ephemeral = ephemeral_values(f, f.blocks().flat_map(|block| f.body.insts(block)));
        let mut live = OrderedSet::from_iter([f.entry()]);
        let mut counted = Vec::new();
        let mut done = 0;
        while let Some(&block) = live.get_index(done) {
            if let Some(veto) = veto::in_block(f, block) {
                return Err(veto);
            }
            for inst in f.insts(block) {
                if ephemeral.contains(&inst) || f.intrinsic(inst) == Some(Intrinsic::PseudoProbe) {
                    self.cost.add(Some(inst), "only informs the optimizer", 0);
                } else {
                    self.charge(inst)?;
                    counted.push(inst);
                }
            }
            match self.facts.known_successor(f.terminator(block)) {
                Some(next) => {
                    live.insert(next);
                    self.known_successors.insert(block, next);
                    self.mark_dead_successors(block);
                }
                None => live.extend(f.successors(block)),
            }
            done += 1;
        }
        for inst in f.blocks().filter(|block| !live.contains(block)).flat_map(|block| f.body.insts(block)) {
            self.cost.add(Some(inst), "never runs for this call", 0);
        }
        Ok((live, counted))
    }

    /// Tells whether the walk has found by now that the edge is never taken.
    pub fn is_edge_dead(&self, from: Block, to: Block) -> bool {
        self.dead.contains(&from) || self.known_successors.get(&from).is_some_and(|&taken| taken != to)
    }

    fn mark_dead_successors(&mut self, block: Block) {
        let f = self.callee;
        let mut pending: Vec<Block> = f.successors(block).collect();
        while let Some(to) = pending.pop() {
            if f.predecessors(to).all(|from| self.is_edge_dead(from, to)) && self.dead.insert(to) {
                pending.extend(f.successors(to));
            }
        }
    }

    fn check_stack(&self) -> Result<(), Veto> {
        let caller = self.site.caller;
        let is_recursive =
            || caller.all_lines().into_iter().any(|it| caller.called_function(it) == Some(caller.global));
        let is_too_deep = self.stack_bytes > RECURSIVE_STACK && is_recursive();
        Veto::unless(
            !is_too_deep,
            "the caller is recursive, and the callee would add much to its stack frame",
        )?;
        let limit =
            caller.string_attr("inline-max-stacksize").and_then(|it| str::from_utf8(it).ok()?.parse().ok());
        Veto::unless(
            self.stack_bytes <= limit.unwrap_or(u64::MAX),
            "the callee needs more stack than the caller allows",
        )
    }

    fn apply_overrides(&mut self) {
        let given = |key| numeric_attribute(self.site.caller, self.site.call, key);
        if let Some(cost) = given("function-inline-cost") {
            self.cost.set("an attribute sets the cost", cost);
        }
        if let Some(factor) = given("function-inline-cost-multiplier") {
            self.cost.set("an attribute multiplies the cost", self.cost.total * factor);
        }
        if let Some(threshold) = given("function-inline-threshold") {
            self.threshold.set("an attribute sets the threshold", threshold);
        }
    }
}

/// Grants the whole bonus if most instructions work on vectors, and half of it if a tenth do.
fn share_of_vector_bonus(f: Function, insts: &[Inst], bonus: i64) -> i64 {
    let is_vector =
        |&&inst: &&Inst| f[inst].opcode == Opcode::ExtractElement || f.module.types.is_vector(f[inst].ty);

    match insts.iter().filter(is_vector).count() {
        count if count > insts.len() / 2 => bonus,
        count if count > insts.len() / 10 => bonus - bonus / 2,
        _ => 0,
    }
}
