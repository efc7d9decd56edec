//! Baekjoon 2251: what C can hold while A is empty.

use statewalk::{Error, Instance, Plugin, Pouring, Question};

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("water-buckets", "List what bucket C can hold while A is empty", |args| {
        buckets(args.numbers(["A", "B", "C"])?)
    })
    .alias("2251")
    .alias("boj-2251")
    .rules(
        "Three buckets have capacities A, B and C, and only C starts full. A pour goes on until \
         the source is empty or the target is full. The answer lists, ascending, every amount \
         that C can hold while A is empty. It is Baekjoon 2251, and USACO's Mother's Milk.",
    )
    .usage("A B C")
    .example("8 9 10")
}

#[inline]
pub fn buckets([a, b, c]: [u64; 3]) -> Result<Instance, Error> {
    Pouring::new([a, b, c])
        .start([0, 0, c])
        .fill(false)
        .empty(false)
        .goal([Some(0), None, None])
        .question(Question::Values, [2])
        .title(format!("Water buckets A={a} B={b} C={c}: what C holds while A is empty"))
        .build()
}
