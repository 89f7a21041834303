//! Many queries at once. The short ones go down a crowded world together, as a [`BatchTraversal`], and then down all the
//! meshes that they have come to.

mod question;
mod visits;

use super::StaticWorld;
use crate::world::tree::{BatchTraversal, Search, Walker};
use crate::world::{Cast, Hit, Layers};
use arrayvec::ArrayVec;
use core::cell::RefCell;
use question::{Casts, Clearances, Question};
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Simd, dispatch};
use springald_math::internal::prefetch;
use visits::{SHORT, Visiting, Visits};

/// Queries in a traversal: a bit each in a `u32`.
const GROUP: usize = 32;

/// Fewer queries than this do not fill a batch.
const FEW: usize = 6;

/// Batching pays among at least this many objects.
const CROWD: usize = 16;

/// Among objects, it is for those that pass about this many, were they spread over a plane.
const PASSED: f32 = 3.0;

thread_local! {
    /// Working memory, on which no answer depends. Clearing its 22 KB for each batch would cost as much as a query.
    static TRAVERSAL: RefCell<BatchTraversal> = const { RefCell::new(BatchTraversal::EMPTY) };
}

/// Replaces `hits` with the answer to each of `casts`.
pub(super) fn cast_each(world: &StaticWorld<3>, casts: &[Cast<3>], hits: &mut Vec<Option<Hit<3>>>) {
    ask_each::<Casts<true>>(world, casts, hits, |group| {
        // Of a mixed group, the fewer are asked alone.
        if 2 * group.asked.iter().filter(|cast| cast.is_ray()).count() >= group.asked.len() {
            dispatch(group);
        } else {
            let Group { world, asked, answers, traversal, longest } = group;
            dispatch(Group::<Casts<false>> { world, asked, answers, traversal, longest });
        }
    });
}

/// Replaces `fractions` with the clearance of each pair of boxes.
pub(super) fn clear_each(
    world: &StaticWorld<3>,
    boxes: &[([Aabb<f32, 3>; 2], Layers)],
    fractions: &mut Vec<f32>,
) {
    ask_each::<Clearances>(world, boxes, fractions, |group| dispatch(group));
}

#[inline(always)]
fn ask_each<Q: Question>(
    world: &StaticWorld<3>,
    asked: &[Q::Asked],
    answers: &mut Vec<Q::Answer>,
    run: impl Fn(Group<'_, Q>),
) {
    answers.clear();
    if asked.len() < FEW {
        return answers.extend(asked.iter().map(|asked| Q::ask_alone(asked, world)));
    }
    answers.reserve(asked.len());
    let longest = longest_among(world);
    TRAVERSAL.with_borrow_mut(|traversal| {
        for asked in asked.chunks(GROUP) {
            run(Group { world, asked, answers, traversal, longest });
        }
    });
}

/// How far a query may reach, and go among `world`'s objects in a batch; negative if none should.
fn longest_among(world: &StaticWorld<3>) -> f32 {
    if world.len() < CROWD {
        return -1.0;
    }
    let trees = world.broad_phase.trees().iter();
    let bounds = trees.fold(Aabb::empty(), |all, tree| all.union(&tree.bounds()));
    bounds.size().sum() * SHORT.min(PASSED / (world.len() as f32).sqrt())
}

/// Up to a [`GROUP`] of queries, whose answers are added to the list.
struct Group<'a, Q: Question> {
    world: &'a StaticWorld<3>,
    asked: &'a [Q::Asked],
    answers: &'a mut Vec<Q::Answer>,
    traversal: &'a mut BatchTraversal,
    /// From [`longest_among`].
    longest: f32,
}

impl<Q: Question> Kernel for Group<'_, Q> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { world, asked, answers, traversal, longest } = self;
        let trees = world.broad_phase.trees();
        let mut searches = ArrayVec::<Q::Search<'_, S::F32x8>, GROUP>::new();
        let mut visits = Visits::new();
        // The place in the group of each search's query.
        let mut places = [0_u8; GROUP];
        // A bit for each query that has no search.
        let mut alone = 0_u32;
        for (place, asked) in asked.iter().enumerate() {
            match Q::begin::<S::F32x8>(asked) {
                None => alone |= 1 << place,
                Some(search) => {
                    places[searches.len() % GROUP] = place as u8;
                    visits.movers.push(search.sieve());
                    searches.push(search);
                }
            }
        }
        let query = |search: u8| &asked[usize::from(places[usize::from(search) % GROUP])];

        // Those that go among the objects together.
        let mut walkers = ArrayVec::<Walker, GROUP>::new();
        let level = visits.find_level(world);
        for (search, mover) in searches.iter_mut().zip(0..) {
            let (filter, length) = Q::scope(query(mover));
            if let Some((id, layers, longest)) = level
                && length <= longest
                && filter.admits(id, layers)
            {
                visits.walkers.push(Walker { mover, tree: 0 });
                continue;
            } else if length <= longest {
                walkers.push(Walker { mover, tree: 0 });
                continue;
            }
            for tree in trees {
                tree.walk(
                    search,
                    |_| (),
                    #[inline(always)]
                    |search, slot| {
                        visits.meet::<S::F32x8, Q>((search, mover), query(mover), (world, slot))
                    },
                );
            }
        }
        // A bit for each search that is left unfinished.
        let mut unfinished = 0_u32;
        if !walkers.is_empty() {
            let movers: ArrayVec<_, GROUP> = visits.movers.iter().copied().take(GROUP).collect();
            for tree in trees {
                traversal.walk::<S::F32x8>(
                    &walkers,
                    (&movers, &[tree.view()]),
                    &mut |mover| unfinished |= 1 << mover,
                    #[inline(always)]
                    |reached| {
                        reached.pairs().for_each(|(_, slot)| prefetch(&world.slots[slot as usize]));
                        for (Walker { mover, .. }, slot) in reached.pairs() {
                            let search = (&mut searches[usize::from(mover)], mover);
                            visits.meet::<S::F32x8, Q>(search, query(mover), (world, slot));
                        }
                    },
                );
            }
        }

        let visiting = &mut Visiting::<S::F32x8, Q> { visits: &visits, searches: &mut searches };
        traversal.walk::<S::F32x8>(
            &visits.walkers,
            (&visits.movers, &visits.trees),
            &mut |mover| unfinished |= 1 << visits.search_of(mover.into()),
            #[inline(always)]
            |reached| reached.search(visiting),
        );

        if alone == 0 && unfinished == 0 {
            return answers
                .extend(searches.iter().map(|search| Q::read::<S::F32x8>(search, world)));
        }
        let mut number = 0;
        for (place, asked) in asked.iter().enumerate() {
            let has_search = alone >> place & 1 == 0;
            if has_search && unfinished >> number & 1 == 0 {
                answers.push(Q::read::<S::F32x8>(&searches[number], world));
            } else {
                answers.push(Q::ask_alone(asked, world));
            }
            number += usize::from(has_search);
        }
    }
}
