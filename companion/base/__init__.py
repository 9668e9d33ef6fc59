"""What every part needs: mistakes, text files, whole-file writes and schemas."""
