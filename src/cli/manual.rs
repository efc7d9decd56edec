//! `completions` and `man`.

use std::io::Write;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::console::Console;
use super::exit::{CommandError, EXIT_CODES, Exit};

#[derive(Args)]
pub(super) struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: Command, console: &mut Console) -> Result<Exit, CommandError> {
        // The generator panics if it can't write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "statewalk", &mut script);
        console.write_all(&script)?;
        Ok(Exit::Answered)
    }
}

/// One page, with a section for each command.
pub(super) fn write_man_page(
    command: Command,
    console: &mut Console,
) -> Result<Exit, CommandError> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(console)?;
    page.render_name_section(console)?;
    page.render_synopsis_section(console)?;
    write_commands(&command, console)?;
    writeln!(console, ".SH EXIT STATUS\n{}", EXIT_CODES)?;
    Ok(Exit::Answered)
}

fn write_commands(parent: &Command, console: &mut Console) -> std::io::Result<()> {
    for command in parent.get_subcommands() {
        let (page, mut text) = (Man::new(command.clone()), Vec::new());
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        let name = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
        write!(
            console,
            ".SH \"{name}\"\n{}",
            String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ")
        )?;
        write_commands(command, console)?;
    }
    Ok(())
}
