import struct

print(struct.unpack("<?hd2s", struct.pack("<?hd2s", True, -2, 0.5, b"ab")))
try:
    print(struct.unpack("<D", struct.pack("<dd", 1.5, -0.0)))
except struct.error:
    print("no complex formats")
