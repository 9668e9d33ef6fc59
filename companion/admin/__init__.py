"""What it takes to install a table and keep it working."""
