//! One of each simulation, busy on a staircase.

use crate::cloth::{level, skirt};
use crate::stage::*;
use crate::stairs::{humanoids, random_pose};
use springald_math::{Checksum, Digest, Rng};
use springald_particles::Pusher;
use springald_particles::cloth::{Blade, Cloth, ClothOptions, PinMode};
use springald_particles::joints::{BoneFrame, JointOptions, JointedSpheres, Limit, Rope};
use springald_particles::ragdoll::Ragdolls;
use springald_particles::spheres::{BouncingSphere, PileOptions, SphereOptions, SpherePile};
use springald_physics::world::World;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Troupe {
    pub tick: u32,
    /// A checksum of all that the steps have reported.
    pub events: u64,
    pub ball: BouncingSphere,
    pub pile: SpherePile,
    pub rope: JointedSpheres,
    pub ragdolls: Ragdolls,
    pub sheet: Cloth,
    pub skirt: Cloth,
}

impl Clone for Troupe {
    springald_math::clone_fields!(tick, events, ball, pile, rope, ragdolls, sheet, skirt);
}

impl Troupe {
    pub(crate) fn new() -> Self {
        let mut rng = Rng::new(11);
        let top = v(0.0, 3.8, 0.5);
        let options = SphereOptions::default().with_restitution(0.5).with_friction(0.3);
        let ball = BouncingSphere::new(top, [0.0, 0.0, 1.0], options).unwrap();
        let mut pile = SpherePile::new(PileOptions::default().with_restitution(0.3)).unwrap();
        for _ in 0..20 {
            pile.push(top + V::from_fn(|_, _| rng.between(-0.8, 0.8)), [0.0; 3]).unwrap();
        }
        let mut rope = JointedSpheres::new(JointOptions::default()).unwrap();
        rope.add_rope(Rope::new(top, top + V::z() * 2.0, 12).with_break_force(900.0)).unwrap();
        rope.add_particle(top + V::x(), 1.0).unwrap();
        rope.add_limit(
            [1, 2],
            V::z(),
            Limit::hinge(V::x(), -0.3..=0.3).with_frame(BoneFrame::new([0, 1], [0, 13])),
        )
        .unwrap();
        [0, 13].into_iter().for_each(|pin| rope.pin(pin, rope.positions()[pin]).unwrap());
        rope.set_mass(12, 40.0).unwrap();
        let mut ragdolls = humanoids();
        let ids: Vec<_> =
            (0..10).map(|_| ragdolls.spawn(random_pose(top, &mut rng)).unwrap()).collect();
        assert!(ragdolls.remove(ids[3]));
        let options = ClothOptions::default().with_self_collision(true).with_tear_stretch(1.5);
        let mut sheet =
            Cloth::sheet(level(top, 12).with_pins(PinMode::TopCorners), options).unwrap();
        sheet.set_wind([1.0, 0.0, 4.0]).unwrap();
        Self { tick: 0, events: 0, ball, pile, rope, ragdolls, sheet, skirt: skirt(top) }
    }

    pub(crate) fn run_to(&mut self, end: u32, world: &impl World<3>) {
        for tick in self.tick..end {
            let place = |tick: u32| v(0.05 * tick as f32 - 4.0, 2.4, 0.9);
            let pushers = [Pusher::sphere(place(tick), place(tick + 1), 0.3)];
            if tick == 60 || tick == 200 {
                let x = tick as f32 / 400.0 - 0.1;
                let blade = Blade::new([x, 9.0, -9.0], [x, 9.0, 9.0])
                    .with_sweep_to([x, 0.0, -9.0], [x, 0.0, 9.0]);
                for cloth in [&mut self.sheet, &mut self.skirt] {
                    assert!(
                        cloth.cut_with_blade(&blade.with_half_thickness(0.001)).unwrap().severed
                            > 0
                            || tick > 60
                    );
                }
            }
            let pile = self.pile.step_with(world, &pushers, DT).unwrap();
            self.rope.step_with(world, &pushers, DT).unwrap();
            let mut sum = Checksum::new();
            sum.add(&self.events).add(self.rope.broken()).add(&[
                pile.awake,
                pile.bounces,
                pile.contacts,
                self.ball.step_with(world, &pushers, DT).unwrap(),
                self.ragdolls.step_with(world, &pushers, DT).unwrap().awake,
                self.sheet.step_with(world, &pushers, DT).unwrap().torn,
                self.skirt.step_with(world, &pushers, DT).unwrap().torn,
            ]);
            self.events = sum.finish();
        }
        self.tick = end;
    }

    pub(crate) fn checksums(&self) -> [u64; 7] {
        let all: [&dyn Digest; 7] = [
            &self.events,
            &self.ball,
            &self.pile,
            &self.rope,
            &self.ragdolls,
            &self.sheet,
            &self.skirt,
        ];
        all.map(Digest::checksum)
    }
}
