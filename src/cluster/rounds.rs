//! How the processes expand a layer together.
//!
//! A layer goes in rounds. In each, a process expands a stretch of its frontier, keeps the
//! neighbours that are its own, and trades the others. So what is in flight stays bounded.

use super::connect::{Greeting, Rendezvous};
use super::exchange::{Exchange, Parcel};
use super::shares::Shares;
use crate::checkpoint::{self, Alone, Checkpoint, Identity, PeerError, Peers, Report, Status};
use crate::error::Error;
use crate::limits::{Budget, Halt};
use crate::search::Search;
use crate::space::Space;
use crate::store::{Batch, CodeSet, CodecSample, Expander};

/// A round ends at this many neighbours, or this many to send.
const ROUND_WORK: usize = 1 << 22;
const ROUND_SENT: usize = 1 << 17;

/// Explores with the other processes, which `meet` finds once the puzzle is known to have codes.
pub(crate) fn explore<'a>(
    space: &mut dyn Space,
    search: &Search,
    identity: Identity,
    checkpoint: Option<&Checkpoint>,
    meet: &mut dyn FnMut() -> Result<Rendezvous<'a>, Error>,
) -> Result<Report, Error> {
    let mut join = |identity: &Identity, expander: &dyn Expander| -> Result<Box<dyn Peers>, _> {
        let rendezvous = meet().map_err(PeerError::Refused)?;
        if rendezvous.count == 1 {
            return Ok(Box::new(Alone));
        }
        Ok(Box::new(Cluster::join(&rendezvous, identity, search, expander.max_code())?))
    };
    let (mut found, lost_peer) =
        checkpoint::explore_among(space, search, identity, checkpoint, &mut join)?;
    found.bytes_exchanged.get_or_insert(0);
    Ok((found, lost_peer))
}

struct Cluster {
    index: usize,
    count: usize,
    shares: Shares,
    exchange: Exchange,
    batch: Batch,
    sample: CodecSample,
}

impl Cluster {
    fn join(
        rendezvous: &Rendezvous,
        identity: &Identity,
        search: &Search,
        max_code: u64,
    ) -> Result<Self, PeerError> {
        let (index, count) = (rendezvous.earlier.len(), rendezvous.count);
        let (version, identity) = (env!("CARGO_PKG_VERSION").to_owned(), identity.clone());
        let limits =
            [search.limits.states, search.limits.depth].map(|limit| limit.unwrap_or(u64::MAX));
        let sockets = rendezvous.connect(&Greeting { version, index, count, identity, limits })?;
        Ok(Self {
            index,
            count,
            shares: Shares::new(max_code, index, count),
            exchange: Exchange::start(sockets, index, rendezvous.patience)?,
            batch: Batch::default(),
            sample: CodecSample::default(),
        })
    }

    /// Expands the frontier from `chunk` on, for one round.
    fn fill(
        &mut self,
        parcels: &mut [Parcel],
        chunk: &mut usize,
        set: &mut CodeSet,
        expander: &dyn Expander,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (mut scratch, mut real, mut own) = (Vec::new(), Vec::new(), Vec::new());
        let (mut work, mut sent) = (0, 0);
        while *chunk < set.frontier().chunks() && work < ROUND_WORK && sent < ROUND_SENT {
            real.clear();
            real.extend(
                set.frontier()
                    .chunk(*chunk, &mut scratch)
                    .iter()
                    .map(|&code| self.shares.real_code(code)),
            );
            *chunk += 1;
            self.sample.check(expander, &real)?;
            self.batch.for_each(expander, &real, budget, |neighbours| {
                own.clear();
                budget.reserve(&mut own, neighbours.len())?;
                for &code in neighbours {
                    match self.shares.locate(code) {
                        (owner, code) if owner == self.index => own.push(code),
                        (owner, code) => budget.push(&mut parcels[owner].codes, code)?,
                    }
                }
                (work, sent) = (work + neighbours.len(), sent + neighbours.len() - own.len());
                set.insert(&own, budget)
            })?;
        }
        Ok(())
    }
}

impl Peers for Cluster {
    fn share(&self) -> (usize, usize) {
        (self.index, self.count)
    }

    fn max_code(&self, _: &dyn Expander) -> u64 {
        self.shares.max_own_code
    }

    fn own(&self, codes: &[u64]) -> Vec<u64> {
        let located = codes.iter().map(|&code| self.shares.locate(code));
        located.filter_map(|(owner, code)| (owner == self.index).then_some(code)).collect()
    }

    /// No process knows how wide the whole layer is getting, so it is always finished.
    fn expand(
        &mut self,
        set: &mut CodeSet,
        expander: &dyn Expander,
        _: u64,
        budget: &Budget,
    ) -> Result<Option<Halt>, PeerError> {
        let (mut chunk, mut progress) = (0, Ok(()));
        loop {
            let mut parcels = vec![Parcel::default(); self.count];
            progress = progress
                .and_then(|()| Ok(budget.poll()?))
                .and_then(|()| self.fill(&mut parcels, &mut chunk, set, expander, budget));
            let left = (set.frontier().chunks() - chunk) as u64;
            let status =
                Status { numbers: vec![left, progress.is_err().into()], ..Status::default() };
            parcels.iter_mut().for_each(|parcel| parcel.status = status.clone());
            let parcels = self.exchange.trade(parcels)?;
            // Whoever was halted says why at the barrier that follows.
            if parcels.iter().any(|parcel| parcel.status.numbers.last() == Some(&1)) {
                return Ok(progress.err());
            }
            let mut received = parcels.iter().flat_map(|parcel| parcel.codes.chunks(1024));
            progress = received.try_for_each(|codes| Ok(set.insert(codes, budget)?));
            if parcels.iter().all(|parcel| parcel.status.numbers == [0, 0]) {
                return Ok(progress.err());
            }
        }
    }

    fn barrier(&mut self, status: Status) -> Result<Vec<Status>, PeerError> {
        let parcels =
            self.exchange.trade(vec![Parcel { codes: Vec::new(), status }; self.count])?;
        Ok(parcels.into_iter().map(|parcel| parcel.status).collect())
    }

    fn bytes_sent(&self) -> u64 {
        self.exchange.bytes_sent()
    }
}
