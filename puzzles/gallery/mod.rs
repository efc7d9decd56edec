//! The puzzle files that are built in.

use statewalk::Registry;

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!($name, ".toml")))),*] };
}

pub fn add_to(registry: Registry) -> Registry {
    let pouring = files![
        "die-hard",
        "tartaglia",
        "balsam",
        "two-casks",
        "wassail-bowl",
        "mothers-milk",
        "milk-pails",
        "least-poured",
        "empty-a-bucket",
        "equal-heaps",
        "merge-bottles",
        "waterworks",
        "marked-jugs",
        "terraces",
    ];
    let crossings = files!["missionaries", "bridge-and-torch", "wolf-goat-cabbage"];
    add_kind(add_kind(registry, "Pouring", &pouring), "River crossings", &crossings)
}

fn add_kind(registry: Registry, kind: &str, files: &[(&'static str, &'static str)]) -> Registry {
    files.iter().fold(registry, |all, &(name, text)| all.with_toml(name, text).group(kind, &[name]))
}
