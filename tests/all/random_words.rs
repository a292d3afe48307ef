//! Random definitions, as text. The unit tests of the fast evaluator share this file.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// The kinds that every set of definitions has, in this order. Their names are keywords in exported code.
const KINDS: [(&str, &str); 2] = [("class", "*"), ("left", "≈")];
/// Names that an exporter could trip on.
const NAMES: [&str; 6] = ["if", "step", "is_lit", "isLit", "Self", "x"];

fn one_of<'a>(words: &[&'a str], random: &mut Random) -> &'a str {
    words.choose(random).unwrap()
}

fn offset(random: &mut Random) -> String {
    let reach = *[1, 1, 1, 2, 8].choose(random).unwrap();
    format!("{} {}", random.random_range(-reach..=reach), random.random_range(-reach..=reach))
}

fn number(random: &mut Random) -> String {
    if random.random_ratio(1, 6) {
        let terms = (0..random.random_range(2..5)).map(|_| number(random)).collect::<Vec<_>>().join(" ");
        let may_be_negative = terms.contains("toward") || terms.contains("-1");
        return format!("({} {terms})", if may_be_negative { "min" } else { "+" });
    }
    match one_of(
        &["", "", "penalty", "penalty", "visits", "visits", "distance", "toward", "record", "fewestVisits"],
        random,
    ) {
        "" => one_of(&["-1", "0", "0", "1", "2", "5", "9", "30", "1000000"], random).to_owned(),
        bare @ ("record" | "fewestVisits") => bare.to_owned(),
        of_cell => format!("({of_cell} {})", offset(random)),
    }
}

fn condition(levels: usize, senses: &[String], random: &mut Random) -> String {
    let kind = one_of(&["wall", "wall", "water", "enemy", KINDS[0].0, KINDS[1].0], random);
    match random.random_range(0..if levels == 0 { 9 } else { 18 }) {
        0 if random.random() => format!("(blocked {})", one_of(&["1 1", "1 -1", "-1 1", "-1 -1", "0 1"], random)),
        0 | 1 => format!("({kind} {})", offset(random)),
        2 => format!("(ray {kind} {})", one_of(&["1 0", "3 0", "8 0", "0 -4", "2 2", "-3 3"], random)),
        3..=5 => format!("(< {} {})", number(random), number(random)),
        6 => one_of(
            &[
                "(flag A)",
                "isFlagB",
                "isAtRecord",
                "isGoalAhead",
                "isFreshestLeft",
                "isVisitedAhead",
                "isBlockedAhead2",
            ],
            random,
        )
        .to_owned(),
        7 | 8 => senses.choose(random).map_or("isRoughAhead".to_owned(), String::clone),
        9..=11 => {
            let form = one_of(&["not", "not", "not", "mirrored", "turned -1", "turned 2"], random);
            format!("({form} {})", condition(levels - 1, senses, random))
        }
        _ => {
            let parts: Vec<String> =
                (0..random.random_range(2..4)).map(|_| condition(levels - 1, senses, random)).collect();
            format!("({} {})", one_of(&["and", "or"], random), parts.join(" "))
        }
    }
}

/// Two kinds, perhaps new prices for the built-in ones, and this many senses.
pub fn random_words(count: usize, random: &mut Random) -> String {
    let prices: &[&str] =
        if random.random() { &["0", "4", "9", "wall"] } else { &["0", "9", "10", "30", "255", "wall"] };
    let built_in = [("water", "~"), ("enemy", "V")].into_iter().filter(|_| random.random_bool(0.4)).collect::<Vec<_>>();
    let kind = |(name, symbol): (&str, &str)| format!("(terrain {name} \"{symbol}\" {})\n", one_of(prices, random));
    let (mut forms, mut names) = (KINDS.into_iter().chain(built_in).map(kind).collect::<Vec<_>>(), Vec::new());
    for number in 0..count {
        let name = NAMES.get(number).map_or_else(|| format!("sense{number}"), |&name| name.to_owned());
        forms.push(format!(
            "(sense {name} {})\n",
            condition(random.random_range(0..3), &names[..number.min(4)], random)
        ));
        names.push(name);
    }
    forms.concat()
}
