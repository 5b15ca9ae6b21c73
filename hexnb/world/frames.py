"""A sheet as a DataFrame whose dtypes don't depend on its content."""

import pandas as pd

from hexnb.world.raw import RawSheet

_DTYPES = {
    "features": {"height": "Float64", "dark": "bool", "haven": "bool"},
    "regions": {"dangerous": "bool"},
    "tables": dict.fromkeys(("travel", "navigation", "sight", "lean", "uses"), "Int64")
    | {"threat": "Float64"},
    "creatures": {"threat": "Float64"},
    "barriers": {"cost": "Float64"},
    "supplies": {"start": "Int64", "die": "bool"},
    "party": {"hp": "Int64", "max_hp": "Int64"},
    "rumors": {"heard": "bool"},
    "factions": {"pace": "Float64", "clock": "Int64"},
    "calendar": {"days": "Float64"},
    "terrains": {
        "event_modifier": "Int64",
        "difficult": "boolean",
        "height": "Float64",
        "sight": "Int64",
        "supply": "boolean",
    },
}


def typed_frame(name: str, sheet: RawSheet) -> pd.DataFrame:
    frame = pd.DataFrame(dict(sheet.columns), dtype="str")
    for column, dtype in _DTYPES.get(name, {}).items():
        text = frame[column]
        values = text.map({"yes": True, "no": False}) if "bool" in dtype else pd.to_numeric(text)
        frame[column] = values.astype(pd.api.types.pandas_dtype(dtype))
    return frame
