def label(count):
    return "items: " + count  # warning: [always-raises]


print(label(3))
