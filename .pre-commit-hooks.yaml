- id: pycc-check
  name: pycc check
  description: Checks that programs compile to native code with no CPython.
  entry: pycc check --output-format concise
  # Building pycc takes minutes and needs LLVM, so the hook uses the one that is installed.
  language: system
  types: [python]
  # A change to one module can break a program that imports it.
  pass_filenames: false
