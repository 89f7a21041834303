//! Bad input gets a typed error, and changes nothing.

use crate::cloth::upright;
use crate::stage::*;
use crate::troupe::Troupe;
use springald_math::Aabb;
use springald_particles::ParticleError::{self, *};
use springald_particles::cloth::{Blade, Cloth, ClothOptions};
use springald_particles::joints::{BoneFrame, DistanceJoint, Limit, Rope};
use springald_particles::ragdoll::{Bone, Humanoid, Pose, Skeleton};
use springald_particles::spheres::{BouncingSphere, PileOptions, SphereOptions, SpherePile};
use springald_particles::{Pusher, Shockwave};
use springald_physics::world::EmptyWorld;

/// The name of the value that was refused.
#[track_caller]
fn refused<T>(result: Result<T, ParticleError>) -> &'static str {
    match result {
        Err(Invalid(invalid)) => invalid.name,
        other => panic!("{:?}", other.map(drop)),
    }
}

#[test]
fn a_bad_number_is_named_and_changes_nothing() {
    let mut troupe = Troupe::new();
    let before = troupe.checksums();
    let Troupe { ball, pile, rope, ragdolls, sheet, .. } = &mut troupe;
    let id = ragdolls.iter().next().unwrap().id();
    for bad in [f32::NAN, f32::INFINITY, -3e38] {
        let vector = v(0.0, bad, 0.0);
        let zero = V::zeros();
        for dt in [bad, 0.0, -DT, 2.0] {
            let steps = [
                refused(ball.step(&EmptyWorld, dt)),
                refused(pile.step(&EmptyWorld, dt)),
                refused(rope.step(&EmptyWorld, dt)),
            ];
            assert_eq!(steps, ["dt"; 3]);
            assert_eq!(
                [refused(ragdolls.step(&EmptyWorld, dt)), refused(sheet.step(&EmptyWorld, dt))],
                ["dt"; 2]
            );
        }
        assert_eq!(
            refused(sheet.step_with(&EmptyWorld, &[Pusher::sphere(zero, vector, 1.0)], DT)),
            "a pusher's position"
        );
        assert_eq!(
            refused(ball.step_with(&EmptyWorld, &[Pusher::sphere(zero, zero, bad)], DT)),
            "a pusher's radius"
        );
        assert_eq!(
            [refused(ball.set_position(vector)), refused(ball.set_velocity(vector))],
            ["position", "velocity"]
        );
        assert_eq!(
            [refused(pile.push(zero, vector)), refused(pile.set_velocity(0, vector))],
            ["velocity"; 2]
        );
        assert_eq!(
            [refused(rope.add_particle(zero, bad)), refused(rope.set_mass(1, bad))],
            ["mass"; 2]
        );
        assert_eq!([refused(rope.pin(3, vector)), refused(sheet.pin(30, vector))], ["target"; 2]);
        assert_eq!(
            refused(rope.add_joint(DistanceJoint::new(0, 5).with_compliance(bad))),
            "compliance"
        );
        assert_eq!(
            refused(rope.add_rope(Rope::new(zero, V::x(), 4).with_break_force(bad))),
            "break_force"
        );
        assert_eq!(refused(rope.add_limit([0, 1], V::x(), Limit::swing(bad))), "angle");
        assert_eq!(refused(rope.teleport(vector)), "the new position");
        assert_eq!(refused(ragdolls.spawn(Humanoid::standing(zero).with_height(bad))), "position");
        assert_eq!(
            refused(ragdolls.spawn(Pose::from(Humanoid::standing(zero)).with_velocity(vector))),
            "velocity"
        );
        assert_eq!(
            [
                refused(ragdolls.apply_impulse(id, zero, vector)),
                refused(sheet.apply_impulse(40, vector))
            ],
            ["impulse"; 2]
        );
        assert_eq!(refused(ragdolls.kick(&Shockwave::new(zero, 9.0).with_speed(bad))), "speed");
        assert_eq!(refused(sheet.cut_with_shockwave(&Shockwave::new(zero, bad))), "radius");
        assert_eq!(
            refused(sheet.cut_with_blade(&Blade::new(zero, vector))),
            "the blade's position"
        );
        assert_eq!(refused(sheet.set_wind(vector)), "wind");
    }
    assert_eq!(refused(rope.add_joint(DistanceJoint::new(0, 1).with_length(0.0))), "length");
    assert_eq!(refused(rope.add_particle([0.0; 3], 0.0)), "mass");
    assert_eq!(refused(rope.add_rope(Rope::new([0.0; 3], V::x(), usize::MAX))), "links");
    assert_eq!(refused(rope.add_rope(Rope::new([0.0; 3], V::x(), 3).with_length(0.5))), "length");
    assert_eq!(
        refused(rope.add_limit([0, 1], V::x(), Limit::hinge(V::y(), 0.5..=0.1))),
        "the hinge's greatest angle"
    );
    assert_eq!(refused(ragdolls.spawn(Pose::new([V::zeros(); 11]))), "a bone's length");

    assert_eq!(
        rope.add_joint(DistanceJoint::new(0, 14)),
        Err(NoSuchParticle { index: 14, count: 14 })
    );
    assert_eq!(
        rope.add_limit([0, 99], V::x(), Limit::swing(1.0)),
        Err(NoSuchParticle { index: 99, count: 14 })
    );
    assert_eq!(
        (rope.cut(12), pile.swap_remove(20)),
        (Err(NoSuchJoint { index: 12, count: 12 }), Err(NoSuchParticle { index: 20, count: 20 }))
    );
    assert!(matches!(rope.add_joint(DistanceJoint::new(2, 2)), Err(Inconsistent(_))));
    assert!(matches!(
        rope.add_limit([0, 1], V::x(), Limit::hinge(V::x(), 0.0..=1.0)),
        Err(Inconsistent(_))
    ));
    assert_eq!(
        ragdolls.spawn(Pose::new([V::zeros(); 3])),
        Err(WrongLength { name: "positions", expected: 11, found: 3 })
    );
    assert_eq!(troupe.checksums(), before);
}

#[test]
fn bad_options_and_shapes_are_refused() {
    let cloth = ClothOptions::default();
    let zero = V::zeros();
    assert_eq!(
        refused(BouncingSphere::new(zero, zero, SphereOptions::default().with_restitution(1.1))),
        "restitution"
    );
    assert_eq!(refused(SpherePile::new(PileOptions::default().with_substeps(0))), "substeps");
    assert_eq!(
        refused(SpherePile::new(PileOptions::default().with_interior(Aabb::new(V::x(), zero)))),
        "the interior's size"
    );
    assert_eq!(refused(Cloth::sheet(upright(1, 5, 0.1), cloth)), "columns");
    assert_eq!(refused(Cloth::sheet(upright(100_000, 100_000, 0.1), cloth)), "rows");
    assert_eq!(refused(Cloth::sheet(upright(5, 5, 0.0), cloth)), "spacing");
    assert_eq!(
        refused(Cloth::sheet(upright(5, 5, 0.1), cloth.with_max_stretch(0.9))),
        "max_stretch"
    );
    assert_eq!(refused(Cloth::mesh(core::iter::repeat(zero), &[[0, 1, 2]], cloth)), "vertices");
    assert_eq!(refused(Cloth::mesh([zero, zero, V::x()], &[[0, 1, 2]], cloth)), "an edge's length");
    assert!(matches!(
        Cloth::mesh([zero, V::y(), V::x()], &[[0, 1, 3]], cloth),
        Err(NoSuchParticle { index: 3, .. })
    ));

    let frame = BoneFrame::new([0, 1], [0, 2]);
    let bones = [Bone::root(zero), Bone::new(0, V::y()), Bone::new(0, V::x())];
    assert!(Skeleton::new(bones, frame).is_ok());
    for wrong in [
        Bone::new(2, V::y()),
        Bone::root(V::y()),
        Bone::new(0, -V::x()),
        bones[1].with_limit(Limit::swing(0.5)),
    ] {
        assert!(matches!(Skeleton::new([bones[0], wrong, bones[2]], frame), Err(Inconsistent(_))));
    }
    assert_eq!(refused(Skeleton::new(core::iter::repeat(bones[0]), frame)), "bones");
}
