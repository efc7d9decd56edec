//! A model's kernel. Each of its programs is compiled the first time that it is needed.

use std::sync::OnceLock;

use super::backward;
use super::coded_model::CodedModel;
use super::moves::{Output, compile};
use super::program::Program;
use super::run::{LANES, Sink, run};
use crate::puzzle::{CodeBlock, Kernel, Transition};
use crate::rules::model::Model;

/// One call of `moves` lists about `MOST_MOVES` moves at most. It still takes `LEAST_STATES`
/// states, which fill one vector of lanes, however many moves they have.
const MOST_MOVES: usize = 1 << 13;
const LEAST_STATES: usize = 16;

/// One call takes at most `MOST_STATES` codes, and fewer if instructions times codes would be well
/// over `MOST_WORK`, since a call can't be interrupted. The limit is at least `LEAST_STATES`.
const MOST_STATES: usize = 8 * LANES;
const MOST_WORK: usize = 1 << 22;

pub(in crate::rules) struct Columns<'a> {
    model: &'a Model,
    symmetric_slots: &'a [Vec<usize>],
    stays_on_rim: bool,
    blocks: Vec<CodeBlock>,
    max_code: u64,
    programs: [OnceLock<Option<Program>>; 3],
    backward: OnceLock<Option<Program>>,
    run: fn(&Program, &[u64], &mut Sink) -> bool,
}

impl<'a> Columns<'a> {
    /// A kernel for the codec that `blocks` describe. In every state that it is given, each group
    /// of `symmetric_slots` must be in descending order.
    pub fn new(
        model: &'a Model,
        symmetric_slots: &'a [Vec<usize>],
        stays_on_rim: bool,
        blocks: Vec<CodeBlock>,
        max_code: u64,
    ) -> Self {
        let (programs, backward) = Default::default();
        Self { model, symmetric_slots, stays_on_rim, blocks, max_code, programs, backward, run }
    }

    /// Uses only the instructions that every processor has.
    #[cfg(all(test, feature = "files"))]
    pub fn portable(self) -> Self {
        Self { run: super::run::run_here, ..self }
    }

    fn coded(&self) -> CodedModel<'_> {
        let Self { model, symmetric_slots, stays_on_rim, ref blocks, max_code, .. } = *self;
        CodedModel { model, symmetric_slots, stays_on_rim, blocks, max_code }
    }

    fn program(&self, output: Output) -> Option<&Program> {
        self.programs[output as usize].get_or_init(|| compile(self.coded(), output)).as_ref()
    }

    fn backward(&self) -> Option<&Program> {
        self.backward.get_or_init(|| backward::compile(self.coded())).as_ref()
    }
}

/// How many codes a program can take and still return soon.
fn most_codes(program: &Program) -> usize {
    (MOST_WORK / program.steps.len().max(1)).clamp(LEAST_STATES, MOST_STATES).next_power_of_two()
}

impl Kernel for Columns<'_> {
    fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        let program = self.program(Output::Successors);
        program.is_some_and(|program| (self.run)(program, codes, &mut Sink::Successors(visit)))
    }

    fn parents(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        let program = self.backward();
        program.is_some_and(|program| (self.run)(program, codes, &mut Sink::Successors(visit)))
    }

    fn most_codes(&self, is_backward: bool) -> usize {
        let program = if is_backward { self.backward() } else { self.program(Output::Successors) };
        program.map_or(MOST_STATES, most_codes)
    }

    fn moves(&self, codes: &[u64], moves: &mut Vec<Transition>) -> Option<usize> {
        let program = self.program(Output::Moves)?;
        let states = (MOST_MOVES / program.emits.max(1)).clamp(LEAST_STATES, LANES);
        let states = states.min(most_codes(program));
        let codes = &codes[..codes.len().min(states.next_multiple_of(LEAST_STATES))];
        moves.clear();
        (self.run)(program, codes, &mut Sink::Moves(moves)).then_some(codes.len())
    }

    fn goals(&self, codes: &[u64], goals: &mut Vec<u64>) -> bool {
        let program = self.program(Output::Goals);
        program.is_some_and(|program| (self.run)(program, codes, &mut Sink::Goals(goals)))
    }
}
