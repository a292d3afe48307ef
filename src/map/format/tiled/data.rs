//! The tiles of a layer, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use roxmltree::Node;

use super::spend;
use super::xml::{Element, fault};
use crate::error::Result;
use crate::map::{Position, Size};

/// The four high bits of a tile's number say how it is flipped and turned.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

pub(super) fn chunk_extent(chunk: Node<'_, '_>) -> Result<(Position, Size)> {
    // 16 bits keep every sum in range, and are far more than a map's side.
    let corner = Position::new(chunk.number::<i16>("x", None)?.into(), chunk.number::<i16>("y", None)?.into());
    Ok((corner, chunk.size()?))
}

/// Calls `visit` with the place and number of each tile that is not empty.
pub(super) fn for_each_tile(
    layer: Node<'_, '_>,
    map_size: Size,
    budget: &mut usize,
    mut visit: impl FnMut(Position, u32),
) -> Result<()> {
    for data in layer.children_named("data") {
        let mut parts: Vec<_> =
            data.children_named("chunk").map(|chunk| Ok((chunk, chunk_extent(chunk)?))).collect::<Result<_>>()?;
        if layer.document().root_element().attribute("infinite") != Some("1") {
            parts.push((data, (Position::default(), map_size)));
        }
        for (part, (corner, size)) in parts {
            spend(budget, size.cells(), part)?;
            let tiles = decode(data, part, size.cells())?;
            if tiles.len() != size.cells() {
                let amount = if tiles.len() < size.cells() { "fewer" } else { "more" };
                let message = format!("this layer has {amount} tiles than its size of {size}");
                return Err(fault(part, &message, "save the map again from Tiled"));
            }
            for (at, tile) in size.positions().zip(tiles).filter(|&(_, tile)| tile & TILE_BITS != 0) {
                visit(Position::new(corner.x + at.x, corner.y + at.y), tile & TILE_BITS);
            }
        }
    }
    Ok(())
}

/// The tile numbers in `part`. It stops one past `expected`, however far the data would inflate.
fn decode(data: Node<'_, '_>, part: Node<'_, '_>, expected: usize) -> Result<Vec<u32>> {
    let broken = |why: &dyn std::fmt::Display| {
        fault(part, &format!("cannot read this layer's tiles: {why}"), "save the map again from Tiled, as CSV")
    };
    let text = part.text().unwrap_or_default();
    match data.attribute("encoding") {
        None => part.children_named("tile").take(expected + 1).map(|tile| tile.number("gid", Some(0))).collect(),
        Some("csv") => {
            let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty()).take(expected + 1);
            fields.map(|field| field.parse().map_err(|cause| broken(&cause))).collect()
        }
        Some("base64") => {
            let letters: String = text.split_whitespace().collect();
            let packed = base64::prelude::BASE64_STANDARD.decode(letters).map_err(|cause| broken(&cause))?;
            let packed = packed.as_slice();
            let reader: Box<dyn Read + '_> = match data.attribute("compression").unwrap_or_default() {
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
        Some(_) => Err(broken(&"unknown encoding")),
    }
}
