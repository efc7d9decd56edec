//! A search shared among several processes, on timely dataflow.

mod connect;
mod exchange;
mod link;
mod rounds;
mod shares;

pub(crate) use connect::Rendezvous;
pub(crate) use rounds::explore;
pub(crate) use shares::MAX_PROCESSES;
