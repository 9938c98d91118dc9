"""Computer opponents. They learn the rules only by running them, and never see the dice to come."""
