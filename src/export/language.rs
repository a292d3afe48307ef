//! The languages of exported source code.

use crate::names::named_enum;

named_enum! {
    /// A language that a program can be exported to, as one file with no dependencies.
    pub enum Language as "language" {
        /// A Rust module.
        Rust = "rust",
        /// C# 6, which Unity and Godot both take.
        CSharp = "csharp",
        /// A JavaScript module, with `JSDoc` types.
        JavaScript = "javascript",
        /// A Python module, with type hints.
        Python = "python",
        /// A `GDScript` class, for Godot 4 and Godot 3.
        GdScript = "gdscript",
        /// A Lua module, for Lua 5.1 to 5.4 and `LuaJIT`.
        Lua = "lua",
        /// A C99 header that never allocates.
        C = "c",
    }
}
