"""Map pictures: opening them, finding their hex grid, and telling their hexes apart."""
