"""The stunts that look-ahead must see."""

from pieces_support import LOG, data, every_set, runner, stunt
from support import scenario

from chasegame.analysis.judge import Judge
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Enlist
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import LEADS


@every_set
def test_the_lead_fears_the_stunt_of_a_game_masters_newcomer(rules):
    def worth(stunts):
        chase = Chase(scenario(data(rounds=1)), rule_set(rules))
        judge, newcomer = Judge(chase.scenario, rules), Enlist.of(runner("cy", stunts=stunts), chase.scenario)
        chase.scenario = newcomer.recast(chase.scenario)
        newcomer.apply(chase, SILENT, NOBODY)
        chase.step(SILENT)  # into the round, since a newcomer is foreseen no farther than that
        return judge.worth(chase, LEADS)

    assert worth([stunt("net", checked=True, success={"end": "caught"})]) < worth([]) - 0.1


@every_set
def test_a_partys_stunt_may_share_its_id_with_a_cards(rules):
    vault = stunt("vault", checked=True)
    party = {"id": "us", "name": "Us", "members": [runner("ann"), runner("al")]}
    card = LOG | {"round": 1, "stunts": [vault]}
    made = scenario(data(rounds=1, lead=party, stunts=[vault], obstacles=[card]))
    assert 0 < Judge(made, rules).worth(Chase(made, rule_set(rules)), LEADS) <= 1
