"""The one form component. It keeps what was typed, for each subject, until that is saved.

A *subject* is what the form is about just now, such as a member or a hex. A *draft* is the fields
that the user has changed for one subject. Every other field follows the saved value.

    form = Form(
        drafts_for(game, "party"),  # Leave this out if the drafts may end with the form.
        name=fields.line("Name"),
        kind=fields.choice("Kind", "pc", "mount"),
        dead=kit.checkbox("Dead"),
    )
    box = kit.column(*form.fields.values(), css="hx-column hx-form")  # Lay it out as you like.

    form.show(member.id, {"name": member.name})  # On every refresh, and for another subject.
    form.focus()  # On opening. It also scrolls the box with the class `hx-form` into view.

    def save():
        game.update_member(form.subject, **form.changed)  # If this raises, the draft stays.
        form.discard()

A form with one subject and nothing saved needs no `show`: read `form.values`. To suggest a value
that the user's own outranks, pass it to `show`. Setting `form[name].value` counts as typing.
Change a dropdown's options with `offer`. If saving ends later, as after a question, call the
result of `form.on_saved()` then, in place of `discard`.

Any ipywidgets value widget can be a field, but take text boxes from `hexnb.widgets.fields`: only
those keep typing that has yet to reach the kernel.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from threading import RLock
from typing import Any, TypeAlias

import ipywidgets as w

from hexnb.campaign import Campaign
from hexnb.widgets.fields import TextField

Drafts: TypeAlias = dict[Hashable, dict[str, Any]]

_drafts: dict[Hashable, Drafts] = {}


def drafts_for(owner: Campaign | Hashable, form: str) -> Drafts:
    """Drafts that last as long as the kernel, so that a re-run cell finds them again."""
    if isinstance(owner, Campaign):
        owner = owner.id
    return _drafts.setdefault((owner, form), {})


class Form:
    def __init__(self, drafts: Drafts | None = None, /, **fields: w.Widget) -> None:
        self.fields: dict[str, w.Widget] = {}
        self.subject: Hashable = None
        self._drafts = {} if drafts is None else drafts
        self._blank: dict[str, Any] = {}
        self._saved: dict[str, Any] = {}
        self._options: dict[str, list[tuple[str, Any]]] = {}
        self._listeners: list[tuple[Callable[[], object], tuple[str, ...]]] = []
        self._lock = RLock()  # A refresh may come on another thread than the typing.
        self._filling = False
        for name, field in fields.items():
            self.add(name, field)

    def add(self, name: str, field: w.Widget) -> w.Widget:
        """Add a field. Its present value is the one for a subject that has none saved."""
        self.fields[name], self._blank[name] = field, field.value
        if isinstance(field, w.Dropdown):
            self._options[name] = _pairs(field.options)
        if isinstance(field, TextField):
            field.on_typing = partial(self._typed, name)
        field.observe(partial(self._value_set, name), "value")
        self._fill([name])
        return field

    def __getitem__(self, name: str) -> w.Widget:
        return self.fields[name]

    def show(self, subject: Hashable = None, saved: Mapping[str, Any] | None = None) -> None:
        """Show a subject's draft over its saved values. Keys that are no field are ignored."""
        with self._lock:
            self.subject, self._saved = subject, dict(saved or {})
            self._fill(self.fields)

    def offer(self, name: str, options: Iterable[Any]) -> None:
        """Set a dropdown's options: values, or pairs of a label and a value."""
        with self._lock:
            self._options[name] = _pairs(list(options))
            self._fill([name])

    def focus(self, name: str | None = None) -> None:
        """Put the cursor in a field, by default the first text box in view, and scroll to it."""
        widgets = [field for field in self.fields.values() if isinstance(field, w.DOMWidget)]
        shown = [field for field in widgets if field.layout.display != "none"]
        boxes = [field for field in shown if isinstance(field, TextField)]
        (self[name] if name else (boxes or shown)[0]).focus()

    def on_change(self, listener: Callable[[], object], *names: str) -> None:
        """Call `listener` when the user changes one of these fields, or with no names, any."""
        self._listeners.append((listener, names))

    @property
    def values(self) -> dict[str, Any]:
        with self._lock:
            return {name: field.value for name, field in self.fields.items()}

    @property
    def changed(self) -> dict[str, Any]:
        """What the user has changed, which is all that should be saved."""
        with self._lock:
            return {name: v for name, v in self.values.items() if v != self._untouched(name)}

    def draft(self, subject: Hashable) -> dict[str, Any]:
        """What has been entered for any subject."""
        entered = self._drafts.get(subject, {})
        return {name: entered[name] for name in self.fields if name in entered}

    def has_draft(self, subject: Hashable) -> bool:
        return bool(self.changed if subject == self.subject else self.draft(subject))

    @property
    def drafted(self) -> list[Hashable]:
        """The subjects that have a draft."""
        return list(filter(self.has_draft, list(self._drafts)))

    def discard(self, *names: str) -> None:
        """Drop this subject's draft, or only these fields of it."""
        self.on_saved(*names)()

    def on_saved(
        self, *names: str, then: Callable[[], object] = lambda: None
    ) -> Callable[[], None]:
        """A function that drops the draft as it is now, or only these fields, and calls `then`.

        By the time it is called the form may show another subject. Later typing is kept.
        """
        subject, sent = self.subject, self.draft(self.subject)

        def saved() -> None:
            with self._lock:
                for name in names or self.fields:
                    if self.draft(subject).get(name) == sent.get(name):
                        self._forget(subject, name)
                self._fill(self.fields)
            then()

        return saved

    def _untouched(self, name: str) -> Any:
        if name in self._saved:
            return self._saved[name]
        blank = self._blank[name]
        offered = [value for _, value in self._options.get(name, [("", blank)])]
        return blank if blank in offered else next(iter(offered), None)

    def _forget(self, subject: Hashable, name: str) -> None:
        draft = self._drafts.get(subject, {})
        draft.pop(name, None)
        if not draft:
            self._drafts.pop(subject, None)

    def _value_set(self, name: str, change: Any) -> None:
        with self._lock:
            if self._filling:
                return
            subject = self.subject
        self._typed(name, subject, change.new)

    def _typed(self, name: str, subject: Hashable, value: Any, stroke: str = "") -> None:
        with self._lock:
            if subject == self.subject and value == self._untouched(name):
                self._forget(subject, name)
            else:
                self._drafts.setdefault(subject, {})[name] = value
            self._fill([name], stroke)
        for listener, names in self._listeners:
            if not names or name in names:
                listener()

    @contextmanager
    def _not_typing(self) -> Iterator[None]:
        with self._lock:
            before, self._filling = self._filling, True
            try:
                yield
            finally:
                self._filling = before

    def _fill(self, names: Iterable[str], stroke: str = "") -> None:
        with self._not_typing():
            draft = self._drafts.get(self.subject, {})
            for name in names:
                field, saved = self.fields[name], self._untouched(name)
                value = draft.get(name, saved)
                if isinstance(field, TextField):
                    field.show(self.subject, value, stroke)
                elif name in self._options:
                    _select(field, self._options[name], value, saved)
                else:
                    field.value = value


def _pairs(options: Iterable[Any]) -> list[tuple[str, Any]]:
    """Labels with their values, from any form that a dropdown's options can take."""
    listed = options.items() if isinstance(options, Mapping) else options
    return [each if isinstance(each, tuple) else (str(each), each) for each in listed]


def _select(dropdown: w.Dropdown, options: list[tuple[str, Any]], value: Any, saved: Any) -> None:
    """A saved value is always on offer. A pick that no longer is gives way to it."""
    if saved is not None and saved not in (offered for _, offered in options):
        options = [*options, (str(saved), saved)]
    if _pairs(dropdown.options) != options:
        dropdown.options = options
    dropdown.value = value if any(value == each for _, each in options) else saved
