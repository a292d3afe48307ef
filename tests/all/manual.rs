//! The manual says what the product does.

use hampton::{Action, Family, Format, Operator, SelectionScheme, Sense, Settings, Solver};

use crate::common::{Ran, repository};
use crate::stored::desk_with;

/// Makes each `evolve` a short one, whatever limit its line gives.
const SHORTENED: &str = r#"hampton() {
    case "$1" in
        evolve) "$HAMPTON" "$@" --set generations=11 --set training-cases=216 --set validation-cases=216 ;;
        *) "$HAMPTON" "$@" ;;
    esac
}
"#;

fn read(page: &str) -> String {
    std::fs::read_to_string(repository(page)).unwrap()
}

fn pages() -> Vec<String> {
    let names =
        std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| name.rsplit('.').next() == Some("md"))
        .map(|name| format!("docs/{name}"))
        .chain(["README.md", "examples/roguelike/README.md"].map(str::to_owned))
        .collect()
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

#[test]
fn every_name_has_its_place_in_the_manual() {
    let settings = Settings::default().to_toml().unwrap();
    let names: [(&str, Vec<&str>); 8] = [
        ("language", Sense::built_in().iter().map(|name| name.name().trim_end_matches(char::is_numeric)).collect()),
        ("language", Action::ALL.iter().map(|name| name.name()).collect()),
        ("solvers", Solver::ALL.iter().map(|name| name.name()).collect()),
        ("maps", Family::ALL.iter().map(|name| name.name()).collect()),
        ("maps", Format::ALL.iter().map(|name| name.name()).collect()),
        ("evolution", Operator::ALL.iter().map(|name| name.name()).collect()),
        ("settings", SelectionScheme::ALL.iter().map(|name| name.name()).collect()),
        ("settings", settings.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect()),
    ];
    for (page, names) in names {
        let diagonal_words = if page == "language" { read("docs/movement.md") } else { String::new() };
        let text = read(&format!("docs/{page}.md")) + &diagonal_words;
        assert_eq!(names.iter().find(|name| !text.contains(&format!("`{name}"))), None, "{page}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let (text, folder) = (read(&page), std::path::PathBuf::from(repository(&page)).with_file_name(""));
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"));
        assert_eq!(targets.into_iter().find(|target| !folder.join(target).exists()), None, "{page}");
    }
}
