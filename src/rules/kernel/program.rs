//! A list of operations on columns.

use crate::rules::term::Op;

/// The index of a column. While a program is being built, each instruction writes a new column,
/// whose index is that of the instruction. `Program::new` then renumbers the columns to reuse them.
pub(super) type Register = usize;

/// The column that holds the batch's codes.
pub(super) const CODES: Register = 0;

/// An operation on the columns `a`, `b`, `c` and `d`, which are an instruction's operands.
/// Arithmetic wraps, and a condition is 1 or 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    /// The codes, which the runner loads.
    Input,
    Constant(i64),
    /// `a * scale + offset`
    Scale {
        scale: i64,
        offset: i64,
    },
    /// `a * scale + b + offset`
    ScaleAdd {
        scale: i64,
        offset: i64,
    },
    /// `a op b`
    Binary(Op),
    /// `a op constant`
    WithConstant(Op, i64),
    /// `a / divisor`, where `a` is not negative.
    Quotient(i64),
    /// `if a { b } else { c }`
    Select,
    /// `d * scale + b + offsets[i]` if `a` is `levels[i]`, or else `c`. This encodes the states in
    /// which a vessel with the amount `a` is empty or full.
    Faces {
        levels: [i64; 2],
        offsets: [i64; 2],
        scale: i64,
    },
    /// Declines the batch if, in any lane where `b` holds, `a` is negative or above this limit.
    Check(i64),
    /// Emits the codes `a`, with the costs `c`, from the lanes where `b` holds.
    Emit {
        is_masked: bool,
    },
    /// Emits `c` codes from each lane: `a`, `a + b`, `a + 2 * b` and so on.
    EmitRun,
}

impl Operation {
    pub fn arity(self) -> usize {
        match self {
            Self::Input | Self::Constant(_) => 0,
            Self::Scale { .. } | Self::WithConstant(..) | Self::Quotient(_) => 1,
            Self::ScaleAdd { .. } | Self::Binary(_) | Self::Check(_) => 2,
            Self::Select | Self::Emit { .. } | Self::EmitRun => 3,
            Self::Faces { .. } => 4,
        }
    }

    /// Whether the operation has a side effect, and so must be kept even if nothing reads its
    /// result.
    fn is_effect(self) -> bool {
        matches!(self, Self::Input | Self::Check(_) | Self::Emit { .. } | Self::EmitRun)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Instruction {
    pub operation: Operation,
    /// The columns `a`, `b`, `c` and `d`. Those beyond the operation's arity are ignored.
    pub operands: [Register; 4],
}

impl Instruction {
    fn reads(&self) -> &[Register] {
        &self.operands[..self.operation.arity()]
    }
}

pub(super) struct Program {
    /// Each instruction, and the register that it writes.
    pub steps: Vec<(Instruction, Register)>,
    pub registers: usize,
    /// The number of `Emit` instructions.
    pub emits: usize,
    /// Whether the program needs 64-bit lanes. Otherwise they have 32 bits.
    pub is_wide: bool,
}

impl Program {
    /// Removes dead instructions, and reuses each register after its last read, so that the columns
    /// stay in the L1 cache.
    pub fn new(instructions: &[Instruction], is_wide: bool) -> Self {
        let mut last_read: Vec<Option<usize>> = vec![None; instructions.len()];
        let mut needed = Vec::new();
        for (index, instruction) in instructions.iter().enumerate().rev() {
            if instruction.operation.is_effect() || last_read[index].is_some() {
                needed.push(index);
                for &operand in instruction.reads() {
                    last_read[operand].get_or_insert(index);
                }
            }
        }
        let mut program = Self { steps: Vec::new(), registers: CODES + 1, emits: 0, is_wide };
        let (mut register_of, mut free) = (vec![CODES; instructions.len()], Vec::new());
        for index in needed.into_iter().rev().filter(|&index| index != CODES) {
            let instruction = instructions[index];
            for &operand in instruction.reads().iter().filter(|&&operand| operand != CODES) {
                if last_read[operand].take_if(|last| *last == index).is_some() {
                    free.push(register_of[operand]);
                }
            }
            if !instruction.operation.is_effect() {
                register_of[index] = free.pop().unwrap_or(program.registers);
                program.registers = program.registers.max(register_of[index] + 1);
            }
            let operands = instruction.operands.map(|operand| register_of[operand]);
            program.steps.push((Instruction { operands, ..instruction }, register_of[index]));
            program.emits += usize::from(matches!(instruction.operation, Operation::Emit { .. }));
        }
        program
    }
}
