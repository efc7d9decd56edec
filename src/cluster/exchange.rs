//! The timely dataflow: in each epoch, every process sends every other one parcel.
//!
//! The worker has a thread of its own, so a process that is busy searching or saving still sends
//! heartbeats, and only a frozen one falls silent.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::net::{Shutdown, TcpStream};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::thread::Thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use timely::WorkerConfig;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::{AllocatorBuilder, ProcessBuilder};
use timely::communication::{Hooks, initialize_from};
use timely::dataflow::channels::pact;
use timely::dataflow::operators::{Input, Operator, Probe};
use timely::dataflow::{InputHandle, ProbeHandle};
use timely::worker::{ProgressMode, Worker};

use super::link::{Link, Traffic};
use crate::checkpoint::{PeerError, Status};
use crate::error::{Error, ErrorKind};

const HEARTBEAT: Duration = Duration::from_millis(100);

/// How long a process that is done waits for the others to be done too.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Parcel {
    pub codes: Vec<u64>,
    pub status: Status,
}

#[derive(Clone, Serialize, Deserialize)]
struct Message {
    from: usize,
    to: usize,
    epoch: u64,
    parcel: Parcel,
}

type Delivery = Result<Vec<Parcel>, PeerError>;

pub(super) struct Exchange {
    outgoing: Option<Sender<Vec<Parcel>>>,
    incoming: Receiver<Delivery>,
    worker: Thread,
    traffic: Vec<Option<Arc<Traffic>>>,
    sockets: Vec<TcpStream>,
}

impl Exchange {
    pub fn start(
        sockets: Vec<Option<TcpStream>>,
        index: usize,
        patience: Duration,
    ) -> Result<Self, PeerError> {
        let failed = |error| {
            let message = format!("can't start the exchange between processes: {error}");
            PeerError::Refused(Error::of(ErrorKind::Io, message))
        };
        let copies: Result<_, _> = sockets.iter().flatten().map(TcpStream::try_clone).collect();
        let copies = copies.map_err(|error| failed(error.to_string()))?;
        let links: Vec<_> = sockets
            .into_iter()
            .map(|socket| Some(Link { socket: socket?, traffic: Arc::default() }))
            .collect();
        let traffic: Vec<_> =
            links.iter().map(|link| Some(link.as_ref()?.traffic.clone())).collect();
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
        let (builders, guard) = initialize_networking_from_sockets(local, links, index, 1, hooks)
            .map_err(|error| failed(error.to_string()))?;
        let ((outgoing, requests), (replies, incoming)) = (channel(), channel());
        let duty = Mutex::new((requests, Some(replies), Pulse::new(traffic.clone(), patience)));
        let run = move |allocator| {
            let (requests, replies, pulse) = &mut *duty.lock().expect("there is one worker");
            let Some(replies) = replies.take() else { return };
            // Without a clock, the worker would spin instead of parking.
            let mut worker = Worker::new(
                WorkerConfig::default().progress_mode(ProgressMode::Eager),
                allocator,
                Some(Instant::now()),
            );
            if let Err(failure) = serve(&mut worker, requests, &replies, pulse) {
                let _ = replies.send(Err(failure));
            }
            // Its drop would send timely's goodbye, which holds up the messages just before it
            // until a read returns nothing. A link never does.
            std::mem::forget(worker);
        };
        // Dropping a guard would wait for threads that a broken link has parked.
        std::mem::forget(guard);
        let builders = builders.into_iter().map(AllocatorBuilder::Tcp).collect();
        let workers =
            ManuallyDrop::new(initialize_from(builders, Box::new(()), run).map_err(failed)?);
        let worker = workers.guards()[0].thread().clone();
        Ok(Self { outgoing: Some(outgoing), incoming, worker, traffic, sockets: copies })
    }

    /// Sends a parcel to each process, this one too, and returns the parcel from each.
    pub fn trade(&mut self, parcels: Vec<Parcel>) -> Delivery {
        let _ = self.outgoing.as_ref().map(|outgoing| outgoing.send(parcels));
        self.worker.unpark();
        let delivery = self.incoming.recv().unwrap_or_else(|_| {
            Err(PeerError::PeerLost("the exchange between processes broke down".to_owned()))
        });
        delivery.inspect_err(|_| self.outgoing = None)
    }

    pub fn bytes_sent(&self) -> u64 {
        self.traffic.iter().flatten().map(|traffic| traffic.sent.load(Relaxed)).sum()
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if self.outgoing.take().is_none() {
            return;
        }
        self.worker.unpark();
        let _ = self.incoming.recv_timeout(FAREWELL);
        self.sockets.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}

/// Runs the dataflow until the search has no more requests.
fn serve(
    worker: &mut Worker,
    requests: &Receiver<Vec<Parcel>>,
    replies: &Sender<Delivery>,
    pulse: &mut Pulse,
) -> Result<(), PeerError> {
    let (from, count) = (worker.index(), worker.peers());
    let (mut input, probe) = (InputHandle::new(), ProbeHandle::new());
    // A quick peer may be an epoch ahead, so parcels wait here for theirs.
    let arrived = Rc::new(RefCell::new(Vec::<Message>::new()));
    let inbox = arrived.clone();
    worker.dataflow::<u64, _, _>(|scope| {
        let routed = pact::Exchange::new(|message: &Message| message.to as u64);
        let collected = scope
            .input_from(&mut input)
            .unary::<timely::container::CapacityContainerBuilder<Vec<()>>, _, _, _>(
                routed,
                "Collect",
                |_, _| {
                    move |input, _| {
                        input.for_each(|_, messages: &mut Vec<Message>| {
                            inbox.borrow_mut().append(messages);
                        });
                    }
                },
            );
        collected.probe_with(&probe);
    });
    // A heartbeat is an empty epoch of a second dataflow, which timely tells everyone of.
    let mut beat = worker.dataflow::<u64, _, _>(|scope| scope.new_input::<Vec<()>>().0);
    let (mut awaited, mut beaten_at) = (None, Instant::now());
    loop {
        match requests.try_recv() {
            Ok(parcels) => {
                let epoch = *awaited.insert(*input.time());
                for (to, parcel) in parcels.into_iter().enumerate() {
                    input.send(Message { from, to, epoch, parcel });
                }
                input.advance_to(epoch + 1);
            }
            Err(TryRecvError::Disconnected) => break,
            Err(TryRecvError::Empty) => {}
        }
        if beaten_at.elapsed() >= HEARTBEAT {
            beaten_at = Instant::now();
            beat.advance_to(beat.time() + 1);
            pulse.check()?;
        }
        worker.step_or_park(Some(HEARTBEAT));
        if let Some(epoch) = awaited.take_if(|epoch| !probe.less_equal(epoch)) {
            let mut parcels = vec![Parcel::default(); count];
            for message in arrived.borrow_mut().extract_if(.., |message| message.epoch == epoch) {
                parcels[message.from] = message.parcel;
            }
            let _ = replies.send(Ok(parcels));
        }
    }
    drop((input, beat));
    // A peer only hangs up once it has heard that every process is done.
    while worker.has_dataflows() && !pulse.has_lost_a_peer() {
        worker.step_or_park(Some(Duration::from_millis(1)));
    }
    Ok(())
}

/// Notices a peer that has died or fallen silent.
struct Pulse {
    traffic: Vec<Option<Arc<Traffic>>>,
    /// For each peer, the bytes heard from it, and the heartbeats since the last of them.
    heard: Vec<(u64, u32)>,
    patience: Duration,
}

impl Pulse {
    fn new(traffic: Vec<Option<Arc<Traffic>>>, patience: Duration) -> Self {
        Self { heard: vec![(0, 0); traffic.len()], traffic, patience }
    }

    fn has_lost_a_peer(&self) -> bool {
        self.traffic.iter().flatten().any(|traffic| traffic.is_broken.load(Relaxed))
    }

    /// Counts heartbeats, not time, so that suspending and resuming all processes does no harm.
    fn check(&mut self) -> Result<(), PeerError> {
        let peers = || {
            self.traffic
                .iter()
                .enumerate()
                .filter_map(|(peer, traffic)| Some((peer, traffic.as_ref()?)))
        };
        for (peer, traffic) in peers() {
            let (received, heard) = (traffic.received.load(Relaxed), &mut self.heard[peer]);
            *heard = (received, if received == heard.0 { heard.1 + 1 } else { 0 });
        }
        // A peer that gave up on a frozen one hangs up too, but is not the cause.
        let quietest = peers().map(|(peer, _)| (HEARTBEAT * self.heard[peer].1, peer)).max();
        let broken = peers().find(|(_, traffic)| traffic.is_broken.load(Relaxed));
        let limit = if broken.is_some() { self.patience / 2 } else { self.patience };
        let message = match (quietest, broken) {
            (Some((silence, peer)), _) if silence >= limit => {
                format!("process {peer} is frozen or cut off: no word for {silence:.1?}")
            }
            (_, Some((peer, _))) => format!("process {peer} has died, or its connection is lost"),
            _ => return Ok(()),
        };
        Err(PeerError::PeerLost(message))
    }
}
