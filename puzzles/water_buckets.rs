//! Baekjoon 2251: what C can hold while A is empty.

use statewalk::{Plugin, Pouring, Question, Unit};

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("water-buckets", "List what bucket C can hold while A is empty", |args| {
        let (args, unit) = args.in_units(&["start"])?;
        let [a, b, c] = args.numbers(["A", "B", "C"])?;
        let start = args.list("start", 3)?.unwrap_or(vec![0, 0, c]);
        buckets([a, b, c], unit).start(start).build()
    })
    .alias("2251")
    .alias("boj-2251")
    .rules(
        "Three buckets have capacities A, B and C, and only C starts full. A pour goes on until \
         the source is empty or the target is full. The answer lists, ascending, every amount \
         that C can hold while A is empty. It is Baekjoon 2251, and USACO's Mother's Milk.",
    )
    .usage("A B C")
    .key("start", "what each holds at first, as in 0,9,1 (default: C is full)")
    .example("8 9 10")
}

pub fn buckets(capacities: [u64; 3], unit: Unit) -> Pouring {
    let [a, b, c] = capacities.map(|amount| unit.show(amount));
    Pouring::new(capacities)
        .unit(unit)
        .start([0, 0, capacities[2]])
        .fill(false)
        .empty(false)
        .goal([Some(0), None, None])
        .question(Question::Values, [2])
        .title(format!("Water buckets A={a} B={b} C={c}: what C holds while A is empty"))
}
