//! Checks that a codec gives a state a code that is in range and that decodes to the same state.

use crate::error::{Error, ErrorKind};
use crate::puzzle::Codec;

/// A description of how `codec` fails for `state`, or `None` if it works.
pub(super) fn fault<S: Eq>(
    codec: &dyn Codec<S>,
    state: &S,
    label: &dyn Fn(&S) -> String,
) -> Option<String> {
    let (code, max_code) = (codec.encode(state), codec.max_code());
    if code > max_code {
        return Some(format!(
            "`{}` has code {code}, above the maximum of {max_code}",
            label(state)
        ));
    }
    let decoded = codec.decode(code);
    if decoded == *state {
        return None;
    }
    let (state, other) = (label(state), label(&decoded));
    Some(if codec.encode(&decoded) == code {
        format!("`{state}` and `{other}` share the code {code}")
    } else {
        format!("`{state}` has code {code}, which decodes to `{other}`")
    })
}

/// Turns a description from [`fault`] into an error.
pub(super) fn error(fault: String) -> Error {
    Error::of(ErrorKind::Rules, format!("the puzzle's codec is wrong: {fault}"))
}
