//! `pycc build`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::arguments::{Build, Emit};
use super::console::Console;
use crate::codegen::Output;
use crate::driver::extension;
use crate::driver::interpreter::Target;
use crate::driver::{self, Failure, Request, stages};
use crate::files::{self, Mode};

pub fn build(arguments: &Build, console: Console) -> Result<(), Failure> {
    let Build { source, output, strict, python, ext, emit, cpu, debug, .. } = arguments;
    let target = Target::choose(python.name.as_deref())?;
    let request = Request { source, target: &target, strict: *strict, cpu: cpu.clone(), debug: *debug };
    if *ext {
        if output.as_ref().is_some_and(|path| path.extension().is_some_and(|it| it == "so") && !path.is_dir())
        {
            let help = "help: give a folder; the file in it gets the name that CPython looks for";
            return Err(anyhow!("with `--ext`, `-o` is not the library's name\n{help}").into());
        }
        return build_extension(&request, arguments, console);
    }
    if let Some(form) = emit {
        let text = intermediate_form(&request, *form)?;
        return Ok(match output {
            Some(path) => {
                check_output(path, source).and_then(|()| files::write_atomically(path, &text, Mode::Data))
            }
            None => console.print(text),
        }?);
    }
    let output = output.clone().unwrap_or_else(|| PathBuf::from(source.file_stem().unwrap_or_default()));
    if source.is_file() {
        check_output(&output, source)?;
    }
    let built = console.while_compiling(source, || driver::build(&request))?;
    files::write_atomically(&output, &built.contents, Mode::Executable)?;
    if let Some(note) = &built.note {
        console.note(note);
    }
    Ok(())
}

fn build_extension(request: &Request, arguments: &Build, console: Console) -> Result<(), Failure> {
    let folder = arguments.output.as_deref().unwrap_or(Path::new("."));
    let summary =
        console.while_compiling(request.source, || extension::build(request, folder, &arguments.exclude))?;
    if arguments.json {
        console.print(format!("{}\n", summary.to_json()))?;
    } else {
        summary.notes(request).iter().for_each(|note| console.note(note));
    }
    Ok(())
}

fn intermediate_form(request: &Request, form: Emit) -> Result<Vec<u8>, Failure> {
    let version = request.target.version();
    let output = match form {
        Emit::Ir => return Ok(stages::print_ir(request.source, version)?.into_bytes()),
        Emit::Llvm => Output::Llvm,
        Emit::Asm => Output::Assembly,
    };
    Ok(stages::compile(request.source, version, &request.options(output))?.units.concat())
}

/// Refuses the likely slips before any time goes into compiling.
fn check_output(output: &Path, source: &Path) -> Result<()> {
    let (shown, folder) = (output.display(), files::folder_of(output));
    let help = "help: choose another name with `-o`";
    ensure!(!files::is_same_file(output, source), "writing `{shown}` would overwrite the source\n{help}");
    ensure!(!output.is_dir(), "cannot write `{shown}`: it is a folder\n{help}");
    ensure!(
        folder.is_dir(),
        "cannot write `{shown}`: there is no folder `{}`\nhelp: make it first",
        folder.display()
    );
    Ok(())
}
