//! A list that forks share, which grows at its front and is dropped without recursion.

use std::rc::Rc;

pub struct History<T>(Option<Rc<Node<T>>>);

struct Node<T> {
    item: T,
    length: usize,
    older: History<T>,
}

impl<T> History<T> {
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |node| node.length)
    }

    pub fn push(&mut self, item: T) {
        let length = self.len() + 1;
        self.0 = Some(Rc::new(Node { item, length, older: std::mem::take(self) }));
    }

    pub fn pop(&mut self) -> Option<T>
    where
        T: Clone,
    {
        let (item, older) = match Rc::try_unwrap(self.0.take()?) {
            Ok(node) => (node.item, node.older),
            Err(shared) => (shared.item.clone(), shared.older.clone()),
        };
        *self = older;
        Some(item)
    }

    /// The length of the older part that two lists share.
    pub fn shared_length(&self, other: &Self) -> usize {
        let (mut one, mut other) = (self, other);
        while let (Some(node), Some(other_node)) = (&one.0, &other.0) {
            if Rc::ptr_eq(node, other_node) {
                return node.length;
            }
            if node.length >= other_node.length { one = &node.older } else { other = &other_node.older }
        }
        0
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.as_deref(), |node| node.older.0.as_deref()).map(|node| &node.item)
    }
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for History<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Drop for History<T> {
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some(mut node) = next.and_then(Rc::into_inner) {
            next = node.older.0.take();
        }
    }
}
