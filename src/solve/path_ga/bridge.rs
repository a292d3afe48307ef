//! Greedy walks from one cell to another. They look one step ahead and no further.

use rand::RngExt;

use crate::map::{Heading, Map, Position};
use crate::seed::{Random, pick};
use crate::solve::route::{Marks, Route};

pub(super) struct Bridger<'a> {
    map: &'a Map,
    visited: Marks,
}

impl<'a> Bridger<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, visited: Marks::new(map) }
    }

    /// The article's walk: to the unvisited neighbour nearest the target, with random ties, or else to
    /// any neighbour. It gives up after twice as many steps as the map has cells.
    pub fn wander(&mut self, from: u32, to: u32, random: &mut Random) -> Option<Route> {
        self.walk(from, to, 2 * self.map.size().cells(), false, random, |distance, _, random| {
            distance << 8 | u32::from(random.random::<u8>())
        })
    }

    /// The improved walk: it minds penalties, by a random amount, and backs out of dead ends. It gives
    /// up after `steps` steps.
    pub fn feel(&mut self, from: u32, to: u32, steps: usize, random: &mut Random) -> Option<Route> {
        let (pull, noise) = (random.random_range(8..48), *pick(&[4, 16, 48], random));
        self.walk(from, to, steps, true, random, |distance, price, random| {
            pull * distance + 8 * price + random.random_range(0..noise)
        })
    }

    /// A random cell within `reach` of `cell`, if that is open.
    pub fn near(&self, cell: u32, reach: usize, random: &mut Random) -> Option<u32> {
        let (centre, reach) = (self.map.position(cell as usize), reach as i32);
        let at = Position::new(
            centre.x + random.random_range(-reach..=reach),
            centre.y + random.random_range(-reach..=reach),
        );
        self.map.is_open(at).then(|| self.map.index(at) as u32)
    }

    /// `dislike` rates an unvisited neighbour by its distance to the target and its price.
    fn walk(
        &mut self,
        from: u32,
        to: u32,
        steps: usize,
        backs_out: bool,
        random: &mut Random,
        dislike: impl Fn(u32, u32, &mut Random) -> u32,
    ) -> Option<Route> {
        let (map, target) = (self.map, self.map.position(to as usize));
        let mut route = vec![from];
        self.visited.clear();
        for _ in 0..=steps {
            let here = *route.last()?;
            if here == to {
                return Some(route);
            }
            self.visited.set(here, 0);
            let (at, around) = (map.position(here as usize), map.around(here as usize));
            let rate = |(way, cell): (Heading, usize)| {
                let price = map.padded()[cell].price().filter(|_| !self.visited.has(cell as u32))?;
                Some((
                    if cell == to as usize { 0 } else { dislike(at.step(way).distance(target), price, random) },
                    cell,
                ))
            };
            match Heading::ALL.into_iter().zip(around).filter_map(rate).min() {
                Some((_, cell)) => route.push(cell as u32),
                None if backs_out => _ = route.pop(),
                None => {
                    let open = around.into_iter().filter(|&cell| map.padded()[cell].is_open());
                    route.push(rand::seq::IteratorRandom::choose(open, random)? as u32);
                }
            }
        }
        None
    }
}
