"""Pictures as rows of tuples: convolution, a median filter, flood fill, dithering and text output."""

import sys
from collections import namedtuple

Pixel = namedtuple("Pixel", "red green blue")
BLUR = ((1, 2, 1), (2, 4, 2), (1, 2, 1))


def paint(size):
    return [[Pixel(x * y % 256, (x ^ y) * 3 % 256, (x * x + y) // 7 % 256) for x in range(size)] for y in range(size)]


def window(image, x, y):
    last = len(image) - 1
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            yield dx, dy, image[min(max(y + dy, 0), last)][min(max(x + dx, 0), last)]


def blur(image, x, y):
    totals = [0, 0, 0]
    for dx, dy, pixel in window(image, x, y):
        for channel, value in enumerate(pixel):
            totals[channel] += value * BLUR[dy + 1][dx + 1]
    return Pixel(*(total // 16 for total in totals))


def median(image, x, y):
    channels = zip(*(pixel for _, _, pixel in window(image, x, y)))
    return Pixel._make(sorted(channel)[4] for channel in channels)


def apply(image, effect):
    return [[effect(image, x, y) for x in range(len(image))] for y in range(len(image))]


def dither(image):
    grey = [[0.3 * r + 0.59 * g + 0.11 * b for r, g, b in row] for row in image]
    for y, row in enumerate(grey):
        for x, value in enumerate(row):
            row[x] = 255 if value > 127 else 0
            for dx, dy, share in ((1, 0, 7), (-1, 1, 3), (0, 1, 5), (1, 1, 1)):
                if 0 <= x + dx < len(row) and y + dy < len(grey):
                    grey[y + dy][x + dx] += (value - row[x]) * share / 16
    return grey


def regions(grid):
    left = {(x, y) for y, row in enumerate(grid) for x, value in enumerate(row) if value}
    count = 0
    for start in sorted(left):
        count += start in left
        stack = [start]
        while stack:
            x, y = cell = stack.pop()
            if cell in left:
                left.remove(cell)
                stack += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return count


def main():
    image = paint(160)
    for turn in range(int(sys.argv[1]) if len(sys.argv) > 1 else 4):
        image = apply(apply(image, blur), median)
        grid = dither(image)
        text = "\n".join(" ".join("%d %d %d" % pixel for pixel in row) for row in image)
        sys.stdout.write(f"{turn} {regions(grid)} {len(text)} {max(max(row) for row in image)}\n")


if __name__ == "__main__":
    main()
