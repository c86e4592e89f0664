//! Compiled code in other processes: `multiprocessing`, cloudpickle and Dask.

mod common;

use std::fs;

use common::{Sandbox, in_repository, python_with_tools, run};

/// Run by every process of the cluster. It stops any use of an address that is not this machine's own.
const ONLY_LOOPBACK: &str = "\
import sys
def check(event, arguments):
    if event in ('socket.bind', 'socket.connect', 'socket.sendto') and isinstance(arguments[1], tuple):
        assert arguments[1][0] == '127.0.0.1', arguments[1]
sys.addaudithook(check)
";

fn build(sandbox: &Sandbox, source: &str) {
    let mut build = sandbox.pycc_command("build --ext --python");
    run(build.arg(python_with_tools()).arg(in_repository(source))).succeeded();
}

fn python(sandbox: &Sandbox, arguments: &[&str]) -> String {
    run(sandbox.command(python_with_tools()).args(arguments).env("PYTHONPATH", sandbox.path(""))).succeeded()
}

#[test]
fn the_example_runs_on_a_dask_cluster() {
    let sandbox = Sandbox::with(&[("sitecustomize.py", ONLY_LOOPBACK)]);
    build(&sandbox, "examples/cluster/collatz.py");
    sandbox.write("search.py", fs::read(in_repository("examples/cluster/search.py")).unwrap());
    assert_eq!(
        python(&sandbox, &["search.py"]),
        "(178, 871)\nRecord(steps=524, start=837799)\n2 workers run compiled code\n"
    );
}

#[test]
fn a_package_runs_in_every_kind_of_worker() {
    let driver = "\
import multiprocessing
from atlas import cities, units
def loader(function):
    return type(function.__globals__['__loader__']).__module__
if __name__ == '__main__':
    units.triangle(10_000)
    for method in 'fork', 'spawn', 'forkserver':
        with multiprocessing.get_context(method).Pool(1) as pool:
            city = pool.apply(cities.City, ['Oslo'])
            print(pool.map(units.triangle, [3, 4]), pool.apply(city.roads), pool.apply(loader, [units.triangle]))
";
    let sandbox = Sandbox::with(&[("driver.py", driver)]);
    build(&sandbox, "tests/packages/atlas");
    assert_eq!(python(&sandbox, &["driver.py"]), "[6, 10] ['Oslo road'] pycc\n".repeat(3));
}

#[test]
fn code_pickled_by_value_runs_where_the_module_is_absent() {
    let sandbox = Sandbox::new();
    build(&sandbox, "tests/packages/travellers.py");
    let send = "\
import cloudpickle, travellers
cloudpickle.register_pickle_by_value(travellers)
open('parcel', 'wb').write(cloudpickle.dumps((travellers.results, travellers.samples())))
print(travellers.results(travellers.samples()))
";
    let expected = python(&sandbox, &["-c", send]);
    let receive =
        "import pickle; results, samples = pickle.load(open('parcel', 'rb')); print(results(samples))";
    assert_eq!(python(&sandbox, &["-I", "-c", receive]), expected);
    assert_eq!(python(&sandbox, &["-c", &format!("import travellers; {receive}")]), expected);
}
