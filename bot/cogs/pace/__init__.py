"""Playing by post: `/campanha ritmo`, and the clock that reminds and passes turns."""
