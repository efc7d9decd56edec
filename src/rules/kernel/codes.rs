//! A codec as operations on columns. It gives the very codes that the scalar one does.

use super::builder::Builder;
use super::program::{CODES, Operation};
use super::value::Value;
use crate::puzzle::Patch;
use crate::rules::model::Model;
use crate::rules::term::Op;

/// A batch, decoded.
pub(super) struct Parents<'a> {
    patches: &'a [Patch],
    pub codes: Value,
    pub slots: Vec<Value>,
    /// For each patch, the code that the slots would have within it.
    places: Vec<Value>,
}

impl<'a> Parents<'a> {
    pub fn decode(
        builder: &mut Builder,
        codes: Value,
        patches: &'a [Patch],
        model: &Model,
    ) -> Self {
        let maxima = model.maxima();
        let has_begun =
            |patch: &Patch| builder.binary(Op::Ge, &codes, &Value::constant(patch.first_code));
        let begun: Vec<Value> = patches.iter().map(has_begun).collect();
        // Patches come in the order of their codes, so what depends on the patch is a sum of steps.
        let by_patch = |number: &dyn Fn(&Patch) -> u64| {
            let (mut sum, mut last, mut most) = (Value::constant(0), 0, 0);
            for (patch, has_begun) in patches.iter().zip(&begun) {
                sum = sum.plus_times(has_begun, i128::from(number(patch)) - i128::from(last));
                (last, most) = (number(patch), number(patch).max(most));
            }
            sum.within(0, most)
        };

        let mut rest = codes.minus(&by_patch(&|patch| patch.first_code)).within(0, codes.high);
        let mut slots = Vec::new();
        for (slot, &most) in maxima.iter().enumerate() {
            let is_digit = by_patch(&|patch| (patch.strides[slot] > 0).into());
            let greatest = patches.iter().map(|patch| patch.maxima[slot]).max().unwrap_or(0);
            let radix = Value::constant(i128::from(greatest) + 1);
            rest = builder.gathered(&rest);
            let (digit, higher) =
                (builder.binary(Op::Rem, &rest, &radix), builder.binary(Op::Div, &rest, &radix));
            let amount = builder.select(&is_digit, &digit, &by_patch(&|patch| patch.fixed[slot]));
            slots.push(builder.gathered(&amount.within(0, most)));
            rest = builder.select(&is_digit, &higher, &rest);
        }
        if let Some(total) = model.fixed_total() {
            let vessels = &slots[..model.vessels.len()];
            let lacking =
                vessels.iter().fold(Value::constant(total), |rest, amount| rest.minus(amount));
            let lacking = builder.gathered(&lacking);
            for (slot, amount) in slots.iter_mut().enumerate() {
                let is_implied = by_patch(&|patch| (patch.implied == Some(slot)).into());
                *amount = builder.select(&is_implied, &lacking, amount).within(0, maxima[slot]);
            }
        } else if patches.iter().any(|patch| patch.implied.is_some()) {
            // The total is past 64 bits.
            builder.give_up();
        }
        let places = match patches {
            [_] => vec![codes.clone()],
            _ => patches.iter().map(|patch| builder.gathered(&place(patch, &slots))).collect(),
        };
        Self { patches, codes, slots, places }
    }

    /// The codes of states that differ from the parents in few slots, or else in any.
    ///
    /// If they are known to lie on a face of some slot up to `last_face`, later patches are skipped.
    pub fn encode(
        &self,
        builder: &mut Builder,
        slots: &[Value],
        last_face: Option<usize>,
    ) -> Value {
        let changed =
            slots.iter().zip(&self.slots).enumerate().filter(|(_, (new, old))| new != old);
        let changes: Vec<(usize, Value)> =
            changed.map(|(slot, (new, old))| (slot, new.minus(old))).collect();
        let place_in = |index: usize| {
            let (patch, parent) = (&self.patches[index], self.places[index].clone());
            let moved = changes
                .iter()
                .fold(parent, |sum, (slot, by)| sum.plus_times(by, patch.strides[*slot]));
            let anew = place(patch, slots);
            if anew.multiples.len() < moved.multiples.len() { anew } else { moved }
        };
        // An earlier patch overrules a later one, so they are tried from the last.
        let is_skipped = |patch: &&Patch| {
            patch.face.is_none_or(|(slot, _)| last_face.is_some_and(|last| slot > last))
        };
        let mut index = self.patches.len() - self.patches.iter().filter(is_skipped).count();
        let mut code = match last_face {
            // No lane keeps this, so any column will do.
            Some(_) if index > 0 => self.codes.clone(),
            _ => place_in(index).plus(&Value::constant(self.patches[index].first_code)),
        };
        while index > 0 {
            let full = &self.patches[index - 1];
            let slot_of = |patch: &Patch| patch.face.map(|(slot, _)| slot);
            let has_twin = index > 1 && slot_of(&self.patches[index - 2]) == slot_of(full);
            index -= 1 + usize::from(has_twin);
            code = on_faces(builder, slots, [&self.patches[index], full], &place_in(index), code);
        }
        code.within(0, self.codes.high)
    }
}

/// The code of `slots` within a patch.
fn place(patch: &Patch, slots: &[Value]) -> Value {
    let digits = slots.iter().zip(&patch.strides);
    digits.fold(Value::constant(0), |sum, (slot, &stride)| sum.plus_times(slot, stride))
}

/// The code of the states on one vessel's `faces`, which have the same strides, or else `other`.
fn on_faces(
    builder: &mut Builder,
    slots: &[Value],
    faces: [&Patch; 2],
    place: &Value,
    other: Value,
) -> Value {
    let [(slot, empty), (_, full)] =
        faces.map(|patch| patch.face.expect("only the last has no face"));
    if let Some(amount) = slots[slot].known() {
        let face = faces.iter().zip([empty, full]).find(|&(_, level)| amount == level.into());
        return face.map_or(other, |(patch, _)| place.plus(&Value::constant(patch.first_code)));
    }
    // The constant part of the place goes into the offsets for nothing.
    let offsets = faces.map(|patch| place.constant.wrapping_add(patch.first_code as i64));
    let mut place = Value { constant: 0, ..place.clone() };
    // So does one multiple, which for a pour is that of the litres.
    let scaled = place.multiples.iter().rposition(|&(_, times)| times != 1);
    let (step, scale) = scaled.map_or((CODES, 0), |at| place.multiples.remove(at));
    let operands =
        [builder.exact(&slots[slot]), builder.wrapped(&place), builder.wrapped(&other), step];
    let faces = Operation::Faces { levels: [empty as i64, full as i64], offsets, scale };
    Value::column(builder.write(faces, &operands), 0, u64::MAX.into())
}
