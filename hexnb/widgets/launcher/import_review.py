"""What each imported file, column, terrain and table was taken for, for the GM to change."""

from collections.abc import Callable, Iterable

from hexnb.formats.choices import Choices, FileChoices, original_name
from hexnb.formats.importing import Import
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.widgets.launcher.choice_list import ChoiceList
from hexnb.widgets.launcher.column_review import ColumnReview
from hexnb.world import stock


def _terrain_form() -> Form:
    names = (row.terrain for row in stock.terrains())
    return Form(
        like=fields.choice("is like", *names, blank="(not classed: moderate)"),
        shown=kit.checkbox("Show word", "Players are told this word, and not what it is like."),
    )


class ImportReview:
    """`changed` is called when `choices` has, so that the files are read again."""

    def __init__(self, guard: kit.Guard, changed: Callable[[], None]) -> None:
        self.choices = Choices()
        self._changed = changed
        self._files = ColumnReview(guard, self._choose_file)
        self._terrains = ChoiceList(
            "Unfamiliar terrain",
            "Players are told what a word is like, or else “unknown”.",
            _terrain_form,
            guard,
            self._choose_terrain,
        )
        self._tables = ChoiceList(
            "Tables read",
            "Unless a table is for anywhere, a terrain's is rolled for 2 in 6 encounters there.",
            lambda: Form(use=fields.choice("")),
            guard,
            self._choose_table,
        )
        self.widget = kit.column(self._files.widget, self._terrains.widget, self._tables.widget)

    def show(self, reading: Import, faulty: Iterable[str]) -> None:
        self._files.show(reading.parts, faulty)
        terrains = reading.terrains.items()
        self._terrains.show({word: {"like": like, "shown": on} for word, (like, on) in terrains})
        uses = [(words, use) for use, words in reading.uses.items()]
        self._tables.show({name: {"use": use} for name, use in reading.tables.items()}, use=uses)

    def _choose_file(self, source: str, choices: FileChoices) -> None:
        self.choices.files[original_name(source)] = choices
        self._changed()

    def _choose_terrain(self, word: str, like: str, shown: bool) -> None:
        self.choices.terrains[word], self.choices.shown[word] = like, shown
        self._changed()

    def _choose_table(self, name: str, use: str) -> None:
        self.choices.tables[name] = use
        self._changed()
