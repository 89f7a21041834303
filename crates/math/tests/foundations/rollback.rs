use springald_math::{Checksum, Digest, Real, Rng, Rollback, SVector};
use std::collections::{BTreeMap, VecDeque};
use std::marker::PhantomData;
use std::sync::Arc;

#[derive(Copy, Debug, PartialEq, Rollback)]
enum Weapon {
    Fists,
    Feet,
    Rifle(u8),
    Sword { reach: f32 },
}

#[derive(Debug, PartialEq, Rollback)]
enum Orders {
    Wait,
    Patrol(Vec<[f32; 2]>),
}

#[derive(Debug, PartialEq, Rollback)]
struct Player(Weapon, Orders, Option<String>);

#[derive(Debug, PartialEq, Rollback)]
struct Game {
    rng: Rng,
    players: Vec<Player>,
    // The names of the derive's own variables must not matter.
    source: (u32, (VecDeque<u8>, Box<[u8]>)),
    sum: Arc<[u8]>,
    #[rollback(no_checksum)]
    sparks: Vec<f32>,
    #[rollback(skip)]
    scratch: Vec<u8>,
}

fn game(seed: u8) -> Game {
    let list = || vec![seed; 9];
    let orders = Orders::Patrol(vec![[seed.into(); 2]; 7]);
    Game {
        rng: Rng::new(seed.into()),
        players: vec![Player(Weapon::Rifle(seed), orders, Some(seed.to_string()))],
        source: (seed.into(), (list().into(), list().into())),
        sum: list().into(),
        sparks: vec![seed.into()],
        scratch: list(),
    }
}

#[test]
fn restoring_copies_all_but_working_memory_and_allocates_nothing() {
    let mut live = game(1);
    let saved = game(2);
    assert_eq!(allocation_counter::measure(|| live.clone_from(&saved)).count_total, 0);
    assert_eq!(live, Game { scratch: vec![1; 9], ..game(2) });
    assert_eq!(saved.clone(), Game { scratch: Vec::new(), ..game(2) });
}

#[test]
fn restoring_can_change_a_variant() {
    let mut orders = Orders::Wait;
    for saved in [Orders::Patrol(vec![[1.0, 2.0]]), Orders::Wait] {
        orders.clone_from(&saved);
        assert_eq!(orders, saved);
    }
}

#[test]
fn the_checksum_is_that_of_the_fields_in_order() {
    let mut by_hand = Checksum::new();
    by_hand.add(&Rng::new(3)).add(&1_usize);
    by_hand.add(&(2_u32, 3_u8)).add(&(1_u32, vec![[3.0_f32; 2]; 7])).add(&Some("3"));
    by_hand.add(&3_u32).add(&vec![3_u8; 9]).add(&vec![3_u8; 9]).add(&vec![3_u8; 9]);
    assert_eq!(game(3).checksum(), by_hand.finish());
}

#[test]
fn variants_with_no_fields_are_told_apart() {
    assert_ne!(Weapon::Fists.checksum(), Weapon::Feet.checksum());
    assert_eq!(Weapon::Sword { reach: 2.0 }.checksum(), (3_u32, 2.0_f32).checksum());
}

#[test]
fn a_generic_type_needs_only_what_its_fields_do() {
    struct Neither;

    #[derive(Rollback)]
    #[rollback(crate = "springald_math")]
    struct Tree<'a, T: Real, Marker, const D: usize> {
        name: &'a str,
        at: SVector<T, D>,
        children: Vec<Tree<'a, T, Marker, D>>,
        marker: PhantomData<Marker>,
    }

    let leaf = Tree {
        name: "oak",
        at: [1.0_f64, 2.0].into(),
        children: vec![],
        marker: PhantomData::<Neither>,
    };
    assert_eq!(leaf.clone().checksum(), ("oak", [1.0_f64, 2.0], 0_usize).checksum());
}

#[test]
fn a_map_is_summed_in_the_order_of_its_keys() {
    let scores = BTreeMap::from([(9_u8, 1_u8), (2, 5)]);
    assert_eq!(scores.checksum(), vec![(2_u8, 5_u8), (9, 1)].checksum());
}
