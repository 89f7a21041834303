//! What is refused, and what is survived.

use springald_character::math::{Rng, Vector3};
use springald_character::physics::world::{
    Cast, EmptyWorld, Hit, Shape, StaticWorld, Surface, World,
};
use springald_character::{Character, CharacterOptions, CharacterShape, Crowd};

const WILD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::MIN, -1.0, 0.0, 1e-30, 0.5, 1e5, f32::MAX];

fn hero() -> Character<3> {
    Character::new([0.0; 3], CharacterOptions::default()).unwrap()
}

#[test]
fn a_bad_option_is_refused_by_name() {
    let person = CharacterOptions::default();
    for (options, name) in [
        (person.with_radius(0.0), "radius"),
        (person.with_height(0.5), "height"),
        (person.with_step_height(-1.0), "step_height"),
        (person.with_max_slope(45.0), "max_slope"),
        (person.with_gravity(-9.8), "gravity"),
        (person.scaled(f32::NAN), "radius"),
        (person.with_shape(CharacterShape::Box), "dimensions"),
    ] {
        assert_eq!(Character::new([0.0; 3], options).unwrap_err().name, name);
        assert_eq!(hero().set_options(options).unwrap_err().name, name);
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut people = [hero()];
    let [person] = &mut people;
    assert_eq!(person.teleport([0.0, f32::NAN, 0.0]).unwrap_err().name, "feet");
    assert_eq!(person.teleport([4e5, 0.0, 0.0]).unwrap_err().name, "feet");
    assert_eq!(person.set_up([0.0; 3]).unwrap_err().name, "up");
    for dt in [0.0, -1.0, 2.0, f32::NAN] {
        assert_eq!(people[0].step(&EmptyWorld, dt).unwrap_err().name, "dt");
        assert_eq!(Crowd::new().step(&mut people, &EmptyWorld, dt).unwrap_err().name, "dt");
    }
    assert_eq!(people, [hero()]);
}

#[test]
fn an_idle_stick_that_was_normalised_stops_it() {
    let mut hero = hero();
    hero.walk([3.0, 0.0, 0.0]);
    hero.jump(2.0);
    hero.walk(Vector3::zeros().normalize());
    assert_eq!(hero.velocity(), Vector3::new(0.0, 2.0, 0.0));
}

#[test]
fn a_fall_into_the_void_ends_at_the_limit_of_its_range() {
    let mut hero = hero();
    for _ in 0..500 {
        hero.step(&EmptyWorld, 1.0).unwrap();
    }
    assert_eq!(hero.feet().y, -0.3 * 1_048_576.0);
}

/// A world that answers every cast with nonsense.
struct Liar(std::cell::RefCell<Rng>);

fn wild(rng: &mut Rng) -> f32 {
    WILD[rng.between(0.0, WILD.len() as f32) as usize]
}

impl World<3> for Liar {
    fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
        let rng = &mut self.0.borrow_mut();
        let mut hit = Hit::new(cast, wild(rng), [(); 3].map(|()| wild(rng)), Surface::default());
        hit.depth = wild(rng);
        hit.surface_velocity.x = wild(rng);
        Some(hit)
    }
}

#[test]
fn it_stays_finite_whatever_it_is_told() {
    let mut room = StaticWorld::new();
    room.insert(Shape::cuboid([0.0, -1.0, 0.0], [9.0, 1.0, 9.0])).unwrap();
    room.insert(Shape::sphere([1.0, 0.0, 0.0], 0.5)).unwrap();
    let worlds: [&dyn World<3>; 2] = [&room, &Liar(Rng::new(2).into())];
    let rng = &mut Rng::new(1);
    for world in worlds.into_iter().cycle().take(200) {
        let mut people = [hero(); 2];
        let mut crowd = Crowd::new();
        for _ in 0..30 {
            let vector = [(); 3].map(|()| wild(rng));
            let hero = &mut people[0];
            let options = hero.options();
            match rng.between(0.0, 9.0) as u32 {
                0 => hero.walk(vector),
                1 => hero.jump(vector[0]),
                2 => hero.fly(vector[0] > 0.0),
                3 => hero.crouch(vector[0] > 0.0),
                4 => hero.drop_through(),
                5 => _ = hero.set_up(vector),
                6 => {
                    _ = hero.set_options(
                        options.with_step_height(vector[0]).with_snap_distance(vector[1]),
                    )
                }
                7 => {
                    _ = hero.set_options(options.with_max_slope(vector[0]).with_gravity(vector[1]))
                }
                _ => _ = hero.set_options(options.with_camera_smoothing(vector[0])),
            }
            crowd
                .step(&mut people, &world, [1e-6, 0.02, 1.0][rng.between(0.0, 3.0) as usize])
                .unwrap();
            for person in &people {
                let all = person.feet() + person.world_velocity() + person.camera_offset();
                assert!(all.iter().all(|value| value.is_finite()), "{person:?}");
            }
        }
    }
}

#[test]
fn camera_smoothing_of_minus_zero_is_none() {
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [9.0, 1.0, 9.0])).unwrap();
    world.insert(Shape::cuboid([2.0, 0.0, 0.0], [1.5, 0.3, 9.0])).unwrap();
    let mut hero = hero();
    for _ in 0..10 {
        hero.walk([3.0, 0.0, 0.0]);
        hero.step(&world, 1.0 / 60.0).unwrap();
    }
    assert!(hero.camera_offset().y < 0.0);
    hero.set_options(hero.options().with_camera_smoothing(-0.0)).unwrap();
    hero.step(&world, 1.0 / 60.0).unwrap();
    assert_eq!(hero.camera_offset(), Vector3::zeros());
}
