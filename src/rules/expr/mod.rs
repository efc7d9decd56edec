//! The expression language: exact numbers, conditions and lists of them, checked.
//!
//! Lists, `for` and definitions only exist while a file is read. What is left of them is terms.

mod choices;
mod condition;
mod division;
mod functions;
mod index;
mod lower;
mod meaning;
mod operators;
mod places;
mod quantity;
mod ratio;
mod scope;
mod syntax;
mod tokens;

pub(super) use super::term::{Op, Term};
pub(crate) use condition::Condition;
pub(super) use division::Division;
pub(super) use meaning::{List, Meaning, Type};
pub(super) use operators::shallow;
pub(super) use quantity::{Quantity, shared};
pub(super) use ratio::Ratio;
pub(super) use scope::{Definition, Scope};
pub(super) use syntax::{For, Name, Syntax};
