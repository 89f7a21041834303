//! The library's answers in the form that TypeScript should get them. The match sums them all, by field name, so a
//! value that reaches the client in the wrong field is a desync.

use serde_json::{Value, json};
use springald::ballistics::round::Outcome;
use springald::ballistics::splash::Victim;
use springald::ballistics::swarm::{Expiry, RoundHit};
use springald::character::{Character, CharacterContact};
use springald::math::SVector;
use springald::physics::world::{Contact, Hit, ObjectId, Surface};
use springald::prelude::*;

/// Folds `value` into `sum`, taking an object's fields in the order of their names.
pub(crate) fn fold(value: &Value, sum: &mut Checksum) {
    match value {
        Value::Null => _ = sum.add(&-1),
        Value::Bool(flag) => _ = sum.add(flag),
        Value::Number(number) => _ = sum.add(&number.as_f64().unwrap_or(f64::NAN)),
        Value::String(text) => text.bytes().for_each(|byte| _ = sum.add(&byte)),
        Value::Array(items) => items.iter().for_each(|item| fold(item, sum)),
        Value::Object(fields) => fields.values().for_each(|item| fold(item, sum)),
    }
}

pub(crate) fn vector<const D: usize>(vector: SVector<f32, D>) -> Value {
    vector.as_slice().into()
}

fn object(id: ObjectId) -> u64 {
    u64::from(id.generation()) << 20 | u64::from(id.index())
}

fn round_id(id: RoundId) -> u64 {
    u64::from(id.generation()) << 24 | u64::from(id.index())
}

fn surface(surface: Surface) -> Value {
    json!({ "object": object(surface.object), "part": surface.part, "material": surface.material.0 })
}

pub(crate) fn status(status: Status) -> Value {
    let name = format!("{status:?}");
    (name[..1].to_lowercase() + &name[1..]).into()
}

pub(crate) fn hit<const D: usize>(hit: &Hit<D>) -> Value {
    json!({
        "fraction": hit.fraction, "distance": hit.distance, "center": vector(hit.center),
        "point": vector(hit.point), "normal": vector(hit.normal), "depth": hit.depth,
        "fromBehind": hit.from_behind, "surface": surface(hit.surface),
        "faceNormal": vector(hit.face_normal), "localPoint": vector(hit.local_point),
        "surfaceVelocity": vector(hit.surface_velocity),
    })
}

pub(crate) fn contact<const D: usize>(contact: &Contact<D>) -> Value {
    json!({
        "point": vector(contact.point), "normal": vector(contact.normal), "distance": contact.distance,
        "surface": surface(contact.surface), "surfaceVelocity": vector(contact.surface_velocity),
    })
}

pub(crate) fn impact<const D: usize>(impact: &Impact<f32, D>) -> Value {
    let (outcome, thickness) = match impact.outcome {
        Outcome::Pierced { thickness, .. } => ("pierced".into(), thickness),
        other => (format!("{other:?}").to_lowercase(), 0.0),
    };
    let part = match impact.struck {
        springald::answers::Struck::World { part, .. } => Some(part),
        _ => None,
    };
    json!({
        "object": impact.object().map(object), "part": part, "entity": impact.entity(), "tag": impact.tag(),
        "material": impact.material.0, "fraction": impact.fraction, "position": vector(impact.position),
        "point": vector(impact.point), "normal": vector(impact.normal), "velocity": vector(impact.velocity),
        "outcome": outcome, "thickness": thickness, "faceNormal": vector(impact.face_normal),
        "localPoint": vector(impact.local_point), "surfaceVelocity": vector(impact.surface_velocity),
    })
}

pub(crate) fn flight<const D: usize>(ending: Status, impacts: &[Impact<f32, D>]) -> Value {
    json!({ "status": status(ending), "impacts": impacts.iter().map(impact).collect::<Value>() })
}

pub(crate) fn round_hit<const D: usize>(hit: &RoundHit<D, u32>) -> Value {
    json!({ "round": round_id(hit.round), "impact": impact(&hit.impact), "data": hit.data })
}

pub(crate) fn expiry<const D: usize>(expiry: &Expiry<D, u32>) -> Value {
    json!({
        "round": round_id(expiry.round), "status": status(expiry.status), "data": expiry.data,
        "position": vector(expiry.position), "velocity": vector(expiry.velocity),
    })
}

pub(crate) fn victim<const D: usize>(victim: &Victim<D>) -> Value {
    json!({
        "entity": victim.entity, "tag": victim.tag, "point": vector(victim.point),
        "distance": victim.distance, "exposure": victim.exposure, "multiplier": victim.multiplier,
        "impulse": vector(victim.impulse),
    })
}

pub(crate) fn verdict<const D: usize>(verdict: &Result<Shot<f32, D>, AimError<D>>) -> Value {
    match verdict {
        Ok(shot) => json!({
            "ok": true, "direction": vector(shot.direction), "elevation": shot.elevation,
            "muzzleSpeed": shot.muzzle_speed, "time": shot.time, "point": vector(shot.point),
            "impactVelocity": vector(shot.impact_velocity), "miss": shot.miss,
        }),
        Err(AimError::Blocked(obstacle)) => {
            json!({ "ok": false, "reason": "blocked", "hit": hit(obstacle) })
        }
        Err(AimError::OutsideLimits { elevation, .. }) => {
            json!({ "ok": false, "reason": "outsideLimits", "elevation": elevation })
        }
        Err(AimError::TooClose) => json!({ "ok": false, "reason": "tooClose" }),
        Err(AimError::NotConverged) => json!({ "ok": false, "reason": "notConverged" }),
        Err(AimError::OutOfRange) => json!({ "ok": false, "reason": "outOfRange" }),
        Err(error) => error.to_string().into(),
    }
}

pub(crate) fn character<const D: usize>(body: &Character<D>) -> Value {
    let contact = |contact: CharacterContact<D>| {
        json!({
            "point": vector(contact.point), "normal": vector(contact.normal),
            "surface": surface(contact.surface), "velocity": vector(contact.velocity),
            "impactSpeed": contact.impact_speed, "character": contact.character,
        })
    };
    let vectors = [body.feet(), body.center(), body.up(), body.velocity(), body.world_velocity()];
    let touches = [body.ground(), body.wall(), body.ceiling()];
    json!([
        vectors.map(vector),
        vector(body.camera_offset()),
        touches.map(|touch| touch.map(contact)),
        body.walls().map(contact).collect::<Value>(),
        [Some(body.height()), body.landing_speed()],
        [body.is_on_ground(), body.is_crouching(), body.is_flying(), body.is_crushed()],
    ])
}
