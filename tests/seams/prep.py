"""What the GM changes between watches."""

from contextlib import suppress

import pandas as pd

import hexnb
from tests.map_pictures import encoded, lattice_for, painted
from tests.seams.starts import SECRET
from tests.seams.table import HEXES, Table, step

HOUSE_RULES = (
    {"on": "watch", "dice": "d6", "hit": "1-3", "then": "add 1 fever", "rolled_by": "players"},
    {"on": "watch", "who": "pc", "dice": "d6", "hit": "1", "then": f"add 1 secret_{SECRET}"},
    {"on": "night", "then": 'spend 2 water for "thirst"; remove 1 fever'},
    {"on": "enter", "when": "forest", "then": "gain d4 herbs"},
    {"on": "dawn", "then": f'set nights to nights + 1; tell "{SECRET}"'},
    {
        "on": "move",
        "dice": "d4",
        "hit": "1",
        "then": f'ask "{SECRET}?" ("A": harm 1 | "B": delay 1)',
    },
    {"on": "watch", "dice": "d6", "hit": "1", "then": "encounter; encounter"},
    {"on": "move", "stage": "start", "dice": "d6", "hit": "1", "then": "veer"},
)


class Editing(Table):
    def two_neighbours(self):
        column, row = self.pick(range(3, 8)), self.pick(range(2, 7))
        return f"{column:02}{row:02}", f"{column:02}{row + 1:02}"

    @step
    def add_a_house_rule(self):
        rule = self.pick(HOUSE_RULES)
        if "remove 1 fever" in rule["then"]:
            self.gm.add_rule(id=self.new("house"), **HOUSE_RULES[0])
        self.gm.add_rule(id=self.new("house"), **rule)

    @step
    def use_other_features_words(self):
        """A rule or an event then stands on the calendar, the roster or another rule."""
        words = ["trail", "barrier.cliff", "here.encounter_chance > 1", "xp > 0", "level > 1"]
        words += ["full_moon", "thaw", "fever", "nights > 1"]
        effect = self.pick("harm 1", "delay 1", "gain 1 rope", "roll [wilds]", "find", "lost")
        for when in self.chance.sample(words, len(words)):
            with suppress(hexnb.WorldError):  # The campaign has no such word yet.
                self.gm.add_rule(id=self.new("house"), on="watch", when=when, then=effect)
                self.gm.add_event(self.new(SECRET), when=when)
                return

    @step
    def add_a_usage_die_and_an_action_by_spreadsheet(self):
        folder = self.gm.export_world(self.new_path())
        action, supply = (self.new("").strip() for _ in range(2))
        rows = {
            "supplies": {"supply": supply, "start": 8, "die": "yes"},
            "actions": {"action": action, "kind": "stay", "public": "yes"},
            "rules": {"id": f"house {action}", "on": "watch", "then": f"spend 1 {supply}"},
        }
        for sheet, row in rows.items():
            file = folder / f"{sheet}.csv"
            old = [pd.read_csv(file, dtype=str, keep_default_na=False)] if file.exists() else []
            pd.concat([*old, pd.DataFrame([row], dtype=str)]).to_csv(file, index=False)
        assert len(self.gm.update_world(folder).changes) == len(rows)
        self.gm.change_supplies({supply: 4})

    @step
    def change_a_rule(self):
        rules = self.game.procedure
        rule = self.pick(id for id in rules.id if self.maybe() or id.startswith("house"))
        self.gm.remove_rule(rule) if self.maybe() else self.gm.update_rule(
            rule, notes=self.new("Why")
        )

    @step
    def change_a_rule_both_here_and_by_spreadsheet(self):
        rule, notes = self.game.rules.rules[self.pick(self.game.procedure.id)], self.new("Why")
        folder = self.gm.export_world(self.new_path())
        file, row = folder / "rules.csv", rule.text(self.game.world.grid) | {"says": "yes / no"}
        old = [pd.read_csv(file, dtype=str, keep_default_na=False)] if file.exists() else []
        rows = pd.concat([*old, pd.DataFrame([row], dtype=str)])
        rows.drop_duplicates("id", keep="last").to_csv(file, index=False)
        self.gm.update_rule(rule.id, notes=notes)
        assert not self.gm.update_world(folder).clashing
        merged = self.game.rules.rules[rule.key]
        assert (merged.notes, merged.says) == (notes, "yes / no")

    @step
    def change_a_setting(self):
        self.gm.set_setting(
            *self.pick(
                ("lost_map", "held"),
                ("lost_map", "believed"),
                ("site_check_chance", 3),
                ("party_surprised", 6),
                ("season_days", 2),
            )
        )

    @step
    def write_a_table(self):
        rows = {
            "roll": ["1", "2", "3-4"],
            "result": [f"d4 {SECRET}s", f"A {SECRET} [[Vault]]", SECRET],
            "threat": [1, 4, None],
            "uses": [None, 1, None],
            "then": ["", "", "spend 1 torches"],
        }
        self.gm.set_table("wilds", pd.DataFrame(rows))

    @step
    def paint_and_key(self):
        hex = self.pick(self.game.hex, self.pick(HEXES))
        self.gm.paint(hex, self.pick("forest", "swamp", "plains"))
        self.gm.key_hex(hex, f"**{SECRET}** [[Vault]] 2d6", name=f"[[{SECRET}|{self.new('Top')}]]")
        self.gm.update_hex(hex, encounter_chance=self.pick(None, 0, 5))

    @step
    def draw_or_erase_a_trail(self):
        ends = self.two_neighbours()
        self.gm.draw_trail(*ends, self.pick(HEXES), name=SECRET, seen_as="A track")
        if self.maybe():
            self.gm.erase_trail(*ends)

    @step
    def build_a_barrier(self):
        sides = self.two_neighbours()
        self.gm.add_barrier(*sides, self.pick("cliff", SECRET), notes=SECRET)
        if self.maybe():
            self.gm.update_barrier(*sides, cost=1)
        elif self.maybe():
            self.gm.remove_barrier(*sides)

    @step
    def shape_a_region(self):
        region = self.new(SECRET)
        self.gm.place_region(region, hexes=self.two_neighbours(), encounter_chance=3)
        self.gm.paint_region(self.pick(HEXES), region)
        if self.maybe():
            self.gm.remove_region(region)

    @step
    def edit_a_feature(self):
        feature = self.pick(self.game.features.id)
        match self.pick("add", "rename", "move", "remove"):
            case "add":
                details = {"visibility": self.pick("overt", "hidden"), "haven": self.maybe()}
                self.gm.add_feature(self.pick(HEXES), self.new(SECRET), seen_as="A hut", **details)
            case "rename":
                # Players who know its real name get the new one, and the GM is told so.
                name = self.new("Keep" if feature in self.game.state.named else SECRET)
                self.gm.update_feature(feature, name=name, seen_as=self.new("A ruin"))
            case "move":
                self.gm.move_feature(feature, self.pick(HEXES))
            case "remove":
                self.gm.add_feature(self.pick(HEXES), self.new("Well"))
                self.gm.remove_feature(feature)

    @step
    def grow_the_map(self):
        self.gm.grow_map(self.pick("south", "east"))

    @step
    def lay_a_picture(self):
        world = self.game.world
        if world.picture and self.maybe():
            self.gm.set_picture(None)
            return
        lattice, file = lattice_for(world.grid, radius=12), self.new_path(f" {SECRET}.png")
        file.write_bytes(encoded(painted(world, lattice)))
        centres = {
            hex: lattice.centre(*world.grid.axial(world.locate(hex)))
            for hex in ("0101", "0701", "0407")
        }
        self.gm.set_picture(file, self.maybe(), centres=centres, unnumbered=self.maybe())
        if self.maybe():
            self.gm.paint_like({"0303": "forest", "0606": "plains"})
