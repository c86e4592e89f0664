"""What generators and coroutines share: resuming and delegating, over the intrinsic `resume`.

Each field that serves `send`, `throw` or delegation starts as `None`. In a generator that never needs it,
it holds nothing else, so its tests are static and its code is not compiled.

A body that delegates only records its delegate and suspends. The generator that is being asked for an item
(the *root*) *adopts* the generators below it, and resumes `_innermost` directly. Those in between are in its
array "chain".
Whoever uses an adopted generator from outside first takes it, and all below it, away from its root.
"""

from typing import Any, NoReturn

from _awaiting import awaitable_iterator
from _delegates import (
    Delegate,
    HandlingDelegate,
    UserDelegate,
    as_delegate,
    close_delegate,
    delegate_result,
    is_pending_stop,
    send_to_delegate,
    throw_into_delegate,
)
from _generators import coroutine
from _intrinsics import (
    DONE,
    MEMORY_ERROR,
    MISSING,
    RECURSION_ERROR,
    RUNTIME_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Pending,
    Raised,
    Word,
    address,
    array_capacity,
    array_init,
    array_length,
    array_reserve,
    array_set_length,
    array_take,
    cold,
    fail,
    has_many_types,
    holds_frames,
    inline,
    keeps_locals,
    noinline,
    propagate,
    resume,
    shares_frames,
    take_field,
    unreachable,
    word,
)
from _iteration import iterate
from _object import address_text
from _raising import catch, swallow_pending
from _runtime import (
    catches_before_generator,
    drop_pending_frames,
    handled,
    hold_frames,
    hold_suspended_frame,
    is_only_reference,
    keep_in_holders,
    leave_to_collector,
    pause_sharing_frames,
    pending_instance,
    raise_instance,
    recursion_limit,
    release_after_finalizer,
    rethrow_instance,
    set_cause,
    set_context,
    set_suppress_context,
    take_pending,
)
from _text import concat
from _versions import (
    BODY_HANDLES_STOP,
    FINISHED_GENERATOR_KEEPS_CALLER,
    THROW_CALLS_ANY_DELEGATE_FROM_FRAME,
    TRACEBACK_PENDS_APART,
)

NEW = 0
SUSPENDED = 1
RUNNING = 2
FINISHED = 3

_PENDING = MISSING


class Resumable(Delegate):
    """`_KIND` is the class's name in messages."""

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        fail(TYPE_ERROR, concat("cannot create '", cls.__name__, "' instances"))

    @inline
    def __setup__(self) -> None:
        self._state = word(NEW)
        self._sent = None
        self._thrown = None
        self._delegate = None
        self._adopted = None
        self._innermost = None
        self._is_in_cycle = None
        self._lets_stop_escape = None
        if keeps_locals():
            self._is_closing = False
        if holds_frames():
            self._suspension = word(0)
            self._handled = None

    # What the body calls.

    @inline
    def _begin(self) -> None:
        self._raise_thrown()

    @inline
    def _put(self, value: Any) -> None:
        if keeps_locals():
            self._is_closing = False
        self._value = value

    @inline
    def _suspend_as(self, suspension: Word) -> None:
        """The number stands for its frame among those that tracebacks hold. The library's generators have none."""
        self._suspension = suspension

    @inline
    def _accept_close(self) -> bool:
        """Whether it was resumed to be closed. If so the body returns, with no exception."""
        if self._is_closing:
            self._thrown = self._thrown_under = None
        return self._is_closing

    @inline
    def _suspend_in_cycle(self) -> None:
        """In CPython its frame now holds an exception, whose traceback holds the frame."""
        self._is_in_cycle = True

    @inline
    def _put_handled(self, error: Raised) -> None:
        self._handled = error

    @inline
    def _take_handled(self) -> Raised:
        error = self._handled
        self._handled = None
        if error is None:
            unreachable()
        return error

    @inline
    def _resumed(self) -> Any:
        self._raise_thrown()
        return self._take_sent()

    @inline
    def _finish(self, result: Any) -> None:
        self._result = result

    @inline
    def _delegate_to(self, iterable: Any) -> bool:
        if isinstance(iterable, coroutine):
            self._delegate_to_coroutine(iterable)
        else:
            self._delegate = as_delegate(iterate(iterable))
        return False

    @inline
    def _delegate_to_awaitable(self, awaitable: Any) -> bool:
        self._delegate = as_delegate(awaitable_iterator(awaitable))
        return False

    @inline
    def _get_delegate(self) -> Any:
        return self._delegate

    def _delegate_within(self, error: Raised) -> None:
        delegate = self._delegate
        if delegate is not None and not isinstance(delegate, HandlingDelegate):
            self._delegate = HandlingDelegate(delegate, error)

    @inline
    def _delegation_result(self) -> Any:
        self._raise_thrown()
        return take_field(self, "_delegated")

    @inline
    def _raise_thrown(self) -> None:
        error = self._thrown
        if error is not None:
            self._thrown = None
            if error is _PENDING:
                propagate()
            _raise_in_body(error, take_field(self, "_thrown_under"))

    @inline
    def _take_sent(self) -> Any:
        sent = self._sent
        self._sent = None
        return sent

    # Running.

    @inline
    def _advance(self) -> Any:
        """The next item, or `DONE`. The generator has passed `_enter`."""
        self._state = word(RUNNING)
        while True:
            item = self._turn()
            if item is MISSING:
                item = self._next_from_chain()
                if item is DONE:
                    continue
                self._state = word(SUSPENDED)
            return item

    @inline
    def _enter(self) -> bool:
        """Whether it can run."""
        if self._state >= RUNNING:
            if self._state == RUNNING:
                _fail_running(self._KIND)
            return False
        if self._adopted is not None:
            _take_from_root(self._delegate, self._root, self._KIND)
            self._adopted = None
        return True

    @inline
    def _turn(self) -> Any:
        """Run to an item, to the end (`DONE`), or to a delegate that can be adopted (`MISSING`)."""
        while True:
            delegate = self._delegate
            if delegate is None:
                if self._run():
                    self._state = word(FINISHED)
                    return DONE
                if self._delegate is None:
                    self._state = word(SUSPENDED)
                    return self._take_yielded()
            elif isinstance(delegate, Resumable):
                return MISSING
            else:
                item = self._next_from(delegate)
                if item is not DONE:
                    self._state = word(SUSPENDED)
                    return item

    @inline
    def _run(self) -> bool:
        try:
            return resume(self)
        except Pending:
            self._state = word(FINISHED)
            if self._lets_stop_escape is None:
                self._check_escaping()
            propagate()

    @inline
    def _check_escaping(self) -> None:
        if isinstance(pending_instance(), StopIteration):
            replace_escaping(self._KIND, " raised StopIteration")

    @inline
    def _take_yielded(self) -> Any:
        return take_field(self, "_value")

    @inline
    def _next_from(self, delegate: Any) -> Any:
        catches = _catches()
        try:
            item = send_to_delegate(delegate, self._take_sent())
        except Pending:
            self._be_caller_since(catches)
            self._fail_delegation()
            return DONE
        self._be_caller_since(catches)
        if item is DONE:
            self._end_delegation()
        return item

    # Delegation.

    @inline
    def _be_caller_since(self, catches: Word) -> None:
        """What a delegate has caught holds this generator's frame, and not the frames that are running."""
        if holds_frames() and self._suspension != 0:
            hold_suspended_frame(catches, self._suspension)

    @inline
    def _end_delegation(self) -> None:
        delegate = self._delegate
        if delegate is not None:
            self._delegated = delegate_result(delegate)
            self._delegate = None

    @inline
    def _fail_delegation(self) -> None:
        """The exception stays pending until the body, which is resumed next, passes it on."""
        self._thrown = _PENDING
        self._sent = None
        self._delegate = None

    @noinline
    def _next_from_chain(self) -> Any:
        """The next item from below, or `DONE` once this generator's own delegation is over."""
        while (current := self._innermost) is not None and not current._belongs_to(address(self)):
            self._drop_innermost()
        if current is None:
            self._adopt_delegate_of(self, False)
        elif self._sent is not None:
            current._sent = self._take_sent()
        while (current := self._innermost) is not None:
            catches = _catches()
            try:
                item = _on_link_directly(current, Resumable._turn_below)
            except Pending:
                self._pass_failure_up(catches)
                continue
            if item is DONE:
                self._pass_up(Resumable._end_delegation, catches)
            elif item is MISSING:
                self._adopt_delegate_of(current, True)
            else:
                return item
        return DONE

    @inline
    def _turn_below(self) -> Any:
        self._state = word(RUNNING)
        item = self._turn()
        if item is MISSING:
            self._state = word(SUSPENDED)
        return item

    @inline
    def _pass_up(self, ending: Any, catches: Word) -> None:
        parent = self._drop_innermost()
        if parent is None:
            self._be_caller_since(catches)
            ending(self)
        else:
            if holds_frames():
                _on_link(parent, Resumable._be_caller_since, catches)
            _on_link(parent, ending)

    @cold
    def _pass_failure_up(self, catches: Word) -> None:
        self._pass_up(Resumable._fail_delegation, catches)

    @inline
    def _drop_innermost(self) -> Any:
        """Gives the one that is now innermost, if any."""
        last = array_length(self, "chain") - 1
        parent = None
        if last >= 0:
            array_set_length(self, "chain", last)
            parent = array_take(self, "chain", last)
        self._innermost = parent
        return parent

    @inline
    def _belongs_to(self, root: Word) -> bool:
        return self._adopted is not None and self._root == root

    @inline
    def _leave_root(self, root: Word, kind: str, is_taking: int) -> Any:
        """Gives the next link, if this one belongs to the root. A first round only checks that none is running."""
        if not self._belongs_to(root):
            return None
        if is_taking:
            self._adopted = None
        elif self._state == RUNNING:
            _fail_running(kind)
        return self._delegate

    @inline
    def _adopt_delegate_of(self, parent: Any, is_nested: bool) -> None:
        """It may instead end that delegation."""
        depth, root = array_length(self, "chain"), address(self)
        if is_nested and depth == array_capacity(self, "chain") and not self._lengthen_chain():
            _on_link(parent, Resumable._fail_delegation)
            return
        child = _on_link(parent, Resumable._give_delegate, root)
        if child is None:
            return
        if is_nested:
            array_init(self, "chain", depth, parent)
            array_set_length(self, "chain", depth + 1)
        self._innermost = child

    @inline
    def _give_delegate(self, root: Word) -> Any:
        child = self._delegate
        if not isinstance(child, Resumable) or child._state != NEW and not self._prepare_started_delegate():
            return None
        child._adopted = True
        child._root = root
        return child

    @noinline
    def _lengthen_chain(self) -> bool:
        """If it cannot, an exception is pending."""
        try:
            if not array_reserve(self, "chain", _longer_chain(array_length(self, "chain"))):
                fail(MEMORY_ERROR, "")
        except Pending:
            return False
        return True

    @noinline
    def _prepare_started_delegate(self) -> bool:
        """Whether it can be adopted. If not, the delegation has ended."""
        child, state = self._delegate, self._state
        if not isinstance(child, Resumable):
            return False
        self._state = word(RUNNING)
        try:
            can_run = child._enter()
            if not can_run:
                child._check_reuse()
        except Pending:
            self._state = state
            self._fail_delegation()
            return False
        self._state = state
        if can_run:
            child._sent = self._take_sent()
        else:
            self._sent = None
            self._end_delegation()
        return can_run

    @inline
    def _in_line(self, method: Any, *args: Any) -> Any:
        return method(self, *args)

    @noinline
    def _apart(self, method: Any, *args: Any) -> Any:
        return method(self, *args)

    # The methods of a `Delegate`.

    @inline
    def _send(self, value: Any) -> Any:
        if not self._enter():
            self._check_reuse()
            return DONE
        if value is not None:
            if self._state == NEW:
                fail(TYPE_ERROR, concat("can't send non-None value to a just-started ", self._KIND))
            self._sent = value
        return self._advance()

    @cold
    def _throw(self, error: Raised, closing: bool) -> Any:
        if not self._enter():
            self._check_reuse()
            rethrow_instance(error)
        delegate = self._delegate
        if delegate is None:
            if (
                BODY_HANDLES_STOP
                and isinstance(error, (StopIteration, StopAsyncIteration))
                and self._state == NEW
            ):
                self._lets_stop_escape = True
            self._put_thrown(error)
            return self._advance()
        self._state = word(RUNNING)
        catches = _catches()
        item = self._throw_below(delegate, error, closing)
        if not closing and (
            THROW_CALLS_ANY_DELEGATE_FROM_FRAME or isinstance(_unwrapped(delegate), Resumable)
        ):
            self._be_caller_since(catches)
        del delegate
        if item is not DONE:
            self._state = word(SUSPENDED)
            return item
        while self._innermost is not None:
            self._drop_innermost()
        return self._advance()

    @inline
    def _throw_from_above(self, error: Raised) -> Any:
        """CPython goes straight to a generator or a coroutine, and not through its `throw`."""
        return self._throw(error, False)

    @inline
    def _throw_below(self, delegate: Any, error: Raised, closing: bool) -> Any:
        try:
            if closing:
                close_delegate(delegate)
                self._put_thrown(error)
                return DONE
            item = throw_into_delegate(delegate, error)
        except Pending:
            inner = _unwrapped(delegate)
            if is_pending_stop(error) and (BODY_HANDLES_STOP or isinstance(inner, Resumable)):
                swallow_pending()
                self._delegated, self._delegate = error.value, None
                return DONE
            if BODY_HANDLES_STOP and isinstance(inner, UserDelegate) and inner._keep_result():
                self._end_delegation()
                return DONE
            del inner
            if shares_frames():
                pause_sharing_frames()
            if isinstance(delegate, HandlingDelegate):
                if TRACEBACK_PENDS_APART:
                    drop_pending_frames()
                self._put_thrown(catch())
            else:
                self._fail_delegation()
            return DONE
        if item is DONE:
            self._end_delegation()
        return item

    @inline
    def _put_thrown(self, error: Raised) -> None:
        self._thrown = error
        self._thrown_under = handled()
        self._delegate = None

    @cold
    def _close(self) -> Any:
        """The result, if the body returns one."""
        if not self._enter():
            return None
        if keeps_locals():
            self._is_closing = True
        try:
            item = self._throw(exit_for_closing(), True)
        except Pending:
            if isinstance(pending_instance(), GeneratorExit):
                swallow_pending(has_left_generator=True)
                return None
            propagate()
        if item is not DONE or self._state != FINISHED:
            fail(RUNTIME_ERROR, concat(self._KIND, " ignored GeneratorExit"))
        return self._take_result()

    @inline
    def _check_reuse(self) -> None:
        pass

    @inline
    def __del__(self) -> None:
        if self._state == SUSPENDED:
            self._is_in_cycle = None
            try:
                self._close()
            finally:
                if self._state == SUSPENDED:
                    self._abandon()

    @inline
    def _abandon(self) -> None:
        """It has refused to close. Its frame lives on in any traceback that holds it, but not what it was handling."""
        if not holds_frames():
            if self._is_in_cycle is not None:
                leave_to_collector(self)
        elif is_only_reference(self):
            keep_in_holders(self._suspension, self)
            release_after_finalizer(self._handled)
            self._handled = None
            if isinstance(delegate := self._delegate, HandlingDelegate):
                delegate._error = None

    @cold
    def __repr__(self) -> str:
        return concat("<", type(self).__name__, " object ", self.__qualname__, address_text(self))


@inline
def _on_link(link: Any, method: Any, *args: Any) -> Any:
    """Every root above `link` would have its own copy of the method for each type that `link` can be."""
    return _on_any_link(link, method, *args) if has_many_types(link) else link._in_line(method, *args)


@inline
def _on_link_directly(link: Any, method: Any) -> Any:
    """The same with one call fewer, for what each item pays for."""
    return link._apart(method) if has_many_types(link) else link._in_line(method)


@noinline
def _on_any_link(link: Any, method: Any, *args: Any) -> Any:
    """Roots with the same types below them share this test of the type."""
    return link._apart(method, *args)


@inline
def _catches() -> Word:
    return catches_before_generator() if holds_frames() else word(0)


@inline
def _unwrapped(delegate: Any) -> Any:
    return delegate._delegate if isinstance(delegate, HandlingDelegate) else delegate


@cold
def _fail_running(kind: str) -> NoReturn:
    fail(VALUE_ERROR, concat(kind, " already executing"))


@cold
def _take_from_root(below: Any, root: Word, kind: str) -> None:
    for is_taking in range(2):
        link = below
        while isinstance(link, Resumable):
            link = link._apart(Resumable._leave_root, root, kind, is_taking)


@cold
def exit_for_closing() -> GeneratorExit:
    """Unlike a thrown exception, it has a context from the caller."""
    error = GeneratorExit()
    set_context(error, handled())
    return error


@cold
def _raise_in_body(error: Raised, handled_by_caller: Raised) -> NoReturn:
    """Only an exception that the body itself is handling becomes the context of a thrown one."""
    if handled() is handled_by_caller:
        rethrow_instance(error)
    raise_instance(error)


@cold
def replace_escaping(kind: str, problem: str) -> NoReturn:
    cause = take_pending()
    if holds_frames() and FINISHED_GENERATOR_KEEPS_CALLER:
        hold_frames(cause)
    error = RuntimeError(concat(kind, problem))
    set_context(error, cause)
    set_cause(error, cause)
    set_suppress_context(error, True)
    rethrow_instance(error)


@cold
def _longer_chain(length: Word) -> Word:
    limit = recursion_limit()
    if length >= limit:
        fail(RECURSION_ERROR, "maximum recursion depth exceeded")
    longer = length * 2 + 6
    return longer if longer < limit else limit
