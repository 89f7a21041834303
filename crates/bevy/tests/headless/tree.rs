//! The walk over avian's trees, on one deeper than its stack.

#[path = "../../src/avian/tree.rs"]
mod subject;

use core::cell::RefCell;

#[test]
fn a_chain_of_a_thousand_nodes_is_searched_whole_and_once() {
    // Node 0 and each odd one is inner, and nearer than the leaf beside it, which must wait.
    let is_inner = |node: u32| node == 0 || (node % 2 == 1 && node < 1999);
    let leaves = RefCell::new(Vec::new());
    let cost = |node| (node != 500).then_some(if is_inner(node) { 0.0 } else { 1.0 });
    subject::walk(0, &cost, &|node| {
        if !is_inner(node) {
            leaves.borrow_mut().push(node);
        }
        is_inner(node).then_some((node + 1) | 1)
    });
    let mut leaves = leaves.into_inner();
    leaves.sort_unstable();
    assert!(leaves.into_iter().eq((0..=2000).filter(|&node| !is_inner(node) && node != 500)));
}
