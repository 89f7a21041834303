//! Homing rounds whose targets have died.

use super::pool::Swarm;
use crate::hitbox::Hitbox;
use crate::weapon::OnTargetDeath;

impl<const D: usize, U: Clone> Swarm<D, U> {
    /// Applies `policy` to each homing round whose target is not among `hitboxes`. Call it before the step.
    ///
    /// A new target is one that the round can hit: on its layers, and neither its shooter, an earlier victim nor
    /// a trigger zone. A round that fizzles is left with no ticks, so the step reports it as an
    /// [`Expiry`](super::Expiry).
    pub fn retarget(&mut self, policy: OnTargetDeath, hitboxes: &[Hitbox<D>]) {
        if self.homing.is_empty() {
            return;
        }
        self.alive.clear();
        self.alive.extend(hitboxes.iter().map(|hitbox| hitbox.entity));
        self.alive.sort_unstable();
        for index in 0..self.homing.len() {
            let Some(homing) = self.homing[index] else { continue };
            if self.alive.binary_search(&homing.target).is_ok() {
                continue;
            }
            // Neither change can make a valid round invalid.
            _ = self.update(self.id_at(index), |round| {
                let fair_game = hitboxes.iter().filter(|hitbox| {
                    !hitbox.is_trigger
                        && hitbox.layers.intersects(round.layers)
                        && round.shooter != Some(hitbox.entity)
                        && !round.memory.has_met(hitbox)
                });
                let candidates = fair_game.map(|hitbox| (hitbox.entity, hitbox.center()));
                match policy.target(homing.target, round.body.position, candidates) {
                    Some(target) => {
                        round.homing.iter_mut().for_each(|homing| homing.target = target)
                    }
                    None => round.ticks_remaining = 0,
                }
            });
        }
    }
}
