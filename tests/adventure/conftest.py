import pytest

from chasegame.play.session import Session


@pytest.fixture(autouse=True)
def no_thinking_ahead(monkeypatch):
    """It only saves a person waiting, and here nobody does."""
    monkeypatch.setattr(Session, "prepare", lambda session: None)
