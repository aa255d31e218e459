"""Using powers and giving them: `/usar` and `/poder dar`. The compendium keeps them."""
