//! The substep loop: soft constraints on velocities, with warm starting and a pass that takes back the speed which
//! corrections gave (Catto, "Solver2D", 2024).

use super::contacts::Contacts;
use super::joints::Joints;
use super::rows::{Line, Lines, Rotations, Rows, shortened};
use crate::solver::{LANES, Settings, Wide, decay};
use springald_math::Vector3;
use springald_math::internal::lanes::{Kernel, Simd};

/// A constraint is a spring that turns through this many radians in a substep: as stiff as stays calm.
const STIFFNESS: f32 = core::f32::consts::FRAC_PI_2;

/// The damping ratios of those springs.
const JOINT_DAMPING: f32 = 2.0;
const CONTACT_DAMPING: f32 = 10.0;

/// The most radians that a bone turns in a substep.
pub(super) const MAX_TURN: f32 = 0.5;

/// How one kind of constraint answers an error, in one pass.
#[derive(Clone, Copy)]
pub(super) struct Softness {
    /// One over the substep.
    rate: f32,
    /// The speed at which an error is undone, over that error.
    pub recovery: f32,
    /// The fraction of its impulse that a constraint in error keeps.
    pub firmness: f32,
}

impl Softness {
    fn spring(damping: f32, substep: f32) -> Self {
        let slowness = 2.0 * damping + STIFFNESS;
        let weight = STIFFNESS * slowness;
        Self {
            rate: 1.0 / substep,
            recovery: STIFFNESS / (slowness * substep),
            firmness: weight / (1.0 + weight),
        }
    }

    /// How fast `gap` may close. For an overlap it is below zero, by no more than `most`.
    #[inline(always)]
    pub(super) fn allowance<F: Wide>(&self, gap: F, most: f32) -> F {
        (gap * F::select(F::of(0.0).lt(gap), F::splat(self.rate), F::splat(self.recovery)))
            .max(F::splat(-most))
    }

    #[inline(always)]
    pub(super) fn firmness<F: Wide>(&self, gap: F) -> F {
        F::select(F::of(0.0).lt(gap), F::of(1.0), F::splat(self.firmness))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub joint: Softness,
    pub contact: Softness,
}

#[derive(Default)]
pub(super) struct Constraints {
    pub joints: Joints,
    pub pairs: Contacts<true>,
    /// With the world, pushers and sleepers. These are solved last, and so have the last word.
    pub walls: Contacts<false>,
}

pub(super) struct Substeps<'a> {
    pub rows: &'a mut Rows,
    pub constraints: &'a mut Constraints,
    pub bones: usize,
    pub settings: &'a Settings,
    pub length: f32,
}

impl Kernel for Substeps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        self.run_on::<S::F32x8>();
    }
}

impl Substeps<'_> {
    #[inline(always)]
    fn run_on<F: Wide>(self) {
        let Self {
            rows,
            constraints: Constraints { joints, pairs, walls },
            bones,
            settings,
            length,
        } = self;
        let [joint, contact] =
            [JOINT_DAMPING, CONTACT_DAMPING].map(|ratio| Softness::spring(ratio, length));
        let rigid = Softness { recovery: 0.0, firmness: 1.0, ..joint };
        let passes = [Pass { joint, contact }, Pass { joint: rigid, contact: rigid }];
        let kept = Vector3::repeat(decay(settings.drag, length));
        let kept = F::load(&Line::new(kept, kept, [1.0; 2]).0);
        let gain = F::load(&Line::new(settings.gravity * length, Vector3::zeros(), [0.0; 2]).0);

        joints.measure::<F>(rows);
        pairs.prepare::<F>(rows);
        walls.prepare::<F>(rows);
        for substep in 1..=settings.substeps {
            for line in &mut rows.speeds[..bones] {
                line.0 = (F::load(&line.0) * kept + gain).to_array();
            }
            joints.warm_start::<F>(&mut rows.speeds);
            pairs.warm_start::<F>(&mut rows.speeds);
            walls.warm_start::<F>(&mut rows.speeds);
            for (index, &pass) in passes.iter().enumerate() {
                if index > 0 {
                    integrate::<F>(rows, settings.max_speed, length);
                    joints.measure::<F>(rows);
                    pairs.measure::<F>(&rows.places, length * substep as f32);
                    walls.measure::<F>(&rows.places, length * substep as f32);
                }
                joints.solve::<F>(&mut rows.speeds, pass);
                pairs.solve::<F>(&mut rows.speeds, pass);
                walls.solve::<F>(&mut rows.speeds, pass);
            }
        }
    }
}

#[inline(always)]
fn integrate<F: Wide>(rows: &mut Rows, max_speed: f32, length: f32) {
    const BLOCK: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];
    let speeds = rows.speeds.as_chunks::<LANES>().0.iter().zip(rows.shapes.as_chunks::<LANES>().0);
    let places = rows
        .turns
        .as_chunks_mut::<LANES>()
        .0
        .iter_mut()
        .zip(rows.places.as_chunks_mut::<LANES>().0);
    for ((speeds, shapes), (turns, places)) in speeds.zip(places) {
        let speeds = Lines::<F>::gather(speeds, &BLOCK);
        let shapes = Lines::<F>::gather(shapes, &BLOCK);
        let old = Lines::<F>::gather(turns, &BLOCK);
        let shift = old.first + shortened(speeds.first, F::splat(max_speed)) * F::splat(length);
        let half_turn = shortened(speeds.second * F::splat(0.5 * length), F::splat(0.5 * MAX_TURN));
        let rotation =
            Rotations { axis: half_turn, w: F::of(1.0) }.after(Rotations::of(&old)).normalized();
        let zero = F::of(0.0);
        Lines { first: shift, second: rotation.axis, numbers: [zero, rotation.w] }
            .scatter(turns, &BLOCK);
        Lines { first: shift, second: rotation.apply(shapes.first), numbers: [zero; 2] }
            .scatter(places, &BLOCK);
    }
}
