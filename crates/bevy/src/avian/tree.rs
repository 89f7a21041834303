//! Walking one of avian's binary trees, the nearer child first.

/// Nodes put off for later, before the walk takes another stack frame. A balanced tree never fills
/// them, but avian's can be as deep as it has colliders until its next step rebuilds it.
const WAITING: usize = 64;

/// Visits each leaf under `root` that can still be reached when its turn comes.
///
/// `cost` says how late to search a node, if at all. `open` visits a leaf, or gives an inner node's
/// first child; the second follows it.
pub(crate) fn walk(
    root: u32,
    cost: &impl Fn(u32) -> Option<f32>,
    open: &impl Fn(u32) -> Option<u32>,
) {
    let mut waiting = [root; WAITING];
    let mut count = 1;
    while count > 0 {
        count -= 1;
        let mut next = Some(waiting[count]).filter(|&node| cost(node).is_some());
        while let Some(left) = next.and_then(open) {
            let right = left + 1;
            next = match (cost(left), cost(right)) {
                (Some(to_left), Some(to_right)) => {
                    let (near, far) =
                        if to_left <= to_right { (left, right) } else { (right, left) };
                    if let Some(slot) = waiting.get_mut(count) {
                        (*slot, count) = (far, count + 1);
                    } else {
                        walk(far, cost, open);
                    }
                    Some(near)
                }
                (to_left, to_right) => to_left.and(Some(left)).or(to_right.and(Some(right))),
            };
        }
    }
}
