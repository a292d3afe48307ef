//! The command line that repeats a run.

use serde_json::Value;

use super::Settings;

/// The settings that have a flag of their own. The others go through `--set`.
const FLAGS: &str = "recipe seed senses generations population max-nodes islands fitness max-moves turn-cost format legend walls families size from";

impl Settings {
    /// A command that gives the same result as these settings do after `generations` generations.
    pub fn command(&self, generations: u64) -> String {
        let settings = Self { generations: Some(generations), time: None, ..self.clone() };
        let defaults = Self { recipe: Self::default().recipe, ..Self::of_recipe(self.recipe) };
        let flags =
            settings.flags(&defaults, |name, is_default| !is_default || name == "seed" || name == "generations");
        format!("hampton evolve{}{flags}", self.map_paths())
    }

    /// The flags that give `compare` the same kind of cases and rules, each after a space.
    #[cfg(feature = "cli")]
    pub(crate) fn case_flags(&self) -> String {
        let (maps, generated) = if self.maps.is_empty() {
            (String::new(), "families size")
        } else {
            (format!(" --maps{}", self.map_paths()), "")
        };
        let is_about_cases = |name: &str| {
            "max-moves turn-cost format legend walls".split(' ').chain(generated.split(' ')).any(|flag| flag == name)
        };
        maps + &self.flags(&Self::default(), |name, is_default| !is_default && is_about_cases(name))
    }

    fn map_paths(&self) -> String {
        self.maps.iter().flat_map(|map| [" ".to_owned(), quote(&map.to_string_lossy())]).collect()
    }

    /// `wanted` hears each setting's name, and whether it is the same as in `defaults`.
    fn flags(&self, defaults: &Self, wanted: impl Fn(&str, bool) -> bool) -> String {
        let (defaults, mut words) = (defaults.to_changes(), vec![String::new()]);
        for (name, value) in self.to_changes() {
            if name == "maps" || value.is_null() || !wanted(&name, defaults.get(&name) == Some(&value)) {
                continue;
            }
            if !FLAGS.split(' ').any(|flag| flag == name) {
                words.push(format!("--set {}", quote(&format!("{name}={value}"))));
                continue;
            }
            for value in if let Value::Array(values) = value { values } else { vec![value] } {
                words.push(format!(
                    "--{name} {}",
                    quote(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
                ));
            }
        }
        words.join(" ")
    }
}

/// One word for a shell.
pub(crate) fn quote(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=.,/:".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
