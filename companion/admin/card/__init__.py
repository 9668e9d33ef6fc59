"""A card on which the Pi installs the table by itself."""
