"""The methods of `Puzzle` that are commands. Each spells its arguments, and calls the compiled half."""
