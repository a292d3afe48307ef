//! A formula as a list of operations on registers. Each number that it reads is fetched once.

use crate::limits;
use crate::map::Kind;
use crate::program::formula::{Formula, Input, Operation, Term};

/// A formula's terms never outnumber its registers.
const REGISTERS: usize = limits::FORMULA_TERMS.next_power_of_two();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fetch {
    Input(Input),
    /// By the number that stands for it in memory.
    Kind(i32),
}

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    /// Each term has the register of its place in the formula. Those of the constants are filled already.
    pub registers: [i32; REGISTERS],
    pub fetches: Vec<(u8, Fetch)>,
    /// An operation, with the registers of its result and its two operands.
    steps: Vec<(Operation, [u8; 3])>,
}

impl Machine {
    /// It stands in for a route that the program lacks.
    pub fn idle() -> Self {
        Self { registers: [0; REGISTERS], fetches: Vec::new(), steps: Vec::new() }
    }

    pub fn new(formula: &Formula) -> Self {
        let mut machine = Self::idle();
        let mut operands = Vec::new();
        for (place, &term) in formula.terms().iter().enumerate().rev() {
            let mut register = place as u8;
            match term {
                Term::Constant(value) => machine.registers[place] = value,
                Term::Input(input) => register = machine.fetched(Fetch::Input(input), register),
                Term::Kind(name) => register = machine.fetched(Fetch::Kind(-Kind::code(name)), register),
                Term::Apply(operation) => {
                    let [a, b] = [(); 2].map(|()| operands.pop().expect("a formula is whole"));
                    machine.steps.push((operation, [register, a, b]));
                }
            }
            operands.push(register);
        }
        machine
    }

    /// The register that has this number, which is `spare` if no other has it yet.
    fn fetched(&mut self, fetch: Fetch, spare: u8) -> u8 {
        let known = self.fetches.iter().find(|(_, other)| *other == fetch).map(|&(register, _)| register);
        self.fetches.extend(known.is_none().then_some((spare, fetch)));
        known.unwrap_or(spare)
    }

    /// The formula's value, once the fetches are in their registers.
    #[inline]
    pub fn run(&mut self) -> i32 {
        for &(operation, registers) in &self.steps {
            let [result, a, b] = registers.map(|register| usize::from(register) % REGISTERS);
            self.registers[result] = operation.apply(self.registers[a], self.registers[b]);
        }
        self.registers[0]
    }
}
