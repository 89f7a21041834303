//! Rounds as rapier bodies: small balls with continuous collision detection, which see only the ground.

use crate::meshes::glam;
use crate::{Lap, Side};
use rapier3d::prelude::*;
use springald_examples::barrage::{Barrage, DRAG_A_METRE, DT, next_shot};

const RADIUS: f32 = 0.02;

pub(super) fn side(barrage: &Barrage<3>, ground: TriMesh, ticks: usize) -> Side {
    let mut world = PhysicsWorld::new();
    world.integration_parameters.dt = DT;
    // Nothing here needs a solver: a round is fired again as soon as it touches.
    world.integration_parameters.num_solver_iterations = 1;
    world.insert_collider(ColliderBuilder::new(SharedShape::new(ground)), None);

    // rapier sweeps every fast body against fixed colliders. `ccd_enabled` would only add a search among the other balls.
    let groups =
        InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(Group::GROUP_1);
    let mut rounds = Vec::new();
    for round in barrage.swarm.iter() {
        let body = RigidBodyBuilder::dynamic()
            .translation(glam(&round.position))
            .linvel(glam(&round.velocity));
        let ball = ColliderBuilder::ball(RADIUS)
            .collision_groups(groups)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        let (body, _) = world.insert(
            body.lock_rotations().can_sleep(false),
            ball.user_data(rounds.len() as u128 + 1),
        );
        rounds.push((body, *round.data, false));
    }

    let shots = barrage.shots.clone();
    let bounds = barrage.bounds;
    let (sender, collisions) = std::sync::mpsc::channel();
    let events = ChannelEventCollector::new(
        sender,
        std::sync::mpsc::channel().0,
        std::sync::mpsc::channel().0,
    );
    let mut step = move || {
        world.step_with_events(&(), &events);
        for event in collisions.try_iter().filter(|event| event.started()) {
            let number = world.colliders[event.collider1()].user_data
                + world.colliders[event.collider2()].user_data;
            rounds[number as usize - 1].2 = true;
        }
        let mut hits = 0;
        for (body, shot, has_hit) in &mut rounds {
            let body = &mut world.bodies[*body];
            hits += u32::from(*has_hit);
            if std::mem::take(has_hit) || !bounds.contains(body.translation()) {
                *shot = next_shot(*shot, shots.len());
                let [position, velocity] = &shots[*shot as usize];
                body.set_translation(glam(position), true);
                body.set_linvel(glam(velocity), true);
            }
            body.set_linear_damping(DRAG_A_METRE * body.linvel().length());
        }
        f64::from(hits)
    };
    let units = ticks * barrage.shots.len();
    Box::new(move || Lap::time(units, || (0..ticks).map(|_| step()).sum()))
}
