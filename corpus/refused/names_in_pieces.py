for encoding in "ascii,cp1252".split(","):
    print("é".encode(encoding, "replace"))  # error: [needs-interpreter]
print("{0.real}".replace("re" + "al", "im" + "ag").format(1))  # error: [needs-interpreter]
