//! Conditions in the language of puzzle files that come from outside a file, such as `--filter`.

use super::{Quantity, Scope, Syntax, Term};
use crate::amount::{Fraction, Unit};
use crate::error::Error;
use crate::rules::document::Text;
use crate::rules::mistake::SourceText;

/// A condition over named numbers.
pub(crate) struct Condition {
    origin: String,
    text: String,
    names: Vec<String>,
    /// The condition compiled for whole values. For fractional values it is compiled again.
    term: Term,
}

impl Condition {
    /// Compiles `text`, which may use `names`. Messages call it `origin`, such as `--filter`.
    pub fn new(origin: &str, text: &str, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        let unread =
            Self { origin: origin.to_owned(), text: text.to_owned(), names, term: Term::TRUE };
        Ok(Self { term: unread.compile(&|_| Unit::WHOLE)?, ..unread })
    }

    fn compile(&self, unit_of: &dyn Fn(usize) -> Unit) -> Result<Term, Error> {
        let (Self { origin, text, names, .. }, mut scope) = (self, Scope::default());
        for (slot, name) in names.iter().enumerate() {
            scope.define(name, Quantity { term: Term::Slot(slot), unit: unit_of(slot) });
        }
        Syntax::parse(&Text::new(text, 0..text.len(), text))
            .and_then(|syntax| scope.truth(&syntax, &format!("`{origin}`")))
            .map_err(|mistake| SourceText::new(origin, text.clone()).explain(&mistake))
    }

    /// Whether it holds for `values`, one for each name.
    pub fn holds(&self, values: &[Fraction]) -> Result<bool, Error> {
        let has_fractions = values.iter().any(|value| !value.unit.is_whole());
        let own = has_fractions.then(|| self.compile(&|slot| values[slot].unit)).transpose()?;
        let truth = own.as_ref().unwrap_or(&self.term).evaluate(&|slot| values[slot].count);
        truth.map(|truth| truth != 0).map_err(|trouble| {
            let given =
                self.names.iter().zip(values).map(|(name, value)| format!("{name}={value}"));
            let given = given.collect::<Vec<_>>().join(" ");
            Error::new(format!("`{}` {trouble} at {given}{}", self.origin, trouble.advice()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(text: &str) -> Result<bool, Error> {
        Condition::new("--filter", text, &["a", "B"])?
            .holds(&[7, u64::MAX.into()].map(Fraction::whole))
    }

    #[test]
    fn operators_mean_what_the_reference_says() {
        for truth in [
            "1 + 2 * a == 15 and a - 2 - 1 == 4 and 100 // a // 2 == 7",
            "a / 2 == 3.5 and 1 / a * 14 == 2 and 1 / a + 1 / 14 == 3 / 14 and 1 / -a < 0",
            "-a // 2 == -4 and -a % 2 == 1 and a % -2 == -1",
            "b + 1 == 18_446_744_073_709_551_616",
            "1 < a <= 7 < b and not 1 < a < 7",
            "a == 7 or a == 1 and a == 2",
            "a == 7 || 1 / (a - 7) == 0",
            "!(a != 7) && TRUE AND not false",
            "(if a > 7 then 1 / 0 else if a > 6 then 2 else 3) == 2",
            "0.1 + 0.2 == 0.3 and a * 0.5 == 3.5 and a / 0.5 == 14 and a % 1.5 == 1",
            "max(1.25, a * 0.1) == 1.25 and (if a > 0 then 0.5 else 1) * 2 == 1",
            "min(a, 9, 8) + max(a, 9) + abs(1 - a) + gcd(a, -21) == 29",
        ] {
            assert_eq!(holds(truth), Ok(true), "{truth}");
            assert_eq!(holds(&format!("not ({truth})")), Ok(false), "{truth}");
        }
    }

    #[test]
    fn troubles_and_mistakes_are_named() {
        for (text, words) in [
            ("b * b > 0", "`--filter` overflows at a=7 B=18446744073709551615"),
            ("a % (a - 7) > 0", "divides by zero"),
            ("a + 1", "must be a condition"),
            ("a = 1", "`==`"),
            ("a < 1 +", "--filter:1:8"),
            ("any(vessel == 1)", "vessels"),
        ] {
            let message = holds(text).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn no_length_or_nesting_overflows_the_stack() {
        assert_eq!(holds(&format!("{}a == 7007", "a + ".repeat(1000))), Ok(true));
        assert_eq!(holds(&format!("{}a{} == 7", "abs(".repeat(30), ")".repeat(30))), Ok(true));
        for unit in ["(", "-", "not ", "abs(", "if ", "a + a - ", "a * a / ", "a < ", "a + "] {
            let message = holds(&format!("{}a > 0", unit.repeat(50_000))).unwrap_err().to_string();
            assert!(message.contains("limit") && message.len() < 500, "{message}");
        }
    }
}
