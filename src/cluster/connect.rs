//! Opens the sockets that timely will use, and makes sure that all processes mean the same search.
//!
//! timely can do this itself, but it waits for ever, prints to standard output, and checks nothing.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::checkpoint::{Identity, PeerError};
use crate::error::Error;

const RETRY: Duration = Duration::from_millis(10);

/// The longest that one attempt may block, so that a silent stranger can't hold up the others.
const ATTEMPT: Duration = Duration::from_secs(2);

const MAX_GREETING_BYTES: u64 = 4 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub version: String,
    pub index: usize,
    pub count: usize,
    pub identity: Identity,
    /// The limits on states and depth, which every process applies by itself.
    pub limits: [u64; 2],
}

impl Greeting {
    fn objection(&self, other: &Self) -> Option<String> {
        let difference = if other.version != self.version {
            format!(
                "statewalk {}, and this one has {}",
                crate::error::quoted(&other.version),
                self.version
            )
        } else if other.count != self.count {
            format!("a list of {} hosts, and this one has {}", other.count, self.count)
        } else if other.limits != self.limits {
            "another --max-states or --max-depth".to_owned()
        } else {
            self.identity.difference(&other.identity)?
        };
        Some(format!("process {} has {difference}", other.index))
    }
}

pub(crate) struct Rendezvous<'a> {
    pub listener: TcpListener,
    /// The addresses of the processes before this one, which it calls. The later ones call it.
    pub earlier: Vec<String>,
    pub count: usize,
    pub patience: Duration,
    pub cancel: &'a AtomicBool,
}

impl Rendezvous<'_> {
    /// A socket to each other process. It meets them all before it objects, so that all learn why.
    pub(super) fn connect(&self, own: &Greeting) -> Result<Vec<Option<TcpStream>>, PeerError> {
        let mut sockets: Vec<Option<TcpStream>> = (0..self.count).map(|_| None).collect();
        let (started, mut objection, mut last_error) = (Instant::now(), None, String::new());
        let _ = self.listener.set_nonblocking(true);
        while let Some(missing) = (0..self.count).find(|&i| i != own.index && sockets[i].is_none())
        {
            let left = self.patience.saturating_sub(started.elapsed());
            if left.is_zero() || self.cancel.load(Relaxed) {
                let place = self
                    .earlier
                    .get(missing)
                    .map_or(String::new(), |address| format!(" at {address} ({last_error})"));
                let message = format!(
                    "process {missing} is missing{place}: no contact in {:.0?}",
                    started.elapsed().min(self.patience)
                );
                return Err(objection.map_or(PeerError::PeerLost(message), refused));
            }
            // A process that is called may still be calling others, so its answer can take long.
            let met = match self.earlier.get(missing) {
                Some(address) => call(address).and_then(|socket| self.greet(socket, own, left)),
                None => self
                    .listener
                    .accept()
                    .and_then(|(socket, _)| self.greet(socket, own, ATTEMPT.min(left))),
            };
            match met {
                Ok((socket, other)) => {
                    objection = objection.or(own.objection(&other));
                    let is_expected = if missing < own.index {
                        other.index == missing
                    } else {
                        other.index > own.index
                    };
                    match sockets.get_mut(other.index).filter(|slot| is_expected && slot.is_none())
                    {
                        Some(slot) if other.count == own.count => *slot = Some(socket),
                        _ => {
                            let muddle = || {
                                format!(
                                    "index {} is taken twice, or the lists of hosts differ",
                                    other.index
                                )
                            };
                            return Err(refused(objection.unwrap_or_else(muddle)));
                        }
                    }
                }
                Err(error) => {
                    last_error = error.to_string();
                    std::thread::sleep(RETRY);
                }
            }
        }
        objection.map_or(Ok(sockets), |objection| Err(refused(objection)))
    }

    fn greet(
        &self,
        mut socket: TcpStream,
        own: &Greeting,
        patience: Duration,
    ) -> io::Result<(TcpStream, Greeting)> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(10 * RETRY))?;
        socket.set_write_timeout(Some(patience))?;
        socket.write_all(format!("{}\n", serde_json::to_string(own)?).as_bytes())?;
        // A buffer of one byte, since what follows the line is timely's.
        let mut source = BufReader::with_capacity(1, (&socket).take(MAX_GREETING_BYTES));
        let (started, mut line) = (Instant::now(), Vec::new());
        while let Err(error) = source.read_until(b'\n', &mut line) {
            let is_slow =
                matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
            if !is_slow || started.elapsed() > patience || self.cancel.load(Relaxed) {
                return Err(if is_slow { io::Error::other("it doesn't answer") } else { error });
            }
        }
        let other =
            serde_json::from_slice(&line).map_err(|_| io::Error::other("that is no statewalk"))?;
        socket.set_read_timeout(None)?;
        socket.set_write_timeout(None)?;
        Ok((socket, other))
    }
}

fn refused(objection: String) -> PeerError {
    PeerError::Refused(Error::new(objection))
}

fn call(address: &str) -> io::Result<TcpStream> {
    let mut result = Err(io::Error::other("the name has no address"));
    for address in address.to_socket_addrs()? {
        result = result.or_else(|_| TcpStream::connect_timeout(&address, ATTEMPT));
    }
    result
}
