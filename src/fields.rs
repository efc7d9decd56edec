//! How a result is serialised: as the fields that the command line's JSON has.

/// Serialises a struct with these fields, in this order.
macro_rules! serialize_fields {
    ($serializer:expr, $name:literal, { $($field:literal: $value:expr),* $(,)? }) => {{
        use serde::ser::SerializeStruct;
        let mut fields = serde::Serializer::serialize_struct($serializer, $name, [$($field),*].len())?;
        $(fields.serialize_field($field, &$value)?;)*
        fields.end()
    }};
}

pub(crate) use serialize_fields;

/// Serialises as a list of what the function gives.
pub(crate) struct Listed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: serde::Serialize>> serde::Serialize for Listed<F> {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.0())
    }
}
