//! A network in memory, which delays, reorders and drops packets.

use ggrs::{Message, NonBlockingSocket};
use springald::math::Rng;
use std::cell::RefCell;
use std::rc::Rc;

/// A packet takes up to this many ticks longer than the latency.
const JITTER: i64 = 2;

/// How bad a link is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quality {
    /// One way, in ticks.
    pub latency: u8,
    /// In percent.
    pub loss: u8,
}

struct Packet {
    due: u64,
    to: usize,
    message: Message,
}

/// It joins peers 0 and 1. Its clock is the game's, so a match plays as fast as it can be worked out.
pub(crate) struct Link {
    quality: Quality,
    rng: Rng,
    now: u64,
    packets: Vec<Packet>,
    pub sent: u32,
    pub dropped: u32,
}

impl Link {
    pub(crate) fn new(quality: Quality) -> Self {
        Self { quality, rng: Rng::new(5), now: 0, packets: Vec::new(), sent: 0, dropped: 0 }
    }

    pub(crate) fn tick(&mut self) {
        self.now += 1;
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.packets.is_empty()
    }
}

/// One peer's end of a link.
pub(crate) struct Socket {
    pub link: Rc<RefCell<Link>>,
    pub peer: usize,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, to: &usize) {
        let link = &mut *self.link.borrow_mut();
        link.sent += 1;
        if link.rng.int(0, 99) < link.quality.loss.into() {
            link.dropped += 1;
            return;
        }
        let due = link.now + u64::from(link.quality.latency) + link.rng.int(0, JITTER) as u64;
        link.packets.push(Packet { due, to: *to, message: message.clone() });
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Link { packets, now, .. } = &mut *self.link.borrow_mut();
        let arrived = packets.extract_if(.., |packet| packet.to == self.peer && packet.due <= *now);
        arrived.map(|packet| (1 - self.peer, packet.message)).collect()
    }
}
