#![allow(missing_docs)]
pub fn knob(n: &str, d: f64) -> f64 {
    std::env::var(n).map_or(d, |v| v.parse().unwrap())
}
macro_rules! knobs { ($($n:ident = $d:expr),*) => { pub struct Knobs { $(pub $n: f64),* } pub static K: std::sync::LazyLock<Knobs> = std::sync::LazyLock::new(|| Knobs { $($n: knob(stringify!($n), $d as f64)),* }); } }
pub fn cpu() -> f64 {
    let s = std::fs::read_to_string("/proc/self/stat").unwrap();
    let f: Vec<&str> = s.split(' ').collect();
    (f[13].parse::<f64>().unwrap() + f[14].parse::<f64>().unwrap()) / 100.0
}
knobs!(
    cpu=0, hard=0, lead=0, short=0,
    ready = 0.97,
    capf = 16,
    sfail = 1.6,
    fail = 3,
    pfull = 0,
    grow = 20,
    repair = 10,
    maxrepair = 0.7,
    patient = 0.0,
    slack = 0.03,
    sz = 0.5,
    z = 0.7,
    nil = 200,
    first = 48,
    verbose = 0,
    nocopy = 0,
    inject = 1,
    sprintless = 0,
    npars = 0.15,
    eps = 0.1,
    twice = 0.2,
    mature = 100,
    reliable = 0.995,
    rest = 4,
    stall = 4,
    gain = 0.005,
    grace = 2,
    lag = 0,
    sprints = 48,
    mates = 5
);
