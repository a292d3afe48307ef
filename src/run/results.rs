//! The files that a run writes at its end.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::{RunFolder, names_in};
use crate::error::Result;
use crate::files::{self, Stored};
use crate::gp::{Archive, Evolved, FrontMember, Member, Population};
#[cfg(feature = "pictures")]
use crate::picture::Picture;
use crate::program::{CHAMPION_FILE, NamedProgram, POPULATION_FILE, TREE_FILE};

/// From version 2, definitions may come before a tree.
const FRONT: Stored = Stored { format: "hampton-front", version: 3 };
const ARCHIVE: Stored = Stored { format: "hampton-archive", version: 1 };

#[derive(Serialize, Deserialize)]
struct FrontFile {
    members: Vec<FrontMember>,
}

impl RunFolder {
    /// The front of size against quality of a finished run, whether or not its folder is in use.
    ///
    /// # Errors
    ///
    /// If the folder's `front.json` is missing, damaged or from a newer release.
    pub fn read_front(path: impl AsRef<Path>) -> Result<Vec<FrontMember>> {
        Ok(FRONT.load::<FrontFile>(&path.as_ref().join("front.json"))?.members)
    }

    /// The archive of a finished run, if its recipe keeps one.
    ///
    /// # Errors
    ///
    /// If the folder's `archive.json` is damaged or from a newer release.
    pub fn read_archive(path: impl AsRef<Path>) -> Result<Option<Archive>> {
        let file = path.as_ref().join("archive.json");
        file.exists().then(|| ARCHIVE.load(&file)).transpose()
    }

    pub(crate) fn save_champion(folder: &Path, champion: &NamedProgram) -> Result<()> {
        files::write(&folder.join(CHAMPION_FILE), champion.to_json())?;
        files::write(&folder.join(TREE_FILE), champion.to_tree())?;
        #[cfg(feature = "pictures")]
        files::write(&folder.join("best.svg"), Picture::of_tree(champion).to_svg())?;
        files::write(&folder.join("best.dot"), champion.to_dot())
    }

    pub(super) fn save_results(&self, Evolved { champion, front, archive, history, .. }: &Evolved) -> Result<()> {
        Self::save_champion(self.path(), champion)?;
        self.write("front.json", &FRONT.to_json(&FrontFile { members: front.clone() }))?;
        self.save_front_trees(champion, front)?;
        archive.iter().try_for_each(|archive| self.save_archive(archive))?;
        #[cfg(feature = "pictures")]
        {
            self.write("history.svg", Picture::of_history("Evolution", history).to_svg())?;
            Picture::of_scores(history).map_or(Ok(()), |chart| self.write("score.svg", chart.to_svg()))?;
            self.write("front.svg", Picture::of_front(front).to_svg())?;
        }
        #[cfg(not(feature = "pictures"))]
        let _ = history;
        Ok(())
    }

    fn save_archive(&self, archive: &Archive) -> Result<()> {
        let (mut table, (names, rows)) = (csv::Writer::from_writer(Vec::new()), archive.table());
        let trees: Vec<String> = archive.members.iter().map(|elite| elite.tree.program.to_string()).collect();
        // Writing rows of one length into memory has no way to fail.
        _ = table.write_record(names.iter().map(String::as_str).chain(["tree"]));
        rows.iter().zip(&trees).for_each(|row| _ = table.serialize(row));
        files::write(&self.path().join("archive.csv"), table.into_inner().unwrap_or_default())?;
        #[cfg(feature = "pictures")]
        self.write("archive.svg", Picture::of_archive(archive).to_svg())?;
        self.write("archive.trees", &(trees.join("\n") + "\n"))?;
        self.write("archive.json", &ARCHIVE.to_json(archive))
    }

    /// The final population, best first: with its scores as CSV, and as a file that every command reads.
    pub(super) fn save_population(&self, population: &Population) -> Result<()> {
        let (mut table, mut trees) = (csv::Writer::from_writer(Vec::new()), String::new());
        // Writing rows of one length into memory has no way to fail.
        _ = table.write_record(["rank", "nodes", "depth", "error", "efficiency", "arrived", "cases", "tree"]);
        for (Member { program, error, scores, .. }, rank) in population.members().iter().zip(1_usize..) {
            let tree = program.to_string();
            _ = table.serialize((
                rank,
                program.size(),
                program.depth(),
                error,
                scores.efficiency,
                scores.arrived,
                scores.cases,
                &tree,
            ));
            trees.extend([&tree, "\n"]);
        }
        files::write(&self.path().join("population.csv"), table.into_inner().unwrap_or_default())?;
        self.write(POPULATION_FILE, &trees)
    }

    /// A program file for each member of the front, in place of those of a shorter run.
    fn save_front_trees(&self, champion: &NamedProgram, front: &[FrontMember]) -> Result<()> {
        let folder = self.path().join("front");
        files::create_folder(&folder)?;
        let mut written = Vec::new();
        for named in front.iter().map(|member| member.named_after(champion)) {
            written.push(format!("{}.json", named.name));
            files::write(&folder.join(&written[written.len() - 1]), named.to_json())?;
        }
        let is_stale = |file: &String| file.ends_with("-nodes.json") && !written.contains(file);
        names_in(&folder).filter(is_stale).for_each(|file| _ = std::fs::remove_file(folder.join(file)));
        Ok(())
    }
}
