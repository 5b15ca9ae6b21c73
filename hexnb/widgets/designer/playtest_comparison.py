"""A playtest before the changes, beside one after them."""

import pandas as pd

from hexnb.errors import RuleError
from hexnb.markup import render
from hexnb.playtesting import HEX_COLUMNS, Playtest
from hexnb.widgets.designer.frames import as_shown
from hexnb.widgets.designer.options import FRAMES, SIDES, FrameName, ShownSide
from hexnb.widgets.designer.side_by_side import side_by_side
from hexnb.words import join

_KEYS = {
    "features": ["id"],
    "chains": ["chain", "link"],
    "entries": ["table", "entry"],
    "empty_runs": ["run"],
    "runs": ["run"],
}
_NOT_AMOUNTS = ["seed", "day"]
_ZERO_IF_UNSEEN = [name for name in HEX_COLUMNS if name not in {"p_found", "p_empty"}]
_MOST_FINDINGS = 40


def _keyed(frame: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Rows that share their keys, as two chains of one name do, are told apart by their order."""
    flat = frame.reset_index(drop=not frame.index.name)
    return flat.assign(nth=flat.groupby(keys).cumcount()).set_index([*keys, "nth"])


def _by_topic(findings: pd.DataFrame) -> pd.DataFrame:
    """“9 minor features” and “1 minor feature” are the same finding."""
    topics = findings["kind"] + findings["subject"].str.replace(r"^[\d,]+ |s$", "", regex=True)
    return _keyed(findings.assign(topic=topics), ["topic"])


class PlaytestComparison:
    """As a cell's last line, it shows the totals and findings. Both sides have the same dice."""

    def __init__(self, before: Playtest, after: Playtest) -> None:
        self.before, self.after = before, after

    @property
    def summary(self) -> pd.DataFrame:
        """What a party does on average. Chance alone may make a difference as large as `margin`."""
        runs = side_by_side(self.before.runs, self.after.runs).drop(columns="seed", level=1)
        means = pd.DataFrame({side: runs[side].mean() for side in SIDES})
        return means.assign(margin=pd.DataFrame(runs["difference"]).sem() * 2).rename_axis(
            "measure"
        )

    @property
    def findings(self) -> pd.DataFrame:
        """Those after the changes, the worst first, and then those that are gone.

        `status` is `new`, `gone` or `both`, and for `both`, `was` has the earlier message.
        """
        before, after = (_by_topic(side.findings) for side in (self.before, self.after))
        was = before["message"].reindex(after.index)
        now = after.assign(status=was.notna().map({True: "both", False: "new"}), was=was)
        gone = before[~before.index.isin(after.index)].assign(status="gone")
        return pd.concat([now, gone]).reset_index(drop=True)

    @property
    def hexes(self) -> pd.DataFrame:
        """Each hex that some party saw, under the headings `before`, `after` and `difference`."""
        seen = self.after.hexes.index.union(self.before.hexes.index)
        zeros = dict.fromkeys(_ZERO_IF_UNSEEN, 0)
        before, after = (s.hexes.reindex(seen).fillna(zeros) for s in (self.before, self.after))
        return side_by_side(before, after)

    def frame(self, name: FrameName, side: ShownSide = "difference") -> pd.DataFrame:
        """One of a playtest's frames, with the least found, or the most changed, first."""
        if name not in FRAMES or side not in SIDES:
            raise RuleError(
                f"Give a frame ({join(FRAMES, 'or')}) and a side ({join(SIDES, 'or')})."
            )
        keys = _KEYS[name]
        before, after = (_keyed(getattr(each, name), keys) for each in (self.before, self.after))
        rows = before if side == "before" else after
        if name == "features":
            rows = rows.sort_values("p_found", kind="stable")
        if side == "difference":
            sides = side_by_side(before, after).drop(columns=_NOT_AMOUNTS, level=1, errors="ignore")
            # An entry that only one side has was met no times on the other.
            change = sides["after"].sub(
                sides["before"], fill_value=0 if name == "entries" else None
            )
            words: pd.DataFrame = after.select_dtypes("str").combine_first(
                before.select_dtypes("str")
            )
            size = (change.abs() / change.abs().max()).sum(axis="columns")
            rows = words.join(change).loc[size.sort_values(ascending=False, kind="stable").index]
        return rows.reset_index(keys).reset_index(drop=True)

    def _repr_html_(self) -> str:
        compared, findings = self.before is not self.after, self.findings
        summary = self.summary if compared else self.summary[["after"]]
        return render(
            "widgets/templates/designer/findings.html",
            compared=compared,
            summary={
                side: as_shown(summary[[side]].round(1), signed=side == "difference")[side]
                for side in map(str, summary.columns)
            },
            measures=summary.index,
            findings=findings[findings["status"] != "gone"].head(_MOST_FINDINGS).fillna(""),
            more=max((findings["status"] != "gone").sum() - _MOST_FINDINGS, 0),
            gone=findings[findings["status"] == "gone"].head(_MOST_FINDINGS).fillna(""),
        )

    def __repr__(self) -> str:
        return f"{self.summary.round(2)}\n{self.findings[['status', 'kind', 'subject']]}"
