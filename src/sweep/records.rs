//! The hardest starts of an instance whose plugin can list those that would set a record.

use std::cell::{Cell, RefCell};

use crate::analysis::Hardest;
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Poller};
use crate::registry::{Instance, Plugin, with_start};
use crate::search::{Outcome, Search};

/// `None` if the plugin proves that no start of `instance` costs more than the `record`.
///
/// Each start that it lists is solved, so a record never rests on the plugin's word.
pub(super) fn beyond(
    record: u128,
    (plugin, arguments): (&Plugin, &[String]),
    instance: &Instance,
    search: &Search,
) -> Result<Option<Hardest>, Error> {
    let record = record * u128::from(instance.cost_unit().per_whole());
    let (budget, poller) = (Budget::new(&search.limits), RefCell::new(Poller::default()));
    let limit = Cell::new(None);
    let is_stopped = || {
        limit.set(limit.get().or_else(|| poller.borrow_mut().tick(1, &budget).err()));
        limit.get().is_some()
    };
    let listed = instance.hard_starts.as_ref().and_then(|list| list(record + 1, &is_stopped));
    let mut found = Hardest::of_none(instance.cost_unit());
    let labels = match (limit.get(), listed) {
        (Some(limit), _) => return Ok(Some(found.stopped(limit))),
        (None, None) => return instance.hardest(search).map(Some),
        (None, Some(labels)) => labels,
    };
    for label in labels {
        let from_there =
            plugin.build(with_start(&[arguments, &instance.defaults].concat(), &label))?;
        match from_there.solve(&search.clone().shortest(true))? {
            Outcome::Stopped(stopped) => return Ok(Some(found.stopped(stopped.limit()))),
            outcome => match outcome.path().map(|path| path.cost()).filter(|&cost| cost > record) {
                Some(cost) => found.offer(cost, label),
                None => {
                    let fault =
                        format!("the plugin says that {label} costs over {record}, but it doesn't");
                    return Err(Error::of(ErrorKind::Rules, fault));
                }
            },
        }
    }
    Ok(found.distance().is_some().then_some(found))
}
