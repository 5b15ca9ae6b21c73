"""The tables of reference/limits.md, from the constants that enforce them."""

from procedure_pages import table

from hexnb.analysis import queries, trip_options
from hexnb.commands.edits import terrain
from hexnb.commands.play import group
from hexnb.dice import notation, pools, telling
from hexnb.drawing import sheet
from hexnb.experiments import sweeping
from hexnb.formats import pages, sources, textmapper
from hexnb.formulas import effects, syntax
from hexnb.grid import layout
from hexnb.pictures import limits as picture_limits
from hexnb.players import player_file
from hexnb.players.submissions import MAX_SUBMISSION_BYTES, caller, mapper, quartermaster
from hexnb.playtesting import running
from hexnb.rules import creature_groups
from hexnb.rules.engine import runner
from hexnb.sharing import page_socket, receiving, server
from hexnb.world import calendar_building, formula_checks, ruleset_checks, settings

LIMITS = {
    "files": {
        "Columns of hexes, and rows": layout.MAX_SIDE,
        "Megabytes in a file": sources.MAX_FILE // sources.MB,
        "Megabytes in a Markdown file": sources.MAX_PROSE // sources.MB,
        "Megabytes in a zip or a workbook, unpacked": sources.MAX_UNPACKED // sources.MB,
        "Megabytes in a picture": sources.MAX_PICTURE // sources.MB,
        "Pixels in a picture": picture_limits.MAX_PIXELS,
        "Pixels along one side of a picture": picture_limits.MAX_SIDE,
        "Pixels in an exported PNG": sheet.MAX_PIXELS,
        "Files read at once": sources.MAX_FILES,
        "Columns in a sheet": pages.MAX_COLUMNS,
        "Cells in a sheet": pages.MAX_CELLS,
        "Rows in the `calendar` sheet": calendar_building.MAX_ROWS,
        "Filled rows that are searched for a sheet's header": pages.HEADER_ROWS,
        "Steps in all of a Text Mapper map's paths": textmapper.MAX_PATH_STEPS,
    },
    "play": {
        "Days in one downtime": group.MAX_DAYS,
        "One change of supplies or HP": settings.MAX_AMOUNT,
        "Characters in a name": settings.MAX_NAME,
        "Hexes that one edit changes": terrain.MAX_AT_ONCE,
        "Creatures of one kind whose HP is tracked": creature_groups.MOST_TRACKED,
    },
    "dice": {
        "Dice in one roll": notation.MAX_DICE,
        "Different totals of one roll": notation.MAX_TOTALS,
        "Different totals of a setting's dice": ruleset_checks.MAX_TOTALS,
        "Explosions of one die": pools.MAX_EXPLOSIONS,
        "Table rolls for one result": telling.MAX_TABLE_ROLLS,
    },
    "rules": {
        "Rules, actions and choices together": ruleset_checks.MAX_RULES,
        "Characters in a formula or a hit": syntax.MAX_LENGTH,
        "Parts (numbers, words and operations) in a formula": syntax.MAX_PARTS,
        "The same, with its named formulas written out": formula_checks.MAX_WRITTEN_OUT,
        "Named formulas inside one another": formula_checks.MAX_NAMED_DEPTH,
        "Parts inside one another, with those written out": formula_checks.MAX_DEPTH,
        "`count` and its like inside one another": formula_checks.MAX_MEMBER_DEPTH,
        "Answers to a question": effects.MAX_ANSWERS,
        "Effects in one cell": effects.MAX_EFFECTS,
        "Characters in those effects": effects.MAX_LENGTH,
        "Effects carried out in one watch": runner.MAX_EFFECTS,
        "Watches of delay at a time": runner.MAX_DELAY,
    },
    "phones": {
        "Notes on the Mapper's map": mapper.MAX_ON_A_MAP["note"],
        "Marks": mapper.MAX_ON_A_MAP["mark"],
        "Lines": mapper.MAX_ON_A_MAP["line"],
        "Painted hexes": mapper.MAX_ON_A_MAP["paint"],
        "Hexes in a proposed route": caller.MAX_ROUTE_HEXES,
        "Purchases that wait for the GM": quartermaster.MAX_OPEN_PURCHASES,
        "Pages that a player has open": page_socket.PAGES_FOR_A_PLAYER,
        "Pages that only watch": page_socket.PAGES_FOR_WATCHERS,
        "Connections from one device": server.CONNECTIONS_FROM_AN_ADDRESS,
        "Connections in all": server.CONNECTIONS,
        "Bytes that a player sends at a time": MAX_SUBMISSION_BYTES,
        "Things that a player sends in a minute. The rest wait": receiving.PER_MINUTE,
        "Things that a player sends in a campaign": receiving.PER_PLAYER,
        "Bytes in a player's file": player_file.MAX_FILE_BYTES,
    },
    "odds": {
        "Hexes in a route that is given as a list": trip_options.MAX_ROUTE,
        "Watches in a stay": trip_options.MAX_STAY,
        "Trips in a simulation": queries.MAX_TRIPS,
        "Combinations in a sweep": sweeping.MAX_POINTS,
        "Days in a playtest": running.MAX_DAYS,
        "Parties in a playtest": running.MAX_RUNS,
    },
}


def limits(topic):
    return table(["What", "At most"], [(what, f"{n:,}") for what, n in LIMITS[topic].items()])
