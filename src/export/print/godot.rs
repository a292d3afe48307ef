//! The names that a script's `class_name` must not take.

/// Godot's classes, built-in types, singletons and global enums: those of `ClassDB` in Godot 3.2, and those of
/// `extension_api.json` in Godot 4.2 to 4.7. A name that ends in `*` stands for a large family of them.
const NAMES: &str = include_str!("godot.txt");

pub(in crate::export) fn is_godot_class(name: &str) -> bool {
    NAMES
        .split_whitespace()
        .any(|taken| taken.strip_suffix('*').map_or(taken == name, |family| name.starts_with(family)))
}
