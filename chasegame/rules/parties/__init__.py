"""A party is the lead: one runner, who *fronts* one member at a time, so that every other rule stands.

state.py     what a chase remembers of each member
ways.py      the little that differs between the sets, each of which has a party.py
fronting.py  whose sheet and harm the lead's runner has
rolling.py   who makes a move, and who assists
orders.py    assisting, fighting and carrying
losses.py    catches, the fallen, and what became of each
stand.py     the one action that only a party has
roster.py    the members, in words
rules.py     joins these to a chase
"""
