//! What each code means: the source of `pycc explain CODE` and of `docs/errors.md`.

use strum::IntoEnumIterator;

use super::Code;

pub struct Entry {
    pub summary: &'static str,
    /// Markdown: why it happens and what to do.
    pub details: &'static str,
    /// A program that gets the code, as a test confirms.
    pub example: Option<&'static str>,
}

impl Code {
    pub fn entry(self) -> Entry {
        match self {
            Self::Unreadable => Entry {
                summary: "A file cannot be read or decoded.",
                details: "Check the path and the file's permissions. Source is UTF-8, unless one of its first two\n\
                          lines declares another encoding.",
                example: Some("# coding: no-such-encoding\nprint(1)\n"),
            },
            Self::Syntax => Entry {
                summary: "The source is not valid Python.",
                details: "CPython would refuse it too, so this is an error with or without `--strict`.",
                example: Some("def area(width, height)\n    return width * height\n"),
            },
            Self::NewSyntax => Entry {
                summary: "The source uses syntax that pycc's parser does not know.",
                details: "The message names the syntax. Write it the older way, or drop `--strict` to run the\n\
                          program on a CPython that accepts it.",
                example: Some("name = \"world\"\ntemplate = t\"hello {name}\"\n"),
            },
            Self::NeedsInterpreter => Entry {
                summary: "The construct only has a meaning in an interpreter.",
                details: "A native program has no compiler, frames or dicts of variables, so it cannot run `eval`,\n\
                          `exec`, `globals()` or `locals()`, or compute an attribute's name. Use a dict of your own,\n\
                          or drop `--strict`.",
                example: Some("print(eval(input()))\n"),
            },
            Self::NoNativeModule => Entry {
                summary: "An imported module, or a name in it, has no native version.",
                details: "A native program can import the Python files beside it, and the modules listed in\n\
                          `docs/native.md`. Use one of those, or drop `--strict` to use any installed package.",
                example: Some("import sqlite3\n\nprint(sqlite3.connect(\":memory:\"))\n"),
            },
            Self::DynamicShape => Entry {
                summary: "The shape of a class or object is only known at run time.",
                details: "pycc lays out objects when it compiles, so it must see each class, with its bases and\n\
                          members, exactly once. Define the class at module level, or drop `--strict`.",
                example: Some("for name in \"ab\":\n\n    class Tag:\n        label = name\n"),
            },
            Self::Unsupported => Entry {
                summary: "This is valid Python that pycc does not compile.",
                details: "pycc refuses what it cannot make behave exactly as in CPython. The message names the\n\
                          construct. Write it another way, or drop `--strict`.",
                example: None,
            },
            Self::NotNative => Entry {
                summary: "A function of an extension module has to run on CPython.",
                details: "Only `--ext` reports this, for a function of more than 50,000 instructions, which is some 5,000 lines.\n\
                          Without `--strict` the function still works, at CPython's speed.",
                example: None,
            },
            Self::Limit => Entry {
                summary: "The program is past one of pycc's limits.",
                details: "The limits on size and nesting are far above what people write, so generated code is the\n\
                          usual cause. The message names the limit. Split the file or expression, or drop `--strict`.",
                example: None,
            },
            Self::AlwaysRaises => Entry {
                summary: "An operation raises an exception whenever it runs.",
                details: "This is a warning: the program compiles, and raises what CPython raises. Only `check`\n\
                          reports it, and `--deny-warnings` makes it fail the check.",
                example: Some("def label(count):\n    return \"items: \" + count\n\n\nprint(label(3))\n"),
            },
            Self::AnnotationMismatch => Entry {
                summary: "A value contradicts its annotation.",
                details: "This is a warning: pycc compiles for the values, whatever the annotations say. It is given\n\
                          for an argument, result, variable or field when none of the types that the value can have fits.\n\
                          An `int` fits `float`, a `bool` fits `int`, and anything fits an annotation that pycc does not\n\
                          understand. `# type: ignore` on the line silences it, and the other warnings about annotations.",
                example: Some(
                    "def double(count: int) -> int:\n    return count * 2\n\n\n\
                     print(double(\"3\"))\n",
                ),
            },
            Self::UnboundTypeParameter => Entry {
                summary: "A type parameter is used outside its generic.",
                details: "This is a warning. A type parameter has a meaning only in a function whose signature has it,\n\
                          or in a class that lists it. Name a real type, or make the function or class generic.",
                example: Some(
                    "from typing import TypeVar\n\nT = TypeVar(\"T\")\n\n\n\
                     class Stack:\n    items: list[T]\n",
                ),
            },
            Self::NotGeneric => Entry {
                summary: "A class without type parameters is given type arguments.",
                details: "This is a warning. Remove the brackets, or derive the class from `Generic[T]`.",
                example: Some(
                    "class Stack:\n    pass\n\n\n\
                     numbers: \"Stack[int]\" = Stack()\n",
                ),
            },
            Self::TypeArgumentCount => Entry {
                summary: "A generic class is given too many or too few type arguments.",
                details: "This is a warning. Give one argument for each type parameter. A list of two kinds of item\n\
                          is `list[int | str]`.",
                example: Some("ages: dict[str] = {\"Ada\": 36}\n"),
            },
            Self::ViolatedBound => Entry {
                summary: "A type is outside a type parameter's bound or constraints.",
                details: "This is a warning. It is given for the arguments of a call, and for type arguments. In one\n\
                          call, a parameter with constraints stands for the same one of them throughout.",
                example: Some(
                    "from typing import TypeVar\n\nN = TypeVar(\"N\", bound=float)\n\n\n\
                     def twice(value: N) -> N:\n    return value + value\n\n\n\
                     print(twice(\"ab\"))\n",
                ),
            },
            Self::NoMatchingOverload => Entry {
                summary: "A call matches none of the overloads of its function.",
                details: "This is a warning: the call runs the implementation, as in CPython. Correct the arguments,\n\
                          or add an `@overload` for them.",
                example: Some(
                    "from typing import overload\n\n\n\
                     @overload\ndef twice(value: int) -> int: ...\n@overload\ndef twice(value: str) -> str: ...\ndef twice(value):\n    return value * 2\n\n\n\
                     print(twice([1]))\n",
                ),
            },
            Self::Internal => Entry {
                summary: "pycc or its library has a fault.",
                details: "Your program is not to blame. Please report it, with the program and the output of\n\
                          `pycc --version`. Without `--strict`, the program still builds and runs on CPython.",
                example: None,
            },
        }
    }

    /// The entry as Markdown, without a heading.
    pub fn explanation(self) -> String {
        let Entry { summary, details, example } = self.entry();
        let example = example.map(|source| format!("\n```python\n{source}```\n")).unwrap_or_default();
        format!("{summary}\n\n{details}\n{example}")
    }
}

/// The text of `docs/errors.md`.
pub fn page() -> String {
    let introduction = "# Error codes\n\n\
        <!-- Generated from src/diagnostics/reference.rs by `PYCC_BLESS=1 cargo test --test docs`. -->\n\n\
        Every diagnostic has a code, as in `error[syntax]`. `pycc explain CODE` prints its section of this page.\n";
    let sections = Code::iter().map(|code| format!("\n## {code}\n\n{}", code.explanation()));
    [introduction.to_owned()].into_iter().chain(sections).collect()
}
