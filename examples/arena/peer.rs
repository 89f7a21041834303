//! One player's machine. ggrs says when to save, restore and step, and the game does so.

use crate::ROLLBACK;
use crate::link::Socket;
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionState};
use springald_examples::arena::{Arena, Orders, Saves};
use springald_examples::particles::Outcome;
use std::time::Duration;

/// ggrs times a silence by the wall clock. Both peers are in one process, so only a pause of that could make one.
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);

/// ggrs counts its window from the last tick that is confirmed, which is never played again.
const WINDOW: usize = ROLLBACK + 1;

struct Config;

impl ggrs::Config for Config {
    /// The fields of [`Orders`].
    type Input = (u8, i8);
    type InputPredictor = ggrs::PredictRepeatLast;
    /// A cell takes its state by value and gives back a clone, and each would allocate. So cells hold only checksums,
    /// and the states are in [`Saves`].
    type State = ();
    type Address = usize;
}

pub(crate) struct Peer {
    team: usize,
    session: P2PSession<Config>,
    arena: Arena,
    saves: Saves,
    /// For the other peer to catch up, so that this one does not do all the rolling back.
    frames_to_wait: u32,
    /// For each tick, as it was last played.
    pub checksums: Vec<u64>,
    /// How many ticks each rollback went back by.
    pub rollbacks: Vec<usize>,
}

impl Peer {
    pub(crate) fn new(arena: Arena, socket: Socket) -> Outcome<Self> {
        let team = socket.peer;
        let session = ggrs::SessionBuilder::new()
            .with_max_prediction_window(WINDOW)
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .with_disconnect_timeout(NEVER)
            .add_player(PlayerType::Local, team)?
            .add_player(PlayerType::Remote(1 - team), 1 - team)?
            .start_p2p_session(socket)?;
        let saves = Saves::new(&arena, WINDOW);
        Ok(Self {
            team,
            session,
            arena,
            saves,
            frames_to_wait: 0,
            checksums: Vec::new(),
            rollbacks: Vec::new(),
        })
    }

    /// Whether both players' orders are known up to `tick`, so that its checksum is final.
    pub(crate) fn has_confirmed(&self, tick: u32) -> bool {
        i64::from(self.session.confirmed_frame()) >= tick.into()
    }

    /// One frame. It plays no new tick while it is too far ahead of what it has heard.
    pub(crate) fn frame(&mut self) -> Outcome<()> {
        if self.session.current_state() == SessionState::Synchronizing || self.frames_to_wait > 0 {
            self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
            self.session.poll_remote_clients();
            return Ok(());
        }
        let Orders { flag, sidestep } = Orders::scripted(self.arena.tick())[self.team];
        self.session.add_local_input(self.team, (flag, sidestep))?;
        for request in self.session.advance_frame()? {
            self.fulfil(request)?;
        }
        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, local_checksum, remote_checksum, .. } => {
                    let sums =
                        format!("{local_checksum:016x}, and the other {remote_checksum:016x}");
                    return Err(format!("desync at tick {frame}: one peer has {sums}").into());
                }
                GgrsEvent::Disconnected { .. } => return Err("the peers lost each other".into()),
                GgrsEvent::WaitRecommendation { skip_frames } => self.frames_to_wait = skip_frames,
                _ => {}
            }
        }
        Ok(())
    }

    fn fulfil(&mut self, request: GgrsRequest<Config>) -> Outcome<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let checksum = self.saves.save(&self.arena);
                cell.save(frame, None, Some(checksum.into()));
                self.checksums.truncate(frame as usize);
                self.checksums.push(checksum);
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                self.rollbacks.push(self.arena.tick() as usize - frame as usize);
                self.saves.restore(frame as u32, &mut self.arena);
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let orders = [inputs[0].0, inputs[1].0];
                self.arena.step(orders.map(|(flag, sidestep)| Orders { flag, sidestep }))?;
            }
        }
        Ok(())
    }
}
