//! The exit codes and reports by which contest systems learn a checker's verdict.

use super::Fault;

/// The checker itself has failed.
pub(crate) const NO_VERDICT: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Protocol {
    /// INPUT OUTPUT [ANSWER [REPORT]]; exits 0 accepted, 1 wrong, 2 bad format, 3 no verdict. Also for oj
    #[value(alias = "oj")]
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on standard input; exits 42 accepted, 43 wrong
    Kattis,
}

impl Protocol {
    pub fn exit_code(self, verdict: &Result<(), Fault>) -> u8 {
        match (self, verdict) {
            (_, Err(Fault::Error(_) | Fault::Stopped(_))) => NO_VERDICT,
            (Self::Testlib, Ok(())) => 0,
            (Self::Testlib, Err(Fault::WrongAnswer(_))) => 1,
            (Self::Testlib, Err(Fault::BadFormat(_))) => 2,
            (Self::Kattis, Ok(())) => 42,
            (Self::Kattis, Err(_)) => 43,
        }
    }
}

/// The XML that testlib writes under `-appes`. It is ASCII, so the encoding that it names holds.
pub(crate) fn appes_report(verdict: &Result<(), Fault>, message: &str) -> String {
    let outcomes = ["accepted", "wrong-answer", "presentation-error", "fail"];
    let outcome = outcomes[usize::from(Protocol::Testlib.exit_code(verdict))];
    let escape = |c: char| if c.is_ascii() { c.into() } else { format!("&#{};", u32::from(c)) };
    let message: String = crate::export::xml(message).chars().map(escape).collect();
    let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!(r#"{declaration}<result outcome = "{outcome}">{message}</result>"#)
}
