//! The expression language: integers and conditions, checked.

mod condition;
mod scope;
mod syntax;
mod tokens;

pub(super) use super::term::{Op, Term};
pub(crate) use condition::Condition;
pub(super) use scope::{Meaning, Scope, Type};
pub(super) use syntax::{Binder, Domain, Name, Syntax};
pub(super) use tokens::is_name;
