//! The custom classes and enums of a project, and the descriptions of elements that use them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::{Element, MOST_LEVELS};
use crate::error::Result;
use crate::map::Terrain;
use crate::map::format::editors::{Description, Meaning, Property};
use crate::map::format::shapes::Budget;

#[derive(Default)]
pub(super) struct Project {
    pub is_found: bool,
    types: Vec<Element>,
    /// The members of each type, with their default values.
    defaults: Vec<Description>,
    /// Two classes may share a name if they are for different uses.
    by_name: FxHashMap<String, Vec<usize>>,
}

impl Project {
    /// From the roots of project files, and of files of object types.
    pub fn new(roots: Vec<Element>, budget: &Budget) -> Result<Self> {
        let mut project = Self { is_found: !roots.is_empty(), ..Self::default() };
        project.types = roots.into_iter().flat_map(|root| root.children).filter(|it| it.tag == "objecttype").collect();
        for (index, element) in project.types.iter().enumerate() {
            project.by_name.entry(element.name().to_owned()).or_default().push(index);
        }
        let defaults = |element: &Element| {
            let properties = project.members(element, None, 0, budget).map_err(|error| element.placed(error))?;
            Ok(Description { properties, ..Description::default() })
        };
        project.defaults = project.types.iter().map(defaults).collect::<Result<_>>()?;
        Ok(project)
    }

    /// What an element says of itself.
    pub fn describe(&self, element: &Element, budget: &Budget) -> Result<Description> {
        let names = Some(element.name()).filter(|name| !name.is_empty()).map(str::to_owned).into_iter().collect();
        let mut properties = self.properties(element, None, None, 0, budget)?;
        for property in properties.iter_mut().filter(|_| element.tag != "tile") {
            property.spot = None;
        }
        Ok(Description { names, properties, ..Description::of_classes([element.class()]) })
    }

    /// The meaning of an element that has no template or tile. `usage` is Tiled's word for its kind.
    pub fn meaning(&self, element: &Element, usage: &str, terrain: &Terrain, budget: &Budget) -> Result<Meaning> {
        Meaning::of(&self.with_defaults(&[&self.describe(element, budget)?], usage), terrain, budget)
    }

    /// The descriptions, and then the defaults of the first class that they name.
    pub fn with_defaults<'a>(&'a self, descriptions: &[&'a Description], usage: &str) -> Vec<&'a Description> {
        let class = descriptions.iter().find_map(|description| description.classes.first());
        let index = class.and_then(|class| self.find(class, usage));
        descriptions.iter().copied().chain(index.map(|index| &self.defaults[index])).collect()
    }

    /// The type of this name that has one of these uses, which are separated by spaces.
    fn find(&self, name: &str, usage: &str) -> Option<usize> {
        let fits = |uses: &str| usage.split(' ').any(|wanted| uses.split(',').any(|given| given == wanted));
        // Tiled has seven uses, so a file with more namesakes than that is not its own.
        let mut namesakes = self.by_name.get(name)?.iter().copied().take(16);
        namesakes.find(|&index| self.types[index].get("useAs").is_none_or(fits))
    }

    /// The defaults of a class. An empty text is a member that has no value yet.
    fn members(
        &self,
        class: &Element,
        owner: Option<&Property>,
        level: usize,
        budget: &Budget,
    ) -> Result<Vec<Property>> {
        let members = self.properties(class, owner, None, level, budget)?.into_iter();
        Ok(members.filter(|member| !member.value.is_empty()).map(|member| Property { spot: None, ..member }).collect())
    }

    /// An element's properties, with the members of a class and the items of a list in the place of each of those.
    /// If the element is itself a property, that is `owner`, and `owners_class` is its class.
    fn properties(
        &self,
        parent: &Element,
        owner: Option<&Property>,
        owners_class: Option<&Element>,
        level: usize,
        budget: &Budget,
    ) -> Result<Vec<Property>> {
        if level > MOST_LEVELS {
            let message = format!("this class is inside itself, or over the limit of {MOST_LEVELS} inside each other");
            return Err(parent.fault(&message, "remove the member that leads back to it"));
        }
        let members = owners_class.into_iter().flat_map(|class| class.all("property"));
        let declared: FxHashMap<&str, &Element> = members.map(|member| (member.name(), member)).collect();
        budget.spend(declared.len())?;
        let mut all = Vec::new();
        for element in parent.all("property") {
            let value = element.get("value").or(element.get("default")).unwrap_or_default();
            let mut property = Property { spot: Some(element.spot.clone()), ..Property::new(element.name(), value) };
            match owner {
                Some(list) if property.name.is_empty() => {
                    property.name.clone_from(&list.name);
                    property.path.clone_from(&list.path);
                }
                Some(class) => property.path = format!("{}.{}", class.path, property.name),
                None => {}
            }
            keep(&property, budget)?;
            // In JSON, only the class says what types its members have.
            let declared = declared.get(element.name());
            let custom = element.get("propertytype").or_else(|| declared?.get("propertytype"));
            let custom = custom.and_then(|name| self.find(name, "property"));
            match custom.map(|index| &self.types[index]) {
                Some(custom) if custom.get("type") == Some("enum") => {
                    budget.spend(custom.get("values").map_or(0, str::len))?;
                    for chosen in chosen_of(custom, value) {
                        keep(&property, budget)?;
                        all.push(Property { value: chosen.to_owned(), ..property.clone() });
                    }
                }
                None if element.children.is_empty() => all.push(property),
                class => {
                    let own = self.properties(element, Some(&property), class, level + 1, budget)?;
                    let given: FxHashSet<&str> = own.iter().map(|member| member.path.as_str()).collect();
                    // The defaults of a member are those that its owner's class gives it.
                    let defaults = class
                        .filter(|_| declared.is_none())
                        .map(|class| self.members(class, Some(&property), level + 1, budget));
                    let defaults = defaults.transpose()?.into_iter().flatten();
                    all.extend(defaults.filter(|member| !given.contains(member.path.as_str())));
                    all.extend(own);
                }
            }
        }
        Ok(all)
    }
}

fn keep(property: &Property, budget: &Budget) -> Result<()> {
    budget.keep_record()?;
    [&property.path, &property.name, &property.value].iter().try_for_each(|text| budget.keep_text(text.len()))
}

/// The names that a value of an enum stands for. It may be stored as a number, and may have several flags or none.
fn chosen_of<'a>(definition: &'a Element, value: &'a str) -> Vec<&'a str> {
    let names = definition.get("values").unwrap_or_default().split(',');
    let chosen: Vec<&str> = match value.parse::<u64>().ok().filter(|_| definition.get("storageType") == Some("int")) {
        Some(flags) if definition.get("valuesAsFlags") == Some("true") => {
            names.zip(0..u64::BITS).filter(|(_, bit)| flags >> bit & 1 == 1).map(|(name, _)| name).collect()
        }
        Some(index) => names.skip(index as usize).take(1).collect(),
        None => value.split(',').filter(|name| !name.is_empty()).collect(),
    };
    if chosen.is_empty() { vec!["none"] } else { chosen }
}
