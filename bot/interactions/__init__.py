"""The one path of every command and button: admit, load, apply, commit, reply. It knows no feature."""
