//! Saving and restoring.

use crate::stage::*;
use crate::troupe::Troupe;
use serde_json::{Value, json};
use springald_math::Rng;

#[test]
fn a_restored_run_reaches_the_same_state_and_events() {
    let world = staircase(V::zeros());
    let mut unbroken = Troupe::new();
    let mut restored: Vec<Troupe> = Vec::new();
    unbroken.run_to(90, &world);
    restored.push(serde_json::from_str(&serde_json::to_string(&unbroken).unwrap()).unwrap());
    for tick in [120, 330] {
        unbroken.run_to(tick, &world);
        restored.push(postcard::from_bytes(&postcard::to_allocvec(&unbroken).unwrap()).unwrap());
    }
    assert!(
        unbroken.ragdolls.iter().any(|figure| figure.is_asleep())
            && (0..20).any(|k| unbroken.pile.is_asleep(k))
    );
    unbroken.run_to(360, &world);
    for mut troupe in restored {
        troupe.run_to(360, &world);
        assert_eq!(troupe.checksums(), unbroken.checksums());
        assert_eq!(troupe.sheet.pieces(), unbroken.sheet.pieces());
    }
}

#[test]
fn a_damaged_snapshot_is_refused_with_its_reason() {
    let saved = serde_json::to_value(Troupe::new()).unwrap();
    let newer = ["ball", "pile", "rope", "ragdolls", "sheet"]
        .map(|name| (format!("/{name}/version"), json!(3), "newer"));
    let damage = [
        ("/ball/position/0", json!(1e300), "`position`"),
        ("/pile/particles/velocities", json!([]), "`velocities` must have 20"),
        ("/pile/options/radius", json!(-1.0), "`radius`"),
        ("/rope/links/3/joint/ends/1", json!(500), "no particle 500"),
        ("/rope/pins/held", json!([]), "pins"),
        ("/rope/broken", json!([2]), "broken"),
        ("/ragdolls/lengths/4", json!(0.0), "length"),
        ("/ragdolls/skeleton/bones/2/parent", json!(7), "parent"),
        ("/sheet/pattern/lattice/columns", json!(7), "whole rows"),
        ("/sheet/is_cut/0", json!(true), "spans a cut"),
        ("/skirt/pattern/triangles/5/1", json!(240), "no particle 240"),
        ("/skirt/particles/positions/0/0", json!(1e39), "`position`"),
    ];
    for (path, value, reason) in damage
        .map(|(path, value, reason)| (path.to_owned(), value, reason))
        .into_iter()
        .chain(newer)
    {
        let mut damaged: Value = saved.clone();
        *damaged.pointer_mut(&path).unwrap() = value;
        let error = serde_json::from_value::<Troupe>(damaged).err().unwrap().to_string();
        assert!(error.contains(reason), "{path}: {error}");
    }
}

#[test]
fn corrupt_bytes_are_refused_or_run_safely() {
    let world = staircase(V::zeros());
    let mut troupe = Troupe::new();
    let mut rng = Rng::new(13);
    troupe.run_to(70, &world);
    let bytes = postcard::to_allocvec(&troupe).unwrap();
    let mut refusals = 0;
    for _ in 0..200 {
        let mut corrupt = bytes.clone();
        let place = rng.int(12, bytes.len() as i64 - 1) as usize;
        assert!(postcard::from_bytes::<Troupe>(&bytes[..place]).is_err());
        corrupt[place] = rng.next_u64() as u8;
        let Ok(mut troupe) = postcard::from_bytes::<Troupe>(&corrupt) else {
            refusals += 1;
            continue;
        };
        troupe.run_to(72, &world);
        postcard::from_bytes::<Troupe>(&postcard::to_allocvec(&troupe).unwrap()).unwrap();
    }
    assert!(refusals > 10);
}
