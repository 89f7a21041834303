//! A match between two peers, checked against the same match with no network.

use crate::ROLLBACK;
use crate::link::{Link, Quality, Socket};
use crate::peer::Peer;
use springald_examples::arena::Arena;
use springald_examples::particles::Outcome;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

/// What the network made the peers do.
#[derive(Debug)]
pub(crate) struct Traffic {
    sent: u32,
    dropped: u32,
    /// The ticks in each, on both peers.
    rollbacks: Vec<usize>,
}

/// Plays from each peer's start until both have confirmed as many ticks as there are `expected` checksums.
///
/// # Errors
///
/// A desync: the peers differ at some tick from each other, or from what is expected.
pub(crate) fn play(starts: [Arena; 2], expected: &[u64], quality: Quality) -> Outcome<Traffic> {
    let link = Rc::new(RefCell::new(Link::new(quality)));
    let socket = |peer| Socket { link: link.clone(), peer };
    let [first, second] = starts;
    let mut peers = [Peer::new(first, socket(0))?, Peer::new(second, socket(1))?];
    while !peers.iter().all(|peer| peer.has_confirmed(expected.len() as u32)) {
        peers.iter_mut().try_for_each(Peer::frame)?;
        link.borrow_mut().tick();
        if link.borrow().is_silent() {
            // Each awaits a packet that was dropped, and ggrs sends again by the wall clock.
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    for peer in &peers {
        if let Some(tick) =
            peer.checksums.iter().zip(expected).position(|(own, true_one)| own != true_one)
        {
            return Err(format!(
                "desync at tick {tick}: a peer differs from the match with no network"
            )
            .into());
        }
    }
    let rollbacks = peers.map(|peer| peer.rollbacks).concat();
    let Link { sent, dropped, .. } = *link.borrow();
    Ok(Traffic { sent, dropped, rollbacks })
}

impl fmt::Display for Traffic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sent, dropped, rollbacks } = self;
        let all = rollbacks.len();
        let longest = rollbacks.iter().filter(|&&ticks| ticks == ROLLBACK).count();
        write!(
            out,
            "{dropped} of {sent} packets dropped; {all} rollbacks, {longest} of them by {ROLLBACK} ticks"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use springald::math::Digest;
    use springald_examples::arena::{Map, Orders};
    use springald_examples::level;
    use std::sync::LazyLock;

    const POOR: Quality = Quality { latency: 7, loss: 10 };

    /// Long enough for the teams to see each other, and so for their orders to matter.
    const TICKS: u32 = 150;

    static START: LazyLock<Arena> =
        LazyLock::new(|| Arena::new(Map::of_fort(&level::fort(1)).unwrap(), 1).unwrap());

    fn checksums(ticks: u32, orders: impl Fn(u32) -> [Orders; 2]) -> Vec<u64> {
        let mut arena = START.clone();
        let tick = |tick| {
            let checksum = arena.checksum();
            arena.step(orders(tick)).unwrap();
            checksum
        };
        (0..ticks).map(tick).collect()
    }

    #[test]
    fn peers_that_roll_back_play_the_match_that_has_no_network() {
        let expected = checksums(TICKS, Orders::scripted);
        let traffic = play([START.clone(), START.clone()], &expected, POOR).unwrap();
        assert!(
            traffic.dropped > 0 && traffic.rollbacks.iter().any(|&ticks| ticks >= ROLLBACK / 2),
            "{traffic}"
        );
    }

    #[test]
    fn peers_that_differ_are_a_desync() {
        let starts = [START.clone(), START.clone().without_corpses()];
        let error = play(starts, &checksums(40, Orders::scripted), POOR).unwrap_err().to_string();
        assert!(error.starts_with("desync at tick") && error.contains("the other"), "{error}");
    }

    #[test]
    fn peers_that_agree_on_another_match_are_a_desync() {
        let red_never_dodges = |tick| {
            let [blue, red] = Orders::scripted(tick);
            [blue, Orders { sidestep: 0, ..red }]
        };
        let expected = checksums(TICKS, red_never_dodges);
        let error = play([START.clone(), START.clone()], &expected, POOR).unwrap_err().to_string();
        assert!(error.starts_with("desync at tick") && error.contains("no network"), "{error}");
    }
}
