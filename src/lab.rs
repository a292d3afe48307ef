#![allow(missing_docs)]
pub fn knob(n: &str, d: f64) -> f64 { std::env::var(n).map_or(d, |v| v.parse().unwrap()) }
macro_rules! knobs { ($($n:ident = $d:expr),*) => { pub struct Knobs { $(pub $n: f64),* } pub static K: std::sync::LazyLock<Knobs> = std::sync::LazyLock::new(|| Knobs { $($n: knob(stringify!($n), $d as f64)),* }); } }
knobs!(capf=16, sfail=1.6, fail=3, pfull=0, grow=20, repair=10, maxrepair=0.7, patient=0.0, slack=0.03, sz=0.5, z=0.7, nil=200, first=48, verbose=0);
