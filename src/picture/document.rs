//! A finished picture, and the files that it can become.

use std::path::Path;

use resvg::{tiny_skia, usvg};

use crate::error::{Error, Result};
use crate::files;

/// A PNG is twice its picture's size, unless that would pass either of these.
const MOST_PIXELS: f32 = 24e6;
const LONGEST_SIDE: f32 = 16_000.0;

fn failed(cause: &dyn std::fmt::Display) -> Error {
    Error::input(format!("cannot render the picture: {cause}"))
}

/// A finished drawing. Its colours are ones that colour-blind people can tell apart.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) svg: String,
}

impl Picture {
    /// The picture as an SVG document.
    pub fn to_svg(&self) -> &str {
        &self.svg
    }

    /// The picture as a PNG file. The font is built in, so it looks the same everywhere.
    ///
    /// # Errors
    ///
    /// If the picture cannot be rendered.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.render(2.0)?.0.encode_png().map_err(|cause| failed(&cause))
    }

    /// The pixels, and their scale, which is less than asked if they would be too many.
    pub(super) fn render(&self, scale: f32) -> Result<(tiny_skia::Pixmap, f32)> {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.set_sans_serif_family("DejaVu Sans");
        let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
        let tree =
            usvg::Tree::from_str(&self.svg, &usvg::Options::default(), &resolvers).map_err(|cause| failed(&cause))?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = (MOST_PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height)).min(scale);
        let pixmap = tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32);
        let mut pixmap = pixmap.ok_or_else(|| failed(&"it has no size"))?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok((pixmap, scale))
    }

    /// Writes the picture as SVG or PNG, whichever the path ends in.
    ///
    /// # Errors
    ///
    /// If it ends in neither, or cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if Self::is_png(path)? { files::write(path, self.to_png()?) } else { files::write(path, &self.svg) }
    }

    pub(crate) fn is_png(path: &Path) -> Result<bool> {
        match files::extension(path).as_str() {
            "png" => Ok(true),
            "svg" => Ok(false),
            _ => Err(Error::input("a picture is SVG or PNG")
                .with_help("end its name in .svg or .png; only walks on one map can be a .gif")
                .in_file(path)),
        }
    }
}
