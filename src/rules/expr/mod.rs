//! The expression language: exact numbers and conditions, checked.

mod condition;
mod lower;
mod quantity;
mod scope;
mod syntax;
mod tokens;

pub(super) use super::term::{Op, Term};
pub(crate) use condition::Condition;
pub(super) use quantity::{Quantity, shared};
pub(super) use scope::{Meaning, Scope};
pub(super) use syntax::{Binder, Domain, Name, Syntax};
pub(super) use tokens::is_name;
