"""The one path of every command and button: authorise, lock, load, apply, commit, reply."""
