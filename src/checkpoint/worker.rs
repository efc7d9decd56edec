//! One process's part in a search: its share of the codes, kept in step with the others'.
//!
//! Every decision is taken from the statuses at a barrier, so all processes take the same one.

use std::time::{Duration, Instant};

use super::folder::Folder;
use super::format::Header;
use super::former::former_moves;
use super::peers::{PeerError, Peers, Status};
use super::{Checkpoint, Identity};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Halt, Limit};
use crate::search::{Exploration, Layered};
use crate::space::{Direction, Space};
use crate::store::{CodeSet, Expander, Layers, Store};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);

/// By default, searching takes at least this many times as long as saving.
const SEARCH_PER_SAVE: u32 = 20;

struct Saver {
    folder: Folder,
    every: Option<Duration>,
    /// When the next save is due, if ever.
    due: Option<Instant>,
    next_generation: u64,
    saved_depth: Option<u64>,
}

pub(super) struct Worker {
    peers: Box<dyn Peers>,
    store: Store,
    has_former_codes: bool,
    /// `None` until it is whole.
    set: Option<CodeSet>,
    /// The layers that all shares hold together, which can be more than the loop has counted.
    layers: Layers,
    /// A checkpoint's layers, which the loop counts again so that the limits act as ever.
    replayed: Box<dyn Iterator<Item = u64>>,
    is_complete: bool,
    saver: Option<Saver>,
    resumed_at: Option<u64>,
    /// What a checkpoint would have taken, if it didn't fit in memory.
    bytes_needed: Option<u64>,
    /// What became of the peer that was lost.
    lost_peer: Option<String>,
}

fn refused(reason: impl Into<String>) -> Halt {
    Error::of(ErrorKind::Checkpoint, reason).into()
}

fn numbers(numbers: Vec<u64>) -> Status {
    Status { numbers, ..Status::default() }
}

fn total(statuses: &[Status]) -> u64 {
    statuses.iter().flat_map(|status| &status.numbers).sum()
}

impl Worker {
    pub fn new(peers: Box<dyn Peers>, store: Store, has_former_codes: bool) -> Self {
        Self {
            peers,
            store,
            has_former_codes,
            set: None,
            layers: Layers::default(),
            replayed: Box::new(std::iter::empty()),
            is_complete: false,
            saver: None,
            resumed_at: None,
            bytes_needed: None,
            lost_peer: None,
        }
    }

    fn halt(&mut self, failure: PeerError) -> Halt {
        match failure {
            PeerError::Refused(error) => error.into(),
            PeerError::PeerLost(reason) => {
                self.lost_peer = Some(reason);
                Limit::Peer.into()
            }
        }
    }

    /// Waits for the others. Anyone's error or limit is everyone's.
    fn barrier(&mut self, own: Result<Status, Halt>) -> Result<Vec<Status>, Halt> {
        let status = match &own {
            Ok(status) => status.clone(),
            Err(Halt::Limit(limit)) => Status { limit: Some(*limit), ..Status::default() },
            Err(Halt::Error(error)) => {
                Status { refusal: Some(error.to_string()), ..Status::default() }
            }
        };
        let statuses = self.peers.barrier(status).map_err(|failure| self.halt(failure))?;
        if let Err(Halt::Error(error)) = own {
            return Err(error.into());
        }
        if let Some(refusal) = statuses.iter().find_map(|status| status.refusal.as_ref()) {
            return Err(refused(refusal));
        }
        let limit = statuses.iter().find_map(|status| status.limit);
        limit.map_or(Ok(statuses), |limit| Err(limit.into()))
    }

    /// Resumes or starts afresh, and returns the width of the first layer.
    pub fn begin(
        &mut self,
        expander: &dyn Expander,
        seeds: &[u64],
        identity: Identity,
        checkpoint: Option<&Checkpoint>,
        budget: &Budget,
    ) -> Result<u64, Halt> {
        let (share, shares) = self.peers.share();
        let header = Header { identity, share, shares, is_complete: false };
        let mut folder = checkpoint.map(|checkpoint| Folder::new(&checkpoint.folder, header));
        let held = folder.as_mut().map_or(Ok(Vec::new()), Folder::generations);
        let held = held.map(|held| Status { wants_to_save: checkpoint.is_some(), ..numbers(held) });
        let generation = agreed_generation(&self.barrier(held.map_err(Halt::from))?)?;

        let set = self.fill(expander, seeds, folder.as_ref().zip(generation), budget);
        let width = set.as_ref().map(|set| numbers(vec![set.width()])).map_err(Halt::clone);
        let widths = self.barrier(width)?;
        self.set = set.ok();
        if generation.is_none() {
            self.layers.push(total(&widths))?;
        }
        // Shares of different runs can have the same generation.
        let place = vec![self.layers.depth(), self.layers.states(), self.is_complete.into()];
        let places = self.barrier(Ok(numbers(place)))?;
        if let Some(other) = places.iter().position(|place| place.numbers != places[0].numbers) {
            return Err(refused(format!(
                "the checkpoints of processes 0 and {other} are from different runs. They are left as they are"
            )));
        }
        self.resumed_at = generation.map(|_| self.layers.depth());
        self.replayed = Box::new(self.layers.clone().into_widths());

        if let Some((mut folder, &Checkpoint { every, .. })) = folder.zip(checkpoint) {
            // A save is never cut short.
            budget.promise_to_end();
            self.barrier(folder.claim(generation).map(|()| Status::default()).map_err(Halt::from))?;
            let next_generation = generation.map_or(0, |generation| generation + 1);
            let due = Instant::now().checked_add(every.unwrap_or(DEFAULT_INTERVAL));
            self.saver =
                Some(Saver { folder, every, due, next_generation, saved_depth: self.resumed_at });
            // A folder that can't be written is best found out now.
            self.save()?;
        }
        Ok(self.replayed.next().unwrap_or(0))
    }

    /// This share's codes: those of a saved generation, or else its seeds.
    fn fill(
        &mut self,
        expander: &dyn Expander,
        seeds: &[u64],
        saved: Option<(&Folder, u64)>,
        budget: &Budget,
    ) -> Result<CodeSet, Halt> {
        let max_code = self.peers.max_code(expander);
        if let Some((folder, generation)) = saved {
            let saved = folder.read(generation, max_code, self.store, budget)?;
            (self.layers, self.is_complete) = (saved.layers, saved.is_complete);
            self.bytes_needed = matches!(saved.set, Err(Limit::Memory)).then_some(saved.bytes);
            return Ok(saved.set?);
        }
        let mut set = CodeSet::new(max_code, self.store, budget)?;
        set.insert(&self.peers.own(seeds), budget)?;
        set.finish(u64::MAX, budget)?;
        Ok(set)
    }

    fn next_layer(
        &mut self,
        expander: &dyn Expander,
        room: u64,
        budget: &Budget,
    ) -> Result<u64, Halt> {
        let Some(mut set) = self.set.take() else { return Ok(0) };
        let halt =
            self.peers.expand(&mut set, expander, room, budget).map_err(|it| self.halt(it))?;
        if let Err(halt) = self.barrier(halt.map_or(Ok(Status::default()), Err)) {
            set.abandon();
            self.set = Some(set);
            return Err(halt);
        }
        let own = set.finish(u64::MAX, budget)?;
        if own == 0 {
            // With several processes, the set holds other codes than the puzzle's.
            if let (_, 1) = self.peers.share() {
                set.check_last_layer(expander, budget)?;
            }
            set.clear_frontier();
        }
        let due = self.saver.as_ref().and_then(|saver| saver.due);
        let wants_to_save = due.is_some_and(|due| Instant::now() >= due);
        let statuses = self.barrier(Ok(Status { wants_to_save, ..numbers(vec![own]) }))?;
        let width = total(&statuses);
        self.is_complete = width == 0;
        if width > 0 {
            self.layers.push(width)?;
        }
        self.set = Some(set);
        if width > 0 && statuses.iter().any(|status| status.wants_to_save) {
            self.save()?;
        }
        Ok(width)
    }

    /// The last checkpoint is only removed once every process has written the next.
    fn save(&mut self) -> Result<(), Halt> {
        let (Some(saver), Some(set)) = (&mut self.saver, &self.set) else { return Ok(()) };
        let depth = if self.is_complete { u64::MAX } else { self.layers.depth() };
        if saver.saved_depth.replace(depth) == Some(depth) {
            return Ok(());
        }
        let (started, generation) = (Instant::now(), saver.next_generation);
        let written =
            saver.folder.write(generation, &self.layers, (!self.is_complete).then_some(set));
        self.barrier(written.map(|()| Status::default()).map_err(Halt::from))?;
        if let Some(saver) = &mut self.saver {
            saver.folder.keep_only(Some(generation));
            saver.next_generation += 1;
            let interval =
                saver.every.unwrap_or(DEFAULT_INTERVAL.max(started.elapsed() * SEARCH_PER_SAVE));
            saver.due = Instant::now().checked_add(interval);
        }
        Ok(())
    }

    /// Saves where the search stands, unless a peer is lost, and says what became of that one.
    pub fn end(mut self, mut found: Exploration) -> Result<(Exploration, Option<String>), Error> {
        if self.lost_peer.is_none() {
            let sent =
                self.save().and_then(|()| self.barrier(Ok(numbers(vec![self.peers.bytes_sent()]))));
            match sent {
                Ok(sent) => found.bytes_exchanged = (sent.len() > 1).then(|| total(&sent)),
                Err(halt) => found.limit = Some(halt.into_limit()?),
            }
        }
        // What a checkpoint has counted is known, even if its codes couldn't be loaded.
        if self.resumed_at.is_none() && found.layers.states() == 0 {
            found.layers = self.layers;
        }
        (found.resumed_at, found.bytes_needed) = (self.resumed_at, self.bytes_needed);
        Ok((found, self.lost_peer))
    }
}

impl Layered for Worker {
    fn kind(&self) -> Store {
        self.set.as_ref().map_or(self.store, CodeSet::kind)
    }

    fn advance(&mut self, space: &mut dyn Space, room: u64, budget: &Budget) -> Result<u64, Halt> {
        let former = self.has_former_codes.then(|| former_moves(space, &[])).flatten();
        let former = former.as_ref().map(|(moves, _)| moves as &dyn Expander);
        let current = || space.codes(Direction::Forward).map(|moves| moves as &dyn Expander);
        let width = match (self.replayed.next(), former.or_else(current)) {
            (Some(width), _) => width,
            (None, Some(codes)) if !self.is_complete => self.next_layer(codes, room, budget)?,
            _ => 0,
        };
        if width > room { Err(Limit::States.into()) } else { Ok(width) }
    }
}

/// The newest checkpoint that every process holds.
fn agreed_generation(statuses: &[Status]) -> Result<Option<u64>, Halt> {
    if statuses.iter().any(|status| status.wants_to_save != statuses[0].wants_to_save) {
        return Err(refused("give --checkpoint to every process, or to none"));
    }
    let held = || statuses.iter().flat_map(|status| status.numbers.iter().copied());
    let lacking =
        |generation: u64| statuses.iter().position(|it| !it.numbers.contains(&generation));
    let common = held().filter(|&generation| lacking(generation).is_none()).max();
    // Generation 0 is the start, so nothing is lost without it.
    match (common, held().max().filter(|&newest| newest > 0)) {
        (None, Some(newest)) => {
            let process = lacking(newest).unwrap_or(0);
            Err(refused(format!(
                "process {process} lacks its share of checkpoint {newest}, which others have"
            )))
        }
        _ => Ok(common),
    }
}
