//! Choosing an arc that the world leaves open.

use crate::proving_ground::assert_near;
use springald_ballistics::aim::{AimError, Gun, Loft, Solver, Target};
use springald_ballistics::flight::Ballistics;
use springald_ballistics::math::Vector2;
use springald_ballistics::physics::world::{Cast, Hit, Layers, Material, ObjectId, Surface, World};

const GROUND: ObjectId = ObjectId::new(1, 0);
const WALL: ObjectId = ObjectId::new(2, 0);

/// Ground at y = 0, and a thin wall that faces −X.
struct Field {
    wall_x: f32,
    wall_height: f32,
}

impl World<2> for Field {
    fn cast(&self, cast: &Cast<2>) -> Option<Hit<2>> {
        let plane = |object, normal: Vector2<f32>, offset: f32| {
            let [from, to] =
                [cast.start, cast.end].map(|end| end.dot(&normal) + offset - cast.radius);
            let meets =
                from >= 0.0 && to < 0.0 && cast.filter.admits(object, Layers::only(object.index()));
            meets.then(|| {
                Hit::new(cast, from / (from - to), normal, Surface::new(object, 0, Material(0)))
            })
        };
        let wall = plane(WALL, -Vector2::x(), self.wall_x)
            .filter(|hit| hit.center.y - cast.radius <= self.wall_height);
        wall.into_iter()
            .chain(plane(GROUND, Vector2::y(), 0.0))
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

/// The elevation in degrees, or what is in the way.
fn aim(
    field: &Field,
    gun: &Gun<f64, 2>,
    target: Target<'_, f64, 2>,
    first: Loft,
) -> Result<f64, ObjectId> {
    let air = Ballistics::new().with_gravity([0.0, -10.0]).unwrap();
    match Solver::new(&air, 1.0 / 60.0)
        .unwrap()
        .with_preferred_loft(first)
        .solve_in(field, gun, target)
    {
        Ok(shot) => Ok(shot.elevation.to_degrees()),
        Err(AimError::Blocked(hit)) => Err(hit.surface.object),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_wall_forces_the_high_arc_and_with_limits_blocks_the_shot() {
    let gun = Gun::new([0.0, 0.0], 30.0).unwrap();
    let target = Target::at([45.0, 0.0]);
    let open = Field { wall_x: 22.5, wall_height: 1.0 };
    let walled = Field { wall_x: 22.5, wall_height: 5.0 };
    let limited = gun.with_elevation_limits(0.0..=60_f64.to_radians());
    assert_near(aim(&open, &gun, target, Loft::Low).unwrap(), 15.0, 0.02);
    assert_near(aim(&walled, &gun, target, Loft::Low).unwrap(), 75.0, 0.02);
    assert_eq!(aim(&walled, &limited, target, Loft::Low), Err(WALL));
    assert_eq!(aim(&walled, &limited, target, Loft::High), Err(WALL));
    assert_near(aim(&open, &gun, target, Loft::High).unwrap(), 75.0, 0.02);
    assert_near(aim(&open, &limited, target, Loft::High).unwrap(), 15.0, 0.02);
    assert_near(
        aim(&walled, &gun.with_layers(Layers::only(1)), target, Loft::Low).unwrap(),
        15.0,
        0.02,
    );
}

#[test]
fn a_wide_round_clips_what_a_point_clears_but_may_land_on_its_target() {
    let gun = Gun::new([0.0, 1.0], 30.0).unwrap();
    let target = Target::at([45.0, 0.0]);
    let field = Field { wall_x: 22.5, wall_height: 3.2 };
    assert!(aim(&field, &gun, target, Loft::Low).unwrap() < 45.0);
    assert!(aim(&field, &gun.with_radius(0.2), target, Loft::Low).unwrap() < 45.0);
    assert!(aim(&field, &gun.with_radius(0.5), target, Loft::Low).unwrap() > 45.0);
}

#[test]
fn a_wall_just_before_the_target_blocks_unless_it_is_the_target() {
    let gun = Gun::new([0.0, 1.0], 30.0).unwrap().with_elevation_limits(0.0..=0.7);
    let target = Target::at([45.0, 2.0]);
    let at = |wall_x| Field { wall_x, wall_height: 9.0 };
    assert_eq!(aim(&at(44.9), &gun, target, Loft::Low), Err(WALL));
    assert!(aim(&at(44.9), &gun, target.with_radius(0.5), Loft::Low).is_ok());
    assert!(aim(&at(45.0), &gun, target, Loft::Low).is_ok());
    assert!(aim(&at(45.05), &gun, target, Loft::Low).is_ok());
    assert_eq!(aim(&at(90.0), &gun, Target::at([45.0, -0.2]), Loft::Low), Err(GROUND));
}

#[test]
fn a_barrel_through_a_pane_is_blocked() {
    let gun = Gun::new([0.0, 1.0], 30.0)
        .unwrap()
        .with_muzzle_offset([0.7, 0.0])
        .with_elevation_limits(0.0..=0.7);
    assert_eq!(
        aim(&Field { wall_x: 0.4, wall_height: 2.0 }, &gun, Target::at([45.0, 0.0]), Loft::Low),
        Err(WALL)
    );
}

#[test]
fn a_shots_round_is_as_wide_and_as_blind_as_the_one_that_was_aimed() {
    let air = Ballistics::new();
    let gun = Gun::new([0.0, 1.0], 30.0).unwrap().with_mass(3.0);
    let gun = gun.with_radius(0.25).with_layers(Layers::only(1));
    let round = Solver::new(&air, 1.0 / 60.0).unwrap().solve(&gun, [45.0, 1.0]).unwrap().round();
    assert_eq!((round.body.mass, round.radius, round.layers), (3.0, 0.25, Layers::only(1)));
    // Level with the gun, the range is v²·sin 2θ / g.
    let velocity = round.body.velocity;
    assert_near(2.0 * velocity.x * velocity.y / 9.80665, 45.0, 0.1);
}
