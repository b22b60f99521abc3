"""Reading users' files, however they were saved."""
