//! Whether a codec gives a state a code of its own.

use crate::error::{Error, ErrorKind};
use crate::puzzle::Codec;

/// How `codec` fails for `state`, in words, if it does.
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

/// The error for such a fault.
pub(super) fn error(fault: String) -> Error {
    Error::of(ErrorKind::Rules, format!("the puzzle's codec is wrong: {fault}"))
}
