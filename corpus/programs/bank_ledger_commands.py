"""A ledger driven by command objects that can be undone."""
from __future__ import annotations

import copy
from dataclasses import asdict, dataclass, field
from enum import Enum, auto


class Kind(Enum):
    CHECKING = auto()
    SAVINGS = auto()

    @property
    def floor(self):
        return {Kind.CHECKING: -100, Kind.SAVINGS: 0}[self]


class LedgerError(Exception):
    def __init__(self, message, **context):
        super().__init__(message)
        self.context = context

    def __str__(self):
        details = ", ".join(f"{k}={v!r}" for k, v in sorted(self.context.items()))
        return f"{super().__str__()} ({details})"


@dataclass
class Account:
    owner: str
    kind: Kind = Kind.CHECKING
    balance: float = 0
    history: list = field(default_factory=list, repr=False)


class Bank:
    def __init__(self):
        self.accounts = {}
        self.snapshots = []

    def do_open(self, owner, kind="checking"):
        self.accounts[owner] = Account(owner, Kind[kind.upper()])

    def do_pay(self, owner, amount):
        account = self.accounts[owner]
        amount = float(amount) if "." in amount else int(amount)
        if account.balance + amount < account.kind.floor:
            raise LedgerError("overdrawn", owner=owner, short=account.balance + amount)
        account.balance += amount
        account.history.append(amount)

    def do_undo(self):
        self.snapshots.pop()
        self.accounts = self.snapshots.pop()

    def run(self, line):
        verb, *rest = line.split()
        handler = getattr(self, "do_" + verb, None)
        if handler is None:
            print("unknown command", repr(verb))
            return
        self.snapshots.append(copy.deepcopy(self.accounts))
        try:
            handler(*rest)
        except (LedgerError, KeyError, TypeError) as error:
            print(f"{type(error).__name__}: {error}")
            del self.snapshots[-1]


bank = Bank()
for line in """open ann;open bo savings;pay ann 50;pay bo -1;pay cy 3;pay ann 2.5;pay ann -120;undo
;close ann;open di gold;pay ann""".split(";"):
    bank.run(line)
for account in bank.accounts.values():
    print(account, asdict(account))
