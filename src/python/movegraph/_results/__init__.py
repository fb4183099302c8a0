"""What the questions return. Each result declares the fields of its JSON, with their Python types."""
