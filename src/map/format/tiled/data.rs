//! The tiles of a layer, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;

use super::element::Element;
use crate::error::Result;
use crate::map::format::shapes::{Budget, Point};
use crate::map::{Position, Size};

/// A tile's number in its map. The four high bits say how it is flipped and turned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gid(pub u32);

impl Gid {
    /// 0 is no tile.
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// Whether its width and height change places.
    pub fn is_turned(self) -> bool {
        self.0 >> 29 & 1 == 1
    }

    /// Where a point is once the image is flipped. Both are from the image's middle.
    pub fn flipped(self, [x, y]: Point) -> Point {
        let [across, down] = [31, 30].map(|bit| self.0 >> bit & 1 == 1);
        let [x, y] = if self.is_turned() { [y, x] } else { [x, y] };
        [if across { -x } else { x }, if down { -y } else { y }]
    }
}

/// The chunks of a layer of an infinite map, each with its corner and size.
pub(super) fn chunks(layer: &Element) -> impl Iterator<Item = Result<(&Element, Position, Size)>> {
    layer.all("data").flat_map(|data| data.all("chunk")).map(|chunk| {
        // 16 bits keep every sum in range, and are far more than a map's side.
        let corner = Position::new(chunk.number::<i16>("x", None)?.into(), chunk.number::<i16>("y", None)?.into());
        Ok((chunk, corner, chunk.size()?))
    })
}

/// Visits each tile that is not empty, with its place. `size` is the layer's, unless the map is infinite.
pub(super) fn for_each_tile(
    layer: &Element,
    size: Option<Size>,
    budget: &Budget,
    mut visit: impl FnMut(Position, Gid) -> Result<()>,
) -> Result<()> {
    let Some(data) = layer.child("data") else { return Ok(()) };
    for part in chunks(layer).chain(size.map(|size| Ok((data, Position::default(), size)))) {
        let (part, corner, size) = part?;
        budget.spend(size.cells()).map_err(|error| part.placed(error))?;
        let tiles = decode(data, part, size.cells())?;
        if tiles.len() != size.cells() {
            let amount = if tiles.len() < size.cells() { "fewer" } else { "more" };
            let message = format!("this layer has {amount} tiles than its size of {size}");
            return Err(part.fault(&message, "save the map again from Tiled"));
        }
        for (at, tile) in size.positions().zip(tiles.into_iter().map(Gid)).filter(|(_, tile)| tile.number() != 0) {
            visit(Position::new(corner.x + at.x, corner.y + at.y), tile).map_err(|error| part.placed(error))?;
        }
    }
    Ok(())
}

/// The tile numbers in `part`. It stops one past `expected`, however far the data would inflate.
fn decode(data: &Element, part: &Element, expected: usize) -> Result<Vec<u32>> {
    let broken = |why: &dyn std::fmt::Display| {
        part.fault(&format!("cannot read this layer's tiles: {why}"), "save the map again from Tiled, as CSV")
    };
    match data.get("encoding").unwrap_or("csv") {
        "csv" => {
            let fields = part.text.split(',').map(str::trim).filter(|field| !field.is_empty()).take(expected + 1);
            fields.map(|field| field.parse().map_err(|cause| broken(&cause))).collect()
        }
        "base64" => {
            let letters: String = part.text.split_whitespace().collect();
            let packed = base64::prelude::BASE64_STANDARD.decode(letters).map_err(|cause| broken(&cause))?;
            let packed = packed.as_slice();
            let reader: Box<dyn Read + '_> = match data.get("compression").unwrap_or_default() {
                "" => Box::new(packed),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
                "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
                "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| broken(&cause))?),
                _ => return Err(broken(&"unknown compression")),
            };
            let mut bytes = Vec::new();
            reader.take(4 * (expected as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| broken(&cause))?;
            Ok(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
        }
        _ => Err(broken(&"unknown encoding")),
    }
}
