//! A contest system passes a checker flags of its own, which clap would refuse.

use std::ffi::OsString;

/// If the command is `judge check`, its arguments with each unknown flag made a value of `--foreign`.
pub(in crate::cli) fn checker_arguments(
    arguments: &[OsString],
    program: fn() -> clap::Command,
) -> Option<Vec<OsString>> {
    let words = arguments.iter().enumerate().skip(1).filter(|(_, word)| *word != "--json");
    let [(_, first), (place, second)] = words.take(2).collect::<Vec<_>>()[..] else { return None };
    if first != "judge" || second != "check" {
        return None;
    }
    let mut program = program();
    program.build();
    let check = program.find_subcommand("judge")?.find_subcommand("check")?;
    let (mut sorted, mut rest) = (arguments[..=place].to_vec(), arguments[place + 1..].iter());
    while let Some(word) = rest.next() {
        let text = word.to_string_lossy();
        let name = text.strip_prefix("--").and_then(|flag| flag.split('=').next());
        let own = check.get_arguments().find(|own| name.is_some() && own.get_long() == name);
        if own.is_none() && text.starts_with('-') && !["-", "--", "-h"].contains(&&*text) {
            sorted.push(format!("--foreign={text}").into());
            continue;
        }
        let has_value =
            own.is_some_and(|own| own.get_action().takes_values()) && !text.contains('=');
        let followers = if text == "--" { usize::MAX } else { has_value.into() };
        sorted.push(word.clone());
        sorted.extend(rest.by_ref().take(followers).cloned());
    }
    Some(sorted)
}
