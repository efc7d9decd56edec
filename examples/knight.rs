//! A program with a puzzle of its own, and the whole command line:
//! `cargo run --example knight -- solve knight 8 to=7,7`.

use statewalk::{Args, Backward, BoxCodec, Codec, Error, Instance, Plugin, Puzzle, Reversible};

/// A knight goes from one square of a square board to another.
struct Knight {
    last: u64,
    start: [u64; 2],
    goal: [u64; 2],
}

impl Puzzle for Knight {
    type State = [u64; 2];
    type Move = (i64, i64);

    fn start(&self) -> [u64; 2] {
        self.start
    }

    fn successors(&self, &[x, y]: &[u64; 2], mut visit: impl FnMut((i64, i64), [u64; 2])) {
        for (dx, dy) in [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)] {
            let next = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
            if next[0] <= self.last && next[1] <= self.last {
                visit((dx, dy), next);
            }
        }
    }

    fn is_goal(&self, square: &[u64; 2]) -> bool {
        *square == self.goal
    }

    fn codec(&self) -> Option<impl Codec<[u64; 2]>> {
        BoxCodec::new([self.last; 2])
    }

    fn backward(&self) -> Option<impl Backward<[u64; 2]>> {
        Some(Reversible::new(self, self.goal))
    }

    // A leap covers at most two rows, and two columns.
    fn heuristic(&self) -> Option<impl Fn(&[u64; 2]) -> u64> {
        let [to_x, to_y] = self.goal;
        Some(move |&[x, y]: &[u64; 2]| x.abs_diff(to_x).max(y.abs_diff(to_y)).div_ceil(2))
    }

    // `start=` reads this, so that `generate` can name its levels.
    fn state_label(&self, [x, y]: &[u64; 2]) -> String {
        format!("{x},{y}")
    }
}

fn build(args: &Args) -> Result<Instance, Error> {
    let [size] = args.numbers(["SIZE"])?;
    let last = Args::within("SIZE", size, 1..=1_000_000)? as u64 - 1;
    let square = |key: &str, default: u64| match args.list(key, 2)?.unwrap_or(vec![default; 2])[..]
    {
        [x, y] if x.max(y) <= last => Ok([x, y]),
        _ => Err(Error::new(format!("`{key}` is off the board, which ends at {last},{last}"))),
    };
    Ok(Instance::new(Knight { last, start: square("start", 0)?, goal: square("to", last)? }))
}

fn main() -> std::process::ExitCode {
    let knight = Plugin::new("knight", "Ride a knight across a board", build)
        .usage("SIZE")
        .key("start", "the square to leave from (default: 0,0)")
        .key("to", "the square to reach, as in 3,4 (default: the far corner)")
        .example("8");
    statewalk::cli::run(statewalk::puzzles::registry().with(knight))
}
