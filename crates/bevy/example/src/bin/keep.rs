//! A level to walk in. W, A, S and D walk, the arrows look, Space jumps, F or the mouse shoots, and G shows the colliders.

use bevy::prelude::*;
use springald_bevy::bevy_020::prelude::*;
use springald_bevy::springald::math::{cos, sin_cos};

const EYES: Vec3 = vec3(0.0, 1.65, 0.0);
const STEEL: SurfaceMaterial = SurfaceMaterial(1);

type Bullets = Rounds<3>;

/// Where the player looks: left of −Z, and up.
#[derive(Component, Default)]
struct Player {
    yaw: f32,
    pitch: f32,
}

impl Player {
    fn facing(&self) -> Vec3 {
        let [(left, ahead), (up, level)] = [self.yaw, self.pitch].map(sin_cos);
        vec3(-left * level, up, -ahead * level)
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, keep))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.9)))
        .add_systems(Startup, (light, toggle_colliders))
        .add_systems(
            Update,
            (
                look,
                toggle_colliders
                    .run_if(|keys: Res<ButtonInput<KeyCode>>| keys.just_pressed(KeyCode::KeyG)),
            ),
        )
        .run()
}

fn keep(app: &mut App) {
    let bullets = Bullets::plugin(Pipeline::new().with(UniformGravity::earth())).on_impact_with(
        |impact, _| {
            if impact.material == STEEL { OnImpact::bounce(0.6, 0.1) } else { OnImpact::STOP }
        },
    );
    app.add_plugins((Level::<3>::plugin().with_gizmos(), bullets.with_gizmos()))
        .add_systems(Startup, load)
        .add_systems(FixedUpdate, (work_machines, walk, shoot, fell).chain());
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    let level = WorldAssetRoot(assets.load("keep.gltf#Scene0"));
    commands.spawn((level, LevelMeshes::default().with_material("steel", STEEL))).observe(populate);
}

fn populate(
    _: On<LevelReady>,
    nodes: Query<(&Name, &Transform)>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let (_, spawn) = nodes
        .iter()
        .find(|(name, _)| name.as_str() == "Spawn")
        .ok_or("the level has no spawn point")?;
    commands.spawn((
        Player::default(),
        CharacterController::<3>::new(CharacterOptions::default())?,
        *spawn,
    ));
    for place in [vec3(2.0, 0.0, -3.0), vec3(-1.0, 3.3, -7.5)] {
        commands.spawn((
            WorldAssetRoot(assets.load("dummy.gltf#Scene0")),
            Humanoid,
            Transform::from_translation(place),
        ));
    }
    Ok(())
}

fn work_machines(mut nodes: Query<(&Name, &mut Transform)>, time: Res<Time>) {
    // From 0 to 1 and back, waiting at each end.
    let stroke = (0.5 - 0.7 * cos(0.6 * time.elapsed_secs())).clamp(0.0, 1.0);
    for (name, mut transform) in &mut nodes {
        match name.as_str() {
            "Lift-col" => transform.translation.y = 0.1 + 3.1 * stroke,
            "Door" => {
                let (y, w) = sin_cos(0.75 * stroke);
                transform.rotation = Quat::from_xyzw(0.0, y, 0.0, w);
            }
            _ => {}
        }
    }
}

fn walk(
    player: Single<(&mut Player, &mut CharacterController<3>)>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let (mut player, mut body) = player.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    player.yaw += 1.5 * axis(KeyCode::ArrowRight, KeyCode::ArrowLeft) * time.delta_secs();
    player.pitch = (player.pitch + axis(KeyCode::ArrowDown, KeyCode::ArrowUp) * time.delta_secs())
        .clamp(-1.5, 1.5);

    let ahead = player.facing().with_y(0.0).normalize();
    let way = ahead * axis(KeyCode::KeyS, KeyCode::KeyW)
        + ahead.cross(Vec3::Y) * axis(KeyCode::KeyA, KeyCode::KeyD);
    body.walk(way.normalize_or_zero() * 4.0);
    if keys.pressed(KeyCode::Space) && body.is_on_ground() {
        body.jump(6.5);
    }
}

fn shoot(
    player: Single<(&Player, &Transform)>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    mut bullets: ResMut<Bullets>,
    mut reloading: Local<u32>,
) -> Result {
    *reloading = reloading.saturating_sub(1);
    if *reloading == 0 && (keys.pressed(KeyCode::KeyF) || mouse.pressed(MouseButton::Left)) {
        let (player, transform) = *player;
        let muzzle = transform.translation + EYES - Vec3::Y * 0.15;
        bullets.spawn(
            Round::new(muzzle, player.facing() * 45.0).with_radius(0.02).with_lifetime(256),
        )?;
        *reloading = 6;
    }
    Ok(())
}

fn fell(
    mut hits: MessageReader<RoundHit<3>>,
    standing: Query<(), With<Skeleton>>,
    mut fallen: ResMut<Ragdolls>,
    mut commands: Commands,
) -> Result {
    for hit in hits.read() {
        let Some(dummy) = hit.entity.filter(|&entity| standing.contains(entity)) else { continue };
        let impulse = hit.velocity().normalize_or_zero() * 60.0;
        match fallen.id(dummy) {
            Some(body) => fallen.apply_impulse(body, hit.point(), impulse)?,
            None => drop(commands.entity(dummy).insert(Ragdoll::struck(hit.point(), impulse))),
        }
    }
    Ok(())
}

fn look(
    player: Single<(&Player, &CharacterController<3>)>,
    mut camera: Single<&mut Transform, With<Camera3d>>,
    time: Res<Time<Fixed>>,
) {
    let (player, body) = *player;
    let feet =
        (body.feet() + body.camera_offset()).to_bevy() + body.draw_offset(time.overstep_fraction());
    **camera = Transform::from_translation(feet + EYES).looking_to(player.facing(), Vec3::Y);
}

fn toggle_colliders(mut gizmos: ResMut<GizmoConfigStore>) {
    let (config, _) = gizmos.config_mut::<LevelGizmos>();
    config.enabled ^= true;
    let hitbox_color = SwarmGizmos::default().hitbox_color.filter(|_| config.enabled);
    gizmos.config_mut::<SwarmGizmos>().1.hitbox_color = hitbox_color;
}

#[cfg(feature = "window")]
fn light(mut commands: Commands) {
    use bevy::core_pipeline::tonemapping::Tonemapping;
    commands.spawn((
        Camera3d::default(),
        Tonemapping::None,
        AmbientLight { brightness: 400.0, ..default() },
    ));
    commands.spawn((
        DirectionalLight { shadow_maps_enabled: true, illuminance: 4000.0, ..default() },
        Transform::default().looking_to(vec3(-0.5, -1.0, -0.8), Vec3::Y),
    ));
}

#[cfg(not(feature = "window"))]
fn light() {}

#[test]
fn the_player_fells_a_dummy_and_rides_the_lift_to_the_balcony() {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.build().disable::<bevy::log::LogPlugin>(), keep));
    app.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1)).finish();
    let hold = |app: &mut App, key: Option<KeyCode>, is_done: &dyn Fn(Vec3, &World) -> bool| {
        let mut keys = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
        keys.release_all();
        key.into_iter().for_each(|key| keys.press(key));
        let mut feet = app.world_mut().query_filtered::<&Transform, With<Player>>();
        // Files load on other threads, so this waits for what it wants.
        let has_happened = (0..50_000).any(|_| {
            app.update();
            feet.single(app.world()).is_ok_and(|own| is_done(own.translation, app.world()))
        });
        assert!(has_happened, "holding {key:?}");
    };
    hold(&mut app, Some(KeyCode::KeyF), &|_, world| world.resource::<Ragdolls>().len() == 1);
    hold(&mut app, Some(KeyCode::KeyD), &|feet, _| feet.x > 5.0);
    hold(&mut app, Some(KeyCode::KeyW), &|feet, _| feet.z < -3.0);
    hold(&mut app, None, &|_, world| {
        cos(0.6 * world.resource::<Time<Fixed>>().elapsed_secs()) > 0.9
    });
    hold(&mut app, Some(KeyCode::KeyW), &|feet, _| feet.z < -5.0);
    hold(&mut app, None, &|feet, _| feet.y > 3.29);
    // The railing is an authored collider, with no mesh.
    hold(&mut app, Some(KeyCode::KeyW), &|feet, _| feet.distance(vec3(feet.x, 3.3, -9.15)) < 0.01);
}
