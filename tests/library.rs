//! Every name in the library resolves, and every function lowers, for each supported version.

use pycc::diagnostics::Finding;
use pycc::resolve::Program;
use pycc::version::PythonVersion;

#[test]
fn library_is_well_formed() {
    for version in [PythonVersion::OLDEST, PythonVersion::NEWEST] {
        let report = Program::check_library(version);
        let faults: Vec<String> =
            Finding::locate_all(&report.diagnostics, &report.sources).iter().map(Finding::summary).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
