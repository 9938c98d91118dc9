"""The prompt loops: a chase, an adventure, a lesson, a drill and a table, on any screen."""
