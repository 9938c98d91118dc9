"""The rules common to every set, and one folder for each set.

A set's folder has `sheet.py` (FORMS), `ruleset.py` (RULES), `guide.py` (GUIDE) and `advice.py` (ADVICE).
"""
