"""People, and the pictures that the GM shows players."""

from pathlib import Path
from typing import Any

import pandas as pd

from hexnb.campaign.base import Base, as_texts
from hexnb.campaign.pictures import image_at
from hexnb.campaign.report import Report
from hexnb.frames.people import handouts, people


class PeopleAndHandouts(Base):
    def add_person(self, name: str, **details: Any) -> Report:
        """Add someone, with any columns: `add_person("Edda", role="Smith", place="Oakhurst")`."""
        return self._act("add_person", name=name, details=as_texts(details))

    def update_person(self, person: str, **details: Any) -> Report:
        """Change any of someone's columns, or their `name`. Players get none of it."""
        return self._act("update_person", person=person, details=as_texts(details))

    def remove_person(self, person: str) -> Report:
        """Take someone out of the world. Players keep what they were shown."""
        return self._act("remove_person", person=person)

    def meet_person(self, person: str, name: str | None = None, known: str | None = None) -> Report:
        """Give players a `name` and the `known` words: by default, those of the sheet."""
        return self._act("meet_person", person=person, name=name, known=known)

    def learn_about(
        self,
        person: str,
        more: str | None = None,
        *,
        name: str | None = None,
        known: str | None = None,
    ) -> Report:
        """Add `more` to what the party knows of someone, or replace their `name` or all `known`."""
        return self._act("learn_about", person=person, more=more, name=name, known=known)

    def hide_person(self, person: str) -> Report:
        """Take back all that players were told of someone. A picture is taken back separately."""
        return self._act("hide_person", person=person)

    @property
    def people(self) -> pd.DataFrame:
        """Everyone by name, with what the party knows of each."""
        now = self.journal.now
        return people(now.prep.world, now.state)

    def set_handout(
        self, subject: str, path: str | Path | None, *, kind: str | None = None, page: int = 1
    ) -> Report:
        """Give a feature, creature or person a PNG, JPEG, WebP or a `page` of a PDF.

        None removes it. Where two share a name, `kind` is `feature`, `creature` or `person`.
        """
        image = None if path is None else image_at(path, page)
        self.journal.offer_images(image.by_digest if image else {})
        picture = image.name if image else ""
        return self._act("set_handout", subject=subject, picture=picture, kind=kind)

    def show_handout(
        self, subject: str, caption: str | None = None, *, kind: str | None = None
    ) -> Report:
        """Give players a copy of its picture. The default caption is the party's name for it."""
        return self._act("show_handout", subject=subject, caption=caption, kind=kind)

    def hide_handout(self, subject: str, *, kind: str | None = None) -> Report:
        """Take a picture back from players."""
        return self._act("hide_handout", subject=subject, kind=kind)

    @property
    def handouts(self) -> pd.DataFrame:
        """The pictures that players have. One is `current` until its record gets another."""
        now = self.journal.now
        return handouts(now.prep.world, now.state)
