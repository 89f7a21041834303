//! The tree over a grid, whose shape needs no search, and so no memory beyond its own.

use super::{Entry, LEAF, Node, Tree, WIDTH};
use arrayvec::ArrayVec;
use springald_math::Aabb;

/// How many halvings make the lanes of a node.
const HALVINGS: u32 = WIDTH.ilog2();

impl Tree<3> {
    /// `leaf` gives the code and the box of the item at a `[column, row]`.
    pub(crate) fn over_grid(
        size: [u32; 2],
        leaf: impl Fn([u32; 2]) -> (u32, Aabb<f32, 3>),
    ) -> Self {
        let mut nodes = Vec::new();
        // Full nodes, and some to spare for those that the edges cut short.
        let items = size[0] as usize * size[1] as usize;
        springald_math::internal::rehouse(
            &mut nodes,
            items / (WIDTH - 1) + (size[0] + size[1]) as usize / 2 + 1,
        );
        nodes.push(Node::EMPTY);
        fill(&mut nodes, 0, [[0, 0], size], &leaf);
        let mut tree = Self { nodes, start: 0 };
        tree.find_start();
        tree.validate();
        tree
    }
}

/// Fills node `index` with the block that has this `corner` and `size`, and gives its box. Siblings lie side by side in memory.
fn fill(
    nodes: &mut Vec<Node<3>>,
    index: usize,
    [corner, size]: [[u32; 2]; 2],
    leaf: &impl Fn([u32; 2]) -> (u32, Aabb<f32, 3>),
) -> Aabb<f32, 3> {
    // Halving the longer side at a power of two, and least at the top, leaves full nodes at the bottom.
    let mut part = size.map(u32::next_power_of_two);
    let levels = (part[0] * part[1]).ilog2();
    for _ in 0..levels.min((levels + HALVINGS - 1) % HALVINGS + 1) {
        part[usize::from(part[1] > part[0])] /= 2;
    }
    let mut blocks = ArrayVec::<_, WIDTH>::new();
    for row in (0..size[1]).step_by(part[1] as usize) {
        for column in (0..size[0]).step_by(part[0] as usize) {
            blocks.push([
                [corner[0] + column, corner[1] + row],
                [part[0].min(size[0] - column), part[1].min(size[1] - row)],
            ]);
        }
    }

    let mut next = nodes.len();
    nodes.resize(next + blocks.iter().filter(|[_, size]| *size != [1, 1]).count(), Node::EMPTY);
    let entries: ArrayVec<_, WIDTH> = (blocks.into_iter())
        .map(|block| {
            if block[1] == [1, 1] {
                let (code, bounds) = leaf(block[0]);
                return Entry { bounds, child: LEAF | code };
            }
            next += 1;
            Entry { child: next as u32 - 1, bounds: fill(nodes, next - 1, block, leaf) }
        })
        .collect();
    nodes[index] = Node::of(&entries);
    nodes[index].bounds()
}
