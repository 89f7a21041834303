//! Finding the pushers that disturb sleeping particles.

use crate::Pusher;
use springald_math::internal::magnitude;
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::BoxTree;

/// This many pushers may come to a warm simulation without its allocating.
pub(super) const USUAL_PUSHERS: usize = 64;

/// A tree over one tick's pushers.
#[derive(Default)]
pub(crate) struct Wakers {
    boxes: Vec<Aabb<f32, 3>>,
    tree: BoxTree<3>,
    #[cfg(test)]
    offered: core::cell::Cell<usize>,
}

impl Wakers {
    pub(crate) fn update(&mut self, pushers: &[Pusher]) {
        self.boxes.clear();
        self.boxes.reserve(USUAL_PUSHERS);
        self.boxes.extend(pushers.iter().map(Pusher::bounds));
        self.tree.reserve(USUAL_PUSHERS);
        self.tree.update(&self.boxes);
    }

    /// Whether any of the `pushers` that it was given [disturbs](Pusher::disturbs) one of some `spheres`, which lie together.
    #[inline]
    pub(crate) fn disturb(
        &self,
        pushers: &[Pusher],
        spheres: impl Iterator<Item = (Vector3<f32>, f32)> + Clone,
    ) -> bool {
        if pushers.is_empty() {
            return false;
        }
        let near = |(center, radius)| Aabb::around(center, [Pusher::WAKING_REACH * radius; 3]);
        let bounds = spheres.clone().fold(Aabb::empty(), |all, sphere| all.union(&near(sphere)));
        let bounds = bounds.grow([4.0 * f32::EPSILON * magnitude(&bounds); 3]);
        self.tree.any_touching(&bounds, &mut |pusher| {
            #[cfg(test)]
            self.offered.update(|offered| offered + 1);
            spheres.clone().any(|(center, radius)| pushers[pusher].disturbs(center, radius))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Wakers;
    use crate::Pusher;
    use springald_math::{Rng, Vector3};

    #[test]
    fn it_agrees_with_asking_every_pusher_and_asks_few() {
        let rng = &mut Rng::new(1);
        let mut wakers = Wakers::default();
        let mut disturbed = 0;
        for (count, offset) in [(1, 0.0), (7, 5e3), (9, 0.0), (100, 5e3), (100, 1e6), (0, 0.0)] {
            let mut any = |reach: f32| Vector3::from_fn(|_, _| rng.between(-reach, reach));
            let pusher = |number: usize| {
                let from = any(10.0).add_scalar(offset);
                Pusher::sphere(from, from + any(1.0) * (number % 2) as f32, 0.8)
            };
            let pushers: Vec<_> = (0..count).map(pusher).collect();
            wakers.update(&pushers);
            for _ in 0..2000 {
                let center = any(10.0).add_scalar(offset);
                let spheres = [(center, 0.3), (center + any(0.5), 0.1)];
                let expected = spheres.iter().any(|&(center, radius)| {
                    pushers.iter().any(|pusher| pusher.disturbs(center, radius))
                });
                assert_eq!(wakers.disturb(&pushers, spheres.into_iter()), expected);
                disturbed += usize::from(expected);
            }
            assert!(wakers.offered.take() <= 2000 * count / 50);
        }
        assert!(disturbed > 200, "{disturbed}");
    }
}
