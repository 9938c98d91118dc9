"""A chase, a table, a lesson, a drill and an adventure. Each gives a prompt and takes a line."""
