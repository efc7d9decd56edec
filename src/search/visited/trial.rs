//! Finds out whether threads pay, by now and then timing a round of work the other way.
//!
//! Where successors are cheap, handing whole states between cores can cost more than it saves.

/// The work between trials, as a multiple of what the last one lost or won.
const PATIENCE: f64 = 32.0;

/// How much one round may raise the estimate, so that a pause, or a table that grows, can't mislead.
const MOST_RISE: f64 = 1.25;

pub(super) struct Trial {
    prefers_threads: bool,
    /// Seconds a state, the preferred way.
    rate: f64,
    seconds_to_next: f64,
}

impl Trial {
    pub fn new() -> Self {
        // The first rounds pay for starting the threads.
        Self { prefers_threads: true, rate: f64::INFINITY, seconds_to_next: 0.01 }
    }

    fn is_due(&self) -> bool {
        self.seconds_to_next <= 0.0
    }

    /// Whether the next round should use threads.
    pub fn wants_threads(&self) -> bool {
        self.prefers_threads != self.is_due()
    }

    /// Takes the time of a round that was run as [`Self::wants_threads`] said.
    pub fn record(&mut self, states: usize, seconds: f64) {
        let rate = seconds / states as f64;
        if self.is_due() {
            self.seconds_to_next = PATIENCE * (rate - self.rate).abs() * states as f64;
            if rate < self.rate {
                (self.prefers_threads, self.rate) = (!self.prefers_threads, rate);
            }
        } else {
            self.rate = rate.min(self.rate * MOST_RISE);
            self.seconds_to_next -= seconds;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The made-up seconds that 2,000 rounds take, at these seconds a round.
    fn total(trial: &mut Trial, alone: f64, with_threads: f64) -> f64 {
        let round = |_| {
            let seconds = if trial.wants_threads() { with_threads } else { alone };
            trial.record(1000, seconds);
            seconds
        };
        (0..2000).map(round).sum()
    }

    #[test]
    fn it_stays_within_a_tenth_of_the_quicker_way_as_that_changes() {
        let mut trial = Trial::new();
        for (alone, with_threads) in
            [(0.004, 0.005), (0.005, 0.003), (0.002, 0.004), (0.064, 0.004)]
        {
            let best = 2000.0 * f64::min(alone, with_threads);
            assert!(total(&mut trial, alone, with_threads) < 1.1 * best, "{alone} {with_threads}");
        }
    }

    #[test]
    fn one_slow_round_changes_nothing() {
        let mut trial = Trial::new();
        trial.record(1000, 0.002);
        trial.record(1000, 1.0);
        assert!(!trial.wants_threads(), "a trial is due");
        trial.record(1000, 0.004);
        assert!(trial.wants_threads());
    }
}
