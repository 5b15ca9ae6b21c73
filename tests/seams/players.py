"""What players send, from their phones and between games."""

from tests.players.mapping import change, player_file, stamp
from tests.seams.table import HEXES, Table, step


class Players(Table):
    def holder(self, role):
        return self.game.roles.get(role, "Ann")

    def answer(self, number):
        revision = self.game.revision
        if self.game.proposals.refusal[number] or self.chance.random() < 0.2:
            self.gm.decline_proposal(number)
            assert self.game.revision == revision
        else:
            self.gm.accept_proposal(number)
            assert self.game.revision > revision
        assert number not in self.game.proposals.index

    def answer_or_leave_waiting(self):
        if self.chance.random() < 0.7:
            self.answer(self.game.proposals.index.max())

    @step
    def answer_what_waits(self):
        for number in self.game.proposals.index[:1]:
            self.answer(number)

    def propose(self, kind, **fields):
        now = {"day": self.game.day, "watch": self.game.watch}
        proposal = self.send(self.holder("caller"), kind, **now, **fields)
        self.send("Bo", "second", proposal=proposal)
        self.answer_or_leave_waiting()

    @step
    def propose_an_action(self):
        self.settle()
        table = self.phones.table
        action = self.pick(each for each in table.actions if each.target != "hex")
        aimed = action.target in {"direction", "steps"}
        aim = {"direction": self.pick(table.directions)} if aimed else {}
        self.propose("action", action=action.name, **aim)

    @step
    def propose_a_route(self):
        self.settle()
        if self.phones.table.route_choices is not None:
            here = self.phones.view.hex
            column, row = here[:2], int(here[2:])
            rows = range(row, row + 3) if row < 5 else range(row, row - 3, -1)
            self.propose("route", hexes=[f"{column}{each:02}" for each in rows])

    @step
    def propose_a_purchase(self):
        for number in self.game.proposals.index:
            self.gm.decline_proposal(number)
        order = {"supply": self.pick("rations", "torches", "rope"), "amount": 2}
        if currencies := self.phones.view.currencies:
            order |= {"price": self.pick(1, 99), "currency": self.pick(currencies)}
        self.send(self.holder("quartermaster"), "purchase", **order)
        self.answer_or_leave_waiting()

    @step
    def pick_a_choice(self):
        for choice in self.phones.table.choices:
            if choice.role != "caller":
                answer = self.pick(choice.answers)[0]
                self.send(self.holder(choice.role), "choice", choice=choice.name, answer=answer)

    def on_the_map(self):
        """Where the Mapper is drawing, and a hex there."""
        if self.game.shares_map:
            return {"map": "shared", "seen": stamp(self.game)}, self.pick(HEXES)
        return {"map": "own"}, self.pick("50.50", "50.51")

    @step
    def draw_on_the_map(self):
        where, hex = self.on_the_map()
        text, mapper = self.new("Note"), self.holder("mapper")
        self.send(mapper, "note", hex=hex, text=text, **where)
        self.notes.add((where["map"], text))
        mark = self.send(mapper, "mark", symbol="camp", point=[hex, 0, 0], **where)
        if self.maybe():
            self.send(mapper, self.pick("erase", "undo"), target=mark, **where)
        else:
            number = self.game.submissions.index[-1]
            self.gm.remove_submission(number)
            self.gm.restore_submission(number)

    @step
    def chronicle(self):
        known, chronicler = self.phones.view.known, self.holder("chronicler")
        for expedition in known.expeditions[-1:]:
            self.send(chronicler, "report", expedition=expedition.number, text=self.new("We"))
        for rumor in known.rumors[-1:]:
            self.send(chronicler, "rumor", rumor=rumor.key, status=self.pick("false", "stale"))

    @step
    def hand_in_a_file(self):
        where, hex = self.on_the_map()
        note = change("note", hex=hex, text=self.new("Note"), **where)
        file = player_file(self.game, self.new_path(".json"), note)
        assert len(self.gm.take_player_file(file)) == 1
        assert self.gm.take_player_file(file).empty
        self.notes.add((where["map"], note["text"]))
