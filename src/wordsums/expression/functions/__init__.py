"""What the functions of the label language compute. All of it is exact."""
