"""The moderator's and the admin's side: queue, decisions, history and runs."""
