//! Runs a model a column at a time, as a database runs a query.
//!
//! A batch of codes becomes one column for each slot. Each move's guard, effect, symmetry and new
//! code are a short list of operations on whole columns, so the cost of choosing an operation is
//! shared by the batch, and each is a plain loop that vectorises. A guard is a mask, not a branch.
//!
//! The kernel reports no fault. Where a lane that its masks let through would meet one, it declines
//! the batch, and the scalar path meets the fault and names it.

mod affine;
mod backward;
mod builder;
mod coded_model;
mod codes;
mod columns;
mod lane;
mod moves;
mod program;
mod run;
mod terms;

pub(super) use columns::Columns;
