//! The manual says what the product does.

use std::path::PathBuf;

use hampton::{Action, Family, Format, Operator, SelectionScheme, Sense, Solver};

use crate::common::{Desk, Ran, repository};
use crate::stored::desk_with;

/// Makes each `evolve` a short one, whatever limit its line gives.
const SHORTENED: &str = r#"hampton() {
    case "$1" in
        evolve) "$HAMPTON" "$@" --set generations=3 --set population=16 \
            --set training-cases=72 --set validation-cases=72 --set test-cases=36 ;;
        *) "$HAMPTON" "$@" ;;
    esac
}
"#;

fn read(page: &str) -> String {
    std::fs::read_to_string(repository(page)).unwrap()
}

fn pages() -> Vec<String> {
    let pages_in = |folder: &'static str| {
        let entries = std::fs::read_dir(repository(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.rsplit('.').next() == Some("md")).map(move |name| format!("{folder}{name}"))
    };
    ["", "docs/", "examples/roguelike/"].into_iter().flat_map(pages_in).collect()
}

/// Each page's `sh` blocks run in order, in a folder that has `maps`. A block whose first line is a
/// comment with a file's name is that file. Lines for `cargo` are `.ci/run`'s to run.
#[test]
#[ignore = "needs sh and Python, and takes a minute"]
fn the_commands_of_every_page_work() {
    let mut commands = 0;
    for page in pages() {
        let (desk, text, mut script) = (desk_with("maps", "maps"), read(&page), SHORTENED.to_owned());
        for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            let file = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("; ")).or(line.strip_prefix("// ")));
            if let Some(name) = file.filter(|name| !name.contains(' ')) {
                desk.write(name, block);
            } else if language == "sh" {
                script.extend(
                    block.split_inclusive('\n').filter(|line| !line.starts_with("cargo")).inspect(|_| commands += 1),
                );
            }
        }
        let ran = Ran::of(desk.tool("sh").args(["-exc", &script]).env("HAMPTON", env!("CARGO_BIN_EXE_hampton")));
        assert_eq!(ran.status, Some(0), "{page}: {}", ran.err);
    }
    assert!(commands > 30);
}

/// The command's own list, which also has the settings that a default run leaves unset.
#[test]
fn every_setting_has_its_place_in_the_manual() {
    let refusal = Desk::new().run("evolve --set zzzzzzzzzz=1").err;
    let settings: Vec<&str> = refusal.split_once("choose from").unwrap().1.split(',').map(str::trim).collect();
    assert!(settings.contains(&"time") && settings.contains(&"seed"), "{refusal}");
    let page = read("docs/settings.md");
    let missing: Vec<_> = settings.iter().filter(|name| !page.contains(&format!("`{name}`"))).collect();
    assert!(missing.is_empty(), "docs/settings.md lacks {missing:?}");
}

#[test]
fn every_name_has_its_place_in_the_manual() {
    let senses = Sense::built_in().iter().map(|name| name.name().trim_end_matches(|c: char| !c.is_lowercase()));
    let names: [(&str, Vec<&str>); 7] = [
        ("language", senses.filter(|name| !name.ends_with("WayLeft") && !name.ends_with("WayRight")).collect()),
        ("language", Action::ALL.iter().map(|name| name.name()).collect()),
        ("solvers", Solver::ALL.iter().map(|name| name.name()).collect()),
        ("maps", Family::ALL.iter().map(|name| name.name()).collect()),
        ("maps", Format::ALL.iter().map(|name| name.name()).collect()),
        ("evolution", Operator::ALL.iter().map(|name| name.name()).collect()),
        ("settings", SelectionScheme::ALL.iter().map(|name| name.name()).collect()),
    ];
    for (page, names) in names {
        let others = if page == "language" { read("docs/routes.md") } else { String::new() };
        let text = read(&format!("docs/{page}.md")) + &others;
        assert_eq!(names.iter().find(|name| !text.contains(&format!("`{name}"))), None, "{page}");
    }
}

#[test]
fn godot_saves_a_level_and_plays_it_by_one_rule() {
    let manual: String = pages().iter().map(|page| read(page)).collect();
    let body = |name: &str| manual.split_once(&format!("func {name}(")).unwrap().1.split("\n\n").next().unwrap();
    assert!(body("save_level").contains("is_wall(") && body("cell_at").contains("is_wall("));
    assert_eq!(manual.matches("get_cell_tile_data").count(), 1);
}

/// A page without its blocks of code, where `#` begins a comment and not a heading.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// The anchor that GitHub gives each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = heading.trim().chars().filter(|&symbol| symbol.is_alphanumeric() || " -_".contains(symbol));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(|line| anchor(line.trim_start_matches('#'))).collect()
}

/// Whether the file that a link on a page names exists, and has the link's heading.
fn leads_somewhere(page: &str, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let page = PathBuf::from(repository(page));
    let target = if file.is_empty() { page } else { page.with_file_name(file) };
    let has_anchor = |text: String| anchors(&text).iter().any(|known| known == anchor);
    if anchor.is_empty() { target.exists() } else { std::fs::read_to_string(target).is_ok_and(has_anchor) }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = prose(&read(&page));
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        let lost = links.filter(|link| !link.contains("://") && !leads_somewhere(&page, link));
        broken.extend(lost.map(|link| format!("{page}: {link}")));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn an_anchor_comes_from_a_heading_and_not_from_a_comment() {
    assert_eq!(anchors("# A run's records\n```sh\n# a.txt\n```\n## With `--set`"), ["a-runs-records", "with---set"]);
    assert!(leads_somewhere("README.md", "#credit") && !leads_somewhere("README.md", "docs/maps.md#credit"));
}
