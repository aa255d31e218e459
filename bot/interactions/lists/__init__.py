"""The grammar of typed lists of items and of enemies.

    list  = entry, {separator, entry}
    entry = [sign], (count, name | name, count | name)

`splitting` finds the separators, `counts` reads a count, and `reading` puts them together. A name that the
table already has is taken as it is. Any other must pass `new_names`, which refuses a name that may hide a
count or a second entry.
"""
