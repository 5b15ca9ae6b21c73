"""api.md, from the public names' signatures and docstrings. `make_reference.py` writes it out."""

import inspect
import re
from functools import cached_property

import hexnb

INTRO = """\
# API reference

Look up any public call here. The list uses these four names:

```python
import hexnb

world = hexnb.sample_world()
game = hexnb.Campaign.create(None, world)
report = game.move("N")
view = game.player_view()
```

`docs/make_reference.py` writes this page from the docstrings. Wherever a hex is asked for, you can
give its number, an H3 index or a unique place name. An action is saved before it returns, and gives
a `Report`. If it is refused, it changes nothing. `rolls=` takes real dice by
[their names](reference/rolls.md).
"""
WORLD = ("from_frames", "hexes", "features", "paths", "regions", "tables", "party", "rumors")
WORLD += ("factions", "terrains", "settings", "barriers", "supplies", "choices", "actions", "rules")
WORLD += ("unclassed",)


def signature(function):
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name not in {"self", "cls"}
    ]
    return str(inspect.Signature(parameters))


def item(name, member):
    member = member.__func__ if isinstance(member, classmethod) else member
    call = "" if isinstance(member, property | cached_property) else signature(member)
    words = " ".join((inspect.getdoc(member) or "").split())
    return f"- **`{name}{call}`** {words}".rstrip()


def members(prefix, owner, names=None):
    kinds = property | cached_property | classmethod
    return [
        item(f"{owner.__name__ if isinstance(member, classmethod) else prefix}.{name}", member)
        for name, member in vars(owner).items()
        if (name in names if names else not name.startswith("_"))
        and (isinstance(member, kinds) or inspect.isfunction(member))
    ]


def reference():
    public = {name: getattr(hexnb, name) for name in hexnb.__all__}
    sections = {
        "Functions": [item(f"hexnb.{n}", f) for n, f in public.items() if inspect.isfunction(f)],
        "World": members("world", hexnb.World, WORLD),
    }
    for part in hexnb.Campaign.__mro__[:-1]:
        words = " ".join(re.findall("[A-Z][a-z]*", part.__name__)).lower()
        title = "Campaign" + {"campaign": "", "base": ": acting"}.get(words, f": {words}")
        sections[title] = members("game", part)
    sections["Report"] = members("report", hexnb.Report)
    sections["PlayerView"] = members("view", hexnb.PlayerView)
    sections["Errors"] = [
        f"- **`hexnb.{name}`** {' '.join(inspect.getdoc(error).split())}"
        for name, error in public.items()
        if inspect.isclass(error) and issubclass(error, Exception)
    ]
    body = (
        f"\n## {title}\n\n" + "\n".join(items) + "\n" for title, items in sections.items() if items
    )
    return INTRO + "".join(body)
