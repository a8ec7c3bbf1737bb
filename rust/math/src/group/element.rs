//! An element of any group, which gains a table of multiples once it is in repeated use.

use core::any::Any;
use core::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::Term;

/// It has meaning only with the group that made it. Clones share one table.
#[derive(Clone)]
pub struct Element(Rc<Shared<dyn Any>>);

struct Shared<T: ?Sized> {
    uses: Cell<u32>,
    table: OnceCell<Box<dyn Any>>,
    value: T,
}

const FOREIGN: &str = "an element is used with its own group";

impl Element {
    pub(super) fn new(value: impl Any) -> Self {
        Self(Rc::new(Shared { uses: Cell::new(0), table: OnceCell::new(), value }))
    }

    pub(super) fn value<T: Any>(&self) -> &T {
        self.0.value.downcast_ref().expect(FOREIGN)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// Counts each term as a use of its element. The count is public.
    pub(super) fn count_uses(rows: &[&[Term]]) {
        for (element, _) in rows.iter().copied().flatten() {
            element.0.uses.set(element.0.uses.get().saturating_add(1));
        }
    }

    pub(super) fn uses(&self) -> u32 {
        self.0.uses.get()
    }

    /// The table, from the `threshold`th use on: about where it would have paid for itself.
    pub(super) fn table<T: Any>(&self, threshold: u32, make: impl FnOnce() -> T) -> Option<&T> {
        (self.uses() >= threshold)
            .then(|| self.0.table.get_or_init(|| Box::new(make())).downcast_ref().expect(FOREIGN))
    }
}
