//! The article's mutations.

use petgraph::unionfind::UnionFind;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::LabyrinthSettings;
use super::grid::{Labyrinth, Survey};
use crate::seed::{Random, pick};

/// Every wall of the grid, listed once since each mutation goes through them.
pub(super) struct Walls(Vec<(usize, usize)>);

impl Walls {
    pub fn of(labyrinth: &Labyrinth) -> Self {
        Self(labyrinth.walls().collect())
    }

    /// Opens random walls between separate parts until there is one part. From a closed grid, that is
    /// Kruskal's random spanning tree.
    pub fn connect(&self, labyrinth: &mut Labyrinth, random: &mut Random) {
        let mut parts = UnionFind::<u32>::new(labyrinth.doors.len());
        let ends =
            |labyrinth: &Labyrinth, (room, way): (usize, usize)| (room as u32, labyrinth.around(room)[way] as u32);
        for &wall in self.0.iter().filter(|&&wall| labyrinth.is_open(wall)) {
            let (a, b) = ends(labyrinth, wall);
            parts.union(a, b);
        }
        let mut separating = self.0.clone();
        separating.retain(|&wall| {
            let (a, b) = ends(labyrinth, wall);
            !labyrinth.is_open(wall) && parts.find_mut(a) != parts.find_mut(b)
        });
        separating.shuffle(random);
        for wall in separating {
            let (a, b) = ends(labyrinth, wall);
            if parts.union(a, b) {
                labyrinth.set_open(wall, true);
            }
        }
    }

    /// Closes a few passages anywhere. Guided, it also reworks a box around a room of the shortest path.
    pub fn mutate(
        &self,
        labyrinth: &mut Labyrinth,
        guide: Option<&Survey>,
        settings: &LabyrinthSettings,
        random: &mut Random,
    ) {
        let mut passages: Vec<_> = self.0.iter().copied().filter(|&wall| labyrinth.is_open(wall)).collect();
        for &passage in &*passages.partial_shuffle(random, settings.removals).0 {
            labyrinth.set_open(passage, false);
        }
        let mut in_box = Vec::new();
        if let Some(survey) = guide {
            let path: Vec<usize> = labyrinth.way_back(labyrinth.goal, survey).collect();
            let (centre, side) = (labyrinth.position(*pick(&path, random)), settings.box_size as i32);
            let within = |offset: i32| (-side / 2..side - side / 2).contains(&offset);
            let inside = |room: usize| {
                within(labyrinth.position(room).x - centre.x) && within(labyrinth.position(room).y - centre.y)
            };
            let near = |room: usize| {
                room.abs_diff(labyrinth.size.index(centre)) <= settings.box_size * (labyrinth.size.width + 2)
            };
            in_box.extend(
                self.0.iter().filter(|&&(room, way)| near(room) && inside(room) && inside(labyrinth.around(room)[way])),
            );
        }
        for &wall in in_box.iter().filter(|_| random.random_bool(settings.remove_rate)) {
            labyrinth.set_open(wall, false);
        }
        self.connect(labyrinth, random);
        for &wall in in_box.iter().filter(|_| random.random_bool(settings.add_rate)) {
            labyrinth.set_open(wall, true);
        }
    }
}
