//! A socket as timely sees it. timely panics on a broken one, so a break is reported to us instead.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use timely::communication::allocator::zero_copy::stream::Stream;

/// What has happened on the socket to one peer.
#[derive(Default)]
pub(super) struct Traffic {
    pub sent: AtomicU64,
    pub received: AtomicU64,
    /// The peer has hung up, or the socket has failed.
    pub is_broken: AtomicBool,
}

pub(super) struct Link {
    pub socket: TcpStream,
    pub traffic: Arc<Traffic>,
}

impl Link {
    /// The process ends soon after a break, and takes this thread with it.
    fn park(&self) -> ! {
        self.traffic.is_broken.store(true, Relaxed);
        loop {
            std::thread::park();
        }
    }

    fn carry(
        &self,
        counter: &AtomicU64,
        mut transfer: impl FnMut(&TcpStream) -> io::Result<usize>,
    ) -> usize {
        loop {
            match transfer(&self.socket) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => self.park(),
                Ok(bytes) => {
                    counter.fetch_add(bytes as u64, Relaxed);
                    return bytes;
                }
            }
        }
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.carry(&self.traffic.received, |mut socket| socket.read(buffer)))
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(if bytes.is_empty() {
            0
        } else {
            self.carry(&self.traffic.sent, |mut socket| socket.write(bytes))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { socket: self.socket.try_clone()?, traffic: self.traffic.clone() })
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        let _ = self.socket.shutdown(how);
        Ok(())
    }
}
