//! parry's cylinders and cones.

use super::part::Part;
use crate::world::contact::convex::{Core, Exact, Frustum, Hull, Piece};
use springald_math::{Checksum, InvalidValue};

pub(super) fn frustum(half_height: f32, radii: [f32; 2], border: f32) -> Hull<Frustum> {
    let core = Frustum { half_height: half_height.into(), radii: radii.map(f64::from) };
    Hull { core, border: border.into() }
}

impl Part<3> for Hull<Frustum> {
    fn record(&self, sum: &mut Checksum) -> Result<(), InvalidValue> {
        let Frustum { half_height, radii } = self.core;
        let sizes = [half_height, radii[0], radii[1], self.border];
        sum.add(&4_u8).add(&sizes);
        sizes.into_iter().try_for_each(|size| crate::world::length("size", size as f32))
    }

    fn reach(&self, direction: Exact<3>) -> f64 {
        self.core.support(direction).dot(&direction) + self.border
    }

    fn keep(&self) -> Box<dyn Piece<3> + Send + Sync> {
        Box::new(*self)
    }
}
