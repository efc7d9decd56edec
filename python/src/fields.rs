//! A result as its command's JSON, a field at a time, so that Python parses only what is asked for.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

/// Each field's name and JSON.
pub type Fields = Vec<(String, String)>;

pub fn of(result: &impl Serialize) -> Fields {
    let text = json(result);
    let fields: IndexMap<String, &RawValue> =
        serde_json::from_str(&text).expect("every result is an object");
    fields.into_iter().map(|(name, value)| (name, value.get().to_owned())).collect()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every result serialises")
}

/// The rows of a table, as they come.
#[derive(Default)]
pub struct Rows(String);

impl Rows {
    pub fn push(&mut self, row: &impl Serialize) {
        if !self.0.is_empty() {
            self.0.push(',');
        }
        self.0 += &json(row);
    }

    pub fn with(self, summary: &impl Serialize) -> Fields {
        let mut fields = of(summary);
        fields.push(("rows".to_owned(), format!("[{}]", self.0)));
        fields
    }
}
