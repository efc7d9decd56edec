//! An ordinary search never gives a wrong answer because of a wrong codec or heuristic that it met.

use std::ops::ControlFlow;

use statewalk::{
    Backward, Codec, Error, ErrorKind, Kernel, Method, Outcome, Puzzle, Search, Store, walk,
    weighted,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    /// All states from this one on share a code.
    SharesFrom(u64),
    /// The greatest code is said to be this.
    MaxCode(u64),
    KernelOverflows,
}

/// From 0 to `last`, by steps of up to `stride`.
#[derive(Clone, Copy)]
struct Ladder {
    last: u64,
    stride: u64,
    flaw: Flaw,
}

impl Puzzle for Ladder {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }

    fn successors(&self, &at: &u64, mut visit: impl FnMut(u64, u64)) {
        for step in 1..=self.stride.min(self.last - at) {
            visit(step, at + step);
        }
    }

    fn is_goal(&self, &at: &u64) -> bool {
        at == self.last
    }

    fn codec(&self) -> Option<impl Codec<u64>> {
        Some(*self)
    }

    fn kernel(&self, _: bool) -> Option<Box<dyn Kernel + '_>> {
        (self.flaw == Flaw::KernelOverflows).then(|| Box::new(*self) as _)
    }

    fn backward(&self) -> Option<impl Backward<u64>> {
        Some(*self)
    }
}

impl Codec<u64> for Ladder {
    fn max_code(&self) -> u64 {
        if let Flaw::MaxCode(most) = self.flaw { most } else { self.last }
    }

    fn encode(&self, &at: &u64) -> u64 {
        if let Flaw::SharesFrom(first) = self.flaw { at.min(first) } else { at }
    }

    fn decode(&self, code: u64) -> u64 {
        code
    }
}

impl Kernel for Ladder {
    fn children(&self, _: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        visit(&[u64::MAX]);
        true
    }
}

impl Backward<u64> for Ladder {
    fn goals(&self) -> impl Iterator<Item = u64> {
        [self.last].into_iter()
    }

    fn predecessors(&self, &at: &u64, visit: impl FnMut(u64)) {
        (at.saturating_sub(self.stride)..at).for_each(visit);
    }
}

/// What each command that works on codes fails with, in each store.
fn errors(ladder: &Ladder) -> Vec<Option<Error>> {
    let mut errors = Vec::new();
    for store in [Store::Auto, Store::Packed, Store::Dense] {
        let search = Search::new().store(store);
        for method in [Method::Bfs, Method::Dijkstra, Method::Bidirectional] {
            errors.push(search.clone().method(method).solve(ladder).err());
        }
        errors.push(search.explore(ladder).err());
        errors.push(search.analyze(ladder).err());
        errors.push(search.hint(ladder).err());
        errors.push(search.hardest(ladder).err());
    }
    errors
}

#[test]
fn a_wrong_codec_is_an_error_that_names_a_state() {
    // The larger ladders go wrong long after the first states, which are all checked.
    for (last, stride) in [(100, 1), (100, 20), (6000, 1), (6000, 20)] {
        let ladder = |flaw| Ladder { last, stride, flaw };
        assert!(errors(&ladder(Flaw::None)).iter().all(Option::is_none));
        let edge = last - 7;
        for (flaw, words) in
            [(Flaw::SharesFrom(edge), "share the code"), (Flaw::MaxCode(edge), "above the maximum")]
        {
            for error in errors(&ladder(flaw)) {
                let error = error.unwrap_or_else(|| panic!("no error for {flaw:?}, {stride}"));
                let names = |state| error.to_string().contains(&format!("`{state}`"));
                assert!(
                    error.to_string().contains(words) && (edge + 1..=last).any(names),
                    "{error}"
                );
                assert_eq!(error.kind(), ErrorKind::Rules);
            }
        }
    }
}

#[test]
fn verify_names_a_wrong_codec_in_any_store_and_under_any_limit() {
    for (store, states) in [(Store::Auto, 1000), (Store::Dense, 30), (Store::Packed, 30)] {
        let ladder = Ladder { last: 200, stride: 20, flaw: Flaw::MaxCode(150) };
        let found = Search::new().store(store).max_states(states).verify(&ladder).unwrap();
        assert_eq!(found.false_claims()[0].0, "codec");
    }
}

#[test]
fn a_kernel_that_passes_the_greatest_code_is_an_error() {
    let ladder = Ladder { last: 200, stride: 20, flaw: Flaw::KernelOverflows };
    for store in [Store::Packed, Store::Dense] {
        let error = Search::new().store(store).explore(&ladder).unwrap_err().to_string();
        assert!(error.contains("kernel gives a code above the maximum of 200"), "{error}");
    }
}

/// From 1 to 47, by adding one, doubling and taking one away. It takes 7 moves.
struct Doubling {
    estimate: fn(u64) -> u64,
    price: Option<u64>,
}

fn moves(&x: &u64) -> impl Iterator<Item = u64> + use<> {
    [x + 1, 2 * x, x - 1].into_iter().filter(|next| (1..=100).contains(next))
}

impl Puzzle for Doubling {
    type State = u64;
    type Move = ();

    fn start(&self) -> u64 {
        1
    }

    fn successors(&self, x: &u64, mut visit: impl FnMut((), u64)) {
        moves(x).for_each(|next| visit((), next));
    }

    fn is_goal(&self, &x: &u64) -> bool {
        x == 47
    }

    fn costs(&self) -> Option<impl Fn(&u64, &()) -> u64> {
        self.price.map(|price| move |_: &u64, _: &()| price)
    }

    fn heuristic(&self) -> Option<impl Fn(&u64) -> u64> {
        Some(|&x: &u64| (self.estimate)(x))
    }
}

#[test]
fn a_path_that_disproves_the_heuristic_is_an_error_that_names_the_state() {
    for price in [None, Some(1)] {
        let too_high = Doubling { estimate: |x| x.abs_diff(47), price };
        let at_the_goal = Doubling { estimate: |_| 1, price };
        for method in [Method::Auto, Method::AStar, Method::IdaStar] {
            let search = Search::new().method(method);
            let error = search.solve(&too_high).unwrap_err().to_string();
            assert!(error.starts_with("the heuristic overestimates: it gives"), "{error}");
            let error = search.solve(&at_the_goal).unwrap_err().to_string();
            assert!(error.contains("1 for `47`") && error.contains("at most 0"), "{error}");
        }
        assert!(Search::new().hint(&too_high).is_err());
        assert!(Search::new().all_solutions(&too_high, |_| ControlFlow::Continue(())).is_err());
        // A greedy search claims nothing about the cost.
        let any = Search::new().method(Method::Any).solve(&too_high).unwrap();
        assert!(matches!(any, Outcome::Solved(solution) if !solution.is_optimal()));
    }
}

#[test]
fn only_an_unproved_heuristic_is_a_condition_of_the_result() {
    let puzzle = Doubling { estimate: |x| u64::from(x != 47), price: None };
    for (method, assumes) in [(Method::Auto, true), (Method::IdaStar, true), (Method::Bfs, false)] {
        let outcome = Search::new().method(method).solve(&puzzle).unwrap();
        assert_eq!(
            (crate::cost(&outcome), outcome.effort().assumes_heuristic()),
            (Some(7), assumes)
        );
    }
    let stopped = Search::new().max_states(5).solve(&puzzle).unwrap();
    assert!(stopped.path().is_none() && stopped.effort().assumes_heuristic());
    assert!(Search::new().hint(&puzzle).unwrap().assumes_heuristic());
    let built_in = crate::puzzle("pancake 6 stack=4,6,2,5,1,3").solve(&Search::new()).unwrap();
    assert_eq!(built_in.effort().method(), Method::AStar);
    assert!(!built_in.effort().assumes_heuristic());
}

#[test]
fn a_walk_checks_its_heuristic_too() {
    let guided = || walk(1, moves).heuristic(|&x| x.abs_diff(47) as usize);
    let error = guided().path_to(|&x| x == 47).unwrap_err().to_string();
    assert!(error.contains("it gives 31 for state 4 of the path"), "{error}");
    let error = guided().state_label(u64::to_string).path_to(|&x| x == 47).unwrap_err();
    assert!(error.to_string().contains("it gives 31 for `16`"), "{error}");
    assert!(guided().paths_to(|&x| x == 47).is_err());
}

#[test]
fn rounding_does_not_disprove_a_heuristic_in_floats() {
    let line = |factor: f32| {
        let steps = weighted(0u16, |&n| [(n + 1, 0.1f32)]);
        steps.heuristic(move |&n| f32::from(300 - n) * factor).path_to(|&n| n == 300)
    };
    assert_eq!(line(0.1).unwrap().solved().unwrap().states().len(), 301);
    assert!(line(0.101).is_err());
}
