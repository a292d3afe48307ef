//! The tests of the library and the command, as one binary so that they link once.

mod common;

mod architecture;
mod batch;
mod command;
mod evolution;
mod experiments;
mod exports;
mod games;
mod golden;
mod guard;
mod islands;
mod large;
mod levels;
mod machine;
mod manual;
mod map_faults;
mod map_formats;
mod movement;
mod outputs;
mod parts;
mod programs;
mod random_words;
mod ranger;
mod records;
mod reports;
mod searches;
mod shadowing;
mod shared;
mod solvers;
mod stored;
mod studies;
mod tiled;
mod walks;
mod words;
mod workbench;
