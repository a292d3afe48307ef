//! `(terrain NAME "SYMBOL" PENALTY)`.

use super::definer::Definer;
use crate::error::Result;
use crate::map::{Cell, Kind, Legend, Terrain};
use crate::names;
use crate::program::syntax::Form;

impl Definer<'_> {
    /// `earlier` are the kinds that the same text has defined before this one.
    pub(super) fn kind(&self, form: &Form<'_>, name: &str, earlier: &[Kind]) -> Result<Kind> {
        let (written, price) = (&form.items()[2], &form.items()[3]);
        let quoted = written.word().and_then(|word| word.strip_prefix('"')?.strip_suffix('"'));
        let symbol = quoted.map(|text| text.strip_prefix('\\').filter(|rest| !rest.is_empty()).unwrap_or(text));
        let symbol: char = symbol.and_then(|text| text.parse().ok()).ok_or_else(|| {
            self.fault(written, "a kind's symbol is one character in double quotes", r#"write it as in "*""#)
        })?;
        let built_in = Kind::built_in().iter().find(|kind| kind.is_named(name));
        let symbol =
            built_in.map(|kind| kind.symbol).filter(|usual| usual.eq_ignore_ascii_case(&symbol)).unwrap_or(symbol);
        let owner = earlier.iter().find(|kind| kind.symbol == symbol).map(|kind| format!("it is {}", kind.name));
        let objection = Legend::objection_to(symbol).filter(|_| built_in.is_none_or(|kind| kind.symbol != symbol));
        if let Some(reason) = owner.or(objection.map(str::to_owned)) {
            let message =
                format!("`{}` cannot be the symbol of {name}: {reason}", names::one_line(&symbol.to_string()));
            return Err(self.fault(
                written,
                message,
                "choose another, such as * ^ % or &; a legend can still give a map's own character this meaning",
            ));
        }
        let penalty = match price.word().unwrap_or_default() {
            wall if wall.eq_ignore_ascii_case("wall") => None,
            number => Some(number.parse().map_err(|_| {
                self.fault(
                    price,
                    format!("`{}` is not a penalty", names::excerpt(&price.to_string())),
                    "give a whole number from 0 to 255, or wall",
                )
            })?),
        };
        let (name, identity) = built_in.map_or((name.into(), symbol), |kind| (kind.name.clone(), kind.symbol));
        let kind = Kind { name, symbol, cell: Cell::of_kind(identity, penalty) };
        let fits = self.outer.terrain.joined(&Terrain::new(vec![kind.clone()]));
        fits.map(|_| kind).map_err(|error| error.at_offset(self.text, form.offset))
    }
}
