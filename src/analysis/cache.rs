//! Keeps the analyses of one function's graph until the graph changes.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{DomTree, Frontiers, Loops, Seniority};
use crate::ir::Body;

/// Results are shared, so that a pass can go on reading one while it edits.
#[derive(Default)]
pub struct Analyses {
    dom: Cached<DomTree>,
    frontiers: Cached<Frontiers>,
    loops: Cached<Loops>,
    seniority: OnceCell<Seniority>,
}

impl Analyses {
    pub fn dom(&self, body: &Body) -> Rc<DomTree> {
        self.dom.get(body, || DomTree::new(body))
    }

    pub fn frontiers(&self, body: &Body) -> Rc<Frontiers> {
        self.frontiers.get(body, || Frontiers::new(body, &self.dom(body)))
    }

    pub fn loops(&self, body: &Body) -> Rc<Loops> {
        self.loops.get(body, || {
            let dom = self.dom(body);
            Loops::new(body, &dom, self.seniority.get_or_init(|| Seniority::new(&dom)))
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
