//! The build backend, driven by `python -m build` on copies of `examples/wheel`.

mod common;

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use common::{Outcome, Sandbox, in_repository, python_with_tools, run};

/// Prints an answer, then which builtins CPython called to get it.
const USE_PACKAGE: &str = "import sys, nearwords\n\
    calls = []\n\
    sys.setprofile(lambda frame, event, callee: event == 'c_call' and calls.append(callee.__name__))\n\
    distance = nearwords.edit_distance('kitten', 'sitting')\n\
    sys.setprofile(None)\n\
    print(distance, 'interpreted' if 'append' in calls else 'native')";

struct Project(Sandbox);

impl Project {
    /// The example in `project`, with these replacements in its `pyproject.toml`.
    fn new(edits: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::new();
        for name in ["__init__.py", "distance.py", "py.typed"].map(|name| format!("src/nearwords/{name}")) {
            let original = in_repository("examples/wheel").join(&name);
            sandbox.write(&format!("project/{name}"), fs::read(original).unwrap());
        }
        let settings = fs::read_to_string(in_repository("examples/wheel/pyproject.toml")).unwrap();
        let settings = edits.iter().fold(settings, |text, (old, new)| text.replace(old, new));
        sandbox.write("project/pyproject.toml", settings);
        symlink(env!("CARGO_BIN_EXE_pycc"), sandbox.path("../bin/pycc")).unwrap();
        Self(sandbox)
    }

    /// `python -m` with these space-separated arguments, among the packaging tools.
    fn tool(&self, arguments: &str) -> Command {
        let mut command = self.0.command(python_with_tools());
        command.env("PYTHONPATH", in_repository("python")).arg("-m").args(arguments.split_whitespace());
        command
    }

    fn build(&self, options: &str) -> Outcome {
        run(&mut self.tool(&format!("build --no-isolation --skip-dependency-check project {options}")))
    }

    /// The paths of the files in this folder.
    fn files(&self, folder: &str) -> String {
        let paths = run(self.0.command("find").args([folder, "-type", "f"])).succeeded();
        let mut paths: Vec<_> = paths.lines().collect();
        paths.sort_unstable();
        paths.join(" ")
    }

    /// Installs into a new virtual environment, and uses the package there.
    fn install_and_use(&self, what: &str) -> String {
        run(&mut self.tool("venv --clear --without-pip clean")).succeeded();
        run(&mut self.tool(&format!("pip --python clean install --no-index {what}"))).succeeded();
        run(self.0.command(self.0.path("clean/bin/python")).args(["-c", USE_PACKAGE])).succeeded()
    }
}

fn builds_a_native_wheel_reproducibly(backend: &str) {
    let project = Project::new(&[("hatchling", backend)]);
    project.0.write(
        "project/src/nearwords/distance.pyi",
        "def edit_distance(left: str, right: str) -> int: ...\n",
    );
    let sources = project.files("project");
    let log = project.build("--wheel -o first").succeeded();
    assert!(log.contains("src/nearwords/distance.py: native: edit_distance"), "{log}");
    assert!(log.contains("src/nearwords/__init__.py: hosted: nearest"), "{log}");
    assert_eq!(project.files("project"), sources);

    let wheel = project.files("first");
    assert!(wheel.starts_with("first/nearwords-1.0.0-cp3") && wheel.contains("-linux_"), "{wheel}");
    assert_eq!(project.install_and_use(&wheel), "3 native\n");
    let audit = run(&mut project.tool(&format!("auditwheel show {wheel}"))).succeeded();
    assert!(audit.contains("\"manylinux_2_"), "{audit}");
    let installed = project.files("clean");
    for kept in ["nearwords/py.typed", "nearwords/distance.pyi", "nearwords/distance.py "] {
        assert!(installed.contains(kept), "{kept} is not among {installed}");
    }

    // This time the wheel is built from the source distribution, in another folder.
    project.build("-o second").succeeded();
    let [first, second] =
        [&wheel, &wheel.replace("first", "second")].map(|path| fs::read(project.0.path(path)));
    assert!(first.unwrap() == second.unwrap(), "the two wheels differ");
}

#[test]
fn wraps_setuptools() {
    builds_a_native_wheel_reproducibly("setuptools");
}

#[test]
fn wraps_hatchling() {
    builds_a_native_wheel_reproducibly("hatchling");
}

#[test]
fn wraps_flit() {
    builds_a_native_wheel_reproducibly("flit_core");
}

#[test]
fn pure_wheels_and_editable_installs_are_interpreted() {
    let project = Project::new(&[("hatchling", "flit_core")]);
    project.build("--wheel -C pycc.pure=true -o pure").succeeded();
    assert_eq!(project.install_and_use("pure/nearwords-1.0.0-py3-none-any.whl"), "3 interpreted\n");

    let hook = "import pycc_build; print(pycc_build.build_editable('..'))";
    let mut python = project.0.command(python_with_tools());
    python.current_dir(project.0.path("project")).env("PYTHONPATH", in_repository("python"));
    let editable = run(python.args(["-c", hook])).succeeded();
    assert_eq!(project.install_and_use(&editable), "3 interpreted\n");
}

#[test]
fn a_module_that_does_not_compile_ships_interpreted_unless_the_build_is_strict() {
    let with_template = |edits| {
        let project = Project::new(edits);
        project.0.write("project/src/nearwords/template.py", "def {{name}}(): pass\n");
        project
    };
    let (lenient, strict) = ([("strict = true", "exclude = ['__init__.py']")], [("hatchling", "setuptools")]);
    let project = with_template(&lenient);
    let log = project.build("--wheel -o dist").succeeded();
    assert!(log.contains("__init__.py: interpreted: left out by `[tool.pycc]`"), "{log}");
    assert_eq!(project.install_and_use(&project.files("dist")), "3 native\n");
    assert!(
        log.contains("compiled 1 of 3")
            && log.contains("template.py: interpreted: src/nearwords/template.py:1"),
        "{log}"
    );

    let project = with_template(&strict);
    project.0.write("project/dist/earlier.whl", "");
    let before = project.files("project");
    project.build("--wheel").failed(1, "src/nearwords/template.py:1").failed(1, "`strict` is set");
    assert_eq!(project.files("project"), before);
}

#[test]
fn wrong_settings_are_named() {
    for (edit, complaint) in [
        (("strict =", "strikt ="), "unknown key `strikt`\nhelp: did you mean `strict`?"),
        (("true", "'yes'"), "`strict` in `[tool.pycc]` cannot be 'yes'"),
        (("strict = true", "include = ['/lib']"), "leave no module to compile"),
        ((", \"hatchling\"", ""), "cannot tell which build backend to wrap"),
        (("strict = true", "backend = 'absent'"), "cannot load the backend `absent`"),
    ] {
        Project::new(&[edit]).build("--wheel").failed(1, complaint);
    }
}

#[test]
fn check_looks_at_the_same_modules() {
    let project = Project::new(&[("strict = true", "include = ['/src/nearwords/distance.py']")]);
    let mut check = project.0.pycc_command("check --ext");
    run(check.current_dir(project.0.path("project"))).failed(0, "Checked 1 file: 0 errors");
}

#[test]
fn every_mention_has_the_version_that_pypi_cannot_host() {
    for file in ["pyproject.toml", "examples/wheel/pyproject.toml", "docs/wheels.md"] {
        let text = fs::read_to_string(in_repository(file)).unwrap();
        assert!(text.contains(concat!(env!("CARGO_PKG_VERSION"), "+local\"")), "{file} is out of date");
    }
}
