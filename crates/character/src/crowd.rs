//! Characters that block each other.
//!
//! They move one after another, each among the others as they then stand. The order comes from colouring the graph of
//! those that could meet: characters of one colour cannot, so they move on any number of threads with one result.

use crate::neighbours::{Neighbours, Spot};
use crate::step::Step;
use crate::{Character, Exact};
use core::ops::Range;
use springald_math::internal::check;
use springald_math::{Aabb, InvalidValue};
use springald_physics::world::internal::BoxTree;
use springald_physics::world::{Solid, World};

/// A character that could meet more others than this in a tick passes through them, so that a pile costs no more.
const MAX_NEIGHBOURS: usize = 1024;

/// Steps characters so that they block each other, at a cost that is linear in their number.
///
/// It holds only working memory: the state is your list of characters, and a result depends on nothing else. Those
/// that overlap, because they were put or pushed so, ease apart.
///
/// ```
/// use springald_character::physics::prelude::*;
/// use springald_character::{Character, CharacterOptions, Crowd};
///
/// let mut world = StaticWorld::new();
/// world.insert(Shape::segment([-9.0, 0.0], [9.0, 0.0]))?;
/// let at = |x: f32| Character::new([x, 0.0], CharacterOptions::default());
/// let mut people = [at(0.0)?, at(2.0)?];
///
/// let mut crowd = Crowd::new();
/// for _ in 0..60 {
///     people[0].walk([4.0, 0.0]);
///     crowd.step(&mut people, &world, 1.0 / 60.0)?;
/// }
/// assert_eq!(people[0].wall().unwrap().character, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Crowd<const D: usize> {
    members: Vec<Member<D>>,
    /// Where each stands, as of the last colour to have moved.
    solids: Vec<Solid<D>>,
    /// Round everywhere that each may go.
    reaches: Vec<Aabb<f32, D>>,
    tree: BoxTree<D>,
    /// Every member's neighbours, end to end.
    places: Vec<u32>,
    /// Copies of the characters that were picked from a game's own list, and their places in that.
    picked: Vec<Character<D>>,
    owners: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Member<const D: usize> {
    /// In the list of characters.
    place: u32,
    /// What being carried left for it to do.
    drift: Exact<D>,
    /// In `places`.
    neighbours: Range<usize>,
    colour: usize,
}

impl<const D: usize> Crowd<D> {
    /// The most characters in one step: 1,048,576.
    pub const MAX_CHARACTERS: usize = 1 << 20;

    /// A crowd that has not yet allocated.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Character::step`] for each of `characters`.
    ///
    /// # Errors
    ///
    /// A `dt` out of range, or more than [`Crowd::MAX_CHARACTERS`].
    pub fn step(
        &mut self,
        characters: &mut [Character<D>],
        world: &impl World<D>,
        dt: f32,
    ) -> Result<(), InvalidValue> {
        let dt = self.begin(characters, dt)?;
        for (character, member) in characters.iter_mut().zip(&mut self.members) {
            member.drift = Step::new(character, world, dt).be_carried();
        }
        for colour in 0..self.colour(characters, dt) {
            for (character, member) in characters.iter_mut().zip(&self.members) {
                if member.colour == colour {
                    self.move_one(character, member, world, dt);
                }
            }
            self.record(characters, colour);
        }
        Ok(())
    }

    /// As [`Crowd::step`], for a list of your own players. `character` gives each one's, or `None` for one who is
    /// neither to move nor to block, such as the dead. A contact names another by its place in `players`.
    ///
    /// ```
    /// # use springald_character::physics::prelude::*;
    /// # use springald_character::{Character, CharacterOptions, Crowd};
    /// struct Player {
    ///     body: Character<3>,
    ///     health: u32,
    /// }
    ///
    /// let body = Character::new([0.0; 3], CharacterOptions::default())?;
    /// let mut players = [Player { body, health: 100 }, Player { body, health: 0 }];
    /// Crowd::new().step_each(&mut players, |it| (it.health > 0).then_some(&mut it.body), &EmptyWorld, 0.1)?;
    /// assert!(players[0].body.feet().y < 0.0 && players[1].body == body);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Crowd::step`].
    pub fn step_each<Player>(
        &mut self,
        players: &mut [Player],
        character: impl Fn(&mut Player) -> Option<&mut Character<D>>,
        world: &impl World<D>,
        dt: f32,
    ) -> Result<(), InvalidValue> {
        let mut picked = core::mem::take(&mut self.picked);
        picked.clear();
        self.owners.clear();
        for (owner, player) in players.iter_mut().enumerate() {
            if let Some(character) = character(player) {
                picked.push(*character);
                self.owners.push(owner);
            }
        }
        let outcome = self.step(&mut picked, world, dt);
        self.picked = picked;
        outcome?;

        for (stepped, &owner) in self.picked.iter_mut().zip(&self.owners) {
            let ground = stepped.ground.iter_mut().map(|ground| &mut ground.contact);
            let others = stepped.walls.iter_mut().flatten().chain(&mut stepped.ceiling);
            for contact in ground.chain(others) {
                contact.character = contact.character.map(|other| self.owners[other]);
            }
            if let Some(character) = character(&mut players[owner]) {
                *character = *stepped;
            }
        }
        Ok(())
    }

    /// As [`Crowd::step`], on rayon's threads, with the same bits.
    ///
    /// # Errors
    ///
    /// As [`Crowd::step`].
    #[cfg(feature = "parallel")]
    pub fn par_step(
        &mut self,
        characters: &mut [Character<D>],
        world: &(impl World<D> + Sync),
        dt: f32,
    ) -> Result<(), InvalidValue> {
        use rayon::prelude::*;
        /// The fewest characters that are worth a thread.
        const SHARE: usize = 128;

        let dt = self.begin(characters, dt)?;
        let all = characters.par_iter_mut().zip(&mut self.members).with_min_len(SHARE);
        all.for_each(|(character, member)| {
            member.drift = Step::new(character, world, dt).be_carried();
        });
        for colour in 0..self.colour(characters, dt) {
            let all = characters.par_iter_mut().zip(&self.members).with_min_len(SHARE);
            all.filter(|(_, member)| member.colour == colour)
                .for_each(|(character, member)| self.move_one(character, member, world, dt));
            self.record(characters, colour);
        }
        Ok(())
    }

    fn begin(&mut self, characters: &[Character<D>], dt: f32) -> Result<f64, InvalidValue> {
        check::count("character count", characters.len(), 0..=Self::MAX_CHARACTERS)?;
        let dt = Step::<D>::duration(dt)?;
        let member = Member { place: 0, drift: Exact::zeros(), neighbours: 0..0, colour: 0 };
        self.members.resize(characters.len(), member);
        Ok(dt)
    }

    /// Finds each one's neighbours, and gives it the first colour that none before it has. Returns how many there are.
    fn colour(&mut self, characters: &[Character<D>], dt: f64) -> usize {
        let Self { members, solids, reaches, tree, places, .. } = self;
        solids.clear();
        solids.extend(characters.iter().map(Character::solid));
        reaches.clear();
        let reach = |(character, member): (_, &Member<D>)| Step::reach(character, member.drift, dt);
        reaches.extend(characters.iter().zip(&*members).map(reach));
        tree.update(reaches);
        places.clear();

        let mut colours = 0;
        for (place, reach) in reaches.iter().enumerate() {
            let first = places.len();
            let is_in_pile = tree.any_touching(reach, &mut |other| {
                places.extend((other != place).then_some(other as u32));
                places.len() - first > MAX_NEIGHBOURS
            });
            if is_in_pile {
                places.truncate(first);
            }
            let mut taken = [0_u64; MAX_NEIGHBOURS / 64 + 1];
            for &other in places[first..].iter().filter(|&&other| (other as usize) < place) {
                let colour = members[other as usize].colour;
                taken[colour / 64] |= 1 << (colour % 64);
            }
            let colour =
                (0..).take_while(|colour| taken[colour / 64] >> (colour % 64) & 1 == 1).count();
            members[place].place = place as u32;
            members[place].neighbours = first..places.len();
            members[place].colour = colour;
            colours = colours.max(colour + 1);
        }
        colours
    }

    fn move_one(
        &self,
        character: &mut Character<D>,
        member: &Member<D>,
        world: &dyn World<D>,
        dt: f64,
    ) {
        let places = &self.places[member.neighbours.clone()];
        let own = Spot::of(character, member.place);
        let neighbours = Neighbours { solids: &self.solids, places, own: Some(&own) };
        Step::new(character, world, dt).move_itself(member.drift, neighbours);
    }

    /// Shows the others where those of one colour now stand.
    fn record(&mut self, characters: &[Character<D>], colour: usize) {
        for (place, member) in self.members.iter().enumerate() {
            if member.colour == colour {
                self.solids[place] = characters[place].solid();
            }
        }
    }
}

/// A copy has nothing to learn from the original, so `clone_from` does nothing, and a crowd can sit in a game's state.
impl<const D: usize> Clone for Crowd<D> {
    fn clone(&self) -> Self {
        Self::new()
    }

    fn clone_from(&mut self, _: &Self) {}
}
