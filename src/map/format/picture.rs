//! PNG and PGM pictures, one pixel a cell.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, Rgba};

use super::marks::Draft;
use crate::error::{Error, Note, Result};
use crate::map::{Cell, Level, Size};

/// Anything darker in any colour is wall, which makes a ROS map's grey "unknown" a wall.
const DARKEST_GROUND: u8 = 250;

pub(super) fn read(bytes: &[u8], notes: &mut Vec<Note>) -> Result<Level> {
    let mut see_through = false;
    let mut draft = paint(bytes, |Rgba([red, green, blue, alpha])| {
        let on_white = 255 - u32::from(255 - red.min(green).min(blue)) * u32::from(alpha) / 255;
        see_through |= alpha < 255;
        if on_white >= DARKEST_GROUND.into() { Cell::OPEN } else { Cell::WALL }
    })?;
    if see_through {
        notes.push("its transparent pixels are read as they look on white".to_owned().into());
    }
    draft.use_border_gaps(notes);
    Ok(draft.finish())
}

pub(super) fn paint(bytes: &[u8], mut cell_of: impl FnMut(Rgba<u8>) -> Cell) -> Result<Draft> {
    check_kind(bytes)?;
    let broken = |cause: image::ImageError| {
        Error::input(format!("cannot read the picture: {cause}")).with_help("save it again as PNG or PGM")
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|cause| broken(cause.into()))?;
    let decoder = reader.into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width as usize, height as usize)?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8();
    Ok(Draft::new(size, |at| cell_of(*pixels.get_pixel(at.x as u32, at.y as u32))))
}

/// Refuses a picture of a kind that is not read.
pub(super) fn check_kind(bytes: &[u8]) -> Result<()> {
    match image::guess_format(bytes) {
        Ok(image::ImageFormat::Png | image::ImageFormat::Pnm) | Err(_) => Ok(()),
        Ok(other) => Err(Error::input(format!(
            "this is a {} picture, which cannot be read",
            format!("{other:?}").to_uppercase()
        ))
        .with_help("save it again as PNG, in black and white with one pixel a cell")),
    }
}
