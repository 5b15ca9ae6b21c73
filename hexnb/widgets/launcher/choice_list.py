"""A list of names, each with a few fields, such as the tables read and what each is for."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import ipywidgets as w

from hexnb.ui import kit
from hexnb.widgets.form import Form

_AT_FIRST = 6
_MORE = 30


class ChoiceList:
    """`choose` takes a name and its fields' values, whenever the GM changes one."""

    def __init__(
        self,
        title: str,
        advice: str,
        make_form: Callable[[], Form],
        guard: kit.Guard,
        choose: Callable[..., None],
    ) -> None:
        self._words = {"title": title, "advice": advice}
        self._make_form, self._guard, self._choose = make_form, guard, choose
        self._forms: list[Form] = []
        self._saved: Mapping[str, Mapping[str, Any]] = {}
        self._options: Mapping[str, Iterable[Any]] = {}
        self._most = _AT_FIRST
        self._heading = kit.Page(more=guard(self._more))
        self._rows = kit.Pool(self._row, "hx-column hx-import-list")
        self.widget = kit.column(self._heading, self._rows.widget)

    def _row(self, _: int) -> w.Widget:
        self._forms.append(form := self._make_form())
        form.on_change(self._guard(partial(self._changed, form)))
        return kit.row(kit.Page(), *form.fields.values())

    def _changed(self, form: Form) -> None:
        saved = form.on_saved()
        try:
            self._choose(form.subject, **form.values)
        finally:
            saved()

    def _more(self) -> None:
        self._most += _MORE
        self.show(self._saved, **self._options)

    def show(self, saved: Mapping[str, Mapping[str, Any]], **options: Iterable[Any]) -> None:
        """`saved` has each name's values, and `options` those of any dropdown that has new ones."""
        self._saved, self._options = saved, options
        rows = self._rows.take(min(len(saved), self._most))
        self._heading.fill("launcher/choice_list", total=len(saved), shown=len(rows), **self._words)
        for row, form, (name, values) in zip(rows, self._forms, saved.items(), strict=False):
            row.children[0].say(name)
            for field, offered in options.items():
                form.offer(field, offered)
            form.show(name, values)
