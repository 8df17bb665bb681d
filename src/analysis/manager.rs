//! Keeps the analyses of one function's graph until the graph changes.

use std::cell::RefCell;
use std::rc::Rc;

use cranelift_entity::SecondaryMap;

use super::{DomTree, Frontiers, GlobalUses, LlvmBlockOrder, Loops};
use crate::ir::{Body, Global, Module};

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

    pub fn global_uses(&mut self, module: &Module) -> &GlobalUses {
        self.global_uses.refresh(module)
    }
}

/// Results are shared, so that a pass can go on reading one while it edits.
#[derive(Default)]
pub struct Analyses {
    dom: Cached<DomTree>,
    frontiers: Cached<Frontiers>,
    loops: Cached<Loops>,
    block_order: RefCell<Option<(u64, LlvmBlockOrder)>>,
}

impl Analyses {
    /// Has the blocks of each loop listed in today's order again, as LLVM lists them for a new pass.
    pub fn begin_pass(&self, body: &Body) {
        if self.block_order.borrow_mut().take_if(|(revision, _)| *revision != body.graph_revision()).is_some()
        {
            self.loops.0.take();
        }
    }

    pub fn dom(&self, body: &Body) -> Rc<DomTree> {
        self.dom.get(body, || DomTree::new(body))
    }

    pub fn frontiers(&self, body: &Body) -> Rc<Frontiers> {
        self.frontiers.get(body, || Frontiers::new(body, &self.dom(body)))
    }

    pub fn loops(&self, body: &Body) -> Rc<Loops> {
        self.loops.get(body, || {
            let dom = self.dom(body);
            let mut order = self.block_order.borrow_mut();
            let (_, order) = order.get_or_insert_with(|| (body.graph_revision(), LlvmBlockOrder::new(&dom)));
            Loops::new(body, &dom, order)
        })
    }
}

struct Cached<T>(RefCell<Option<(u64, Rc<T>)>>);

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T> Cached<T> {
    fn get(&self, body: &Body, compute: impl FnOnce() -> T) -> Rc<T> {
        let mut slot = self.0.borrow_mut();
        slot.take_if(|(revision, _)| *revision != body.graph_revision());
        Rc::clone(&slot.get_or_insert_with(|| (body.graph_revision(), Rc::new(compute()))).1)
    }
}
