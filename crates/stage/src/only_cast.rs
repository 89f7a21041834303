//! A stand-in for a game's own world.

use springald_physics::world::{Cast, Hit, World};

/// A world that implements only `cast`, and hands on only what a game's own could read or fill in.
#[derive(Debug)]
pub struct OnlyCast<W>(pub W);

impl<W: World<D>, const D: usize> World<D> for OnlyCast<W> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        let plain = Cast::capsule(cast.start, cast.end, cast.radius, cast.half_axis);
        let found = self.0.cast(&plain.with_filter(cast.filter))?;
        let mut hit = Hit::new(cast, found.fraction, found.normal, found.surface);
        hit.point = found.point;
        hit.depth = found.depth;
        Some(hit)
    }
}
