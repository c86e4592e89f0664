"""Future statements. Annotations are never evaluated, and the other features are always on."""

annotations = absolute_import = division = generator_stop = generators = None
nested_scopes = print_function = unicode_literals = with_statement = None
