"""Running outside programs, and keeping what they make."""
