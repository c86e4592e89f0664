//! `pycc explain`. `corpus/types` tests the signatures that it shows.

use serde_json::Value;

use crate::common::Sandbox;

/// The kind of build, and then a line for each function: how it runs, and the kind and line of each cost.
fn outline(source: &str, options: &str) -> Vec<String> {
    let json =
        Sandbox::with(&[("main.py", source)]).pycc(&format!("explain --json {options} main.py")).succeeded();
    let explanation: Value = serde_json::from_str(&json).unwrap();
    let describe = |function: &Value| {
        let costs = function["costs"].as_array().unwrap().iter();
        let costs: String = costs.map(|cost| format!(" {}@{}", cost["kind"], cost["line"])).collect();
        format!("{} {}{costs}", function["name"], function["runs"])
    };
    let functions = explanation["functions"].as_array().unwrap().iter().map(describe);
    [explanation["build"].to_string()]
        .into_iter()
        .chain(functions)
        .map(|line| line.replace('"', ""))
        .collect()
}

#[test]
fn points_at_the_lines_that_box_a_value() {
    let source = "\
        def fill(items):\n    items.append('text')\n\
        def show(value):\n    print(value)\n\
        def unused():\n    return eval('1')\n\
        def main():\n    items = [1]\n    fill(items)\n    show(items[0])\n\
        main()\n";
    let expected =
        ["strict", "fill native boxed@2", "show native boxed@10", "unused never", "main native boxed@8"];
    assert_eq!(outline(source, ""), expected);
}

#[test]
fn points_at_the_lines_that_call_cpython() {
    let source = "import re\ndef words(text):\n    text = text.lower()\n    return len(re.sub('a', '', text))\nwords('A')\n";
    assert_eq!(outline(source, ""), ["mixed", "<module> native cpython@1", "words native cpython@4"]);
    let text = Sandbox::with(&[("main.py", source)]).pycc("explain main.py").succeeded();
    assert!(
        text.contains("main.py:2: words: native\n    (text: str) -> int\n    on CPython, line 4: "),
        "{text}"
    );
}

#[test]
fn tells_the_tiers_apart_where_cpython_runs_the_body() {
    let source = "\
        def triangle(n: int):\n    return sum(i for i in range(n))\n\
        def first(items: object):\n    return items[0]\n\
        print(eval('triangle(4)'))\n"
        .to_owned()
        + &crate::extension::endless_function();
    for (options, build) in [("", "fallback"), ("--ext", "extension")] {
        let outline = outline(&source, options);
        let has = |start: &str| outline.iter().any(|line| line.starts_with(start));
        assert!(
            [build, "triangle native", "first hosted", "ticks interpreted cpython@6"].into_iter().all(has),
            "{outline:?}"
        );
    }
}
