"""A display may be copied, but not a list in it that the program still holds."""
import argparse

names = ["a"]
options = argparse.Namespace(groups=[names])
names.append("b")
print(options)
