//! Interprets a program. Each operation is a loop that the Rust compiler vectorises.
//!
//! A *vector* here is 16 adjacent lanes of a column, and has nothing to do with a `CodeBlock`.

use std::array::from_fn;
use std::cell::Cell;
use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::lane::Lane;
use super::program::{CODES, Instruction, Operation, Program};
use crate::puzzle::Transition;
use crate::rules::term::Op;

/// The lanes in a column: few enough that some dozens of columns fit in the L1 cache.
pub(super) const LANES: usize = 256;
const VECTOR: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Vector<T>([T; VECTOR]);

/// An operation may write the column that it reads, so its vectors are cells.
type Column<T> = [Cell<Vector<T>>];

/// Receives what a program emits.
pub(super) enum Sink<'a> {
    Successors(&'a mut dyn FnMut(&[u64])),
    Moves(&'a mut Vec<Transition>),
    Goals(&'a mut Vec<u64>),
}

/// Runs on the widest vectors that this processor has. False if the program declines.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn run(program: &Program, codes: &[u64], sink: &mut Sink) -> bool {
    run_here(program, codes, sink)
}

/// Runs on whatever instructions the caller was compiled for.
#[inline(always)]
pub(super) fn run_here(program: &Program, codes: &[u64], sink: &mut Sink) -> bool {
    if program.is_wide {
        run_on::<i64>(program, codes, sink)
    } else {
        run_on::<i32>(program, codes, sink)
    }
}

#[inline(always)]
fn run_on<T: Lane>(program: &Program, codes: &[u64], sink: &mut Sink) -> bool {
    let most_vectors = codes.len().min(LANES).div_ceil(VECTOR);
    let mut vectors = vec![Vector::<T>::default(); program.registers * most_vectors];
    let cells = Cell::from_mut(&mut vectors[..]).as_slice_of_cells();
    let mut listed = [0; LANES];
    for codes in codes.chunks(LANES) {
        let length = codes.len().div_ceil(VECTOR);
        let column = |register: usize| &cells[register * most_vectors..][..length];
        load(codes, column(CODES));
        for &(Instruction { operation, operands: [a, b, c, d] }, result) in &program.steps {
            let (a, b, c) = (column(a), column(b), column(c));
            match operation {
                Operation::Check(most) if is_troubled(a, b, T::of(most)) => return false,
                Operation::Emit { is_masked } => {
                    emit([a, b, c, column(CODES)], is_masked, codes, &mut listed, sink)
                }
                Operation::EmitRun => emit_runs([a, b, c], codes.len(), &mut listed, sink),
                Operation::Faces { levels, offsets, scale } => {
                    faces(column(result), [a, b, c, column(d)], levels, offsets, scale);
                }
                _ => compute(operation, column(result), a, b, c),
            }
        }
    }
    true
}

/// Copies `codes` into `column`. Spare lanes in the last vector repeat the last code, so that they
/// hold a real state too.
#[inline(always)]
fn load<T: Lane>(codes: &[u64], column: &Column<T>) {
    let (whole, rest) = codes.as_chunks::<VECTOR>();
    for (vector, codes) in column.iter().zip(whole) {
        vector.set(Vector(from_fn(|lane| T::of(codes[lane] as i64))));
    }
    if let Some(last) = rest.last() {
        column[whole.len()]
            .set(Vector(from_fn(|lane| T::of(*rest.get(lane).unwrap_or(last) as i64))));
    }
}

#[inline(always)]
fn map<T: Lane>(out: &Column<T>, [a, b, c]: [&Column<T>; 3], each: impl Fn(T, T, T) -> T) {
    for (((out, a), b), c) in out.iter().zip(a).zip(b).zip(c) {
        let (Vector(mut a), Vector(b), Vector(c)) = (a.get(), b.get(), c.get());
        for lane in 0..VECTOR {
            a[lane] = each(a[lane], b[lane], c[lane]);
        }
        out.set(Vector(a));
    }
}

#[inline(always)]
fn compute<T: Lane>(
    operation: Operation,
    out: &Column<T>,
    a: &Column<T>,
    b: &Column<T>,
    c: &Column<T>,
) {
    let operands = [a, b, c];
    match operation {
        Operation::Constant(number) => map(out, operands, |_, _, _| T::of(number)),
        Operation::Scale { scale, offset } => {
            map(out, operands, |a, _, _| a.mul(T::of(scale)).add(T::of(offset)));
        }
        Operation::ScaleAdd { scale, offset } => {
            map(out, operands, |a, b, _| a.mul(T::of(scale)).add(b).add(T::of(offset)));
        }
        Operation::Binary(op) => binary(op, out, operands, |b| b),
        Operation::WithConstant(op, number) => binary(op, out, operands, |_| T::of(number)),
        Operation::Quotient(divisor) => {
            let divide = T::divider(divisor);
            map(out, operands, |a, _, _| divide(a));
        }
        Operation::Select => map(out, operands, |a, b, c| if a != T::default() { b } else { c }),
        Operation::Input
        | Operation::Faces { .. }
        | Operation::Check(_)
        | Operation::Emit { .. }
        | Operation::EmitRun => {}
    }
}

#[inline(always)]
fn faces<T: Lane>(
    out: &Column<T>,
    [amounts, places, others, steps]: [&Column<T>; 4],
    levels: [i64; 2],
    offsets: [i64; 2],
    scale: i64,
) {
    let ([empty, full], [first, second], scale) =
        (levels.map(T::of), offsets.map(T::of), T::of(scale));
    let operands = amounts.iter().zip(places).zip(others).zip(steps);
    for (out, (((amounts, places), others), steps)) in out.iter().zip(operands) {
        let (Vector(mut codes), Vector(places)) = (amounts.get(), places.get());
        let (Vector(others), Vector(steps)) = (others.get(), steps.get());
        for lane in 0..VECTOR {
            let (amount, place) = (codes[lane], steps[lane].mul(scale).add(places[lane]));
            let otherwise = select_unpredictable(amount == full, place.add(second), others[lane]);
            codes[lane] = select_unpredictable(amount == empty, place.add(first), otherwise);
        }
        out.set(Vector(codes));
    }
}

/// Applies `op` in every lane. `right` maps the second column's value to the right operand, so that
/// a constant can be used instead.
#[inline(always)]
fn binary<T: Lane>(op: Op, out: &Column<T>, operands: [&Column<T>; 3], right: impl Fn(T) -> T) {
    match op {
        Op::Mul => map(out, operands, |a, b, _| a.mul(right(b))),
        Op::Min | Op::And => map(out, operands, |a, b, _| a.min(right(b))),
        Op::Max | Op::Or => map(out, operands, |a, b, _| a.max(right(b))),
        Op::Eq => map(out, operands, |a, b, _| (a == right(b)).into()),
        Op::Ne => map(out, operands, |a, b, _| (a != right(b)).into()),
        Op::Lt => map(out, operands, |a, b, _| (a < right(b)).into()),
        Op::Le => map(out, operands, |a, b, _| (a <= right(b)).into()),
        Op::Gt => map(out, operands, |a, b, _| (a > right(b)).into()),
        Op::Ge => map(out, operands, |a, b, _| (a >= right(b)).into()),
        _ => lane_by_lane(op, out, operands, &right),
    }
}

/// Applies `Div`, `Rem` or `Gcd` one lane at a time, since they have no vector instructions.
#[inline(never)]
fn lane_by_lane<T: Lane>(
    op: Op,
    out: &Column<T>,
    operands: [&Column<T>; 3],
    right: &dyn Fn(T) -> T,
) {
    let each: fn(T, T) -> T = match op {
        Op::Div => T::div,
        Op::Rem => |a, b| a.add(a.div(b).mul(b).mul(T::of(-1))),
        _ => T::gcd,
    };
    map(out, operands, |a, b, _| each(a, right(b)));
}

#[inline(always)]
fn is_troubled<T: Lane>(values: &Column<T>, active: &Column<T>, most: T) -> bool {
    let mut troubles = [T::default(); VECTOR];
    for (values, active) in values.iter().zip(active) {
        let (Vector(values), Vector(active)) = (values.get(), active.get());
        for lane in 0..VECTOR {
            troubles[lane] = troubles[lane] | (active[lane] & values[lane].is_outside(most).into());
        }
    }
    troubles != [T::default(); VECTOR]
}

/// A bit for each of the first `count` lanes where `mask` holds.
#[inline(always)]
fn bits_of<T: Lane>(mask: &Column<T>, count: usize) -> [u64; LANES / 64] {
    let mut words = [0; LANES / 64];
    for (index, vector) in mask.iter().enumerate() {
        let Vector(vector) = vector.get();
        let mut bits = 0;
        for (lane, &holds) in vector.iter().enumerate() {
            bits |= u16::from(holds != T::default()) << lane;
        }
        words[index * VECTOR / 64] |= u64::from(bits) << (index * VECTOR % 64);
    }
    if let Some(last) = words.get_mut(count / 64) {
        *last &= (1 << (count % 64)) - 1;
    }
    words
}

#[inline(always)]
fn each_lane(words: [u64; LANES / 64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.into_iter().enumerate() {
        while word != 0 {
            visit(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[inline(always)]
fn widen<T: Lane>(column: &Column<T>, codes: &mut [u64; LANES]) {
    for (codes, vector) in codes.as_chunks_mut::<VECTOR>().0.iter_mut().zip(column) {
        let Vector(vector) = vector.get();
        *codes = from_fn(|lane| vector[lane].code());
    }
}

/// Fills `codes` from `yes` in the lanes where `mask` holds, and from `no` in the others.
#[inline(always)]
fn widen_either<T: Lane>([mask, yes, no]: [&Column<T>; 3], codes: &mut [u64; LANES]) {
    let vectors = codes.as_chunks_mut::<VECTOR>().0.iter_mut();
    for (((codes, mask), yes), no) in vectors.zip(mask).zip(yes).zip(no) {
        let (Vector(mask), Vector(mut chosen), Vector(no)) = (mask.get(), yes.get(), no.get());
        for lane in 0..VECTOR {
            chosen[lane] = if mask[lane] != T::default() { chosen[lane] } else { no[lane] };
        }
        *codes = from_fn(|lane| chosen[lane].code());
    }
}

/// The number of lanes where `mask` holds, including the spare lanes past the last code.
#[inline(always)]
fn count_of<T: Lane>(mask: &Column<T>) -> usize {
    let mut counts = [T::default(); VECTOR];
    for vector in mask {
        let Vector(vector) = vector.get();
        for lane in 0..VECTOR {
            counts[lane] = counts[lane].add(vector[lane]);
        }
    }
    counts.into_iter().fold(T::default(), T::add).code() as usize
}

#[inline(always)]
fn emit<T: Lane>(
    [children, mask, costs, codes]: [&Column<T>; 4],
    is_masked: bool,
    parents: &[u64],
    listed: &mut [u64; LANES],
    sink: &mut Sink,
) {
    if let Sink::Successors(visit) = sink {
        if !is_masked {
            widen(children, listed);
            return visit(&listed[..parents.len()]);
        }
        // If the move is legal in over a third of the lanes, it is quicker to emit the parent's
        // code in the other lanes than to compact the list. That saves a sixth of the time on four
        // jugs whose pours have a `when`.
        if 3 * count_of(mask) > parents.len() {
            widen_either([mask, children, codes], listed);
            return visit(&listed[..parents.len()]);
        }
    }
    widen(children, listed);
    let lanes = bits_of(mask, parents.len());
    match sink {
        Sink::Successors(visit) => {
            let mut count = 0;
            each_lane(lanes, |lane| {
                listed[count % LANES] = listed[lane % LANES];
                count += 1;
            });
            visit(&listed[..count]);
        }
        Sink::Goals(goals) => each_lane(lanes, |lane| goals.push(parents[lane])),
        Sink::Moves(moves) => {
            let mut prices = [0; LANES];
            widen(costs, &mut prices);
            for (index, mut word) in lanes.into_iter().enumerate() {
                moves.extend((0..word.count_ones()).map(|_| {
                    let lane = index * 64 + word.trailing_zeros() as usize % 64;
                    word &= word - 1;
                    Transition { parent: parents[lane], child: listed[lane], cost: prices[lane] }
                }));
            }
        }
    }
}

#[inline(always)]
fn emit_runs<T: Lane>(
    [firsts, strides, lengths]: [&Column<T>; 3],
    count: usize,
    listed: &mut [u64; LANES],
    sink: &mut Sink,
) {
    let Sink::Successors(visit) = sink else { return };
    let mut filled = 0;
    each_lane(bits_of(lengths, count), |lane| {
        let [mut code, stride, length] =
            [firsts, strides, lengths].map(|column| column[lane / VECTOR].get().0[lane % VECTOR]);
        for _ in 0..length.code() {
            listed[filled % LANES] = code.code();
            (code, filled) = (code.add(stride), filled + 1);
            if filled % LANES == 0 {
                visit(listed);
            }
        }
    });
    visit(&listed[..filled % LANES]);
}
