//! The analysis manager. It computes an analysis when a pass first asks, and keeps it for later passes.
//!
//! Each edit notes the edges that it adds or removes. From these notes the dominator tree and the loops are
//! repaired where the graph has changed, so a pass may ask after every edit without becoming quadratic. The
//! other analyses are computed afresh once they are out of date.

use std::cell::RefCell;
use std::rc::Rc;

use cranelift_entity::SecondaryMap;

use super::call_sites::GlobalUses;
use super::compat::LlvmBlockOrder;
use super::dominators::{DomTree, Hammock};
use super::frequency::Profile;
use super::frontiers::Frontiers;
use super::loops::Loops;
use super::memory_ssa::MemorySsa;
use super::post_dominators::PostDomTree;
use crate::ir::{Body, Function, Global};

/// The analyses of a module and of each of its functions. They last as long as the pipeline runs.
#[derive(Default)]
pub struct ModuleAnalyses {
    functions: SecondaryMap<Global, Option<Rc<Analyses>>>,
    global_uses: GlobalUses,
}

impl ModuleAnalyses {
    pub fn of(&mut self, function: Global) -> Rc<Analyses> {
        Rc::clone(self.functions[function].get_or_insert_default())
    }

    /// Frees the analyses of a function that has been removed.
    pub fn forget(&mut self, function: Global) {
        self.functions[function] = None;
    }

    pub fn global_uses(&mut self) -> &mut GlobalUses {
        &mut self.global_uses
    }
}

/// The analyses of one function. Results are shared, so that a pass can go on reading one while it edits.
#[derive(Default)]
pub struct Analyses {
    graph: RefCell<GraphAnalyses>,
    frontiers: Cached<Frontiers>,
    post_dom: Cached<PostDomTree>,
    memory_ssa: Cached<MemorySsa>,
    profile: Cached<Profile>,
}

/// The analyses that are repaired after edits.
#[derive(Default)]
struct GraphAnalyses {
    /// The revision of the graph that they describe.
    revision: u64,
    dom: Option<Rc<DomTree>>,
    loops: Option<Rc<Loops>>,
    /// The order in which `loops` lists blocks, and the revision of the graph from which that was taken.
    block_order: Option<(u64, LlvmBlockOrder)>,
}

impl Analyses {
    /// Drops what an earlier pass may have outdated without an edit to this function's graph.
    pub fn begin_pass(&self, body: &Body) {
        let graph = &mut *self.graph.borrow_mut();
        if graph.block_order.as_ref().is_some_and(|&(revision, _)| revision != body.graph_revision()) {
            graph.block_order = None;
            graph.loops = None;
        }
        // These two depend on the attributes of callees.
        self.memory_ssa.clear();
        self.profile.clear();
    }

    pub fn dom(&self, body: &Body) -> Rc<DomTree> {
        let graph = &mut *self.graph.borrow_mut();
        graph.catch_up(body);
        Rc::clone(graph.dom.get_or_insert_with(|| Rc::new(DomTree::new(body))))
    }

    pub fn loops(&self, body: &Body) -> Rc<Loops> {
        let dom = self.dom(body);
        let graph = &mut *self.graph.borrow_mut();
        let (_, order) =
            graph.block_order.get_or_insert_with(|| (body.graph_revision(), LlvmBlockOrder::new(&dom)));
        Rc::clone(graph.loops.get_or_insert_with(|| Rc::new(Loops::new(body, &dom, order))))
    }

    pub fn frontiers(&self, body: &Body) -> Rc<Frontiers> {
        self.frontiers.get(body.graph_revision(), || Frontiers::new(body, &self.dom(body)))
    }

    pub fn post_dom(&self, body: &Body) -> Rc<PostDomTree> {
        self.post_dom.get(body.graph_revision(), || PostDomTree::new(body))
    }

    pub fn memory_ssa(&self, f: Function) -> Rc<MemorySsa> {
        let compute = || MemorySsa::new(f, &self.dom(&f), &self.frontiers(&f));
        self.memory_ssa.get(f.module.edit_count(f.global), compute)
    }

    /// Gives the probabilities of the branches and the frequencies of the blocks.
    pub fn profile(&self, f: Function) -> Rc<Profile> {
        self.profile.get(f.module.edit_count(f.global), || Profile::new(f, self.dom(&f)))
    }
}

impl GraphAnalyses {
    fn catch_up(&mut self, body: &Body) {
        if self.revision == body.graph_revision() {
            return;
        }
        if self.repair(body).is_none() {
            self.dom = None;
            self.loops = None;
        }
        self.revision = body.graph_revision();
        debug_assert!(self.agree_with_fresh_ones(body), "a repaired analysis differs from a fresh one");
    }

    /// Gives `None` where computing afresh is the only way, or the quicker one.
    fn repair(&mut self, body: &Body) -> Option<()> {
        let dom = self.dom.as_mut()?;
        let edges = body.edges_changed_since(self.revision)?;
        if body.entry() == dom.root() && !edges.iter().any(|edge| dom.is_reachable(edge.from)) {
            return Some(());
        }
        // A hammock with both ends outside all loops holds only whole nests.
        let can_bound = |block| self.loops.as_ref().is_none_or(|loops| loops.innermost(block).is_none());
        // A debug build repairs small graphs too, so that every test puts the repair to the proof.
        let budget = if cfg!(debug_assertions) { usize::MAX } else { body.block_capacity() / 4 };
        let hammock = Hammock::around(body, dom, &edges, &can_bound, budget)?;
        let reachable = Rc::make_mut(dom).repair(body, &hammock)?;
        if let (Some(loops), Some((_, order))) = (&mut self.loops, &self.block_order) {
            let loops = Rc::make_mut(loops);
            loops.remove_nests(&hammock.blocks, order);
            loops.add_nests(body, dom, &reachable, order);
        }
        Some(())
    }

    fn agree_with_fresh_ones(&self, body: &Body) -> bool {
        let Some(dom) = &self.dom else { return true };
        let fresh = DomTree::new(body);
        let loops = self.loops.as_ref().zip(self.block_order.as_ref());
        dom.agrees_with(&fresh)
            && loops
                .is_none_or(|(loops, (_, order))| loops.agree_with(&Loops::new(body, &fresh, order), body))
    }
}

/// A result, and the version of the function that it was computed for.
struct Cached<T>(RefCell<Option<(u64, Rc<T>)>>);

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T> Cached<T> {
    fn get(&self, version: u64, compute: impl FnOnce() -> T) -> Rc<T> {
        let mut slot = self.0.borrow_mut();
        slot.take_if(|(computed_for, _)| *computed_for != version);
        let (_, result) = slot.get_or_insert_with(|| (version, Rc::new(compute())));
        Rc::clone(result)
    }

    fn clear(&self) {
        self.0.take();
    }
}
