//! A program's output, read token by token.

use std::fmt::{self, Display};
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use super::Fault;
use crate::error::quoted;

const PUNCTUATION: [char; 3] = ['(', ',', ')'];

/// The unread part of an output. Spacing and line ends don't count; letter case does.
///
/// A token is a word, or one of `(`, `,` and `)`.
#[derive(Clone)]
pub struct Output<'a> {
    text: Text<'a>,
    /// Where the next token begins in the text, or else its end.
    at: usize,
}

#[derive(Clone)]
enum Text<'a> {
    Whole(&'a str),
    InPieces(Arc<Piece>, &'a NextPiece<'a>),
}

type NextPiece<'a> = dyn Fn() -> Option<String> + Sync + RefUnwindSafe + 'a;

/// It is kept for as long as some copy of the output stands in it or before it.
#[derive(Default)]
struct Piece {
    text: String,
    next: OnceLock<Option<Arc<Piece>>>,
}

impl<'a> Output<'a> {
    /// Stands at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text: Text::Whole(text.trim_start()), at: 0 }
    }

    /// The same for a text whose pieces end between tokens.
    pub(super) fn in_pieces(next: &'a NextPiece<'a>) -> Self {
        let mut output = Self { text: Text::InPieces(Arc::default(), next), at: 0 };
        output.skip(0);
        output
    }

    /// Reads `phrase` if its tokens come next, and says whether they did.
    pub fn take(&mut self, phrase: &str) -> bool {
        let (mut ahead, mut phrase) = (self.clone(), Output::new(phrase));
        while let Some(token) = phrase.token() {
            if ahead.token() != Some(token) {
                return false;
            }
            ahead.skip(token.len());
            phrase.skip(token.len());
        }
        *self = ahead;
        true
    }

    /// Reads an integer, written as judges want it: no `+` and no leading zero.
    pub fn number(&mut self, what: impl Display) -> Result<i128, Fault> {
        let token = self.token().unwrap_or_default();
        let (number, length) = (integer(token).ok_or_else(|| self.unexpected(what)), token.len());
        self.skip(length);
        number
    }

    /// Reads the tokens of `right`, or gives the expected and the received value.
    pub fn expect(&mut self, right: &str) -> Result<(), Fault> {
        let (mut rest, mut place) = (Output::new(right), 0u64);
        let has_several = rest.token().is_some_and(|first| first != right.trim());
        while let Some(expected) = rest.token() {
            place += 1;
            let fault = match self.token() {
                Some(received) if received == expected => None,
                Some(received) => Some(mismatch(expected, received)),
                None => {
                    Some(Fault::WrongAnswer(format!("expected {expected}, but the output ends")))
                }
            };
            self.skip(self.token().map_or(0, str::len));
            if let Some(fault) = fault {
                return Err(if has_several { fault.at(&format!("value {place}")) } else { fault });
            }
            rest.skip(expected.len());
        }
        Ok(())
    }

    /// The fault of an output that goes on with something other than `what`.
    pub fn unexpected(&self, what: impl Display) -> Fault {
        Fault::BadFormat(match self.rest().split_terminator(['\n', '\r']).next() {
            Some(line) => format!("expected {what}, received {}", quoted(line.trim_end())),
            None => format!("expected {what}, but the output ends"),
        })
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// What is unread, as far as the piece goes.
    fn rest(&self) -> &str {
        match &self.text {
            Text::Whole(text) => &text[self.at..],
            Text::InPieces(piece, _) => &piece.text[self.at..],
        }
    }

    fn token(&self) -> Option<&str> {
        let rest = self.rest();
        let end = rest.find(|c: char| c.is_whitespace() || PUNCTUATION.contains(&c));
        rest.get(..end.unwrap_or(rest.len()).max(1))
    }

    /// Goes past so many bytes, and on to the next token.
    fn skip(&mut self, bytes: usize) {
        self.at += bytes;
        loop {
            self.at += self.rest().len() - self.rest().trim_start().len();
            let (true, Text::InPieces(piece, read)) = (self.is_at_end(), &mut self.text) else {
                return;
            };
            let next = || read().map(|text| Arc::new(Piece { text, next: OnceLock::new() }));
            let Some(next) = piece.next.get_or_init(next).clone() else { return };
            (*piece, self.at) = (next, 0);
        }
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("rest", &self.rest()).finish()
    }
}

fn integer(token: &str) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain = token == "0" || digits.starts_with(|c| matches!(c, '1'..='9'));
    token.parse().ok().filter(|_| is_plain)
}

fn mismatch(expected: &str, received: &str) -> Fault {
    match (integer(expected), integer(received)) {
        (_, Some(_)) => Fault::WrongAnswer(format!("expected {expected}, received {received}")),
        _ => {
            let is_case = expected.eq_ignore_ascii_case(received);
            let hint = if is_case { " (letter case counts)" } else { "" };
            Fault::BadFormat(format!("expected {expected}, received {}{hint}", quoted(received)))
        }
    }
}
