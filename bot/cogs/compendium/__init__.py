"""A campaign's entries of every kind: `/arma`, `/bestiario` and `/traco`."""
