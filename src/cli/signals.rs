//! The signals that stop a command in good order.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::signal;

/// A flag that Ctrl-C, SIGTERM, a hang-up and the `others` set from now on.
pub(super) fn set_on_stop(flag: &Arc<AtomicBool>, others: &[c_int]) {
    let signals = [signal::SIGINT, signal::SIGTERM].into_iter().chain(hang_up());
    for signal in signals.chain(others.iter().copied()) {
        // If a handler can't be set, the signal still ends the process.
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
}

/// SIGHUP, unless `nohup` has it ignored.
#[cfg(target_os = "linux")]
fn hang_up() -> Option<c_int> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored >> (signal::SIGHUP - 1) & 1 == 0).then_some(signal::SIGHUP)
}

/// Safe code can't ask here whether it is ignored, but `nohup` never leaves output on a terminal.
#[cfg(all(unix, not(target_os = "linux")))]
fn hang_up() -> Option<c_int> {
    std::io::IsTerminal::is_terminal(&std::io::stderr()).then_some(signal::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would end the process.
pub(super) fn survive_large_files() {
    #[cfg(unix)]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| _ = signal_hook::flag::register(signal::SIGXFSZ, Arc::default()));
    }
}
