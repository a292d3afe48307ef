//! The formats, telling a file's own from its name and its beginning, and naming the kinds of file that are no maps.

use std::path::Path;

use image::ImageFormat;

use super::{picture, pogema, ros};
use crate::error::{Error, Result};
use crate::files;
use crate::names::named_enum;

const AS_TEXT: &str = "write the level as text or CSV, one character or field a cell; docs/maps.md shows how";

named_enum! {
    /// A kind of map file. `docs/maps.md` describes each.
    pub enum Format as "map format" {
        /// One character a cell, or one field a cell.
        Text = "text",
        /// Text with commas between the cells. It is read exactly as `Text` is.
        Csv = "csv",
        /// A Moving AI `.map`.
        MovingAi = "movingai",
        /// A Moving AI `.scen`: a list of cases on other map files.
        Scenario = "scen",
        /// A maze drawn with posts and dashes.
        Thin = "thin",
        /// One `x;y;state` line for each cell.
        Cells = "cells",
        /// A PNG picture, one pixel a cell.
        Png = "png",
        /// A PGM picture, as ROS saves maps.
        Pgm = "pgm",
        /// A Tiled map, in XML or JSON.
        Tiled = "tiled",
        /// An LDtk project, or one of its levels' files.
        Ldtk = "ldtk",
        /// A ROS map's YAML file, which names its picture.
        Ros = "ros",
        /// A micromouse `.num` list of rooms and their walls.
        WallList = "num",
        /// POGEMA's `maps.yaml`, which has many maps by their names.
        Pogema = "pogema",
    }
}

impl Format {
    /// The format that a file's extension settles, whatever is in it.
    pub(crate) fn of_extension(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "tmx" | "tmj" => Some(Self::Tiled),
            "ldtk" | "ldtkl" => Some(Self::Ldtk),
            "png" => Some(Self::Png),
            "pgm" => Some(Self::Pgm),
            "scen" => Some(Self::Scenario),
            "num" => Some(Self::WallList),
            _ => None,
        }
    }

    /// `None` for the formats that are typed, which are told apart by their lines. It fails for a file of a known kind
    /// that is no map.
    pub(crate) fn of_file(path: &Path, bytes: &[u8]) -> Result<Option<Self>> {
        if let Some(format) = Self::of_extension(path) {
            return Ok(Some(format));
        }
        // Some signatures are letters, which could also begin a text map.
        if bytes.contains(&0) {
            picture::check_kind(bytes)?;
        }
        if image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Png) {
            return Ok(Some(Self::Png));
        }
        let (text, extension) = (files::decode(bytes), files::extension(path));
        let (text, has) = (text.trim_start(), |marks: &[&str]| marks.iter().any(|mark| text.contains(mark)));
        let is_json = text.starts_with(['{', '['])
            && (extension == "json" || serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok());
        let is_xml = text.starts_with("<?xml") || text.starts_with("<map");
        let (kind, help) = match extension.as_str() {
            "tsx" | "tsj" | "tx" | "tj" | "world" | "tiled-project" => {
                ("a part of a Tiled project, and no map", "name a .tmx or .tmj file that uses it")
            }
            _ if is_json && has(&["\"layerInstances\"", "\"LDtk"]) => return Ok(Some(Self::Ldtk)),
            _ if is_json && has(&["\"tilelayer\"", "\"tilesets\""]) && has(&["\"layers\""]) => {
                return Ok(Some(Self::Tiled));
            }
            _ if is_xml && has(&["<map ", "<map>", "<map\n"]) => return Ok(Some(Self::Tiled)),
            _ if is_json && has(&["\"hampton-"]) => {
                ("a file of a run or a program, where a map is needed", "name the program before the maps")
            }
            _ if is_json => ("JSON, but no map of Tiled or LDtk", AS_TEXT),
            _ if is_xml => ("XML, but no map of Tiled", AS_TEXT),
            _ if matches!(extension.as_str(), "tscn" | "scn" | "tres") || text.starts_with("[gd_") => (
                "a Godot scene or resource, which cannot be read",
                "docs/editors.md has a few lines of GDScript that write a level as text",
            ),
            "unity" | "prefab" => ("a Unity scene, which cannot be read", AS_TEXT),
            "yaml" | "yml" if ros::fits(text) => return Ok(Some(Self::Ros)),
            "yaml" | "yml" if pogema::fits(text) => return Ok(Some(Self::Pogema)),
            "yaml" | "yml" => (
                "YAML that names no image, so it is no ROS map, and has no maps as POGEMA writes them",
                "name the YAML file that ROS saved beside the map's picture",
            ),
            _ if bytes.starts_with(b"PK\x03\x04") => {
                ("a spreadsheet or a ZIP archive", "save the sheet as CSV, or unpack the archive")
            }
            _ => return Ok(None),
        };
        Err(Error::input(format!("this is {kind}")).with_help(help))
    }
}
