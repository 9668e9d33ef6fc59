"""A lesson's model and messages, which the table and the teacher's page share. No I/O."""
