//! `verify` passes the built-in plugins, and catches a plugin that lies in any one way.

use statewalk::{Backward, ClosedForm, Codec, Kernel, Method, Puzzle, Question, Search};

use crate::{cost, puzzle};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    None,
    CodesCollide,
    DecodesWrongly,
    CodeTooLarge,
    KernelOnlyRises,
    KernelLeaps,
    SymmetryMovesGoals,
    SymmetryChangesMoves,
    Overestimates,
    OmitsPredecessors,
    InventsPredecessors,
    ListsWrongGoal,
    AppliesWrongly,
    SaysUnsolvable,
    SaysDetourIsCheapest,
    PlaysIllegally,
    StopsShort,
}

/// Steps along a line from -6 to 6, to either end.
#[derive(Clone, Copy)]
struct Line(Lie);

impl Puzzle for Line {
    type State = i64;
    type Move = i64;

    fn start(&self) -> i64 {
        0
    }

    fn successors(&self, &at: &i64, mut visit: impl FnMut(i64, i64)) {
        [-1, 1]
            .into_iter()
            .filter(|step| (at + step).abs() <= 6)
            .for_each(|step| visit(step, at + step));
    }

    fn is_goal(&self, at: &i64) -> bool {
        at.abs() == 6
    }

    fn apply(&self, at: &i64, &step: &i64) -> Option<i64> {
        let stride = if self.0 == Lie::AppliesWrongly && *at == 0 && step < 0 { -2 } else { step };
        (step.abs() == 1 && (at + step).abs() <= 6).then_some(at + stride)
    }

    fn codec(&self) -> Option<impl Codec<i64>> {
        Some(*self)
    }

    fn canonical_codec(&self) -> Option<impl Codec<i64>> {
        Some(Self(Lie::None))
    }

    fn kernel(&self, _: bool) -> Option<Box<dyn Kernel + '_>> {
        matches!(self.0, Lie::KernelOnlyRises | Lie::KernelLeaps).then(|| Box::new(*self) as _)
    }

    fn symmetry(&self) -> Option<impl Fn(&i64) -> i64 + Sync> {
        Some(|at: &i64| match self.0 {
            Lie::SymmetryMovesGoals => at.abs().min(5),
            Lie::SymmetryChangesMoves if at.abs() == 3 => 4,
            _ => at.abs(),
        })
    }

    fn heuristic(&self) -> Option<impl Fn(&i64) -> u64> {
        Some(|&at: &i64| {
            6 - at.unsigned_abs() + u64::from(self.0 == Lie::Overestimates && at == -4)
        })
    }

    fn backward(&self) -> Option<impl Backward<i64>> {
        Some(self)
    }

    fn closed_form(&self, &start: &i64, _: Question) -> Option<ClosedForm<'_, i64>> {
        let mut steps = vec![if start < 0 { -1 } else { 1 }; 6 - start.unsigned_abs() as usize];
        match (self.0, start) {
            (Lie::SaysUnsolvable, 2) => return Some(ClosedForm::unsolvable("so it says")),
            (Lie::SaysDetourIsCheapest, 2) => steps.extend([-1, 1]),
            (Lie::PlaysIllegally, 0) => steps = vec![6],
            (Lie::StopsShort, 0) => steps.truncate(3),
            _ => {}
        }
        Some(ClosedForm::cheapest(steps.len() as u128, steps.len() as u128, steps))
    }
}

impl Codec<i64> for Line {
    fn max_code(&self) -> u64 {
        if self.0 == Lie::CodeTooLarge { 11 } else { 12 }
    }

    fn encode(&self, &at: &i64) -> u64 {
        (if self.0 == Lie::CodesCollide { at.max(-5) } else { at } + 6) as u64
    }

    fn decode(&self, code: u64) -> i64 {
        if self.0 == Lie::DecodesWrongly { 6 - code as i64 } else { code as i64 - 6 }
    }
}

impl Kernel for Line {
    fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        let step = if self.0 == Lie::KernelLeaps { 2 } else { 1 };
        codes.iter().for_each(|code| visit(&[(code + step).min(12)]));
        true
    }
}

impl Backward<i64> for Line {
    fn goals(&self) -> impl Iterator<Item = i64> {
        [if self.0 == Lie::ListsWrongGoal { 5 } else { 6 }].into_iter()
    }

    fn predecessors(&self, at: &i64, mut visit: impl FnMut(i64)) {
        match (self.0, at) {
            (Lie::OmitsPredecessors, 3) => visit(4),
            (Lie::InventsPredecessors, 3) => [2, 4, 0].into_iter().for_each(visit),
            _ => self.successors(at, |_, before| visit(before)),
        }
    }
}

#[test]
fn each_lie_is_caught_and_named_first() {
    assert_eq!(Search::new().verify(&Line(Lie::None)).unwrap().false_claims(), []);
    for (lie, claim, words) in [
        (Lie::CodesCollide, "codec", "share the code"),
        (Lie::DecodesWrongly, "codec", "decodes to"),
        (Lie::CodeTooLarge, "codec", "above the maximum"),
        (Lie::KernelOnlyRises, "codec", "leaves out the successor with code 5"),
        (Lie::KernelLeaps, "codec", "gives the code 8, which is no successor"),
        (Lie::SymmetryChangesMoves, "symmetry", "moves differ"),
        (Lie::SymmetryMovesGoals, "symmetry", "goal"),
        (Lie::Overestimates, "heuristic", "estimates 3 for `-4`, but 2"),
        (Lie::OmitsPredecessors, "predecessors", "`2` has a move to `3`"),
        (Lie::InventsPredecessors, "predecessors", "`0` is listed before `3`"),
        (Lie::ListsWrongGoal, "goals", "`5` is listed"),
        (Lie::AppliesWrongly, "moves", "disagree"),
        (Lie::SaysUnsolvable, "closed form", "one costs 4"),
        (Lie::SaysDetourIsCheapest, "closed form", "6 is the least cost, but 4"),
        (Lie::PlaysIllegally, "closed form", "plays 6"),
        (Lie::StopsShort, "closed form", "end at a goal"),
    ] {
        let verification = Search::new().verify(&Line(lie)).unwrap();
        let found = verification.false_claims();
        assert!(
            matches!(found[..], [(name, text), ..] if name == claim && text.contains(words)),
            "{lie:?}: {found:?}"
        );
    }
}

#[test]
fn a_false_path_is_never_shown() {
    for lie in [Lie::PlaysIllegally, Lie::StopsShort] {
        assert!(statewalk::solve(&Line(lie)).unwrap_err().to_string().contains("refute"));
    }
}

#[test]
fn the_built_in_plugins_tell_the_truth() {
    for line in [
        "squid-game 11 17 29",
        "squid-game 2 3 5 7",
        "squid-game 1 1 2 3 4",
        "stone-groups 1 1 46",
        "stone-groups 1 2 3 10",
        "stone-groups 1 1 2 2 3 6",
        "squid-game 1 2 2 3 5 8 8 13 21",
        "jugs 5 5 7 3 2 moves=empty,pour start=5,4,7,1,2",
        "hanoi 16 16",
        "sliding 4 2",
        "sliding 5 1",
        "water-buckets 8 9 10",
        "water-bottles 177 3",
        "water-bottles 18446744073709551615 2",
        "jugs 7 11 target=6",
        "jugs 4 4 4 7 start=1,3,2,5 goal=_,_,2,_ cost=litres",
        "water-sort ABAB BABA _ _",
        "water-sort AAB BAA ABB BB_ A height=3",
        "hanoi 3 4",
        "hanoi 5 3",
        "sliding 2 3",
        "sliding 3 2 tiles=0,2,1,3,4,5",
        "sliding 6 6",
        "pancake 5",
        "pancake 16",
        "pancake 18",
    ] {
        let found = puzzle(line).verify(&Search::new().max_states(400)).unwrap();
        assert_eq!(found.false_claims(), [], "{line}");
        assert!(found.states() > 1, "{line}");
    }
}

#[test]
#[ignore = "slow"]
fn pattern_databases_of_full_size_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(15);
    for (rows, columns) in [(4, 4), (3, 6)] {
        // This builds them, and the process keeps them for the same goal.
        let board = format!("sliding {rows} {columns} goal=blank-first");
        let found = puzzle(&board).verify(&Search::new().max_states(400)).unwrap();
        assert_eq!(found.false_claims(), [], "{board}");
        for _ in 0..10 * crate::scale() {
            let (mut tiles, mut blank) = (Vec::from_iter(0..rows * columns), 0usize);
            for _ in 0..80 {
                let next = blank.wrapping_add_signed([1, -1, columns, -columns][random.usize(..4)]);
                let is_in_row = next / columns as usize == blank / columns as usize;
                if next < tiles.len() && (is_in_row || next.abs_diff(blank) > 1) {
                    tiles.swap(blank, next);
                    blank = next;
                }
            }
            let tiles = Vec::from_iter(tiles.iter().map(isize::to_string)).join(",");
            let scrambled = puzzle(&format!("{board} tiles={tiles}"));
            let [guided, plain] = [Method::IdaStar, Method::Bidirectional]
                .map(|method| cost(&scrambled.solve(&Search::new().method(method)).unwrap()));
            assert_eq!(guided, plain, "{board} tiles={tiles}");
        }
    }
}

/// Counts down to 0, with codes for no more than 5,5.
struct Countdown([u64; 2]);

impl Puzzle for Countdown {
    type State = [u64; 2];
    type Move = ();

    fn start(&self) -> [u64; 2] {
        self.0
    }

    fn successors(&self, state: &[u64; 2], mut visit: impl FnMut((), [u64; 2])) {
        visit((), state.map(|count| count.saturating_sub(1)));
    }

    fn is_goal(&self, state: &[u64; 2]) -> bool {
        *state == [0, 0]
    }

    fn codec(&self) -> Option<impl Codec<[u64; 2]>> {
        statewalk::BoxCodec::new([5, 5])
    }
}

#[test]
fn a_start_that_the_codec_does_not_cover_is_an_error() {
    assert_eq!(Search::new().explore(&Countdown([5, 2])).unwrap().layers().states(), 6);
    for start in [[99, 99], [7, 0], [0, 7]] {
        let (search, puzzle) = (Search::new(), Countdown(start));
        for error in [
            search.explore(&puzzle).err(),
            search.solve(&puzzle).err(),
            search.analyze(&puzzle).err(),
            search.hint(&puzzle).err(),
        ] {
            assert!(error.unwrap().to_string().contains("doesn't cover its start"), "{start:?}");
        }
        assert_eq!(search.verify(&puzzle).unwrap().false_claims().len(), 1);
    }
}
