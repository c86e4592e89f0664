"""What is known of a module's functions holds only while they are its own."""
import re

re.findall = re.search
print(re.findall("a", "a"))
