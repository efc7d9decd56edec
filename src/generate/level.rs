//! What a generation finds, and how it ends.

use serde::{Serialize, Serializer};

use crate::amount::{Amount, Unit};
use crate::fields::serialize_fields;
use crate::limits::Limit;
use crate::words::{counted, shell_word};

/// One start that [`Generate`](super::Generate) found. It serialises as a row of the command's JSON.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) arguments: Vec<String>,
    pub(super) start: String,
    pub(super) cost: u128,
    pub(super) unit: Unit,
    /// Whether that cost is only the least if the heuristic never overestimates.
    pub(crate) assumes_heuristic: bool,
}

impl Level {
    /// The arguments that build it.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// The cost of its cheapest solution, which is the moves unless they have costs.
    pub fn cost(&self) -> u128 {
        self.cost
    }

    pub(crate) fn answer(&self) -> Amount {
        self.unit.of(self.cost)
    }

    /// The arguments, for a shell.
    pub(crate) fn line(&self) -> String {
        Vec::from_iter(self.arguments.iter().map(|word| shell_word(word))).join(" ")
    }
}

impl Serialize for Level {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serialize_fields!(serializer, "Level", {
            "arguments": self.line(),
            "status": "solved",
            "answer": self.answer(),
            "assumes_heuristic": self.assumes_heuristic,
            "start": self.start,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Complete,
    /// There are no more, among all starts or among those that the puzzle's own leads to.
    Exhausted {
        is_reachable_only: bool,
    },
    /// So many tries in a row found nothing new.
    GaveUp(u64),
    Stopped(Limit),
}

/// How a [`Generate`](super::Generate) ended. It serialises as the command's JSON, without the rows.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generated {
    pub(super) count: u64,
    pub(crate) end: End,
}

impl Generated {
    /// How many levels were handed out.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether they are fewer than were wanted, and it is proved that there are no more.
    pub fn is_exhausted(&self) -> bool {
        matches!(self.end, End::Exhausted { .. })
    }

    /// The limit that ended it, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        if let End::Stopped(limit) = self.end { Some(limit) } else { None }
    }

    /// Why there are too few, unless a limit is the reason.
    pub(crate) fn reason(&self) -> Option<String> {
        Some(match self.end {
            End::Complete | End::Stopped(_) => return None,
            End::Exhausted { is_reachable_only: false } => {
                "it is proved that there are no more".to_owned()
            }
            End::Exhausted { .. } => {
                "it is proved that the puzzle's start leads to no more".to_owned()
            }
            End::GaveUp(tries) => {
                format!(
                    "it gave up after {} without a new one, so there may be more",
                    counted(tries, "attempt")
                )
            }
        })
    }
}

impl Serialize for Generated {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let status = match self.end {
            End::Complete => "complete",
            End::Exhausted { .. } => "exhausted",
            End::GaveUp(_) => "gave-up",
            End::Stopped(_) => "stopped",
        };
        serialize_fields!(serializer, "Generated", {
            "status": status,
            "limit": self.stopped_by(),
            "count": self.count,
            "reason": self.reason(),
        })
    }
}
