//! Runs a program, and asks the system what it took.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Debug)]
pub struct Sample {
    pub cpu: f64,
    pub wall: f64,
    pub mib: f64,
    pub output: String,
}

impl Sample {
    pub fn field(&self, name: &str) -> serde_json::Value {
        let json: serde_json::Value =
            serde_json::from_str(&self.output).expect("the output is JSON");
        json[name].clone()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.field(name).as_f64().unwrap_or_else(|| panic!("no {name} in {}", self.output))
    }

    /// CPU seconds and peak MiB.
    pub fn cell(&self) -> String {
        format!("{:.2} / {:.0}", self.cpu, self.mib)
    }
}

/// The release binary, with `--json`.
pub fn statewalk(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(line.split_whitespace()).arg("--json");
    command
}

pub fn one_thread(arguments: &str) -> Command {
    statewalk(&format!("{arguments} --threads 1"))
}

/// This program, as one of the contestants in `peers`.
pub fn contestant(line: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().expect("the benchmark has a path"));
    command.arg("contestant").args(line.split_whitespace());
    command
}

pub fn once(command: &mut Command) -> Sample {
    let started = Instant::now();
    let mut child =
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("it starts");
    // A child starts out with its parent's peak memory, so this process must stay small.
    let mut stdout = child.stdout.take().expect("it is piped");
    let mut output = String::new();
    stdout.by_ref().take(1 << 16).read_to_string(&mut output).expect("it prints text");
    std::io::copy(&mut stdout, &mut std::io::sink()).expect("it prints text");
    if let Some(layers) = output.find(",\"layers\"") {
        output.replace_range(layers.., "}");
    }
    let used = child.wait4().expect("it ends").rusage;
    let (cpu, wall) = ((used.utime + used.stime).as_secs_f64(), started.elapsed().as_secs_f64());
    Sample { cpu, wall, mib: used.maxrss as f64 / f64::from(1 << 20), output }
}

/// Each command's run of median wall time. They take turns, so a slow spell hits all alike.
pub fn in_turns<const N: usize>(mut commands: [Command; N], runs: usize) -> [Sample; N] {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..runs {
        samples.iter_mut().zip(&mut commands).for_each(|(own, command)| own.push(once(command)));
    }
    samples.map(median)
}

pub fn median(mut samples: Vec<Sample>) -> Sample {
    samples.sort_by(|a, b| a.wall.total_cmp(&b.wall));
    samples.swap_remove(samples.len() / 2)
}
