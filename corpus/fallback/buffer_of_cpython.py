"""Where the library takes only its own bytes, CPython takes any buffer."""
import ipaddress

print(b"".join([ipaddress.ip_address("97.98.99.100").packed]))
