//! The cases of an input. There may be millions, so they are read again each time, and never held.

use super::Fault;
use super::format::{Format, Visit, spaced};
use crate::error::Error;
use crate::limits::{Budget, Poller};

pub(super) struct Cases<'a> {
    format: &'a Format,
    text: String,
    pub count: u64,
    budget: &'a Budget,
}

impl<'a> Cases<'a> {
    /// Fails if any part of the input is bad, before any case is worked on.
    pub fn new(format: &'a Format, input: &[u8], budget: &'a Budget) -> Result<Self, Fault> {
        budget.afford(3 * input.len()).map_err(Fault::Stopped)?;
        let text = crate::text::decode(input)
            .ok_or_else(|| Error::new("the input is not text: save it as UTF-8"))?;
        let (mut count, mut poller) = (0, Poller::default());
        format.read(&text, &mut |_| {
            count += 1;
            poller.tick(1, budget).map_err(Fault::Stopped)
        })?;
        Ok(Self { format, text, count, budget })
    }

    /// A fault says which case it is in, if there are several.
    pub fn each(&self, visit: &mut Visit) -> Result<(), Fault> {
        let mut number = 0;
        self.format.read(&self.text, &mut |case| {
            number += 1;
            // A case that ends at once would never look at the clock.
            if number > 1 {
                self.budget.poll().map_err(Fault::Stopped)?;
            }
            visit(case).map_err(|fault| match self.count {
                1 => fault,
                _ => fault.at(&format!("case {number} ({})", spaced(case))),
            })
        })
    }
}
