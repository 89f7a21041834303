//! Saving a round.

use super::homing::Homing;
use super::memory::{Memory, Met, Part};
use super::state::Round;
use super::wall::{MAX_WALLS, Wall};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::Real;
use springald_math::internal::Bounded;
use springald_physics::dynamics::Projectile;
use springald_physics::world::{Layers, ObjectId};

/// Far more than one round can meet.
const MAX_VICTIMS: usize = 1 << 24;

struct Saved<Body, U> {
    body: Body,
    radius: f32,
    ticks_remaining: u32,
    layers: Layers,
    shooter: Option<u64>,
    homing: Option<Homing>,
    data: U,
    victims: Vec<u64>,
    met: Vec<Met>,
    walls: Vec<Wall>,
    is_supported: bool,
    parts: Vec<Part>,
    proximity: f32,
}

springald_math::versioned!(Saved<Body, U> as "Round" {
    body,
    radius,
    ticks_remaining,
    layers,
    shooter,
    homing,
    data,
    #[removed(2)] passage: Option<Passage>,
    victims as Bounded<_, MAX_VICTIMS>,
    #[added(2)] met as Bounded<_, MAX_VICTIMS> = vec![Met::Both; Vec::<u64>::len(&victims)],
    #[added(2)] walls as Bounded<_, MAX_WALLS> = passage.flatten().map(Wall::from).into_iter().collect(),
    #[added(2)] is_supported = false,
    #[added(2)] parts as Bounded<_, MAX_VICTIMS> = Vec::new(),
    #[added(2)] proximity = 0.0,
});

/// The one wall of version 1.
#[derive(Deserialize)]
struct Passage {
    object: ObjectId,
    remaining: f32,
}

impl From<Passage> for Wall {
    fn from(Passage { object, remaining }: Passage) -> Self {
        Self { object, remaining, entry: None, exit: None, speed: None }
    }
}

impl<T: Real + Serialize, const D: usize, U: Serialize> Serialize for Round<T, D, U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.validate().map_err(serde::ser::Error::custom)?;
        let Self { body, radius, ticks_remaining, layers, shooter, homing, ref data, .. } = *self;
        let Memory { victims, met, parts, walls } = self.memory.clone();
        let Self { is_supported, proximity, .. } = *self;
        Saved {
            body,
            radius,
            ticks_remaining,
            layers,
            shooter,
            homing,
            data,
            victims,
            met,
            walls,
            is_supported,
            parts,
            proximity,
        }
        .serialize(serializer)
    }
}

impl<'de, T: Real + Deserialize<'de>, const D: usize, U: Deserialize<'de>> Deserialize<'de>
    for Round<T, D, U>
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let saved = Saved::<Projectile<T, D>, U>::deserialize(deserializer)?;
        let Saved { victims, met, parts, walls, .. } = saved;
        if !victims.is_sorted_by(|earlier, later| earlier < later) {
            return Err(De::Error::custom("a round's victims must be in rising order"));
        }
        if met.len() != victims.len() {
            return Err(De::Error::custom("a round must say what it met of each victim"));
        }
        let is_victims = |part: &Part| victims.binary_search(&part.0).is_ok();
        if !(parts.is_sorted_by(|earlier, later| earlier < later) && parts.iter().all(is_victims)) {
            return Err(De::Error::custom("a round's parts must be its victims', in rising order"));
        }
        walls.iter().try_for_each(Wall::validate).map_err(De::Error::custom)?;
        let mut round = Round::from(saved.body)
            .with_radius(saved.radius)
            .with_proximity(saved.proximity)
            .with_lifetime(saved.ticks_remaining)
            .with_layers(saved.layers)
            .with_data(saved.data);
        round.shooter = saved.shooter;
        round.homing = saved.homing;
        round.is_supported = saved.is_supported;
        round.memory = Memory { victims, met, parts, walls };
        round.validate().map_err(De::Error::custom)?;
        Ok(round)
    }
}
