from dataclasses import MISSING, dataclass, field, fields


@dataclass
class Planet:
    name: str = field(metadata={"title": "Planet"})
    mass: float = field(default=0.0, metadata={"title": "Mass", "format": ".2e"})
    moons: int = 0
    ringed: bool = False

    @classmethod
    def parse(cls, line):
        return cls(*(f.type(text) for f, text in zip(fields(cls), line.split(","))))


def table(rows):
    columns = fields(rows[0])
    lines = [[f.metadata.get("title", f.name.title()) for f in columns]]
    for row in rows:
        lines.append([format(getattr(row, f.name), f.metadata.get("format", "")) for f in columns])
    widths = [max(map(len, column)) for column in zip(*lines)]
    template = " | ".join("{:%s%d}" % ("<>"[i > 0], w) for i, w in enumerate(widths))
    lines.insert(1, ["-" * w for w in widths])
    return "\n".join(template.format(*line) for line in lines)


def changes(old, new):
    for name, value in vars(old).items():
        if value != new.__dict__[name]:
            yield name, value, getattr(new, name)


TEXT = """Earth,5.97e24,1
Saturn,5.68e26,146,yes
Vulcan
Mars,heavy"""
planets = []
for number, line in enumerate(TEXT.splitlines(), 1):
    try:
        planets.append(Planet.parse(line))
    except ValueError as error:
        print(f"line {number}: {error}")
print(table(planets))
print(*changes(*planets[:2]), sep="\n")
print([f.name for f in fields(Planet) if f.default is MISSING])
