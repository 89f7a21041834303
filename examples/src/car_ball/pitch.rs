//! The arena and its three bodies. Lengths are metres.

use rapier2d::prelude::*;
use springald::math::{self, Aabb, Vector2};
use springald::verbs::{Body2, Facing, FacingFrame, Questions};

pub(super) const GRAVITY: f32 = 10.0;
const HALF_LENGTH: f32 = 1.0;
pub(super) const HALF_HEIGHT: f32 = 0.35;
pub(super) const BALL_RADIUS: f32 = 0.8;
/// Where the ball's centre scores.
pub(super) const GOAL: Aabb<f32, 2> =
    Aabb { min: Vector2::new(20.0, 0.0), max: Vector2::new(23.0, 6.0) };
/// Where the striker shoots: in the goal's mouth.
pub(super) const AIM_POINT: Vector = Vector::new(20.0, 2.5);
/// How far along the pitch the keeper stands to make a save.
pub(super) const POST: f32 = 18.0;
/// Where the ball's centre is within the keeper's reach.
pub(super) const POST_ZONE: Aabb<f32, 2> =
    Aabb { min: Vector2::new(POST - HALF_LENGTH, 0.0), max: Vector2::new(POST, 6.0) };

const LEFT: f32 = -20.0;
const CEILING: f32 = 18.0;
const RAMP_RADIUS: f32 = 6.0;
const RAMP_SEGMENTS: u8 = 32;

pub(super) struct Pitch {
    pub world: PhysicsWorld,
    pub striker: RigidBodyHandle,
    pub keeper: RigidBodyHandle,
    pub ball: RigidBodyHandle,
}

/// A car as a box. Both start out facing left.
pub(super) fn shell<B: Body2<Real = f32>>(car: &B) -> FacingFrame<'_, B> {
    car.facing(Facing::Left, HALF_LENGTH, HALF_HEIGHT)
}

/// The walls, counter-clockwise from the top of the curved one, and back to it.
pub(super) fn outline() -> Vec<Vector> {
    let ramp = (0..=RAMP_SEGMENTS).map(|corner| {
        let (sin, cos) = math::sin_cos(
            std::f32::consts::FRAC_PI_2 * f32::from(corner) / f32::from(RAMP_SEGMENTS),
        );
        Vector::new(LEFT + RAMP_RADIUS * (1.0 - cos), RAMP_RADIUS * (1.0 - sin))
    });
    let mouth = GOAL.min.x;
    let net = GOAL.max.x;
    let bar = GOAL.max.y;
    let rest = [
        [net, 0.0],
        [net, bar],
        [mouth, bar],
        [mouth, CEILING],
        [LEFT, CEILING],
        [LEFT, RAMP_RADIUS],
    ];
    ramp.chain(rest.map(Vector::from_array)).collect()
}

impl Pitch {
    pub(super) fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -GRAVITY);
        world.integration_parameters.dt = super::DT;
        world.insert_collider(ColliderBuilder::polyline(outline(), None), None);

        // The cars slide freely: all their grip comes from the rules.
        let [striker, keeper] = [2.0, 10.0].map(|x| {
            const CORNER: f32 = 0.2;
            let shell =
                ColliderBuilder::round_cuboid(HALF_LENGTH - CORNER, HALF_HEIGHT - CORNER, CORNER)
                    .mass(180.0)
                    .friction(0.0)
                    .friction_combine_rule(CoefficientCombineRule::Min);
            world
                .insert(RigidBodyBuilder::dynamic().translation(Vector::new(x, HALF_HEIGHT)), shell)
                .0
        });
        let ball = RigidBodyBuilder::dynamic()
            .translation(Vector::new(5.0, BALL_RADIUS))
            .linear_damping(0.2);
        let skin = ColliderBuilder::ball(BALL_RADIUS)
            .mass(30.0)
            .restitution(0.6)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let (ball, _) = world.insert(ball, skin);
        Self { world, striker, keeper, ball }
    }
}
