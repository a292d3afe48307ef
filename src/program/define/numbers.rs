//! The numbers that `<` compares.

use super::definer::Definer;
use crate::error::Result;
use crate::names;
use crate::program::syntax::Form;
use crate::program::{Combination, Number, Offset};

/// Far above any penalty or distance. Exported code counts on a wall being above every constant, and every sum of them.
const LARGEST_CONSTANT: i32 = 1_000_000;
pub(super) const NUMBERS: [&str; 8] = ["penalty", "visits", "distance", "toward", "record", "fewestVisits", "+", "min"];

impl Definer<'_> {
    pub(super) fn number(&self, form: &Form<'_>) -> Result<Number> {
        let head = form.items().first().unwrap_or(form);
        let name = head.to_string();
        let of_cell = |number: fn(Offset) -> Number| match form.items() {
            [_, forward, right] => self.offset(forward, right).map(number),
            _ => Err(self.fault(
                form,
                format!("{name} needs a cell"),
                format!("write ({name} F S) for the cell F ahead and S to the right"),
            )),
        };
        match name.to_lowercase().as_str() {
            "penalty" => of_cell(Number::Penalty),
            "visits" => of_cell(Number::Visits),
            "distance" => of_cell(Number::Distance),
            "toward" => of_cell(Number::Toward),
            "+" => self.combined(form, Combination::Sum),
            "min" => self.combined(form, Combination::Min),
            "record" if form.items().len() <= 1 => Ok(Number::Record),
            "fewestvisits" if form.items().len() <= 1 => Ok(Number::FewestVisits),
            word if word.starts_with(|c: char| c.is_ascii_alphabetic()) && names::nearest(word, &NUMBERS).is_some_and(|near| !near.eq_ignore_ascii_case(word)) => {
                Err(names::unknown("number", &name, NUMBERS).at_offset(self.text, head.offset))
            }
            _ => self.whole(form, LARGEST_CONSTANT, "a number to compare").map(Number::Constant).map_err(|error| {
                error.with_help(format!("write a whole number of at most {LARGEST_CONSTANT} either way, (penalty F S), (visits F S), (distance F S), (toward F S), record, fewestVisits, (+ A B) or (min A B)"))
            }),
        }
    }

    fn combined(&self, form: &Form<'_>, combination: Combination) -> Result<Number> {
        let forms = form.items().get(1..).filter(|forms| forms.len() >= 2).ok_or_else(|| {
            self.fault(form, "+ and min need two numbers or more", "write, say, (+ (penalty 1 0) (penalty 2 0))")
        })?;
        let term = |form| {
            let term = self.number(form)?;
            if combination == Combination::Sum && term.leaves().into_iter().any(may_be_negative) {
                let help = "leave `toward` out of sums; to subtract a number, add it on the other side of the <";
                return Err(self.fault(form, "+ cannot add a number that may be negative", help));
            }
            Ok(term)
        };
        Ok(Number::combined(combination, forms.iter().map(term).collect::<Result<_>>()?))
    }
}

fn may_be_negative(number: Number) -> bool {
    matches!(number, Number::Constant(..0) | Number::Toward(_))
}
