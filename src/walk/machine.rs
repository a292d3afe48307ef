//! A formula as a list of operations on registers.

use crate::limits;
use crate::map::Kind;
use crate::program::formula::{Formula, Input, Operation, Term};

const INPUTS: usize = Input::ALL.len();
/// One for each value of a byte, so that no index needs a check.
const REGISTERS: usize = 256;
const _: () = assert!(INPUTS + limits::FORMULA_TERMS <= REGISTERS);

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    /// The inputs, and then one for each term. Those of the constants are filled already.
    pub registers: [i32; REGISTERS],
    pub reads: [bool; INPUTS],
    /// The register of each kind, and the number that stands for the kind in memory.
    pub kinds: Vec<(usize, i32)>,
    /// An operation, with the registers of its result and its two operands.
    steps: Vec<(Operation, [u8; 3])>,
    result: u8,
}

impl Machine {
    /// It stands in for a route that the program lacks.
    pub fn idle() -> Self {
        Self { registers: [0; REGISTERS], reads: [false; INPUTS], kinds: Vec::new(), steps: Vec::new(), result: 0 }
    }

    pub fn new(formula: &Formula) -> Self {
        let mut machine = Self::idle();
        let mut operands = Vec::new();
        for (place, &term) in formula.terms().iter().enumerate().rev() {
            let mut register = INPUTS + place;
            match term {
                Term::Constant(value) => machine.registers[register] = value,
                Term::Input(input) => {
                    register = input as usize;
                    machine.reads[register] = true;
                }
                Term::Kind(name) => machine.kinds.push((register, -Kind::code(name))),
                Term::Apply(operation) => {
                    let [a, b] = [(); 2].map(|()| operands.pop().expect("a formula is whole"));
                    machine.steps.push((operation, [register as u8, a, b]));
                }
            }
            operands.push(register as u8);
        }
        Self { result: operands[0], ..machine }
    }

    /// The formula's value, once the kinds are in their registers.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "see formulas.rs")]
    pub fn run(&mut self, inputs: [i32; INPUTS]) -> i32 {
        self.registers[..INPUTS].copy_from_slice(&inputs);
        for &(operation, [result, a, b]) in &self.steps {
            let (a, b) = (self.registers[usize::from(a)], self.registers[usize::from(b)]);
            // Most operations are these two, and a test is quicker than a jump.
            self.registers[usize::from(result)] = if operation == Operation::Times {
                Operation::Times.apply(a, b)
            } else if operation == Operation::Plus {
                Operation::Plus.apply(a, b)
            } else {
                operation.apply(a, b)
            };
        }
        self.registers[usize::from(self.result)]
    }
}
