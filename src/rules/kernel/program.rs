//! A list of operations on columns.

use crate::rules::term::Op;

/// A column. While a program is built, each operation makes a new one, and is its number.
pub(super) type Register = usize;

/// The column that holds the batch's codes.
pub(super) const CODES: Register = 0;

/// Arithmetic wraps. A condition is 1 or 0.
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
    /// `d * scale + b + offsets[i]` if `a` is `levels[i]`, or else `c`: a vessel's two faces.
    Faces {
        levels: [i64; 2],
        offsets: [i64; 2],
        scale: i64,
    },
    /// Declines the batch if `b` holds in a lane where `a` is not from 0 to this.
    Check(i64),
    /// Hands on the codes `a`, in the lanes where `b` holds, at the costs `c`.
    Emit {
        is_masked: bool,
    },
    /// Hands on `c` codes for each lane: `a`, `a + b`, `a + 2 * b` and so on.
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

    /// Whether it is run for what it does, and not for a column.
    fn is_effect(self) -> bool {
        matches!(self, Self::Input | Self::Check(_) | Self::Emit { .. } | Self::EmitRun)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Instruction {
    pub operation: Operation,
    /// `a`, `b`, `c` and `d`, as far as it has them.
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
    /// How many columns it hands on.
    pub emits: usize,
    /// Whether it needs lanes of 64 bits, and not 32.
    pub is_wide: bool,
}

impl Program {
    /// Drops what no effect needs, and reuses each register once it has been read for the last
    /// time, so that the columns stay in the first cache.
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
