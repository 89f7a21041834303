//! A shooting range. One gun leads a drone; another sprays a plank, which its rounds pierce, a steel
//! plate, which they glance off, and crates, which they knock over.

use avian2d::prelude::*;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use springald_bevy::avian2d_08::prelude::*;
use springald_bevy::springald::math::sin;

const GUN: Vec2 = vec2(-14.0, 1.0);
const WOOD: SurfaceMaterial = SurfaceMaterial(1);
const STEEL: SurfaceMaterial = SurfaceMaterial(2);

type Bullets = Rounds<2>;

#[derive(Component, Default)]
struct Drone {
    velocity: Vec2,
    hits: u32,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, range))
        .insert_resource(ClearColor(Color::srgb(0.07, 0.08, 0.11)))
        .add_systems(Startup, look)
        .add_systems(Update, draw_colliders)
        .run()
}

fn range(app: &mut App) {
    let bullets = Bullets::plugin(Pipeline::new().with(UniformGravity::earth()))
        .with_world(Avian)
        .on_impact_with(|impact, _| match impact.material {
            WOOD => OnImpact::pierce(150.0),
            STEEL => OnImpact::bounce(0.6, 0.1),
            _ => OnImpact::STOP,
        })
        .with_gizmos();
    app.add_plugins((PhysicsPlugins::default(), bullets))
        .add_systems(Startup, build)
        .add_systems(FixedUpdate, (take_hits, shoot, fly).chain());
}

fn build(mut commands: Commands) {
    let wall = |x, y, width, height| {
        (RigidBody::Static, Collider::rectangle(width, height), Transform::from_xyz(x, y, 0.0))
    };
    commands.spawn(wall(0.0, -0.25, 31.0, 0.5));
    commands.spawn((wall(-6.0, 2.5, 0.3, 5.0), MadeOf(WOOD)));
    commands.spawn((wall(13.0, 4.0, 0.4, 8.0), MadeOf(STEEL)));
    for (x, y) in [(3.0, 0.5), (4.2, 0.5), (5.4, 0.5), (3.6, 1.5), (4.8, 1.5), (4.2, 2.5)] {
        let at = Transform::from_xyz(x, y, 0.0);
        commands.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), Friction::new(0.9), at));
    }
    commands.spawn((
        (Drone::default(), HitboxOwner, Transform::from_xyz(2.0, 12.0, 0.0)),
        Hitbox::capsule(vec2(-0.8, 0.0), vec2(0.8, 0.0), 0.4),
        children![Hitbox::cuboid(vec2(0.0, 0.6), vec2(1.4, 0.06))],
    ));
}

fn fly(drone: Single<(&mut Drone, &mut Transform)>, time: Res<Time>) {
    let (mut drone, mut transform) = drone.into_inner();
    drone.velocity.x = 2.0 * sin(0.5 * time.elapsed_secs());
    transform.translation += drone.velocity.extend(0.0) * time.delta_secs();
}

fn shoot(
    mut bullets: ResMut<Bullets>,
    rules: Res<SwarmRules<2>>,
    colliders: Colliders,
    drone: Single<(&Drone, &Transform)>,
    time: Res<Time>,
    mut tick: Local<u32>,
) -> Result {
    *tick += 1;
    if tick.is_multiple_of(2) {
        let spray = vec2(24.0, 7.5 + 4.0 * sin(5.0 * time.elapsed_secs()));
        bullets.spawn(Round::new(GUN, spray).with_radius(0.06).with_lifetime(300))?;
    }
    if tick.is_multiple_of(8) {
        let (drone, transform) = *drone;
        let target = Target::moving(transform.translation.xy(), drone.velocity);
        let solver = Solver::new(&rules.forces, time.delta_secs())?;
        if let Ok(shot) = solver.solve_in(&colliders, &Gun::new(GUN, 21.0)?, target) {
            bullets.spawn(shot.round().with_lifetime(300))?;
        }
    }
    Ok(())
}

fn take_hits(
    mut hits: MessageReader<RoundHit<2>>,
    mut bodies: Query<Body>,
    mut drones: Query<&mut Drone>,
) {
    for hit in hits.read() {
        let Some(entity) = hit.entity else { continue };
        if let Ok(mut body) = bodies.get_mut(entity) {
            body.push_along(-hit.normal(), 2.5);
        }
        if let Ok(mut drone) = drones.get_mut(entity) {
            drone.hits += 1;
        }
    }
}

fn look(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 32.0, min_height: 16.0 };
    let view = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(view), Transform::from_xyz(0.0, 7.0, 0.0)));
}

fn draw_colliders(
    colliders: Query<(&Collider, &Position, &Rotation, Option<&MadeOf>)>,
    mut gizmos: Gizmos,
) {
    gizmos.circle_2d(GUN, 0.4, Color::WHITE);
    for (collider, position, rotation, made_of) in &colliders {
        let color = match made_of.map(|made_of| made_of.0) {
            Some(WOOD) => Color::srgb(0.8, 0.55, 0.3),
            Some(STEEL) => Color::srgb(0.5, 0.7, 1.0),
            _ => Color::srgb(0.7, 0.7, 0.7),
        };
        let size = collider.aabb(Vec2::ZERO, Rotation::IDENTITY, 0.0).size();
        gizmos.rect_2d(Isometry2d::new(position.0, (*rotation).into()), size, color);
    }
}

#[test]
fn the_aimed_gun_hits_the_drone_and_the_spray_moves_the_crates() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, range));
    app.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1)).finish();
    (0..200).for_each(|_| app.update());

    let world = app.world_mut();
    // A shot takes about 1.5 s, so 13 have had time to arrive.
    assert!(world.query::<&Drone>().single(world).unwrap().hits >= 10);
    let mut bodies = world.query::<(&RigidBody, &Position)>();
    assert!(bodies.iter(world).any(|(kind, position)| kind.is_dynamic() && position.x > 5.45));
}
