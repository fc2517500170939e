"""The editor: a local server, and the questions that it answers about a draft."""
