//! Making variants from what an experiment's file says, and finding what would make their results mislead.

use crate::error::{Error, Result};
use crate::gp::{Changes, Setting, Settings};
use crate::program::Words;
use crate::{names, seed};

pub(crate) struct Variant {
    pub name: String,
    /// The name of its folder.
    pub(super) slug: String,
    pub(super) settings: Settings,
    /// Each factor of the experiment, with this variant's level of it.
    pub(super) factors: Vec<(String, String)>,
    /// What would make its results mislead. It is refused for this if it is new. If its runs were made
    /// already, their report must still open, so this is a warning.
    pub(super) flaws: Vec<Error>,
}

/// A variant as the file has it.
pub(super) struct Draft {
    pub name: String,
    /// The settings that are its own, and not shared.
    pub changes: Changes,
    /// Each list that it is one choice from, with that choice: the file's variants, and the settings of the grid.
    pub factors: Vec<(String, String)>,
    /// Where it was written.
    pub offset: usize,
}

pub(super) fn variant(
    Draft { name, changes, factors, .. }: &Draft,
    shared: &Changes,
    has_test_maps: bool,
    earlier: &[Variant],
) -> Result<Variant> {
    let settings = changes.clone().over(shared.clone()).resolve()?;
    if earlier.iter().any(|other| other.name == *name) {
        return Err(
            Error::input(format!("a second variant is called `{}`", names::excerpt(name))).with_help("rename one")
        );
    } else if !settings.maps.is_empty() && !has_test_maps {
        return Err(Error::input("a variant trains on your own maps, and no maps are held out to test it on")
            .with_help("add test-maps = [\"...\"] at the top of the file"));
    }
    let plain: String =
        name.chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect();
    // Names that differ only in letter case or punctuation must not share a folder.
    let hash = seed::mix(seed::fingerprint(name.bytes().map(u64::from)), seed::Purpose::Split, &[]) as u32;
    let slug =
        if plain == *name && !plain.is_empty() { plain } else { format!("{}-{hash:08x}", plain.trim_matches('-')) };
    let unread = |setting: Setting| {
        let one_test = (setting == Setting::TestCases).then(|| "all variants take one test".to_owned());
        let (name, reason) = (names::excerpt(name), settings.why_unread(setting).or(one_test)?);
        let error = Error::input(format!("the variant `{name}` sets {setting}, which changes nothing: {reason}"));
        Some(changes.placed(setting, error.with_help("leave it out, or set it only for variants that read it")))
    };
    let mut flaws: Vec<Error> = changes.named().filter_map(unread).collect();
    if changes.legacy.has_lineages == Some(true) {
        let problem = format!("the variant `{}` sets lineages, which is no longer a setting", names::excerpt(name));
        flaws.push(Error::input(problem).with_help("leave it out"));
    }
    Ok(Variant { name: name.clone(), slug, settings, factors: factors.clone(), flaws })
}

/// The settings of the test. A rule is the one that was `chosen` for the test, or else the one that all variants
/// train under. Where they differ and none was chosen, it is the shared one, and each variant gains a flaw.
pub(super) fn test_settings(
    mut chosen: Changes,
    shared: &Changes,
    drafts: &[Draft],
    variants: &mut [Variant],
) -> Result<Settings> {
    // A recipe's own limit on moves is part of its training, so only the rules that the file names count here.
    let named: Vec<Settings> = drafts
        .iter()
        .map(|draft| world_of(draft.changes.clone().over(shared.clone()).inheriting()?))
        .collect::<Result<_>>()?;
    // These decide what a walk costs, so champions can be compared only under one value of each.
    for &rule in Setting::RULES.iter().chain(&[Setting::Words]) {
        if chosen.given.has(rule) {
            continue;
        }
        if !named.iter().any(|other| other.differences(&named[0]).any(|setting| setting == rule)) {
            chosen.given.copy(rule, &named[0]);
            continue;
        }
        let what = if rule == Setting::Words { "the terrain of their words" } else { rule.name() };
        let error =
            Error::input(format!("the variants differ in {what}, and one test cannot follow the rules of each"))
                .with_help(format!("choose the test's with test-{rule} = ... at the top of the file"));
        let error = drafts.iter().fold(error, |error, draft| draft.changes.placed(rule, error));
        for variant in &mut *variants {
            variant.flaws.push(error.clone());
        }
    }
    world_of(chosen.over(shared.clone()))
}

/// The settings without their senses and routes, which are a variant's own business and change no cost.
fn world_of(mut changes: Changes) -> Result<Settings> {
    changes.given.senses = None;
    changes.given.words = changes.given.words.map(|words| Words { terrain: words.terrain, ..Words::default() });
    changes.resolve_world()
}
