from dataclasses import dataclass, field
from enum import Enum
from functools import total_ordering
from typing import ClassVar, Optional


@total_ordering
class Tier(Enum):
    CHILD = "c"
    ADULT = "a"
    STAFF = "s"

    def __lt__(self, other):
        order = list(type(self))
        return order.index(self) < order.index(other)

    @classmethod
    def parse(cls, text):
        return cls._value2member_map_.get(text[:1].lower(), cls.ADULT)


@dataclass(unsafe_hash=True)
class Member:
    next_id: ClassVar[int] = 100
    name: str
    tier: Tier = field(default=Tier.ADULT, compare=False)
    id: int = field(init=False)

    def __post_init__(self):
        Member.next_id += 1
        self.id = Member.next_id
        if isinstance(self.tier, str):
            self.tier = Tier.parse(self.tier)


class Library:
    class Refused(Exception):
        code = 1

    class Limit(Refused):
        code = 2

    LIMITS = {tier: n + 1 for n, tier in enumerate(Tier)}

    def __init__(self, *titles):
        self.holder: dict[str, Optional[Member]] = dict.fromkeys(titles)

    def lend(self, member, title):
        if self.holder[title]:
            raise self.Refused(f"{title!r} is with {self.holder[title].name}")
        if list(self.holder.values()).count(member) >= self.LIMITS[member.tier]:
            raise Library.Limit(member.name, member.tier)
        self.holder[title] = member


people = [Member("Ada", "Staff"), Member("Bo", Tier.CHILD), Member("Cy", "?")]
library = Library("Emma", "Ulysses", "Beloved")
for who, title in zip(people[1:] * 3, ["Emma", "Emma", "Ulysses", "Walden", "Beloved"]):
    try:
        library.lend(who, title)
    except Library.Refused as e:
        print(type(e).__qualname__, e.code, e)
    except LookupError as e:
        print("no such book", e)
print(max(people, key=lambda m: m.tier), Tier._member_names_, library.holder, sep="\n")
