"""The D6 rules: dice codes, and a round of piloting, speed and fire segments."""
