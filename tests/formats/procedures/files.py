"""A small procedure, and ways to save, change and play it."""

import csv

from openpyxl import Workbook

HEXES = "hex,terrain\n0101,forest\n0102,hills\n0201,swamp\n"
OWN = {
    "settings": "setting,value,allowed,meaning\nwatches,day night,,\nstep_cost,effort,,\n"
    "risk,2,0 to 6,Chance in 6 of trouble\nshare,1/2,,A share\nminus,-risk + 3,,Less\n",
    "terrains": "terrain,effort\nforest,2\nhills,2\nswamp,3\nplains,1\ngrassland,1\nfarmland,1\n"
    "city,1\nbarren,1\ndesert,1\njungle,1\nmountains,1\nwater,1\n",
    "tables": "table,roll,result,then\ntrouble,1-3,Thorns,harm 1\ntrouble,4-6,A stranger,\n",
    "supplies": "supply,start,lack\nwater,10,thirsty\n",
    "actions": "action,kind,use\nmove,cross,travel\ncamp,stay,night\n",
    "rules": "id,on,when,roll,dice,hit,then\n"
    "trouble,move,,trouble,d6,<= risk,roll [trouble]\n"
    "find,camp,-risk < 0,,d6,5-6,gain 1 water\n"
    "luck,camp,+risk > 0,,d6,5+,gain 1 water\n"
    'odd,camp,,,d6,"1,3",gain 1 water\n'
    "drink,night,,,,,spend eaters water\n",
}


def edit(file, change):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(filter(None, map(change, rows)))


def workbook(path, **tabs):
    book = Workbook()
    for name, text in tabs.items():
        tab = book.create_sheet(name)
        for row in csv.reader(text.splitlines()):
            tab.append(row)
    book.save(path)
    return path


def played(game):
    for _ in range(6):
        game.camp() if game.watch == "night" else game.move(
            None if game.state.position.origin else "N"
        )
    return game.rolls.iloc[:, -3:].to_numpy().tolist(), game.supplies, game.state.out
